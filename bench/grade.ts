import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { correctedSteps, isWrong, writeClass } from './hangman';
import { KATA, type Row, type Run, inTurns, run, secondsOf } from './measure';

const SIZE = 1000;

const wrongOnes = (size: number): string[] =>
  Array.from({ length: size }, (_, index) => (isWrong(index) ? [`s${index}`] : []))
    .flat()
    .sort();

/** Grades a class on two cores, and checks who failed. The last line of standard error is the peak memory. */
function grade(folder: string, size: number, isolation: string): Run {
  const [node, kata] = KATA;
  const report = `${folder}.csv`;
  const result = run(
    [
      node,
      '--require',
      path.join(__dirname, 'peak-memory.js'),
      kata,
      'grade',
      'hangman',
      folder,
      '--jobs',
      '2',
      '--output',
      report,
    ],
    path.dirname(folder),
  );
  assert.equal(result.status, 0, result.stderr);
  const rows = fs
    .readFileSync(report, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(','));
  assert.equal(rows.length, size);
  assert.deepEqual(
    rows
      .filter((row) => row[2] !== 'passed')
      .map(([name]) => name)
      .sort(),
    wrongOnes(size),
  );
  const one = run([...KATA, 'grade', 'hangman', folder, '--student', 's0', '--format', 'json'], path.dirname(folder));
  assert(one.stdout.includes(`"isolation":"${isolation}"`), `the isolation is not ${isolation}`);
  return result;
}

export function besideDoctest(folder: string): Row[] {
  // Each twin carries the three steps as docstrings, which stock doctest can parse.
  const steps = correctedSteps().map((examples, index) => [
    index,
    examples.map(({ source, want }) => `>>> ${source}\n${want}`).join(''),
  ]);
  const twins = writeClass(
    path.join(folder, 'twins'),
    SIZE,
    'py',
    `\n\n__test__ = ${JSON.stringify(Object.fromEntries(steps))}\n`,
  );
  const [typescript, python] = ['ts', 'py'].map((extension) =>
    writeClass(path.join(folder, extension), SIZE, extension),
  );
  // The real program, so that the peer does not pay for a shim.
  const executable = run(['python3', '-c', 'import sys; print(sys.executable)'], folder).stdout.trim();
  const doctest = (): Run => {
    const result = run(['sh', '-c', 'ls | xargs -P2 -n1 "$0" -B -m doctest', executable], twins);
    assert.deepEqual([...new Set(result.stdout.match(/(?<=, in )s\d+(?=\.__test__)/g))].sort(), wrongOnes(SIZE));
    return result;
  };
  const [ts, py, theirs] = inTurns(3, [
    () => grade(typescript, SIZE, 'sandbox'),
    () => grade(python, SIZE, 'jail'),
    doctest,
  ]).map(secondsOf);
  const peer = { beside: '`xargs -P2 python3 -m doctest`', unit: 's', theirs };
  return [
    { ...peer, work: 'grade 1,000 TypeScript submissions', ours: ts, goal: { atLeast: 10, speedup: true } },
    { ...peer, work: 'grade 1,000 Python submissions, jailed', ours: py, goal: { atLeast: 2, speedup: true } },
  ];
}

export function largeClass(folder: string): Row[] {
  const sides = [10 * SIZE, SIZE].map((size) => {
    const place = writeClass(path.join(folder, String(size)), size, 'ts');
    return (): Run => grade(place, size, 'sandbox');
  });
  const [large, small] = inTurns(3, sides);
  const megabytes = (runs: Run[]): number[] => runs.map(({ stderr }) => Number(stderr.trim().split('\n').at(-1)));
  return [
    {
      work: '10,000 submissions, time',
      beside: '1,000',
      unit: 's',
      ours: secondsOf(large),
      theirs: secondsOf(small),
      goal: { atMost: 11 },
    },
    {
      work: '10,000 submissions, peak memory',
      beside: '1,000',
      unit: 'MB',
      ours: megabytes(large),
      theirs: megabytes(small),
      goal: { atMost: 2 },
    },
  ];
}
