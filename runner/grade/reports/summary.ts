import { PLAIN, type Style, markOf, wrapped } from '../../core/render/style';
import { indented, noteLines, terminalReport } from '../../core/render/terminal';
import { firstFailure } from '../../core/replay/result';
import { clipped, counted } from '../../core/text/phrases';
import { columnsOf, oneLine } from '../../core/text/printable';
import { unadjusted } from '../record/adjust';
import type { ClassHeader, Gradebook, Submission } from '../results';
import type { StudentCopy } from '../student-copy';
import { adjustedMark, adjustmentLines } from './adjustments';
import { failureInWords, headline, overviewOf, tally } from './overview';

const MAX_ROWS = 60;
const MAX_MISTAKES = 5;
const BAR_WIDTH = 20;
const MAX_QUOTED = 80;

const inBackticks = (text: string): string => `\`${oneLine(text)}\``;

function remarkInWords(submission: Submission): string {
  const { step, example } = firstFailure(submission) ?? {};
  if (submission.problem !== undefined || !step) return submission.problem ?? '';
  const quote = (text: string): string => inBackticks(clipped(text, MAX_QUOTED));
  return example ? `In ${step.id}, ${failureInWords(example, quote)}` : `Fails ${step.id}`;
}

/** Why a submission has no full marks, in the fixed form that a spreadsheet can filter by. */
export function remarkOn(submission: Submission): string {
  const { step, example } = firstFailure(submission) ?? {};
  return submission.problem ?? (step ? `${step.id}${example ? `:${example.line} ${example.reason}` : ''}` : '');
}

/** The same, after any warning. */
export function warnedRemarkOn(submission: Submission): string {
  return [submission.warning, remarkOn(submission)].filter(Boolean).join(' ');
}

/** One student's whole report. */
export function studentReport(kata: string, submission: Submission, style: Style, all: boolean): string {
  return stepsReport(kata, unadjusted(submission), style, all) + adjustedMark(submission);
}

function stepsReport(kata: string, submission: Submission, style: Style, all: boolean): string {
  const { student, solution, problem, status, score = 0 } = submission;
  const title = `${style.colors.bold(`Student: ${oneLine(student)}`)}${solution ? `  (${oneLine(solution)})` : ''}\n\n${noteLines(
    submission.warning,
    style,
    'WARNING',
  )
    .map((line) => `${line}\n`)
    .join('')}`;
  if (problem === undefined && status !== 'ungraded')
    return title + terminalReport({ ...submission, kata, status, score }, { style, all });
  return `${title}${wrapped(`${status === 'ungraded' ? 'Not graded' : 'No points'}: ${oneLine(problem ?? '')}`, style.columns - 1).join('\n')}\n`;
}

export const feedback = ({ kata }: ClassHeader, copy: StudentCopy): string => studentReport(kata, copy, PLAIN, true);

export function classSummary(gradebook: Gradebook, style: Style): string {
  const { colors, columns } = style;
  const { kata, steps, maxScore, shard } = gradebook.header;
  const isSmall = gradebook.count <= MAX_ROWS;
  const rows: [mark: string, name: string, score: string, remark: string][] = [];
  const overview = overviewOf(gradebook, (submission) => {
    const { status, student, score } = submission;
    if (rows.length === MAX_ROWS || !(isSmall || status === 'ungraded')) return;
    rows.push([
      status === 'ungraded' ? colors.yellow('?') : markOf(status, style),
      clipped(oneLine(student), 30),
      score === undefined ? 'ungraded' : `${score}/${maxScore}`,
      oneLine([...adjustmentLines(submission).map((line) => `(${line})`), remarkInWords(submission)].join(' ').trim()),
    ]);
  });
  const [nameWidth, scoreWidth] = [1, 2].map((column) => Math.max(0, ...rows.map((row) => columnsOf(row[column]))));
  const table = rows.flatMap(([mark, name, score, remark]) => {
    const margin = nameWidth + scoreWidth + 6;
    const [first, ...rest] = wrapped(clipped(remark, 300), Math.max(30, columns - margin - 3)).map(
      (line) => line && colors.dim(line),
    );
    return [
      `${mark} ${name}${' '.repeat(nameWidth - columnsOf(name))}  ${score.padEnd(scoreWidth)}  ${first}`.trimEnd(),
      ...rest.map((line) => ' '.repeat(margin) + line),
    ];
  });
  const idWidth = Math.max(...steps.map(({ id }) => id.length));
  const bars = steps.map(({ id }, index) => {
    const filled = Math.round((BAR_WIDTH * overview.passes[index]) / Math.max(1, overview.judged));
    return `${oneLine(id).padEnd(idWidth)}  ${colors.green('█'.repeat(filled))}${colors.dim('░'.repeat(BAR_WIDTH - filled))}  ${overview.passes[index]} of ${overview.judged}`;
  });
  const mistakes = overview.mistakes
    .slice(0, MAX_MISTAKES)
    .flatMap((mistake) =>
      wrapped(headline(mistake, inBackticks), columns - 6).map((line, row) => (row ? `  ${line}` : line)),
    );
  const section = (title: string, lines: string[]): string[] =>
    lines.length ? [colors.bold(title), ...indented(lines), ''] : [];
  return [
    ...section(isSmall ? 'Students' : 'Not graded', table),
    ...section('Steps passed', bars),
    ...section('Commonest mistakes', mistakes),
    ...overview.warnings.flatMap((warning) => noteLines(warning, style, 'WARNING')),
    `${kata}${shard ? `, shard ${shard.index}/${shard.count}` : ''}: ${counted(gradebook.count, 'student')}. ${tally(overview, maxScore)}`,
    '',
  ].join('\n');
}
