import path from 'node:path';
import { KataError } from '../../core/fault';
import { total } from '../../core/replay/result';
import { columnsOf, oneLine } from '../../core/text/printable';
import { isFolder, shown } from '../../node/disk/read';
import { unusedName } from '../../node/kit/names';
import { csvRow } from '../reports/csv';
import { FORMATS } from '../reports/formats';
import { inOrder } from '../students';
import { type Person, paired } from './people';
import { readResults } from './stored';

/** A term. A score is `null` where it is ungraded, and so is the total. It is absent where the student has no row. */
export interface Totals {
  formatVersion: 1;
  katas: { kata: string; maxScore: number }[];
  maxScore: number;
  students: { student: string; id?: string; scores: Record<string, number | null>; total: number | null }[];
}

export function totalsOf(places: string[]): Totals {
  const katas: Totals['katas'] = [];
  const people: (Person & { scores: Map<string, number | null> })[] = [];
  const seen = new Set<string>();
  for (const place of places) {
    const file = isFolder(place) ? path.join(place, FORMATS.json.file) : place;
    if (seen.has(path.resolve(file))) throw new KataError(`${shown(file)} is given twice.`);
    seen.add(path.resolve(file));
    const rows: (Person & { score?: number })[] = [];
    const { kata, maxScore, shard } = readResults(file, ({ student, id, score }, index) => {
      rows[index] = { name: student, id, score };
    });
    if (shard && shard.count > 1)
      throw new KataError(`${shown(file)} is one shard of a class. Merge the shards first.`);
    const column = unusedName(kata, (name) => katas.some((each) => each.kata === name));
    katas.push({ kata: column, maxScore });
    // Moodle numbers a student anew for each assignment.
    paired(rows, people, false).forEach((known, index) => {
      const { name, id, score = null } = rows[index];
      const person = people[known ?? people.push({ name, scores: new Map() }) - 1];
      person.id ??= id;
      person.scores.set(column, score);
    });
  }
  const students = inOrder(people, ({ name }) => name).map(({ name, id, scores }) => {
    const points = [...scores.values()].filter((score) => score !== null);
    return {
      student: name,
      id,
      scores: Object.fromEntries(scores),
      total: points.length < scores.size ? null : total(points),
    };
  });
  return { formatVersion: 1, katas, maxScore: total(katas.map(({ maxScore }) => maxScore)), students };
}

function csvTotals({ katas, students }: Totals): string {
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
  json: (totals) => `${JSON.stringify(totals, null, 2)}\n`,
};
