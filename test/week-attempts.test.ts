import { folder, kata, put, read } from './harness';

const [TWICE, TWO] = ['const twice = (n) => n * 2;\n', 'const twice = (n) => 3;\n'];
const [TOP, FIRST] = ['const top = (a) => Math.max(...a);\n', 'const top = (a) => a[0];\n'];
const settings = (title) => JSON.stringify({ formatVersion: 1, title, group: 'week1' });
const attempt = (place, day, files, who = 'bo') =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [`${place}/Lab_${who}_attempt_2026-09-${day}-12-00-00_${file}`, text]),
  );
const FIRST_ATTEMPT = { 'twice.js': TWICE, 'top.js': FIRST };

function course(files) {
  const dir = folder({
    'kata/twice/kata.json': settings('Twice'),
    'transcripts/twice/one.txt': '>>> twice(1)\n2\n',
    'kata/top/kata.json': settings('Top'),
    'transcripts/top/one.txt': '>>> top([3, 9, 4])\n9\n',
    'roster.csv': 'name,username\nAda Oak,ada\nBo Elm,bo\n',
    ...attempt('first', 20, { 'twice.js': TWICE, 'top.js': TOP }, 'ada'),
    ...files,
  });
  /** Gives the rows after Ada's, as `name,top,twice,total`. */
  const grade = (words) => {
    expect(kata(`grade week1 ${words} --roster roster.csv -j 1 -o out`, dir).status).toBe(0);
    const rows = read(dir, 'out/gradebook.csv').trim().split('\r\n').slice(2);
    return rows.map((row) => row.replace(/,[^,]*/, '')).join(' ');
  };
  return { dir, grade };
}

test("an exercise from an earlier attempt is the roster's student's too", () => {
  const { grade } = course({
    ...attempt('first', 20, { 'top.js': TOP }),
    ...attempt('first', 22, { 'twice.js': TWICE }),
  });
  expect([grade('first'), grade('first --update')]).toEqual(['Bo Elm,1,1,2', 'Bo Elm,1,1,2']);
});

test('the latest attempt counts, in whatever order the downloads are graded', () => {
  const { grade } = course({
    ...attempt('first', 20, FIRST_ATTEMPT),
    ...attempt('second', 22, { 'top.js': `${FIRST}// Again\n` }),
    ...attempt('third', 24, { 'top.js': TOP }),
  });
  expect(grade('first')).toBe('Bo Elm,0,1,1');
  for (const words of ['third --update', 'second --update', 'first', 'second', 'third'])
    expect([words, grade(words)]).toEqual([words, 'Bo Elm,1,1,2']);
});

test('one student who is graded from a later download keeps their other exercises', () => {
  const { grade } = course({ ...attempt('first', 20, FIRST_ATTEMPT), ...attempt('second', 22, { 'top.js': TOP }) });
  grade('first');
  expect([grade('second --student bo'), grade('first')]).toEqual(['Bo Elm,1,1,2', 'Bo Elm,1,1,2']);
});

test('once a named file is taken back, an older attempt does not stand in for the latest', () => {
  const { dir, grade } = course({
    ...attempt('first', 20, { 'twice.js': TWICE, 'top.js': TOP }),
    ...attempt('second', 22, { 'top.js': FIRST }),
    'mended.js': `${TOP}// Mended\n`,
  });
  const override = (rows) => put(dir, { 'out/overrides.csv': `student,kata,file,why\n${rows}` });
  expect([grade('first'), grade('second --update')]).toEqual(['Bo Elm,1,1,2', 'Bo Elm,0,1,1']);
  override('bo,top,../mended.js,A slip\n');
  expect(grade('first')).toBe('Bo Elm,1,1,2');
  override('');
  expect([grade('first'), grade('second --update'), grade('first')]).toEqual([
    'Bo Elm,,1,',
    'Bo Elm,0,1,1',
    'Bo Elm,0,1,1',
  ]);
});

test('an exercise that a latecomer skipped is 0 again after its kata is mended', () => {
  const { dir, grade } = course(attempt('second', 22, { 'twice.js': TWO }));
  grade('first');
  expect(grade('second --update')).toBe('Bo Elm,0,0,0');
  put(dir, { 'transcripts/top/one.txt': '>>> top([3, 8])\n8\n' });
  expect([grade('first'), grade('second --update')]).toEqual(['Bo Elm,,0,', 'Bo Elm,0,0,0']);
});

test('the totals are refused while an override has yet to count', () => {
  const { dir, grade } = course(attempt('first', 20, FIRST_ATTEMPT));
  const totals = () => kata('merge --totals out', dir);
  grade('first');
  for (const [adjust, words] of [
    [1, 'first'],
    [-1, 'first --student ada'],
  ]) {
    put(dir, { 'out/overrides.csv': `student,adjust,why\nbo,${adjust},Said so\n` });
    expect(totals()).toMatchObject({ status: 2, stderr: expect.stringContaining('overrides.csv has changed') });
    grade(words);
    expect(totals().stdout).toMatch(new RegExp(`Bo Elm +${1 + adjust} `));
  }
});

test("a solution that may open files keeps only its own code for comparing, and not the other exercises'", () => {
  const { dir, grade } = course(attempt('first', 20, { 'twice.js': `const open = '(';\n${TWICE}`, 'top.js': TOP }));
  grade('first');
  const { source } = JSON.parse(read(dir, 'out/twice/results.json')).submissions[1];
  expect(source.parts.map(({ file }) => file)).toEqual([expect.stringMatching(/twice\.js$/)]);
});
