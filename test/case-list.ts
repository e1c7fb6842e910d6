import path from 'node:path';
import { filesIn, read } from './harness';

/** One solution of a case, and what must hold for it. Patterns ignore case. */
export interface CaseRun {
  solution: string;
  /** The exit code, or one of several. */
  exit: number | number[];
  /** How many there are. */
  examples?: number;
  /** The lines of the examples that fail. */
  failed?: number[];
  /** The first failure's reason, and a pattern for its hint. */
  reason?: string;
  hint?: string;
  /** Patterns that the terminal report does and does not match, with each run of white space as one space. */
  says?: string;
  never?: string;
  /** The most that the JSON report may weigh. */
  jsonBytes?: number;
  engine?: string;
  /** The time limit. */
  seconds?: number;
  /** Added to the environment. */
  env?: Record<string, string>;
}

const CASES = path.join(__dirname, 'cases');

/** Every run of every `case.json` under `test/cases/`, at any depth. */
export const CASE_RUNS = filesIn(CASES)
  .filter((file) => path.basename(file) === 'case.json')
  .flatMap((file) => {
    const { transcript, runs }: { transcript: string; runs: CaseRun[] } = JSON.parse(read(CASES, file));
    const name = path.dirname(file);
    return runs.map((run) => ({ name, dir: path.join(CASES, name), transcript, run, solution: run.solution }));
  });

export const commandOf = (transcript: string, solution: string, seconds: number) => [
  'run',
  transcript,
  '--solution',
  solution,
  '--time-limit',
  String(seconds),
];

export const isPython = ({ solution }) => /\.(py|ipynb)$/.test(solution);

/** Only the machine's own Python can do that. */
export const startsAProcess = ({ name, solution }) => name === 'oracle/descriptor-one' && solution === 'child.py';
