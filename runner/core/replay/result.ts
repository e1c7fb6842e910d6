import type { Reason } from '../judge/judge';
import type { Frame, Isolation } from '../session/session';
import type { Erratum } from '../transcript/transcript';

/* These records are the JSON report. A field may be added, and none may change. */

export type Status = 'passed' | 'failed' | 'skipped';

export interface ExampleResult {
  line: number;
  /** In a notebook or an IPython session. */
  cell?: number;
  source: string;
  want: string;
  got: string;
  status: Status;
  reason?: Reason;
  /** What went wrong and what to try. */
  hint?: string;
  /** The solution's own frames, innermost first. */
  frames?: (Frame & { code?: string })[];
  stderr?: string;
  errata?: Erratum[];
}

export interface StepResult {
  id: string;
  status: Status;
  score: number;
  maxScore: number;
  /** The transcript. */
  file: string;
  hidden?: true;
  /** What the solution printed while it loaded. Only on a failed step. */
  loadOutput?: string;
  examples: ExampleResult[];
}

export interface RunResult {
  formatVersion: 1;
  kata: string;
  solution: string;
  status: 'passed' | 'failed';
  score: number;
  maxScore: number;
  steps: StepResult[];
  version: string;
  engine: { name: string; version: string };
  isolation: Isolation;
  seed: number;
  hashes: { kata: string; solution: string };
}

export function firstFailure({
  steps,
}: Pick<RunResult, 'steps'>): { step: StepResult; example?: ExampleResult } | undefined {
  const step = steps.find(({ status }) => status === 'failed');
  return step && { step, example: step.examples.find(({ status }) => status === 'failed') };
}

/** The result as a student may see it: of a hidden step, only whether it passed. */
export function withoutHidden<Result extends Pick<RunResult, 'steps'>>(result: Result): Result {
  return {
    ...result,
    steps: result.steps.map((step) => (step.hidden ? { ...step, loadOutput: undefined, examples: [] } : step)),
  };
}

export function total(numbers: number[]): number {
  // Points such as 0.1 and 0.2 must add up to 0.3.
  return Number(numbers.reduce((sum, each) => sum + each, 0).toPrecision(12));
}
