import { type Slip, slipInDialogue } from '../explain/dialogue';
import type { Failure } from '../explain/failure';
import { hintFor } from '../explain/hints';
import type { Recall } from '../explain/slips/evidence';
import { Gap, faultAt } from '../fault';
import { typedLines } from '../judge/dialogue';
import { foreignValueIn } from '../judge/foreign';
import { type Reason, endsAsExpected } from '../judge/judge';
import { LANGUAGES } from '../languages';
import { uncoveredMessage } from '../python/syntax/syntax';
import type { Mark } from '../session/frame';
import {
  type Outcome,
  type Thrown,
  answerOf,
  framesIn,
  isFatal,
  placeOfFrame,
  silent,
  textOfKind,
} from '../session/outcome';
import type { Trace } from '../session/trace';
import { decode, splitLines } from '../text/decode';
import { clipped } from '../text/phrases';
import type { Example } from '../transcript/transcript';
import { answerText, promptLines } from '../transcript/write';
import type { Kata } from './kata';
import type { ExampleResult, Status } from './result';
import { type Solution, labelOf } from './solution';
import type { Tutor } from './tutor';

const KEPT_FRAMES = 8;
/** Of output that is shown and not judged. */
export const KEPT_LENGTH = 4000;

/** An outcome as the prompt would show it. */
export function gotOf(outcome: Outcome): string {
  const got = answerText(answerOf(outcome));
  return isFatal(outcome.ending) ? clipped(got, KEPT_LENGTH) : got;
}

/** The frames that lie in the solution's files, with paths as the user knows them. */
export function placedFrames(frames: Mark[], solution: Solution): ExampleResult['frames'] {
  const distinct = frames.filter(
    (frame, index) =>
      solution.files.has(frame.file) && (index === 0 || placeOfFrame(frame) !== placeOfFrame(frames[index - 1])),
  );
  const placed = distinct.slice(0, KEPT_FRAMES).map(({ file, cell, line, name, role }) => {
    const source =
      cell === undefined ? decode(solution.files.get(file) ?? new Uint8Array())?.text : solution.cells?.[cell - 1];
    const lines = splitLines(source?.trimEnd() ?? '');
    const number = Math.min(line, lines.length);
    return {
      file: labelOf(solution, file),
      cell,
      line: number,
      name,
      role,
      code: clipped(lines[number - 1]?.trim() ?? '', 200),
    };
  });
  return placed.length ? placed : undefined;
}

/** Stops the replay where an outcome is the fault of the kit or the engine. */
export function refuseFault(outcome: Outcome, solution: Solution, at?: { file: string; example: Example }): void {
  const { ending } = outcome;
  if (ending.kind === 'gap') {
    const place = placedFrames(framesIn(ending), solution)?.[0] ?? (at && { file: at.file, line: at.example.line });
    const statement =
      at && !ending.frames?.length
        ? `\n${promptLines(clipped(at.example.source, 200), Boolean(at.example.command)).join('\n')}`
        : '';
    const { message, place: where } = place
      ? faultAt(place.file, place.line, ending.message + statement)
      : { message: `${solution.label}: ${ending.message}`, place: {} };
    throw new Gap(message, where, Boolean(ending.frames?.length));
  }
  if (
    at &&
    ending.kind === 'exception' &&
    ending.thrown.cause === 'statement-syntax' &&
    !/^(Syntax|Indentation|Tab)Error/.test(at.example.wantException ?? '')
  ) {
    throw faultAt(
      at.file,
      at.example.line,
      `the transcript has a syntax error (${ending.thrown.message}):\n>>> ${clipped(at.example.source, 200)}`,
    );
  }
}

const WINDOWS_ONLY =
  /^(?:No module named '(msvcrt|winreg|winsound)'|unknown encoding: (ansi|mbcs|oem)|module '(?:os|ctypes)' has no attribute '(startfile|windll|WinDLL)')$/i;

/** Stops the replay where a solution has failed for want of what only Windows has, since it may be right there. */
function refuseWindowsOnly({ ending }: Outcome, solution: Solution): void {
  if (LANGUAGES[solution.language].isBridged || ending.kind !== 'exception') return;
  const name = WINDOWS_ONLY.exec(ending.thrown.message)?.slice(1).find(Boolean);
  const message = `Only Python on Windows has \`${name}\`. Do without it, or run the solution there.`;
  if (name) refuseFault(silent({ kind: 'gap', message, frames: ending.thrown.frames }), solution);
}

