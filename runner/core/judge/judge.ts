import {
  type Ending,
  type Outcome,
  type RunEvent,
  type Thrown,
  exceptionLine,
  shownIn,
  textOf,
} from '../session/outcome';
import { endedLine } from '../text/phrases';
import type { Example } from '../transcript/transcript';
import { cellMatches } from './cell';
import { unreadAnswers } from './dialogue';
import { textMatches } from './text';
import { valuesMatch } from './values';

export type Reason =
  | 'wrong-output'
  | 'not-returned'
  | 'missing-exception'
  | 'wrong-exception'
  | 'unexpected-exception'
  | 'unread-input'
  | 'check'
  | 'forbidden'
  | 'load-error'
  | 'exited'
  | 'time-limit'
  | 'memory-limit'
  | 'output-limit';

type Verdict = { status: 'passed' } | { status: 'failed'; reason: Reason };

const DEFAULT_TOLERANCE = 1e-9;

const failed = (reason: Reason): Verdict => ({ status: 'failed', reason });

/** The solution's own subclass of the expected exception is that exception. */
function isExpectedException(want: string, thrown: Thrown, example: Example): boolean {
  return (
    exceptionMatches(want, thrown, example) ||
    (thrown.bases ?? []).some(({ name, module }) => exceptionMatches(want, { ...thrown, name, module }, example))
  );
}

function exceptionMatches(want: string, thrown: Thrown, { flags, cell }: Example): boolean {
  if (thrown.cause === 'not-an-error') return false;
  const withoutModule = (line: string): string => line.replace(/^[\p{L}\p{N}_.<>-]*\.(?=[\p{L}\p{N}_]+(:|\s*$))/u, '');
  const line = exceptionLine(thrown);
  if (textMatches(want, line, flags)) return true;
  if (flags.includes('IGNORE_EXCEPTION_DETAIL')) {
    const name = (text: string): string => text.split(/[:\n]/, 1)[0].replace(/^.*\./, '');
    return textMatches(`${name(want)}\n`, name(line), flags);
  }
  // Python before 3.10 and IPython write `Name: ` for an empty message, and a notebook stores no module.
  const bare = (text: string): string => withoutModule(text).replace(/^([^\s:]+):\s*$/, '$1\n');
  return (!thrown.module || cell !== undefined) && textMatches(bare(want), bare(line), flags);
}

/** Why the way in which an example ended is not the expected one, if it is not. */
function wrongEnding(example: Example, ending: Ending): Reason | undefined {
  const { wantException, exit = 0 } = example;
  if (ending.kind === 'limit') return `${ending.limit}-limit`;
  if (ending.kind === 'exception') {
    if (wantException !== undefined && isExpectedException(wantException, ending.thrown, example)) return undefined;
    if (ending.thrown.name === 'SystemExit') return 'exited';
    return wantException === undefined ? 'unexpected-exception' : 'wrong-exception';
  }
  const status = ending.kind === 'exited' && example.command ? ending.status : 0;
  if (ending.kind !== 'done' && !status) return 'exited';
  if (wantException !== undefined) return 'missing-exception';
  return status === exit ? undefined : 'exited';
}

export function outputMatches(
  { wantOutput, flags, command, cell }: Example,
  events: RunEvent[],
  tolerance: number = DEFAULT_TOLERANCE,
): boolean {
  const got = textOf(events);
  // An empty last answer leaves a blank line, which a log cannot show.
  if (command)
    return textMatches(endedLine(wantOutput.trimEnd()), got.trimEnd(), flags) || textMatches(wantOutput, got, flags);
  return (
    textMatches(wantOutput, got, flags) ||
    valuesMatch(wantOutput, shownIn(events), flags, tolerance) ||
    (cell !== undefined && cellMatches(wantOutput, shownIn(events), flags, tolerance))
  );
}

/** Whether an example that fails for this reason has ended as it should, be that in an exception. */
export const endsAsExpected = (reason: Reason | undefined): boolean =>
  reason === 'wrong-output' || reason === 'unread-input' || reason === 'check' || reason === 'not-returned';

/** Decides whether an outcome is what an example expects. Output that has a check is left to that, and a gap is not for the judge. */
export function judge(example: Example, { events, ending }: Outcome, tolerance: number = DEFAULT_TOLERANCE): Verdict {
  if (example.isSetup && (ending.kind === 'done' || ending.kind === 'exception')) return { status: 'passed' };
  const reason = wrongEnding(example, ending);
  if (reason) return failed(reason);
  if (example.check === undefined && !outputMatches(example, events, tolerance)) return failed('wrong-output');
  return unreadAnswers(example, events).length ? failed('unread-input') : { status: 'passed' };
}
