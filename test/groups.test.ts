import fs from 'node:fs';
import { inOrder, sectionsOf } from '../runner/core/replay/order';
import { loadKata } from '../runner/kit/kata';
import { isFound } from '../runner/web/page/search';
import { courseFiles } from './course';
import { folder, judged, kata, put, read } from './harness';

const course = (more = {}) =>
  folder(
    courseFiles({
      ex10: { group: 'week2' },
      ex2: { group: 'week2' },
      all: { group: 'week10' },
      intro: { order: 1 },
      ...more,
    }),
  );
const names = (args, dir) => JSON.parse(kata(`${args} --format json`, dir).stdout).katas.map((each) => each.kata);
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });

test('a group stays together where its first kata is, and a kata without one keeps its place', () => {
  const katas = [
    { name: 'exam', order: 9 },
    { name: 'late', order: 20, group: 'b' },
    { name: 'x', order: 3, group: 'a' },
    { name: 'early', order: 2, group: 'b' },
    { name: 'intro', order: 1 },
  ];
  expect(sectionsOf(inOrder(katas)).map((section) => section.katas.map(({ name }) => name))).toEqual([
    ['intro'],
    ['early', 'late'],
    ['x'],
    ['exam'],
  ]);
});

test('list groups and numbers the katas, with numbers in names taken as numbers', () => {
  const dir = course();
  put(dir, { 'solutions/ex2/mine.ts': read(dir, 'solutions/ex2/reference.ts') });
  expect(judged('list', dir).result.katas.map(({ kata, group, number }) => [kata, group, number])).toEqual([
    ['intro', undefined, 1],
    ['ex2', 'week2', 1],
    ['ex10', 'week2', 2],
    ['all', 'week10', 1],
  ]);
  expect(kata('list week2', dir).stdout).toMatch(
    /^== week2 == {2}\(1 of 2 passed\)\n\n1\. ex2: .*\n.*\n\n2\. ex10: .*\n.*\n\nNext: {2}kata start ex10\n$/,
  );
  expect(kata('list ex10', dir).stdout).toMatch(/^2\. ex10: /);
});

test('check takes a group, and a faulty kata.json does not drop out of it', () => {
  expect(names('check week2', course())).toEqual(['ex2', 'ex10']);
  const dir = course({ typo: { group: 'week2', ordr: 1 }, other: { group: 'week10', ordr: 1 } });
  expect(names('check week2', dir)).toEqual(['ex2', 'ex10', 'typo']);
  expect(kata('release week2 -o out', course({ lost: { gruop: 'week2' } }))).toMatchObject(refusal('"gruop"'));
});

test('start writes the starters of a group, and leaves work alone', () => {
  const dir = course({ ex3: { group: 'week2' } });
  fs.rmSync(`${dir}/kata/ex3/starter.ts`);
  put(dir, { 'solutions/ex10/student.ts': '// mine' });
  expect(kata('start week2', dir).stdout).toMatch(
    /^Wrote solutions\/ex2\/student.ts.\n.*"ex3" has no starter.*\n.*ex10.* left as it is.\n.*\nNext: {2}kata watch ex2\n$/,
  );
  expect(read(dir, 'solutions/ex10/student.ts')).toBe('// mine');
  expect(fs.existsSync(`${dir}/solutions/all/student.ts`)).toBe(false);
});

test.each([
  ['students', (out) => fs.readdirSync(`${out}/transcripts`), ['all', 'ex10', 'ex2']],
  [
    'web',
    (out) => JSON.parse(read(out, 'katas.json')).katas.map(({ group, name }) => `${group} ${name}`),
    ['week2 ex2', 'week2 ex10', 'week10 all'],
  ],
])('release --update adds a week for %s', (audience, katasIn, expected) => {
  const dir = course();
  expect(kata(`release week10 --for ${audience} -o out`, dir).status).toBe(0);
  expect(kata(`release --update week2 --for ${audience} -o out`, dir).status).toBe(0);
  expect(katasIn(`${dir}/out`)).toEqual(expected);
});

test("a handout does not get a group that has the name of one of the handout's katas", () => {
  const dir = course();
  kata('release intro -o out', dir);
  const later = folder(courseFiles({ a: { group: 'intro' } }));
  expect(kata(['release', 'intro', '--update', '-o', `${dir}/out`], later)).toMatchObject(
    refusal('still has a kata "intro"'),
  );
});

test('a command for one kata says which a group has', () => {
  const dir = course({ a: { group: 'ch1.2' } });
  put(dir, { 'week2/notes.py': '' });
  for (const verb of ['run', 'watch', 'hint', 'repl', 'play'])
    expect(kata(`${verb} week2`, dir)).toMatchObject(refusal(`kata ${verb} ex2    Kata ex2\n  kata ${verb} ex10 `));
  for (const args of ['hunt week2', 'record week2 one'])
    expect(kata(args, dir)).toMatchObject(refusal('Its katas are: ex2, ex10.'));
  expect(kata('hunt ch1.2', dir)).toMatchObject(refusal('Its katas are: a.'));
  expect(kata('run week10 -s reference', dir).status).toBe(0);
  expect(kata('check weak10', dir)).toMatchObject(refusal('Did you mean'));
});

test.each([
  'list',
  'check',
  'check week2',
  'start week2',
  'release -o out',
  'run week2 -s reference',
  'grade week2 .',
  'hint week2',
])('%s refuses a kata and a group of one name', (args) =>
  expect(kata(args, course({ week2: {} }))).toMatchObject(refusal('the group "week2" has the name of a kata')),
);

test('moving a kata to another group leaves its marks up to date', () => {
  const hashIn = (group) => {
    const root = folder(courseFiles({ k: { group } }));
    return loadKata({ root, workspace: root }, 'k').hash;
  };
  expect(hashIn('week1')).toBe(hashIn(undefined));
});

test.each([
  ['CREME', true],
  ['rul week10', true],
  ['week 10', true],
  ['week1', false],
  ['0', false],
  ['++', true],
  ['(', false],
  ['creme soup', false],
])('a search for %j finds a kata: %s', (search, expected) => {
  expect(isFound({ title: 'Crème brûlée in C++', name: 'k', group: 'week10', steps: 1 }, search)).toBe(expected);
});

test("a new kata may not take a group's name", () => {
  const dir = folder({
    'kata/one/kata.json': '{"formatVersion": 1, "title": "One", "group": "week1"}',
    'transcripts/one/a.txt': '>>> 1\n1\n',
    'page.txt': '>>> 2\n2\n',
  });
  expect(kata('add week1 page.txt', dir)).toMatchObject({ status: 2, stderr: expect.stringContaining('is a group') });
});
