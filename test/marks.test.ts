import fs from 'node:fs';
import path from 'node:path';
import { adjusted, withLateness } from '../runner/grade/marks/adjust';
import { deadlineOf } from '../runner/grade/marks/due';
import { paired } from '../runner/grade/marks/people';
import { ROOT, folder, kata, put, read } from './harness';
import { handedIn } from './twice';

const RIGHT = 'export const f = (n) => n * 2;\n';
const HALF = 'export const f = (n) => 2;\n';

const course = (files = {}) =>
  folder({
    'kata/k/kata.json': '{ "formatVersion": 1, "title": "K", "steps": [{ "id": "one" }, { "id": "two" }] }',
    'transcripts/k/one.txt': '>>> f(1)\n2\n',
    'transcripts/k/two.txt': '>>> f(2)\n4\n',
    'class/ann.js': RIGHT,
    'class/bob.js': HALF,
    ...files,
  });
const grade = (dir, flags = '', place = 'class') => kata(`grade k ${place} -j 1 -o out ${flags}`, dir);
const rows = (dir, place = 'out') => JSON.parse(read(dir, place, 'results.json')).submissions;
const scores = (dir, place = 'out') =>
  Object.fromEntries(rows(dir, place).map(({ student, score }) => [student, score]));
const names = (...parts) => fs.readdirSync(path.join(...parts));
const savedIn = (dir) => `out/earlier/${names(dir, 'out/earlier')[0]}`;

test('grading again lists whose mark moved, and one student replaces only their row', () => {
  const dir = course();
  grade(dir);
  put(dir, { 'class/bob.js': RIGHT, 'class/ann.js': HALF });
  expect(grade(dir, '--student bob').stderr).toContain('1 mark moved:\n  bob: 1 → 2 (two)\n');
  expect(scores(dir)).toEqual({ ann: 2, bob: 2 });
  expect(grade(dir, '--format csv --format html').stderr).toContain('  ann: 2 → 1 (two)\n');
  expect(scores(dir)).toEqual({ ann: 1, bob: 2 });
  expect(names(dir, 'out')).not.toContain('earlier');
});

test('an update adds a latecomer, and the roster does not make the others missing', () => {
  const dir = course({ 'late/cy.js': RIGHT, 'roster.csv': 'Student\nann\nbob\ncy\n' });
  grade(dir, '--roster roster.csv');
  expect(grade(dir, '--update --roster roster.csv', 'late').status).toBe(0);
  expect(scores(dir)).toEqual({ ann: 2, bob: 1, cy: 2 });
  put(dir, {
    'kata/k/kata.json':
      '{ "formatVersion": 1, "title": "K", "steps": [{ "id": "one", "points": 5 }, { "id": "two" }] }',
  });
  expect(grade(dir, '--update', 'late')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('settings or files have changed'),
  });
});

test('rows that vanish and files edited by hand are saved first, and no feedback is stale', () => {
  const dir = course();
  grade(dir);
  put(dir, { 'out/feedback/ann.txt': 'Well done' });
  expect(grade(dir).stderr).toContain(`Saved feedback/ann.txt under ${savedIn(dir)}/.`);
  expect(read(dir, savedIn(dir), 'feedback/ann.txt')).toBe('Well done');
  fs.rmSync(path.join(dir, 'out/earlier'), { recursive: true });
  fs.rmSync(path.join(dir, 'class/bob.js'));
  expect(grade(dir).stderr).toContain('No longer in the gradebook: bob');
  expect(scores(dir, savedIn(dir))).toEqual({ ann: 2, bob: 1 });
  expect(names(dir, 'out/feedback')).toEqual(['ann.txt']);
  expect(kata('merge out -o merged', dir).status).toBe(0);
  expect(scores(dir, 'merged')).toEqual({ ann: 2 });
});

