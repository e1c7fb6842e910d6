import { stringify } from 'csv-stringify/sync';
import { oneLine } from '../../core/text/printable';
import type { Gradebook } from '../results';
import { warnedRemarkOn } from './summary';

// A spreadsheet of another locale splits at semicolons, and would find a formula after one that is not in quotes.
const row = (cells: (string | number | undefined)[]): string =>
  stringify(
    [
      cells.map((cell) =>
        typeof cell === 'string'
          ? oneLine(cell)
              .trim()
              .replace(/;(?=\s*[-+=@])/g, ";'")
          : cell,
      ),
    ],
    { escape_formulas: true, record_delimiter: 'windows', quoted_match: /;/ },
  );

export function* csvReport({ header, submissions }: Gradebook): Generator<string> {
  // Without the byte order mark, Excel garbles accents.
  yield `\ufeff${row(['student', 'id', 'status', 'score', 'maxScore', ...header.steps.map(({ id }) => id), 'solution', 'remark'])}`;
  for (const submission of submissions) {
    const { student, id, status, score, maxScore, steps, solution } = submission;
    yield row([
      student,
      id,
      status,
      score,
      maxScore,
      ...header.steps.map((_, index) => steps[index]?.score ?? score),
      solution,
      warnedRemarkOn(submission),
    ]);
  }
}
