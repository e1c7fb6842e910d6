import { replayKata } from '../../runner/core/replay/replay';
import { terminalReport } from '../../runner/core/render/terminal';
import { PLAIN } from '../../runner/core/render/style';
import { Sandbox } from '../../runner/core/sandbox/sandbox';
import { toUtf8 } from '../../runner/core/text/utf8';
import { parseTranscript } from '../../runner/core/transcript/parse';

/* The least host that the core runs in: a browser's worker, which is sent a kata's files and a solution. */

self.onmessage = async ({ data: { wasm, snapshot, config, transcripts, source } }) => {
  const sandbox = new Sandbox({
    wasm: () => wasm,
    snapshot: () => snapshot,
    stopwatch() {
      const start = performance.now();
      const wall = () => performance.now() - start;
      return { wall, used: wall };
    },
    within(_, work) {
      work();
      return true;
    },
  });
  const host = { version: 'test', open: (program, _, options) => sandbox.open(program, options) };
  const steps = config.steps.map(({ id, errata }) => ({
    id,
    points: 1,
    hidden: false,
    transcript: parseTranscript(transcripts[id], `transcripts/hangman/${id}.txt`, errata),
  }));
  const limits = { timeSeconds: 60, memoryMb: 64, outputBytes: 1e6 };
  const kata = { name: 'hangman', config, steps, limits, seed: 1, files: new Map(), secrets: [] };
  const solution = {
    label: 'my.ts',
    entry: 'my.ts',
    language: 'typescript',
    files: new Map([['my.ts', toUtf8(source)]]),
  };
  const result = await replayKata(host, kata, solution);
  self.postMessage({ steps: JSON.stringify(result.steps), screen: terminalReport(result, { style: PLAIN }) });
};
