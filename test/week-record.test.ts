import fs from 'node:fs';
import path from 'node:path';
import { folder, kata, put, read } from './harness';

const TWICE = 'export const twice = (n) => n * 2;\n';
const HALF = 'export const twice = (n) => 2;\n';
const TOP = 'export const top = (a) => Math.max(...a);\n';
const FIRST = 'export const top = (a) => a[0];\n';
const CANVAS =
  'Student,ID,SIS Login ID,Section,Week1 (9)\n    Points Possible,,,,30\n"Oak, Ada",101,ao,A,\n"Elm, Bo",102,be,A,\n';

const settings = (title, group = 'week1') => JSON.stringify({ formatVersion: 1, title, group });
const CLASS = { 'class/ann/twice.js': TWICE, 'class/ann/top.js': TOP, 'class/bob/twice.js': HALF };
const course = (files = {}, students = CLASS) =>
  folder({
    'kata/twice/kata.json': settings('Twice'),
    'transcripts/twice/one.txt': '>>> twice(1)\n2\n',
    'transcripts/twice/two.txt': '>>> twice(2)\n4\n',
    'kata/top/kata.json': settings('Top'),
    'transcripts/top/one.txt': '>>> top([3, 9, 4])\n9\n',
    ...students,
    ...files,
  });
const THIRD = { 'kata/zero/kata.json': settings('Zero'), 'transcripts/zero/one.txt': '>>> zero()\n0\n' };
const grade = (dir, flags = '', place = 'class') => kata(`grade week1 ${place} -j 1 -o out ${flags}`, dir);
const lines = (dir, file) => read(dir, file).replace('\ufeff', '').trim().split(/\r?\n/);
const table = (dir, place = 'out') => lines(dir, `${place}/gradebook.csv`).slice(1);
const names = (...parts) => fs.readdirSync(path.join(...parts)).sort();
const refused = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
const canvas = (late = '') => ({
  [`class/oakada_${late}101_1_twice.js`]: TWICE,
  [`class/oakada_${late}101_2_top.js`]: TOP,
  'class/elmbo_102_3_twice.js': HALF,
  'roster.csv': CANVAS,
});
const uploaded = (dir, file = 'out/upload.csv') =>
  lines(dir, file)
    .slice(2)
    .map((line) => line.split(',').at(-1));

test.each([
  ['marks alone', canvas(), '10'],
  [
    'feedback',
    {
      'class/Ann Lee_501_assignsubmission_file_/twice.js': HALF,
      'roster.csv':
        'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments\nParticipant 501,Ann Lee,Submitted for grading,,12.00,Yes,-,\n',
    },
    'twice.js:1',
  ],
])("an upload of %s is the same by itself as among a folder's reports", (_, files, text) => {
  const dir = course({}, files);
  grade(dir, '--roster roster.csv');
  kata('grade week1 class --roster roster.csv --format upload -o alone.csv', dir);
  expect(read(dir, 'alone.csv')).toBe(read(dir, 'out/upload.csv'));
  expect(read(dir, 'alone.csv')).toContain(text);
});

test('a large week has the same files and ledger on one core as on two, graded anew or again', () => {
  const students = Array.from({ length: 200 }, (_, index) =>
    index % 50 ? [`class/Zoë ${index}/notes.txt`, 'Later.'] : [`class/s${index}/twice.js`, index ? HALF : TWICE],
  );
  const dir = course({}, Object.fromEntries(students));
  const graded = (jobs) => {
    expect(kata(`grade week1 class -j ${jobs} -o out${jobs}`, dir).status).toBe(0);
    const files = fs.readdirSync(path.join(dir, `out${jobs}`), { recursive: true, encoding: 'utf8' }).sort();
    return files.filter((file) => /\./.test(file)).map((file) => [file, read(dir, `out${jobs}`, file)]);
  };
  const alone = graded(1);
  expect(alone.length).toBeGreaterThan(600);
  expect(graded(2)).toEqual(alone);
  put(dir, { 'class/s50/twice.js': TWICE });
  expect(graded(2)).toEqual(graded(1));
  expect(names(dir, 'out2')).not.toContain('earlier');
});

