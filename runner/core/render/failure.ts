import { comparedTexts } from '../explain/compared';
import { diffRows } from '../explain/diff';
import type { TypedLine } from '../judge/dialogue';
import { endsAsExpected } from '../judge/judge';
import type { ExampleResult, StepResult } from '../replay/result';
import { placeOfFrame } from '../session/outcome';
import { clipped, counted } from '../text/phrases';
import { columnsOf, oneLine, printable } from '../text/printable';
import { promptLines } from '../transcript/write';
import { errataAtFault, errataLines } from './errata';
import { wordsOfRole } from './roles';
import { type Span, laidOut } from './spans';
import { shownSource } from './statement';
import { type Style, wrapped } from './style';

const EXCERPT_LINES = 10;

/** Whether a failure is told by a diff, and not by a sentence. */
export function hasDiff({ reason, isProgram, typed, got, want }: ExampleResult): boolean {
  // A program that has said something before it broke down is shown as far as it got.
  if ((isProgram || typed) && (reason === 'unexpected-exception' || reason === 'exited')) return got !== want;
  return reason === 'wrong-output' || reason === 'missing-exception' || reason === 'wrong-exception';
}

/** How a failure is introduced, where that is not as a student's in a transcript. */
export interface Framing {
  /** Whose output it is. */
  whose?: string;
  /** In place of the transcript's name and line. */
  heading?(line: number): string;
  /** The statement has no prompts, so that a transcript above it can be copied with it. */
  isBare?: boolean;
}

/** A transcript of a kit that lies far from here, or in a package, goes by its path in that kit. */
function shortPath(file: string): string {
  const [, kit, inKit] = /^(.*\/)(transcripts\/[^/]+\/[^/]+)$/.exec(file) ?? [];
  return kit && /^(\/|[A-Za-z]:|\.\.\/.)|(^|\/)node_modules\//.test(kit) ? inKit : file;
}

function placeOf(step: StepResult, { line, cell }: ExampleResult): string {
  return `${shortPath(step.file)}:${line}${cell === undefined ? '' : ` (cell ${cell})`}`;
}

export function diffLines(want: string, got: string, { colors, columns }: Style, typed?: TypedLine[]): string[] {
  const styled = ({ text, marked, isTyped }: Span): string => {
    const shown = isTyped ? colors.bold(colors.cyan(text)) : text;
    return marked ? colors.inverse(shown) : shown;
  };
  return laidOut(diffRows(want, got), columns - 8, typed).flatMap(({ kind, spans }) => {
    const plain = spans.map(styled).join('');
    if (kind === 'same') return [`  ${plain}`];
    if (kind === 'gap') return [colors.dim(`⋮ ${plain}`)];
    const paint = kind === 'want' ? colors.green : colors.red;
    const row = paint(`${kind === 'want' ? '-' : '+'} ${plain}`);
    const carets = spans
      .map(({ text, marked }: Span) => (marked ? '^' : ' ').repeat(columnsOf(text)))
      .join('')
      .trimEnd();
    return carets && spans.some(({ marked }) => !marked) ? [row, paint(`  ${carets}`)] : [row];
  });
}

function excerpt(title: string, text: string | undefined, { colors, columns }: Style): string[] {
  if (!text?.trim()) return [];
  const lines = text.replace(/\n$/, '').split('\n');
  const more = lines.length > EXCERPT_LINES ? [colors.dim('⋮')] : [];
  return [
    title,
    ...lines
      .slice(0, EXCERPT_LINES)
      .map((line) => `${colors.dim('│')} ${printable(clipped(line.replaceAll('\t', '    '), 2 * columns))}`),
    ...more,
  ];
}

interface Excerpt {
  title: string;
  text: string;
  isError?: boolean;
}

/** What stands in place of a diff, where a failure has none. A text may be empty. */
export function excerptsOf({ reason, thrown, got, want }: ExampleResult): Excerpt[] {
  if (reason === 'check')
    return [
      { title: 'Yours:', text: got },
      { title: 'A sample of what is expected:', text: want },
    ];
  if (!thrown || endsAsExpected(reason)) return [{ title: 'It had printed:', text: got }];
  const isLoadError = reason === 'load-error';
  const title = isLoadError ? 'Your solution does not load:' : 'An exception that the example does not expect:';
  return [
    { title: 'It had printed:', text: thrown.after },
    { title, text: thrown.exception, isError: true },
    { title: 'Expected:', text: isLoadError ? '' : want },
  ];
}

function body(example: ExampleResult, style: Style, whose: string): string[] {
  const { colors } = style;
  const legend = [
    colors.green('- expected'),
    colors.red(`+ ${whose}`),
    ...(example.typed ? [colors.cyan('«typed»')] : []),
  ];
  if (hasDiff(example)) return [...diffLines(...comparedTexts(example), style, example.typed), legend.join('   ')];
  return excerptsOf(example).flatMap(({ title, text, isError }) =>
    excerpt(isError ? colors.red(title) : title, text, style),
  );
}

/** One failed example, whole. */
export function failureLines(
  step: StepResult,
  example: ExampleResult,
  style: Style,
  { whose = 'yours', heading, isBare }: Framing = {},
): string[] {
  const { colors, columns } = style;
  const statement = isBare ? example.source.split('\n') : promptLines(shownSource(example), example.isProgram);
  const frames = (example.frames ?? []).flatMap(({ name, code, role, ...frame }, index) => [
    `${wordsOfRole(role)} ${oneLine(placeOfFrame(frame))}${name ? ` in ${oneLine(name)}` : ''}`,
    ...((index === 0 || role) && code ? [colors.dim(`│   ${printable(code)}`)] : []),
  ]);
  const label = hasDiff(example) ? 'Hint: ' : '';
  return [
    colors.dim(oneLine(heading?.(example.line) ?? placeOf(step, example))),
    ...statement.slice(0, EXCERPT_LINES).map((line) => colors.bold(printable(clipped(line, 3 * columns)))),
    ...(statement.length > EXCERPT_LINES
      ? [colors.dim(`⋮ ${counted(statement.length - EXCERPT_LINES, 'more line')}`)]
      : []),
    // Piped lines would otherwise read as the first of the output.
    ...(example.isProgram && statement.length > 1 ? [''] : []),
    ...body(example, style, whose),
    ...errataLines(errataAtFault(example), style),
    ...frames,
    ...excerpt('On standard error, which is not judged:', example.stderr, style),
    ...(example.hint ? ['', ...wrapped(label + oneLine(example.hint), columns - 4).map(colors.yellow)] : []),
  ];
}

export function loadOutputLines(step: StepResult, style: Style): string[] {
  return excerpt('Printed while your solution loaded, which is not judged:', step.loadOutput, style);
}
