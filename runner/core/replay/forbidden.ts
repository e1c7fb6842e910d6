import { KataError } from '../fault';
import { namesOf } from '../forbid/entries';
import type { Use } from '../forbid/uses';
import { placeOfFrame } from '../session/outcome';
import { firstFew } from '../text/phrases';
import { placedFrames } from './example';
import type { Kata } from './kata';
import { type ExampleResult, type StepResult } from './result';
import { type Solution, labelOf } from './solution';

interface Finding {
  /** How each step fails, if the solution uses something forbidden. */
  failure?: Pick<ExampleResult, 'reason' | 'frames'> & { hint: string };
  /** A file that could not be searched. */
  unread?: string;
}

function hintOf(uses: Use[], solution: Solution): string {
  const entries = [...new Set(uses.map(({ entry }) => entry))];
  const places = new Set(uses.map((use) => placeOfFrame({ ...use, file: labelOf(solution, use.file) })));
  const [verb, pronoun] = entries.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return `${namesOf(entries, 'and')} ${verb} forbidden in this exercise. Your solution uses ${pronoun} at ${firstFew([...places])}. No example is run until you do without ${pronoun}.`;
}

/** Searches a solution for what its kata forbids. With `isWhole`, also in what the examples do not reach. */
export async function findForbidden(kata: Kata, solution: Solution, isWhole: boolean = false): Promise<Finding> {
  const { forbid = [], group } = kata.config;
  if (forbid.length === 0 || solution.problem) return {};
  const { forbiddenUses } = await import('../forbid/uses');
  const { entry, cells, language } = solution;
  const given = new Map([...kata.files, ...(kata.hiddenFiles ?? [])].filter(([file]) => file !== entry));
  const transcripts = (kata.allSteps ?? kata.steps).map(({ transcript }) => transcript);
  const isProgram = transcripts.some(({ examples }) => examples.some(({ command }) => command && !command.shownFile));
  const extent = group === undefined ? 'loaded' : 'reached';
  try {
    const { uses, unread } = forbiddenUses(
      { entry, cells, isProgram, isPython: language === 'python', files: new Map([...solution.files, ...given]) },
      { forbid, transcripts, given: new Set(given.keys()), extent: isWhole ? 'whole' : extent },
    );
    if (uses.length === 0) return { unread: unread[0] };
    return { failure: { reason: 'forbidden', hint: hintOf(uses, solution), frames: placedFrames(uses, solution) } };
  } catch (error) {
    // The stack has run out, on a chain of thousands of operators.
    if (error instanceof RangeError) return { unread: entry };
    throw error;
  }
}

/** A file that runs and yet could not be searched must earn nothing unseen. */
export function refuseUnread({ unread }: Finding, solution: Solution, steps: StepResult[]): void {
  if (unread === undefined || !steps.some(({ status, score }) => status === 'passed' || score > 0)) return;
  throw new KataError(
    `${labelOf(solution, unread)} cannot be searched for what this exercise forbids. It has a decorator, a namespace, a syntax error or an expression that is nested too deep.`,
  );
}
