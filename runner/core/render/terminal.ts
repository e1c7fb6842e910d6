import type { Withheld } from '../replay/kata';
import { type RunResult, type StepResult, firstFailure, isPartlyRight, isUnloaded } from '../replay/result';
import { counted } from '../text/phrases';
import { columnsOf, oneLine } from '../text/printable';
import { type Framing, failureLines, loadOutputLines } from './failure';
import { PLAIN, type Style, markOf, wrapped } from './style';

export interface TerminalOptions extends Framing {
  style: Style;
  /** Show every failure of a step. */
  all?: boolean;
  /** The reader has no command to add `--all` to. */
  isFinal?: boolean;
  /** The command that runs one step again. */
  rerun?: (step: string) => string;
}

const COUNT_COLUMN = 54;

export const indented = (lines: string[]): string[] => lines.map((line) => (line ? `  ${line}` : ''));

export function stepLine(kata: string, step: StepResult, style: Style): string {
  const { colors, columns } = style;
  const title = oneLine(step.id === kata || step.id.startsWith(`${kata}.`) ? step.id : `${kata} › ${step.id}`);
  const passed = step.examples.filter(({ status }) => status === 'passed').length;
  const count =
    step.status === 'skipped' ? 'skipped' : step.examples.length ? `${passed} of ${step.examples.length}` : 'hidden';
  const standing = isPartlyRight(step) ? `${count}, ${step.score} of ${counted(step.maxScore, 'point')}` : count;
  const gap = Math.max(2, Math.min(COUNT_COLUMN, columns - Math.max(12, standing.length)) - columnsOf(title) - 2);
  return `${markOf(step.status, style)} ${step.status === 'failed' ? colors.bold(title) : title}${' '.repeat(gap)}${colors.dim(standing)}`;
}

function errataLines({ examples }: StepResult, { colors, columns }: Style): string[] {
  const notes = examples.flatMap(({ errata = [] }) =>
    errata.map(({ line, why }) => `erratum applied on line ${line}: ${oneLine(why)}`),
  );
  return notes.flatMap((note) => wrapped(note, columns - 4)).map(colors.dim);
}

/** The failures of a step: the first whole, and the others folded. */
export function stepFailureLines(step: StepResult, { style, all, isFinal, ...framing }: TerminalOptions): string[] {
  if (step.examples.length === 0) return ['This step is hidden, so what differs is not shown.'];
  const failures = step.examples.filter(({ status }) => status === 'failed');
  const blocks = (all ? failures : failures.slice(0, 1)).map((example) => failureLines(step, example, style, framing));
  const folded = failures.length - blocks.length;
  blocks.push(loadOutputLines(step, style));
  const offer = isFinal ? '' : ` (--all shows ${folded === 1 ? 'it' : 'them'})`;
  if (folded) blocks.push([style.colors.dim(`${counted(folded, 'more failure')} in this step${offer}`)]);
  return blocks.filter((block) => block.length).flatMap((block, index) => (index ? ['', ...block] : block));
}

/** A failed step as plain text, for reports that hold it. */
export function stepText(step: StepResult): string {
  return stepFailureLines(step, { style: PLAIN, isFinal: true }).join('\n');
}

function scoreLine(
  { steps, status, score, maxScore }: Pick<RunResult, 'steps' | 'status' | 'score' | 'maxScore'>,
  { colors }: Style,
): string {
  const passed = steps.filter((step) => step.status === 'passed').length;
  const points = maxScore ? `, ${score} of ${counted(maxScore, 'point')}` : '';
  return (status === 'passed' ? colors.green : colors.red)(
    `${passed} of ${counted(steps.length, 'step')} passed${points}.`,
  );
}

export function withheldLines(withheld: Withheld | undefined): string[] {
  if (!withheld) return [];
  const { steps, points } = withheld;
  return [`Your instructor also runs ${counted(steps, 'hidden step')}, worth ${counted(points, 'more point')}.`];
}

export function noteLines(note: string | undefined, { colors, columns }: Style, label: string = 'Note'): string[] {
  return note === undefined ? [] : [...wrapped(`${label}: ${oneLine(note)}`, columns - 1).map(colors.yellow), ''];
}

export function terminalReport(
  result: Pick<RunResult, 'note' | 'withheld' | 'kata' | 'steps' | 'status' | 'score' | 'maxScore'>,
  options: TerminalOptions,
): string {
  const { style, rerun } = options;
  let loadErrorShown = false;
  const steps = result.steps.flatMap((step) => {
    const head = [stepLine(result.kata, step, style), ...indented(errataLines(step, style))];
    const isLoadError = isUnloaded(step);
    if (step.status !== 'failed' || (isLoadError && loadErrorShown)) return head;
    loadErrorShown ||= isLoadError;
    return [...head, '', ...indented(stepFailureLines(step, options)), ''];
  });
  const failed = firstFailure(result)?.step;
  const footer = failed && rerun ? [`Run just this step:  ${style.colors.cyan(oneLine(rerun(failed.id)))}`] : [];
  return [
    ...steps,
    ...(steps.at(-1) === '' ? [] : ['']),
    ...noteLines(result.note, style),
    scoreLine(result, style),
    ...withheldLines(result.withheld),
    ...footer,
    '',
  ].join('\n');
}
