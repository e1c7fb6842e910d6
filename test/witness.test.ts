import path from 'node:path';
import type { Host } from '../runner/core/replay/host';
import { replayKata } from '../runner/core/replay/replay';
import type { Outcome } from '../runner/core/session/outcome';
import { kataOfFile } from '../runner/kit/kata';
import { folder, replay } from './harness';

const kata = kataOfFile(path.join(folder({ 't.txt': '>>> f(1)\nright\n>>> f(2)\nright\n' }), 't.txt'));
const files = new Map([['a.py', Buffer.from('def f(n):\n    print(n)\n')]]);
const solution = { label: 'a.py', entry: 'a.py', language: 'python' as const, files, hash: '' };
const frame = { file: 'a.py', line: 2 };
const prints = (text): Outcome => ({ events: [{ kind: 'printed', text }], ending: { kind: 'done' } });
const ENDLESS: Outcome = { events: [], ending: { kind: 'limit', limit: 'time', frames: [frame] } };

/** Replays on an engine whose every statement ends as `first` does, or as `second` where the session can trace. */
async function replayed(first: Outcome, second: () => Outcome, options = {}, given = kata, policy = undefined) {
  const [told, opened] = [[], []];
  const host: Host = {
    version: '',
    policy,
    loadScript: () => Promise.reject(new Error('There is none.')),
    async open({ limits, seed }, _, { traces, ...settings }) {
      opened.push(settings);
      const execute = async (statements) => {
        if (traces) told.push({ seconds: limits.timeSeconds, seed, statements });
        const outcome = traces ? second() : first;
        const output = outcome.events.map(({ text }) => ({ text, frame }));
        const trace = traces && { moments: [], output, exits: [], ran: [frame] };
        return statements.slice(0, outcome === ENDLESS ? 1 : undefined).map(() => ({ ...outcome, trace }));
      };
      return {
        engine: { name: 'sandbox', version: '', isolation: 'sandbox' },
        load: async (statements) => [prints(''), ...(await execute(statements))],
        execute,
        run: execute,
        close: async () => undefined,
      };
    },
  };
  const result = await replayKata(host, given, solution, options);
  return { result, told, opened, failure: result.steps[0].examples[0] };
}

const WRONG = prints('wrong\n');

test('one second run traces all the failures of a step, with the same seed and without the expected output', async () => {
  const { told, failure } = await replayed(WRONG, () => WRONG);
  const statements = ['f(1)', 'f(2)'].map((source) => ({ source, trace: 'lines' }));
  expect(told).toEqual([{ seconds: kata.limits.timeSeconds, seed: kata.seed, statements }]);
  expect(failure.frames).toMatchObject([{ line: 2, role: 'printed' }]);
  expect(failure.trace).toBeUndefined();
});

test.each([
  ['prints something else', () => prints('other\n')],
  ['is right', () => prints('right\n')],
  ['runs out of time', () => ENDLESS],
  ['meets a gap', (): Outcome => ({ events: [], ending: { kind: 'gap', message: 'Not here.' } })],
  [
    'breaks the engine',
    () => {
      throw new Error('Broken.');
    },
  ],
])('a second run that %s changes nothing', async (_, second) => {
  const { result } = await replayed(WRONG, second, { traces: true });
  expect(result).toEqual((await replayed(WRONG, second, { showsNoLines: true })).result);
  expect(result.status).toBe('failed');
});

test.each([
  ['a solution that passes', prints('right\n'), { traces: true }, kata],
  ['a terse report', WRONG, { isTerse: true }, kata],
  ['a report without lines', WRONG, { showsNoLines: true }, kata],
  ['an endless loop', ENDLESS, {}, kata],
  ['a hidden step', WRONG, { traces: true }, { ...kata, steps: [{ ...kata.steps[0], hidden: true }] }],
])('there is no second run for %s', async (_, outcome, options, given) => {
  expect((await replayed(outcome, () => outcome, options, given)).told).toEqual([]);
});

test('a second run is isolated as the first was, and neither is told more than the options of a session', async () => {
  const options = { interruptible: true, failFast: true, onStep: () => undefined };
  const { opened } = await replayed(WRONG, () => WRONG, options, kata, { isolates: true });
  expect(opened).toEqual(Array(2).fill({ interruptible: true, isolates: true }));
});

test('the trace of an endless loop is given a small part of the time', async () => {
  const { told, failure } = await replayed(ENDLESS, () => ENDLESS, { traces: true });
  expect(told).toHaveLength(1);
  expect(told[0].seconds).toBeLessThanOrEqual(kata.limits.timeSeconds / 4);
  expect(failure.trace?.ran).toEqual([frame]);
});

test('an open line that the transcript itself prints leaves the next failure its line', () => {
  const { failures } = replay(">>> print('a', end='')\nb\n>>> f()\n2\n", {
    'a.js': 'function f() {\n  return 1;\n}\n',
  });
  expect(failures.map(({ frames }) => frames)).toMatchObject([undefined, [{ line: 2, role: 'returned' }]]);
});
