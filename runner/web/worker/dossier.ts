import { behind } from '../../core/explain/behind';
import type { Host } from '../../core/replay/host';
import { type Kata, timedFor } from '../../core/replay/kata';
import type { ReplayOptions } from '../../core/replay/replay';
import type { ExampleResult } from '../../core/replay/result';
import type { Solution } from '../../core/replay/solution';
import type { Evidence } from '../../core/replay/step';
import { Witness, isSameRun } from '../../core/replay/witness';
import type { Example } from '../../core/transcript/transcript';
import type { Recording, Work } from '../judge';

/** What the examples did when one text was judged. A trace is shown only if its run does the same. */
export class Dossier {
  private readonly evidence = new Map<Example, Evidence>();

  readonly hooks: ReplayOptions = {
    onEvidence: (example, found) => void this.evidence.set(example, found),
    // It may yet fail for printing its value.
    onPass: (example, [outcome]) => void this.evidence.set(example, { outcome, run: 0 }),
  };

  constructor(private readonly work: Work) {}

  isOf({ kata, language, text }: Work): boolean {
    return kata === this.work.kata && language === this.work.language && text === this.work.text;
  }

  async trace(
    host: Host,
    kata: Kata,
    solution: Solution,
    stepId: string,
    { line, cell, reason, hint: problem, frames }: ExampleResult,
  ): Promise<Recording | undefined> {
    const step = kata.steps.find(({ id }) => id === stepId);
    const example = step?.transcript.examples.find((each) => each.line === line && each.cell === cell);
    if (!step || !example || !reason || solution.problem) return undefined;
    const judged = reason === 'load-error' ? undefined : this.evidence.get(example);
    const witness = new Witness(host, timedFor(kata, solution.language), solution, {
      isEndless: reason === 'time-limit' || reason === 'memory-limit',
      traces: judged ? 'calls' : 'load',
    });
    try {
      if (!judged) {
        const trace = (await witness.watchLoading())?.trace;
        return trace && { trace };
      }
      const seen = await witness.watch(step, new Map([[example, { run: judged.run, tracing: 'values' }]]));
      const outcome = seen.get(example);
      if (!outcome?.trace || !isSameRun(example, judged.outcome, outcome)) return undefined;
      const { trace } = outcome;
      const tolerance = kata.config.floatTolerance;
      const found = behind({ example, reason, outcome, trace, past: () => [], problem, tolerance });
      // The verdict's line may be one that ran in an earlier example.
      const isAgreed = !frames?.length || frames[0].line === found?.frame.line;
      return { trace, behind: isAgreed ? found?.moment : undefined };
    } finally {
      await witness.close();
    }
  }
}