/** Stops the replay where an example has failed because it expects a value that only Python has. */
export function refuseForeignValue(outcome: Outcome, solution: Solution, file: string, example: Example): void {
  const showsValue = outcome.events.some((event) => event.kind === 'echoed' || ('loose' in event && event.loose));
  if (!LANGUAGES[solution.language].isBridged || !showsValue || example.wantException !== undefined) return;
  const foreign = foreignValueIn(example.want);
  // A solution that imitates such a value can be wrong about it.
  if (!foreign || foreignValueIn(answerOf(outcome).printed)) return;
  const message = uncoveredMessage(`An example that expects ${foreign}`);
  throw faultAt(file, example.line, `${message}\n>>> ${clipped(example.source, 200)}`);
}

export function exampleResult(
  { line, cell, source, command, want, errata }: Example,
  status: Status,
  got: string = '',
): ExampleResult {
  return { line, cell, source, isProgram: command && true, want, got, status, errata };
}

interface Lesson {
  tutor: Tutor;
  /** The statements before the one that failed. */
  earlier: string[];
  trace?: Trace;
  recall?: Recall;
}

interface Subject {
  kata: Kata;
  solution: Solution;
}

const cellErrorIn = ({ ending }: Outcome): Thrown | undefined =>
  ending.kind === 'exception' ? ending.thrown.cellError : undefined;

const stoppedBy = (thrown: Thrown): Outcome => silent({ kind: 'exception', thrown });

/** An exception that the example expects is no fault. */
const blamedPart = (outcome: Outcome, reason: Reason): Outcome =>
  outcome.ending.kind === 'exception' && endsAsExpected(reason) ? { ...outcome, ending: { kind: 'done' } } : outcome;

function failureOf(
  example: Example,
  outcome: Outcome,
  reason: Reason,
  { kata, solution }: Subject,
  trace?: Trace,
): Failure {
  const { language, files, entry } = solution;
  return { example, outcome, reason, language, limits: kata.limits, trace, entry: files.get(entry) };
}

/** The result of a failure, with the solution's source searched for the slip behind it. */
export async function tutoredResult(
  example: Example,
  outcome: Outcome,
  reason: Reason,
  subject: Subject,
  { tutor, earlier, trace, recall }: Lesson,
): Promise<ExampleResult> {
  const cellError = cellErrorIn(outcome);
  const failure = cellError
    ? failureOf(example, stoppedBy(cellError), 'load-error', subject)
    : failureOf(example, blamedPart(outcome, reason), reason, subject, trace);
  const isSearched = example.command?.shownFile === undefined && (cellError || !slipInDialogue(example, outcome));
  const slip = isSearched ? await tutor.explain(failure, earlier, cellError ? undefined : recall) : undefined;
  return failedResult(example, outcome, reason, subject, { slip, trace });
}

export function failedResult(
  example: Example,
  outcome: Outcome,
  reason: Reason,
  subject: Subject,
  found: { slip?: Slip; trace?: Trace } = {},
): ExampleResult {
  const { solution } = subject;
  refuseWindowsOnly(outcome, solution);
  const cellError = cellErrorIn(outcome);
  if (cellError) {
    const result = failedResult(example, stoppedBy(cellError), 'load-error', subject, { slip: found.slip });
    const { cell } = cellError.frames.at(-1) ?? {};
    const cause = `This example needs what ${cell ? `cell ${cell}` : 'a cell'} would have defined, had it not failed.`;
    // The advice for a file that asks for input is a main guard, which a notebook has no use for.
    return { ...result, hint: result.hint && cellError.cause !== 'input' ? `${cause} ${result.hint}` : cause };
  }
  const { printed, exception } = answerOf(outcome);
  const slip = slipInDialogue(example, outcome) ?? found.slip;
  return {
    ...exampleResult(example, 'failed', gotOf(outcome)),
    language: example.command && solution.language,
    reason,
    thrown:
      exception === undefined
        ? undefined
        : { exception: clipped(exception, KEPT_LENGTH), after: clipped(printed, KEPT_LENGTH) },
    flags: example.flags.length ? example.flags : undefined,
    typed: example.input?.mode === 'typed' ? typedLines(example, outcome.events) : undefined,
    hint: slip?.hint ?? hintFor(failureOf(example, outcome, reason, subject, found.trace)),
    frames: placedFrames(slip?.frames ?? framesIn(blamedPart(outcome, reason).ending), solution),
    stderr: clipped(textOfKind('stderr', outcome.events), KEPT_LENGTH) || undefined,
  };
}