test('overrides set, adjust and choose, are applied once, and can be taken back', () => {
  const dir = course({
    'class/cy/a.js': HALF,
    'class/cy/b.js': RIGHT,
    'class/di.rar': '',
    'mail/ann.js': HALF,
    'out/overrides.csv':
      '\ufeffStudent;Score;Adjust;File;Why\r\nBob;;0,5;;Good style\r\ncy;;;b.js;\r\ndi;1;;;By hand\r\nann;;;../mail/ann.js;\r\n',
  });
  grade(dir);
  grade(dir, '--student ann');
  expect(scores(dir)).toEqual({ ann: 1, bob: 1.5, cy: 2, di: 1 });
  expect(rows(dir)[1]).toMatchObject({ autoScore: 1, adjustments: [{ points: 0.5, why: 'Good style' }] });
  expect(read(dir, 'out/feedback/bob.txt')).toContain('Adjusted:\n  +0.5: Good style\nYour mark: 1.5 of 2.\n');
  expect(read(dir, 'out/gradebook.csv')).toContain(',1,Good style (0.5),,\r\n');
  put(dir, { 'out/overrides.csv': 'student,score,why\n' });
  grade(dir, '--student ann');
  expect(scores(dir)).toEqual({ ann: 2, bob: 1, cy: undefined, di: undefined });
  expect(rows(dir)[3].status).toBe('ungraded');
});

