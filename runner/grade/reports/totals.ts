import { jsonText } from '../../core/text/json';
import { columnsOf, oneLine } from '../../core/text/printable';
import type { Week } from '../week';
import { csvRow } from './csv';

/** A term, or a week. A score is `null` where it is ungraded, and so is the total. It is absent where the student has no row. */
export interface Totals {
  formatVersion: 1;
  katas: { kata: string; maxScore: number }[];
  maxScore: number;
  students: { student: string; id?: string; scores: Record<string, number | null>; total: number | null }[];
}

function csvTotals({ katas, students }: Pick<Totals, 'katas' | 'students'>): string {
  const names = katas.map(({ kata }) => kata);
  const rows = students.map(({ student, id, scores, total: sum }) =>
    csvRow([student, id, ...names.map((name) => scores[name] ?? undefined), sum ?? undefined]),
  );
  return `\ufeff${csvRow(['student', 'id', ...names, 'total'])}${rows.join('')}`;
}

function terminalTotals({ katas, students, maxScore }: Totals): string {
  const cell = (score: number | null | undefined): string => (score === null ? 'ungraded' : String(score ?? '-'));
  const rows = [
    ['student', ...katas.map(({ kata }) => oneLine(kata)), 'total'],
    ...students.map(({ student, scores, total: sum }) => [
      oneLine(student),
      ...katas.map(({ kata }) => cell(scores[kata])),
      cell(sum),
    ]),
    ['out of', ...katas.map((each) => cell(each.maxScore)), cell(maxScore)],
  ];
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, columnsOf(row[column])), 0));
  const padded = (text: string, column: number): string => {
    const gap = ' '.repeat(widths[column] - columnsOf(text));
    return column ? gap + text : text + gap;
  };
  return rows.map((row) => `${row.map(padded).join('  ')}\n`).join('');
}

export const TOTALS_REPORTS: Partial<Record<string, (totals: Totals) => string>> = {
  terminal: terminalTotals,
  csv: csvTotals,
  json: jsonText,
};

export function weekTable({ katas, rows }: Week): string {
  const students = Array.from(rows, ({ student, id, parts, score = null }) => ({
    student,
    id,
    scores: Object.fromEntries(katas.map(({ kata }, index) => [kata, parts[index].score ?? null])),
    total: score,
  }));
  return csvTotals({ katas, students });
}