test('one command gives a week its scaled upload, one feedback file each, and a record of each kata', () => {
  const dir = course({}, canvas());
  expect(grade(dir, '--roster roster.csv').status).toBe(0);
  expect(uploaded(dir)).toEqual(['30', '10']);
  expect(lines(dir, 'out/gradebook.csv')).toEqual([
    'student,id,top,twice,total',
    '"Elm, Bo",102,0,1,1',
    '"Oak, Ada",101,1,2,3',
  ]);
  expect(names(dir, 'out/feedback')).toEqual(['Elm, Bo.txt', 'Oak, Ada.txt']);
  expect(names(dir, 'out/top')).toEqual(expect.arrayContaining(['feedback', 'junit.xml', 'report.html']));
  expect(names(dir, 'out/top')).not.toContain('upload.csv');
  expect(kata('merge --totals out/top out/twice --format csv', dir).stdout).toBe(read(dir, 'out/gradebook.csv'));
  expect(grade(dir).stderr).toMatch(/In force: --roster roster.csv\n[^]*No mark moved/);
  expect(names(dir, 'out')).not.toContain('earlier');
});

test('a regrade names the katas that moved, even where the total has not, and one student changes one row', () => {
  const dir = course();
  grade(dir);
  put(dir, {
    'class/bob/top.js': TOP,
    'class/bob/twice.js': 'export const twice = () => 0;',
    'class/ann/top.js': FIRST,
  });
  expect(grade(dir, '--student bob').stderr).toContain('1 mark moved:\n  bob: 1 → 1 (top, twice)\n');
  expect(table(dir)).toEqual(['ann,,1,2,3', 'bob,,1,0,1']);
  expect(grade(dir, '--min-score 2')).toMatchObject({ status: 1, stderr: expect.stringContaining('ann: 3 → 2 (top)') });
});

test('an exercise that comes later takes no other back, and outlasts the download that lacks it', () => {
  const dir = course({ 'mail/bob/top.js': TOP, 'late/ann/top.js': FIRST, 'late/cy/top.js': TOP });
  grade(dir);
  grade(dir, '--single', 'mail/bob');
  expect(table(dir)).toEqual(['ann,,1,2,3', 'bob,,1,1,2']);
  put(dir, { 'class/bob/twice.js': TWICE });
  grade(dir);
  expect(table(dir)).toEqual(['ann,,1,2,3', 'bob,,1,2,3']);
  grade(dir, '--update', 'late');
  expect(table(dir)).toEqual(['ann,,0,2,2', 'bob,,1,2,3', 'cy,,1,0,1']);
});

test('overrides are about an exercise or the total, and deleting them takes them back in rows that stay', () => {
  const rows =
    'bob,top,0.5,,,Shown\nbob,,,1,,Bonus\nbob,Twice,,,../fixed.js,Mailed\nann,,2,,,Copied\nann,top,0,,,Copied\n';
  const dir = course({ 'out/overrides.csv': `student,kata,score,adjust,file,why\n${rows}`, 'fixed.js': TWICE });
  grade(dir);
  expect(table(dir)).toEqual(['ann,,0,2,2', 'bob,,0.5,2,3.5']);
  expect(read(dir, 'out/feedback/bob.txt')).toMatch(/Shown[^]*Bonus|Bonus[^]*Shown/);
  grade(dir, '--student ann');
  expect(table(dir)).toEqual(['ann,,0,2,2', 'bob,,0.5,2,3.5']);
  put(dir, { 'out/overrides.csv': 'student,kata,score,why\n' });
  grade(dir, '--student ann');
  expect(table(dir)).toEqual(['ann,,1,2,3', 'bob,,0,,']);
});

test.each([
  ['ann,topp,1,,x', 'overrides.csv:2: "topp" is no kata of "week1".'],
  ['ann,top,2,,x', '"ann" would get 2 of 1 point.'],
  ['ann,,4,,x', '"ann" would get 4 of 3 points.'],
  ['ann,,,top.js,x', 'Name that in a "kata" column.'],
])('the override %s is refused before any grading', (row, message) => {
  const dir = course({ 'out/overrides.csv': `student,kata,score,file,why\n${row}\n` });
  expect(grade(dir)).toMatchObject(refused(message));
  expect(names(dir, 'out')).toEqual(['overrides.csv']);
});

test("a kata alone does not take another kata's override", () => {
  const dir = course({ 'week.csv': 'student,kata,score,why\nann,twice,0,x\n' });
  expect(kata('grade top class --overrides week.csv', dir)).toMatchObject(refused('this row is about "twice"'));
});