test.each([
  ['student,score,why\nanm,1,x', 'o.csv:2: there is no student "anm". Did you mean "ann"?'],
  ['student,score,why\nann,lots,x', 'o.csv:2: "score" takes a number of points, not "lots".'],
  ['student,score,why\nann,1,x\nAnn,2,y', 'o.csv:3: "ann" already has a score, at o.csv:2.'],
  ['student,scor,why', 'o.csv:1: "scor" is no column of overrides. Did you mean "score"?'],
])('the overrides %j are refused', (text, message) => {
  const dir = course({ 'o.csv': text });
  expect(grade(dir, '--overrides o.csv')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(fs.existsSync(path.join(dir, 'out/results.json'))).toBe(false);
});

test('late work loses a percentage of its score, once', () => {
  const rule = { ...deadlineOf('2026-09-24 21:00'), latePenalty: 10 };
  const mark = (row) => adjusted(adjusted(withLateness({ score: 3, maxScore: 4, ...row }, rule, []), []), []).score;
  const handedIn = [{ submittedAt: '2026-09-24T21:00:59' }, { submittedAt: '2026-09-24T21:01:00' }, { late: true }, {}];
  expect(handedIn.map(mark)).toEqual([3, 2.7, 2.7, 3]);
  for (const time of ['friday', '2026-02-30', '2026-09-24 25:00'])
    expect(() => deadlineOf(time)).toThrow('--due takes');
});

test('the late penalty outlasts a merge and an update, and costs a kept row nothing more', () => {
  const dir = course({ 'first/ann_LATE_1_11_k.js': RIGHT, 'then/bob_LATE_2_12_k.js': HALF });
  grade(dir, '--late-penalty 50', 'first');
  expect(kata('merge out/results.json -o out --format html', dir).status).toBe(0);
  grade(dir, '--update', 'then');
  expect(scores(dir)).toEqual({ ann: 1, bob: 0.5 });
});

test('a student is known by their number, and a namesake with another is someone else', () => {
  const known = [
    { name: 'Jane Doe', id: 'Participant 1' },
    { name: 'Al', id: '2' },
  ];
  expect(
    paired(
      [
        { name: 'Al', id: '3' },
        { name: 'doejane', id: '1' },
      ],
      known,
      'part',
    ),
  ).toEqual([undefined, 0]);
});

test('totals have a row for each student and a column for each kata', () => {
  const dir = course({ 'other/ann.js': HALF, 'other/cy.rar': '', 'two.txt': '>>> f(1)\n2\n' });
  grade(dir);
  kata('grade two.txt other -o second', dir);
  expect(kata('merge --totals out second --format csv', dir).stdout).toBe(
    '\ufeffstudent,id,k,two,total\r\nann,,2,1,3\r\nbob,,1,,1\r\ncy,,,,\r\n',
  );
  expect(kata('merge --totals out second', dir).stdout).toContain('cy       -  ungraded  ungraded\n');
  expect(kata('merge --totals out second -o out/gradebook.csv', dir).status).toBe(2);
});

test('a folder of the first release takes one row, and keeps the others', () => {
  const dir = folder();
  fs.cpSync(path.join(ROOT, 'test/released/dcfb756'), dir, { recursive: true });
  put(dir, { 'out/results.json': read(dir, 'results.json') });
  const { stderr } = kata('grade tally class --kit kit --student ada -o out', dir);
  expect(stderr).toContain('No mark moved.');
  expect(scores(dir)).toEqual(scores(dir, '.'));
});

test("a regrade of the first download keeps a latecomer's mark, or saves it if the steps have changed", () => {
  const dir = course({ 'late/cy.js': RIGHT, 'roster.csv': 'Student\nann\nbob\ncy\n' });
  grade(dir, '--roster roster.csv');
  grade(dir, '--roster roster.csv --update', 'late');
  expect(grade(dir, '--roster roster.csv').stderr).toContain('their earlier marks stay: cy');
  expect(scores(dir)).toEqual({ ann: 2, bob: 1, cy: 2 });
  put(dir, { 'transcripts/k/three.txt': '>>> f(3)\n6\n' });
  grade(dir, '--roster roster.csv');
  expect(scores(dir, savedIn(dir))).toEqual({ ann: 2, bob: 1, cy: 2 });
  expect(rows(dir)[2]).toMatchObject({ student: 'cy', status: 'ungraded' });
});

test("Moodle's worksheet tells who is late, and one student's extension is nobody else's", () => {
  const people = [
    ['Ann Roe', 'Thursday, 24'],
    ['Bo Li', 'Friday, 25'],
    ['Cy Fox', 'Friday, 25'],
  ];
  const dir = course({
    ...Object.fromEntries(people.map(([name], index) => [`dl/${name}_50${index}_assignsubmission_file/a.js`, RIGHT])),
    'r.csv': `Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n${people
      .map(([name, day], index) => `Participant 50${index},${name},Submitted,,2.00,"${day} September 2026, 9:26 PM"\n`)
      .join('')}`,
  });
  grade(dir, '--roster r.csv --due 2026-09-24 --late-penalty 50', 'dl');
  expect(scores(dir)).toEqual({ 'Ann Roe': 2, 'Bo Li': 1, 'Cy Fox': 1 });
  grade(dir, '--roster r.csv --student Li,Bo --due 2026-09-26', 'dl');
  grade(dir, '--roster r.csv --student 502', 'dl');
  expect(scores(dir)).toEqual({ 'Ann Roe': 2, 'Bo Li': 2, 'Cy Fox': 1 });
});

test('an override above the maximum is refused, and a mistyped id gets a suggestion', () => {
  const dir = course({
    'r.csv': 'Student,Username\nann,aroe\nbob,bsmith\n',
    'out/overrides.csv': 'student,score,why\nbsmith,25,x\n',
  });
  expect(grade(dir, '--roster r.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"bsmith" would get 25 of 2 points'),
  });
  put(dir, { 'out/overrides.csv': 'student,score,why\nbsmit,1,x\n' });
  expect(grade(dir, '--roster r.csv').stderr).toContain('Did you mean "bsmith"');
});

test('the summary says why a mark is not what the steps gave', () => {
  const dir = course({ 'out/overrides.csv': 'student,adjust,why\nann,-1,No comments\n' });
  expect(grade(dir).stdout).toMatch(/ann +1\/2 +\(-1: No comments\)\n/);
});

test('a student who is not found is said to be missing from the download, and from the roster if there is one', () => {
  const dir = handedIn({ 'ann.js': '' }, { 'list.csv': 'Name\nann\n' });
  expect(kata('grade twice class --student anm', dir).stderr).toContain(
    'class has no work of "anm". Did you mean "ann"?',
  );
  expect(kata('grade twice class --student Cy --roster list.csv', dir).stderr).toContain(
    'class has no work of "Cy", and list.csv does not list them.',
  );
});
