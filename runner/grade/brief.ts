/* Most of a row is the texts of the examples that passed, which few reports show. A brief row is without them. */
import { oncePer } from '../core/maps';
import type { ExampleResult, StepResult } from '../core/replay/result';
import type { Gradebook, Submission } from './results';

interface BriefStep extends Omit<StepResult, 'examples'> {
  /** How many, where all passed. Else one that passed is its statement, whose variables tell mistakes apart. */
  examples: number | (ExampleResult | string)[];
}

const PASSED: ExampleResult = Object.freeze({ line: 0, source: '', want: '', got: '', status: 'passed' });
const hasPassed = ({ status }: ExampleResult): boolean => status === 'passed';

export function briefText(row: Submission): string {
  const steps = row.steps.map((step): BriefStep => {
    const { examples } = step;
    if (examples.every(hasPassed)) return { ...step, examples: examples.length };
    return { ...step, examples: examples.map((each) => (hasPassed(each) ? each.source : each)) };
  });
  return JSON.stringify({ ...row, steps });
}

export function parseBrief(text: string): Submission {
  const row = JSON.parse(text) as Omit<Submission, 'steps'> & { steps: BriefStep[] };
  for (const step of row.steps)
    step.examples =
      typeof step.examples === 'number'
        ? Array<ExampleResult>(step.examples).fill(PASSED)
        : step.examples.map((each) => (typeof each === 'string' ? { ...PASSED, source: each } : each));
  return row as Submission;
}

/** A gradebook whose `submissions` are quick to go through. Its `texts` stay whole. */
export const briefly: (gradebook: Gradebook) => Gradebook = oncePer((gradebook) => ({
  ...gradebook,
  submissions: gradebook.briefs ?? gradebook.submissions,
  parts: gradebook.parts?.map(briefly),
}));
