import { type Style, wrapped } from '../core/render/style';
import { indented, stepFailureLines } from '../core/render/terminal';
import type { StepResult } from '../core/replay/result';
import { counted } from '../core/text/phrases';
import { oneLine, printable } from '../core/text/printable';
import type { ClassHunt, Counterexample } from './class';
import type { HuntResult } from './hunt';
import type { Narrowing } from './narrowing';

const UNVARIED = `only the examples' own strings. For others, give it an "alphabet" or more "values"`;

/** What finding nothing is worth. */
function rangeLines({ ranges, unvaried }: Pick<HuntResult, 'ranges' | 'unvaried'>): string[] {
  const spans = new Map<string, string[]>();
  for (const { parameter, of, min, max } of ranges)
    spans.set(parameter, [
      ...(spans.get(parameter) ?? []),
      `${of} ${min === max ? `${min} only` : `${min} to ${max}`}`,
    ]);
  for (const parameter of unvaried) spans.set(parameter, [UNVARIED]);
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
  { sessions, statements, seconds, checked, random, ranges, unvaried, difference }: HuntResult,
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
        ...rangeLines({ ranges, unvaried }),
      ];
  return [...lines, ...notes, ''].join('\n');
}

/** JSON as a person writes it on one line. */
const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ');

const keyLines = (object: object): string[] =>
  Object.entries(object).map(
    ([key, value], index, all) => `${inline(key)}: ${inline(value)}${index < all.length - 1 ? ',' : ''}`,
  );

function narrowingLines({ hunt: { skip, parameters }, bounds }: Narrowing, kata: string): string[] {
  const keys = [
    ...(skip ? [`"skip": ${inline(skip)}${parameters ? ',' : ''}`] : []),
    ...(parameters ? ['"parameters": {', ...indented(keyLines(parameters)), '}'] : []),
  ];
  const instead = ['Where only the size is at fault, a bound in place of "vary" keeps more of the hunt:', ''];
  return [
    `If the assignment rules it out, narrow the hunt with these lines in kata/${kata}/kata.json, and hunt again:`,
    '',
    ...indented(['"hunt": {', ...indented(keys), '}']),
    '',
    ...(Object.keys(bounds).length ? [...instead, ...indented(keyLines(bounds)), ''] : []),
    `If the assignment allows it, copy the session to a new file in transcripts/${kata}/.`,
    '',
  ].map(printable);
}

function findingOf({ differing, counterexamples }: ClassHunt, excused: Set<string>): string {
  if (differing.length === 0) return 'No difference from the reference was found.';
  const others = differing.length - excused.size;
  const steps = counted(counterexamples.filter(({ isProposed }) => isProposed).length, 'new step');
  const caught = `${others === 1 ? 'differs' : 'differ'} from the reference. ${steps} would catch them all.`;
  if (excused.size === 0) return `${others} of those ${caught}`;
  const doubt = `${excused.size} of those answer otherwise on input that the assignment may rule out, so no step is proposed for them.`;
  return others ? `${doubt} ${others} more ${caught}` : doubt;
}

/** A line would name one student for what most do. */
const withoutLines = (step: StepResult): StepResult => ({
  ...step,
  examples: step.examples.map((example) => ({ ...example, frames: undefined })),
});

export function classHuntReport(result: ClassHunt, kata: string, style: Style): string {
  const { students, fullMarks, differing, problems, counterexamples, narrowing } = result;
  const { colors, columns } = style;
  const excused = new Set(counterexamples.flatMap((each) => (each.isCommon ? each.students : [])));
  const headingOf = ({ students: caught, isProposed, isCommon }: Counterexample, number: number): string[] => {
    if (isCommon)
      return [
        colors.bold(`Session ${number}: the assignment may rule out this input.`),
        `Most of the class answers it otherwise than the reference: ${caught.length} of the ${fullMarks} with full marks.`,
      ];
    const count = counted(caught.length, 'student');
    return [
      colors.bold(
        caught.every((student) => excused.has(student))
          ? `Session ${number} may have the same cause, and concerns ${count}:`
          : `Session ${number}${isProposed ? ', proposed as a new step,' : ''} catches ${count}:`,
      ),
      ...indented(wrapped(oneLine(caught.join(', ')), columns - 4)),
    ];
  };
  const lastCommon = counterexamples.findLast(({ isCommon }) => isCommon);
  const groups = counterexamples.flatMap((each, index) => [
    ...headingOf(each, index + 1),
    '',
    ...sessionLines(each.transcript, each.isCommon ? withoutLines(each.step) : each.step, style),
    ...(each.doubt ? [colors.dim(each.doubt)] : []),
    '',
    ...(narrowing && each === lastCommon ? narrowingLines(narrowing, kata) : []),
  ]);
  return [
    ...groups,
    ...problems.map((problem) => colors.yellow(`Not hunted: ${oneLine(problem)}`)),
    `Of ${counted(students, 'student')}, ${fullMarks} ${fullMarks === 1 ? 'has' : 'have'} full marks. ${findingOf(result, excused)}`,
    ...(differing.length ? [] : rangeLines(result)),
    '',
  ].join('\n');
}