test('an ungraded exercise leaves the total ungraded and out of the upload, until a person gives a mark', () => {
  const dir = course({ 'out/overrides.csv': 'student,kata,file,score,why\n101,top,gone.js,,x\n' }, canvas());
  expect(grade(dir, '--roster roster.csv --min-score 1').status).toBe(2);
  expect(table(dir)[1]).toBe('"Oak, Ada",101,,2,');
  expect(uploaded(dir)).toEqual(['', '10']);
  put(dir, { 'out/overrides.csv': 'student,kata,file,score,why\n101,top,gone.js,,x\n101,,,2.5,y\n' });
  grade(dir);
  expect(uploaded(dir)).toEqual(['25', '10']);
});

test('lateness costs once, through regrades and merges, and a new penalty counts for rows that stay', () => {
  const dir = course({ 'more/elmbo_102_4_twice.js': TWICE }, canvas('late_'));
  grade(dir, '--roster roster.csv --late-penalty 10');
  expect(table(dir)[1]).toBe('"Oak, Ada",101,0.9,1.8,2.7');
  grade(dir, '--student 102');
  kata('merge out -o out', dir);
  expect(uploaded(dir)).toEqual(['27', '10']);
  grade(dir, '--update --late-penalty 50', 'more');
  expect(uploaded(dir)).toEqual(['15', '20']);
});

test("a student's deadline holds for every exercise, unless one has its own", () => {
  const work = 'class/1-2 - Ann Lee - Sep 25, 2026 900 AM';
  const dir = course({}, { [`${work}/twice.js`]: TWICE, [`${work}/top.js`]: TOP });
  const totalWith = (rows) => {
    put(dir, { 'out/overrides.csv': `student,kata,due,why\n${rows}` });
    grade(dir, '--due 2026-09-24 --late-penalty 50');
    return table(dir)[0].split(',').at(-1);
  };
  expect(totalWith('')).toBe('1.5');
  expect(totalWith('Ann Lee,,2026-09-26,Ill\n')).toBe('3');
  expect(totalWith('Ann Lee,,2026-09-26,Ill\nAnn Lee,top,2026-09-24,Discussed in class\n')).toBe('2.5');
});

test('shards of a week, as a folder or a file, merge to the marks of one run, with absentees', () => {
  const dir = course({
    'o.csv': 'student,kata,adjust,why\nbob,,1,x\nbob,top,0.5,y\n',
    'r.csv': 'Student\nann\nbob\ncy\n',
  });
  grade(dir, '--overrides o.csv --roster r.csv');
  kata('grade week1 class -j 1 --overrides o.csv --shard 1/2 -o shards/one', dir);
  kata('grade week1 class -j 1 --overrides o.csv --shard 2/2 -o shards/two.json', dir);
  expect(kata('merge shards --roster r.csv -o merged', dir).status).toBe(0);
  expect(table(dir, 'merged')).toEqual(['ann,,1,2,3', 'bob,,0.5,1,2.5', 'cy,,0,0,0']);
  for (const file of ['upload.csv', 'top/gradebook.csv', 'feedback/bob.txt', 'feedback/cy.txt'])
    expect(read(dir, 'merged', file)).toBe(read(dir, 'out', file));
  expect(kata('merge shards/one/top shards/two.json', dir)).toMatchObject(refused('the week differs'));
});

test('a kata that joins the week needs the whole class, and one that leaves it is saved', () => {
  const dir = course({ 'r.csv': 'Student\nann\nbob\n' });
  grade(dir, '--roster r.csv');
  put(dir, THIRD);
  expect(grade(dir, '--student ann')).toMatchObject(refused('Grade the whole class'));
  fs.rmSync(path.join(dir, 'class/bob'), { recursive: true });
  grade(dir);
  expect(table(dir)).toEqual(['ann,,1,2,0,3', 'bob,,0,1,,']);
  fs.rmSync(path.join(dir, 'out/earlier'), { recursive: true });
  put(dir, { 'kata/top/kata.json': settings('Top', 'week2'), 'kata/zero/kata.json': settings('Zero', 'week2') });
  put(dir, { 'out/zero/notes.txt': 'Mine' });
  expect(grade(dir).stderr).toContain('No longer in the week: top, zero');
  expect(table(dir)).toEqual(['ann,,2,2', 'bob,,1,1']);
  expect(names(dir, 'out')).not.toContain('top');
  expect(names(dir, 'out/zero')).toEqual(['notes.txt']);
  expect(names(dir, 'out/earlier', names(dir, 'out/earlier')[0], 'top')).toContain('results.json');
});

