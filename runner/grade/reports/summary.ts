import { addTo } from '../../core/maps';
import type { Style } from '../../core/render/style';
import { noteLines } from '../../core/render/terminal';
import { firstFailure } from '../../core/replay/result';
import { clipped, counted } from '../../core/text/phrases';
import { oneLine } from '../../core/text/printable';
import type { ClassHeader, Gradebook, Submission } from '../results';
import { withAdjustments } from './adjustments';
import { type Mistake, type Overview, failureInWords, headline, listedMistakes, takeCensus, tally } from './overview';
import { type MarkLine, barLines, itemLines, markTable, sectionLines } from './text-layout';

const MAX_ROWS = 60;
const USUAL_MISTAKES = 5;
const MAX_ALIKE = 5;
const MAX_QUOTED = 80;

export const inBackticks = (text: string): string => `\`${oneLine(text)}\``;

function remarkInWords(submission: Submission): string {
  const { step, example } = firstFailure(submission) ?? {};
  if (submission.problem !== undefined || !step) return submission.problem ?? '';
  const quote = (text: string): string => inBackticks(clipped(text, MAX_QUOTED));
  return example ? `In ${step.id}, ${failureInWords(example, quote)}` : `Fails ${step.id}`;
}

/** Where the same students go wrong all through a step, the first few mistakes stand for the rest. */
function headlinesOf(mistakes: Mistake[]): string[] {
  const groups = new Map<string, Mistake[]>();
  for (const mistake of mistakes) addTo(groups, JSON.stringify([mistake.step, mistake.students]), mistake);
  return [...groups.values()].flatMap((alike) => {
    const headlines = alike.slice(0, MAX_ALIKE).map((mistake) => headline(mistake, inBackticks));
    if (alike.length <= MAX_ALIKE) return headlines;
    const rest = counted(alike.length - MAX_ALIKE, 'more mistake');
    return [...headlines, `They share ${rest} in ${oneLine(alike[0].step)}, which --format html lists.`];
  });
}

/** The students that a summary names: all of a small class, and of a large one those who need a person. */
export class StudentList {
  private readonly lines: MarkLine[] = [];
  private readonly isSmall: boolean;

  constructor(count: number) {
    this.isSmall = count <= MAX_ROWS;
  }

  add(row: Submission, remark: () => string): void {
    const { status, student, score, maxScore } = row;
    if (this.lines.length === MAX_ROWS || !(this.isSmall || status === 'ungraded')) return;
    const name = clipped(oneLine(student), 30);
    this.lines.push({ status, name, score, maxScore, remark: clipped(oneLine(withAdjustments(row, remark())), 300) });
  }

  section(style: Style): string[] {
    return sectionLines(this.isSmall ? 'Students' : 'Not graded', markTable(this.lines, style), style);
  }
}

export function closingLines(
  { kata, maxScore, shard }: Pick<ClassHeader, 'kata' | 'maxScore' | 'shard'>,
  count: number,
  overview: Overview,
  style: Style,
): string[] {
  return [
    ...overview.warnings.flatMap((warning) => noteLines(warning, style, 'WARNING')),
    `${oneLine(kata)}${shard ? `, shard ${shard.index}/${shard.count}` : ''}: ${counted(count, 'student')}. ${tally(overview, maxScore)}`,
    '',
  ];
}

export function classSummary(gradebook: Gradebook, style: Style): string {
  const { header, count } = gradebook;
  const students = new StudentList(count);
  const overview = takeCensus(gradebook, (row) =>
    students.add({ ...row, maxScore: header.maxScore }, () => remarkInWords(row)),
  );
  const passes = header.steps.map(({ id }, index): [string, number] => [id, overview.passes[index]]);
  const mistakes = headlinesOf(listedMistakes(overview, USUAL_MISTAKES)).flatMap((text) => itemLines(text, style));
  return [
    ...students.section(style),
    ...sectionLines('Steps passed', barLines(passes, overview.judged, style), style),
    ...sectionLines('Commonest mistakes', mistakes, style),
    ...closingLines(header, count, overview, style),
  ].join('\n');
}
