import { type Style, wrapped } from '../core/render/style';
import { indented, stepFailureLines } from '../core/render/terminal';
import type { StepResult } from '../core/replay/result';
import { counted } from '../core/text/phrases';
import { oneLine, printable } from '../core/text/printable';
import type { ClassHunt } from './class';
import type { HuntResult } from './hunt';
import type { Range } from './ranges';

/** What finding nothing is worth. */
function rangeLines(ranges: Range[]): string[] {
  const spans = new Map<string, string[]>();
  for (const { parameter, of, min, max } of ranges)
    spans.set(parameter, [
      ...(spans.get(parameter) ?? []),
      `${of} ${min === max ? `${min} only` : `${min} to ${max}`}`,
    ]);
  const rows = Array.from(spans, ([parameter, texts]) => `  ${oneLine(parameter)}: ${texts.join(', ')}`);
  return rows.length ? ['Tried, where the reference had an answer ("hunt" in kata.json widens this):', ...rows] : [];
}

/** The session as a transcript that can be copied, and under it the usual diff, without its prompts. */
function sessionLines(transcript: string, step: StepResult, style: Style): string[] {
  const failure = stepFailureLines(step, {
    style,
    isBare: true,
    heading: (line) => `The solution differs on line ${line}:`,
  });
  return [...printable(transcript).split('\n'), ...indented(failure)];
}

export function huntReport(
  { sessions, statements, seconds, checked, random, ranges, difference }: HuntResult,
  solution: string,
  style: Style,
): string {
  const { colors } = style;
  const effort = `${counted(sessions, 'session')} (${counted(statements, 'statement')}, ${seconds.toFixed(1)} s)`;
  const notes = [
    ...(checked
      ? [`Random output is left to its checks: ${counted(checked, 'example')} with a check took no part.`]
      : []),
    ...(difference?.doubt ? [difference.doubt] : []),
    ...(random ? [`${counted(random, 'session')} ended early, where the reference drew a random number.`] : []),
  ].map(colors.dim);
  const lines = difference
    ? [
        colors.red(`✗ ${oneLine(solution)} differs from the reference, found in ${effort}.`),
        'The shortest session, with the answers of the reference:',
        '',
        ...sessionLines(difference.transcript, difference.step, style),
      ]
    : [
        sessions
          ? colors.green(`✓ No difference in ${effort}.`)
          : 'Nothing to hunt: 0 sessions can be made from these examples.',
        ...rangeLines(ranges),
      ];
  return [...lines, ...notes, ''].join('\n');
}

export function classHuntReport(
  { students, fullMarks, differing, problems, ranges, counterexamples }: ClassHunt,
  style: Style,
): string {
  const { colors, columns } = style;
  const groups = counterexamples.flatMap(({ transcript, step, students: caught, isProposed, doubt }, index) => [
    colors.bold(
      `Session ${index + 1}${isProposed ? ', proposed as a new step,' : ''} catches ${counted(caught.length, 'student')}:`,
    ),
    ...indented(wrapped(oneLine(caught.join(', ')), columns - 4)),
    '',
    ...sessionLines(transcript, step, style),
    ...(doubt ? [colors.dim(doubt)] : []),
    '',
  ]);
  const proposed = counterexamples.filter(({ isProposed }) => isProposed).length;
  const finding = differing.length
    ? `${differing.length} of those ${differing.length === 1 ? 'differs' : 'differ'} from the reference. ${counted(proposed, 'new step')} would catch them all.`
    : 'No difference from the reference was found.';
  return [
    ...groups,
    ...problems.map((problem) => colors.yellow(`Not hunted: ${oneLine(problem)}`)),
    `Of ${counted(students, 'student')}, ${fullMarks} ${fullMarks === 1 ? 'has' : 'have'} full marks. ${finding}`,
    ...(differing.length ? [] : rangeLines(ranges)),
    '',
  ].join('\n');
}