test("a file that was edited in a kata's folder is saved, and a run that cannot write one changes none", () => {
  const dir = course();
  grade(dir);
  put(dir, { 'out/top/feedback/ann.txt': 'Well done' });
  expect(grade(dir).stderr).toContain('Saved top/feedback/ann.txt under');
  put(dir, { 'class/bob/top.js': TOP });
  fs.rmSync(path.join(dir, 'out/twice/report.html'));
  fs.mkdirSync(path.join(dir, 'out/twice/report.html'));
  const before = ['out/results.json', 'out/top/results.json'].map((file) => read(dir, file));
  expect(grade(dir).status).toBe(2);
  expect(['out/results.json', 'out/top/results.json'].map((file) => read(dir, file))).toEqual(before);
});

test("a week's folder and a kata's are never taken for each other", () => {
  const dir = course();
  grade(dir);
  kata('grade top class -j 1 -o apart/top', dir);
  expect(kata('grade top class -o out', dir)).toMatchObject(refused('holds the marks of the week "week1"'));
  expect(kata('grade top class -o out/top', dir)).toMatchObject(refused('is a part of the week "week1"'));
  expect(kata('grade week1 class -o apart/top', dir)).toMatchObject(refused('holds the marks of the kata "top"'));
  expect(kata('grade week1 class -o apart', dir)).toMatchObject(refused('graded apart from "week1"'));
  expect(kata('merge --totals out out/top', dir)).toMatchObject(refused('is given twice'));
  put(dir, { 'out/top/overrides.csv': 'student,score,why\n' });
  expect(grade(dir)).toMatchObject(refused('a week has one file of overrides'));
});

test("a kata's report is refused for a week, with the cure", () => {
  const dir = course();
  expect(kata('grade week1 class --format gradescope', dir)).toMatchObject(refused('Grade each kata by itself'));
  expect(kata('grade week1 class -o all.xml', dir)).toMatchObject(refused('Give a folder as --output'));
});

test("a term adds up weeks and katas, and with a roster is uploaded in the roster's points", () => {
  const term = CANVAS.replace('Week1 (9)', 'Exercises (7)').replace(',30', ',100');
  const dir = course({ 'term.csv': term, 'out/overrides.csv': 'student,adjust,why\n102,1,x\n' }, canvas());
  grade(dir, '--roster roster.csv');
  kata('grade top class -j 1 -o exam', dir);
  expect(kata('merge --totals out exam --roster term.csv --column Exercises -o term', dir).status).toBe(0);
  expect(lines(dir, 'term/gradebook.csv')).toEqual([
    'student,id,week1,top,total',
    '"Elm, Bo",102,2,0,2',
    '"Oak, Ada",101,3,1,4',
  ]);
  expect(uploaded(dir, 'term/upload.csv')).toEqual(['100', '50']);
  kata('merge --totals out exam --roster term.csv --column Exercises -o up.csv', dir);
  expect(read(dir, 'up.csv')).toBe(read(dir, 'term/upload.csv'));
  expect(kata('merge --totals out exam --roster term.csv -o term.csv', dir)).toMatchObject(refused('is an input'));
  expect(kata('merge --totals exam --roster term.csv -o out', dir)).toMatchObject(refused('another --output'));
});

test("Moodle's worksheet gets the scaled total and the whole week's feedback", () => {
  const work = 'class/Ann Lee_501_assignsubmission_file_';
  const sheet =
    'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments\nParticipant 501,Ann Lee,Submitted for grading,,12.00,Yes,-,\n';
  const dir = course({ 'sheet.csv': sheet }, { [`${work}/twice.js`]: HALF, [`${work}/top.js`]: TOP });
  grade(dir, '--roster sheet.csv');
  expect(lines(dir, 'out/upload.csv')[1]).toMatch(
    /^Participant 501,Ann Lee,Submitted for grading,8,.*2 of 3 points.*twice\(2\)/,
  );
});

test('without a folder, a week gives its table, and with a student their feedback', () => {
  const dir = course();
  grade(dir);
  expect(kata('grade week1 class -j 1 --format csv', dir).stdout).toBe(read(dir, 'out/gradebook.csv'));
  expect(kata('grade week1 class -j 1 --student bob --format feedback', dir).stdout).toBe(
    read(dir, 'out/feedback/bob.txt'),
  );
});

test('a shard without students merges too, and merging again among the shards changes nothing', () => {
  const dir = course();
  for (const index of [1, 2, 3]) kata(`grade week1 class -j 1 --shard ${index}/3 -o shards/${index}`, dir);
  kata('merge shards -o shards', dir);
  expect(kata('merge shards -o shards', dir).stderr).toContain('No mark moved.');
  expect(table(dir, 'shards')).toEqual(['ann,,1,2,3', 'bob,,0,1,1']);
});
