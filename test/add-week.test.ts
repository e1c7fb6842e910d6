import { labelWithoutPoints, pointsIn, sharesOf, withoutPoints } from '../runner/author/add/many/points';
import { total } from '../runner/core/replay/result';
import { folder, kata, put, read } from './harness';

const DOUBLE = 'def double(n):\n    return 2 * n\n';
const HALF = 'def half(n):\n    return n // 2\n';
const session = (call, answer) => `Try this.\n\n\`\`\`python\n>>> ${call}\n${answer}\n\`\`\`\n\n`;
const doubles = (...numbers) => numbers.map((n) => session(`double(${n})`, 2 * n)).join('');
const configOf = (dir, name) => JSON.parse(read(dir, `kata/${name}/kata.json`));
const pointsOf = (dir, name) => configOf(dir, name).steps.map(({ points }) => points);

function add(dir, flags = '') {
  const run = kata(`add week1 week1.md --many ${flags}`.trim(), dir);
  expect(run).toMatchObject({ status: 0 });
  return run;
}

describe('points in a heading', () => {
  test.each([
    ['Largest (4 points)', 'Largest', 4],
    ['Largest [4 pts]', 'Largest', 4],
    ['Largest - 2.5 marks', 'Largest', 2.5],
    ['Grootste (1 punt)', 'Grootste', 1],
    ['Größte, 2,5 Punkte', 'Größte', 2.5],
    ['Largest *(worth 1½ pt.)*', 'Largest', 1.5],
    ['Largest (Points: 10)', 'Largest', 10],
    ['Largest (2 + 3p)', 'Largest', 5],
    ['[4 pts] Largest', 'Largest', 4],
    ['Exercise 2 (4 points): Largest', 'Exercise 2: Largest', 4],
    ['Exercise 2 — 4 points — Largest', 'Exercise 2 — Largest', 4],
    ['Largest (hard, 4 points)', 'Largest (hard)', 4],
    ['Largest (4 points, hard)', 'Largest (hard)', 4],
    ['Distance between 2 points (3 points)', 'Distance between 2 points', 3],
  ])('"%s" is "%s", worth %d', (title, bare, points) => {
    expect([withoutPoints(title), pointsIn(title)]).toEqual([bare, points]);
  });

  test.each(['Distance between 2 points', 'Exercise 1: 3 points on a line', 'Line (through 2 points)', 'Top-3 marks'])(
    '"%s" states none',
    (title) => expect([withoutPoints(title), pointsIn(title)]).toEqual([title, undefined]),
  );

  test('they stay out of an id that was made of the heading', () => {
    expect(labelWithoutPoints('largest---25-marks', 'Largest - 2.5 marks')).toBe('largest');
    expect(labelWithoutPoints('between-2-points', 'Between 2 points')).toBe('between-2-points');
  });

  test('their shares add up exactly', () => {
    for (const points of [0, 0.1, 0.125, 1, 2.5, 4, 7, 100])
      for (let count = 1; count < 30; count++) expect(total(sharesOf(points, count))).toBe(points);
  });

  const page = (points, ...numbers) =>
    `## Exercise 1: Twice (${points} points)\n\n${doubles(...numbers)}## Exercise 2: Again\n\n${doubles(9)}`;

  test('they are shared over the steps, and follow the page until they are edited by hand', () => {
    const name = 'exercise-1-twice';
    const dir = folder({ 'week1.md': page(4, 1, 2, 3), 'refs/twice.py': DOUBLE });
    expect(add(dir, '--reference refs').stdout).toMatch(
      /exercise-1-twice +new +3 steps, 4 points +the reference passes/,
    );
    expect(pointsOf(dir, name)).toEqual([1.33, 1.33, 1.34]);
    add(put(dir, { 'week1.md': page(5, 1, 2) }));
    expect(pointsOf(dir, name)).toEqual([2.5, 2.5]);
    const file = `kata/${name}/kata.json`;
    const { stderr } = add(put(dir, { [file]: read(dir, file).replace('2.5', '7') }));
    expect(pointsOf(dir, name)).toEqual([7, 2.5]);
    expect(stderr).toContain('Its heading says 5 points, but kata.json has points of yours, so it stays at 9.5.');
  });
});

const WEEK = `# Week 1\n\n## Twice\n\n${doubles(2)}## Halve\n\n${session('half(8)', 4)}`;

