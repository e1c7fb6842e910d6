import assert from 'node:assert';
import path from 'node:path';
import { KATA, type Row, type Run, inTurns, put, run, secondsOf } from './measure';

const CONFIG = JSON.stringify({ formatVersion: 1, title: 'Large', limits: { timeSeconds: 600, outputBytes: 1e7 } });
const SOLUTION =
  "const double = (n: number) => 2 * n;\nfunction lines(count: number) { for (let n = 0; n < count; n++) console.log('b' + (1e7 + 7 * n)); }";

function tenfold(
  folder: string,
  work: string,
  size: number,
  status: number,
  transcriptOf: (size: number) => string,
): Row {
  const sides = [size, size / 10].map((each) => {
    const kit = put(path.join(folder, `${status}-${each}`), {
      'kata/k/kata.json': CONFIG,
      'transcripts/k/step.txt': transcriptOf(each),
      'solutions/k/my.ts': SOLUTION,
    });
    return (): Run => run([...KATA, 'run', 'k'], kit);
  });
  const results = inTurns(5, sides);
  for (const result of results.flat()) assert.equal(result.status, status, result.stderr);
  return {
    work,
    beside: 'a tenth of it',
    unit: 's',
    ours: secondsOf(results[0]),
    theirs: secondsOf(results[1]),
    goal: { atMost: 12 },
  };
}

const times = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join('');

export function largeInputs(folder: string): Row[] {
  return [
    tenfold(folder, 'a transcript of 100,000 examples', 100_000, 0, (size) =>
      times(size, (n) => `>>> double(${n})\n${2 * n}\n`),
    ),
    tenfold(
      folder,
      'a wrong answer of 900 KB, with its diff',
      90_000,
      1,
      (size) => `>>> lines(${size})\n${times(size, (n) => `a${1e7 + n}\n`)}`,
    ),
  ];
}
