import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { writeClass } from './hangman';
import { KATA, type Row, type Run, inTurns, run } from './measure';

/** A report with copies of some rows, on one line, as another program may have saved it. */
function writeReport(file: string, { submissions, ...header }: { submissions: object[] }, bytes: number): number {
  const rows: string[] = [];
  for (let size = 0; size < bytes; size += rows[rows.length - 1].length)
    rows.push(JSON.stringify({ ...submissions[rows.length % submissions.length], student: `s${rows.length}` }));
  fs.writeFileSync(file, `${JSON.stringify(header).slice(0, -1)},"submissions":[${rows.join(',')}]}`);
  return rows.length;
}

export function largeMerge(folder: string): Row[] {
  const graded = run(
    [...KATA, 'grade', 'hangman', writeClass(path.join(folder, 'class'), 20, 'ts'), '--format', 'json'],
    folder,
  );
  assert.equal(graded.status, 0, graded.stderr);
  const [node, kata] = KATA;
  const sides = [200e6, 20e6].map((bytes) => {
    const report = path.join(folder, `${bytes}.json`);
    const count = writeReport(report, JSON.parse(graded.stdout), bytes);
    return (): Run => {
      const result = run(
        [node, '--require', path.join(__dirname, 'peak-memory.js'), kata, 'merge', report, '--output', 'merged.json'],
        folder,
      );
      assert(result.stdout.includes(`${count.toLocaleString('en-US')} students`), result.stderr);
      return result;
    };
  });
  const [ours, theirs] = inTurns(3, sides).map((runs) =>
    runs.map(({ stderr }) => Number(stderr.trim().split('\n').at(-1))),
  );
  return [
    {
      work: '`merge` of a report of 200 MB, peak memory',
      beside: 'a tenth of it',
      unit: 'MB',
      ours,
      theirs,
      goal: { atMost: 2 },
    },
  ];
}