describe('one file that solves the week', () => {
  test('is the reference of each exercise whose names it defines', () => {
    const error = "TypeError: unsupported operand type(s) for //: 'NoneType' and 'int'";
    const raises = session('half(None)', `Traceback (most recent call last):\n${error}`);
    const page = `${WEEK}${raises}## Both\n\n${session('half(triple(2))', 3)}`;
    const dir = folder({ 'week1.md': page, 'solutions/week1.py': DOUBLE + HALF });
    const { stdout, stderr } = add(dir, '--reference solutions/week1.py');
    expect(stdout).toMatch(/twice .* passes\n +halve .* passes\n +both .* no reference\n\n/);
    expect(stderr).toBe('note: both: solutions/week1.py is not its reference, since it does not define triple.\n');
    expect(read(dir, 'kata/twice/starter.py')).not.toContain('half');
  });

  test("gives way to an exercise's own, and is preferred to a stray file", () => {
    const files = { 'refs/week1.py': DOUBLE + HALF, 'refs/twice.py': DOUBLE, 'refs/draft.py': HALF };
    const dir = folder({ 'week1.md': WEEK, ...files });
    expect(add(dir, '--reference refs').stdout.match(/\S+(?= +not used)/g)).toEqual(['refs/draft.py']);
    expect(read(dir, 'solutions/twice/reference.py')).toBe(DOUBLE);
    expect(read(dir, 'solutions/halve/reference.py')).toBe(DOUBLE + HALF);
  });

  test("is no leak, while one exercise's part of it is", () => {
    const dir = folder({ 'week1.md': WEEK, 'all.py': `${DOUBLE}${HALF}if __name__ == '__main__':\n    half(2)\n` });
    add(dir, '--reference all.py');
    expect(kata('release -o clean', dir)).toMatchObject({ status: 0 });
    put(dir, { 'kata/twice/files/notes.json': JSON.stringify({ answer: HALF }) });
    expect(kata('release -o leaky', dir)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('notes.json holds the text of half in solutions/halve/reference.py'),
    });
  });
});

test.each([
  ['week1.md', WEEK.replace('\n\n', '\n\nDue on Friday.\n\n'), 3],
  [
    'a.html',
    '<head><title>W</title></head>\n<h1>W</h1>\n\n<p>Due soon.</p>\n<h2>A</h2>\n<p>a</p>\n<h2>B</h2>\n<p>b</p>',
    4,
  ],
])('the text above the first exercise of %s is named as left out', (page, text, line) => {
  expect(kata(`add week1 ${page} --many`, folder({ [page]: text })).stderr).toContain(
    `note: ${page}:${line}: the text above the first exercise is in no kata.`,
  );
});

test("a typo is shown at its erratum's line, and at its line on the page", () => {
  const dir = folder({ 'week1.md': WEEK.replace('half(8)\n4', 'half(8)\n5'), 'all.py': DOUBLE + HALF });
  expect(add(dir, '--reference all.py').stdout).toMatch(
    /half\.txt:2\n[^]*This comes from week1\.md:18\. If it is a typo, correct it there[^]*"line":2,/,
  );
});

test('a copy of a page does not bring its exercises in a second time', () => {
  const page = `# Week\n\n## Double\n\n${doubles(2)}## Half\n\n${session('half(4)', 2)}`;
  const dir = folder({
    'week1.md': page,
    'copy.md': page,
    'more.md': page.replace('(2)\n4', '(3)\n6').replace('(4)\n2', '(6)\n3'),
  });
  add(dir);
  expect(kata('add week1 copy.md --many', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('copy.md:3: week1 has this exercise already, from week1.md'),
  });
  expect(kata('add week1 more.md --many', dir).stdout).toContain('week1-double');
});

test('a session that shows the answer is left out of the assignment, and one that teaches stays', () => {
  const answer = session('def double(n):\n...     return n + n\n>>> double(5)', 10);
  const lesson = session('def one():\n...     return 1\n>>> one()', 1);
  const dir = folder({
    'week1.md': `# Week\n\n## Double\n\n${doubles(2)}${answer}## One\n\n${lesson}`,
    'refs/double.py': DOUBLE,
  });
  add(dir, '--reference refs');
  expect(read(dir, 'kata/double/README.md')).not.toContain('n + n');
  expect(read(dir, 'kata/one/README.md')).toContain('def one');
});
