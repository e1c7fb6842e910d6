import { filesIn, folder, judged, kata, mutated, read, zip } from './harness';

const [TS, PY] = ['ts', 'py'].map((extension) => read(`solutions/hangman/reference.${extension}`));
const WRONG = mutated(TS, "this.chances === 1 ? 'chance' : 'chances'", "'chances'");
const rowsOf = ({ result }) =>
  Object.fromEntries(
    result.submissions.map(({ student, score, problem }) => [student, problem ? [score, problem] : score]),
  );
const grade = (files, flags = '') =>
  judged(`grade hangman ${'class.zip' in files ? 'class.zip' : 'class'} ${flags}`.trim(), folder(files));
const inClass = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`class/${name}`, content]));
const says = (text, score?) => [score, expect.stringContaining(text)];

const AS_THEY_COME = {
  'Zoe\u0308 A.py': PY,
  'loose.ts': WRONG,
  'borrower.ts': "export * from './loose';",
  'folder/main.ts': "export * from './lib/game';",
  'folder/lib/game.ts': TS,
  'folder/node_modules/x/hangman.js': '',
  'nested.zip': zip({ 'a/inner.zip': zip({ 'hangman.py': PY, '__MACOSX/._hangman.py': '\0' }) }),
  'kit/kata/hangman/kata.json': '{}',
  'kit/kata/hangman/starter.ts': read('kata/hangman/starter.ts'),
  'kit/solutions/hangman/reference.ts': TS,
  'kit/solutions/hangman/student.ts': read('kata/hangman/starter.ts'),
  'kit/solutions/hangman/student.py': mutated(PY, "'chance'", "'chances'"),
  'two/a.ts': TS,
  'two/b.ts': WRONG,
  'empty/.DS_Store': '',
  'broken.zip': 'PK',
  'gap.ts': `${TS}\nnew Intl.Collator();`,
  'reference.ts': TS,
  'notes.txt': 'stray',
  '__MACOSX/._loose.ts': '\0',
};

test.each([
  ['a folder', inClass(AS_THEY_COME)],
  ['a zip of that folder', { 'class.zip': zip(inClass(AS_THEY_COME)) }],
])('in %s every student gets one row', (_, files) => {
  const run = grade(files, '--engine sandbox');
  expect(rowsOf(run)).toEqual({
    'Zoë A': 3,
    loose: 1,
    borrower: 0,
    folder: 3,
    nested: 3,
    kit: 1,
    two: says('not clear which file'),
    empty: says('is empty', 0),
    broken: says('no zip file'),
    gap: says('`Intl`'),
  });
  expect([run.status, run.stderr]).toEqual([0, expect.stringContaining('notes.txt')]);
});

test("Canvas's loose files are put together by student, and two of one name stay apart", () => {
  const files = {
    'canvas_LATE_12_345_hangman-1.py': 'from game import *',
    'canvas_LATE_12_346_game.py': PY,
    'canvas_77_400_notes.pdf': '%PDF',
  };
  expect(rowsOf(grade(inClass(files)))).toEqual({ 'canvas (12)': 3, 'canvas (77)': says('There is no solution') });
});

test('no path or bomb reaches outside its submission', () => {
  const bomb = zip({ 'big.txt': Buffer.alloc(65e6) });
  const deep = [1, 2, 3, 4].reduce((inner) => zip({ 'z.zip': inner }), zip({ 'a.ts': TS }));
  const dir = folder(
    inClass({
      'honest.ts': WRONG,
      'slip.zip': zip({ '../honest.ts': TS }),
      'bomb.zip': bomb,
      'deep.zip': deep,
    }),
  );
  expect(rowsOf(judged('grade hangman class', dir))).toEqual({
    honest: 1,
    slip: says('points outside'),
    bomb: says('over the limit'),
    deep: says('nested more than 3'),
  });
});

test('a roster adds those who handed in nothing, and knows the names of the platforms', () => {
  const roster = Buffer.from('Course list\r\nStudent;ID\r\n"Two, Émile";12\r\nOne Absent;13\r\n', 'latin1');
  expect(rowsOf(grade({ ...inClass({ 'twoemile_12_1_a.ts': TS }), 'r.csv': roster }, '--roster r.csv'))).toEqual({
    'Two, Émile': 3,
    'One Absent': says('Nothing was handed in', 0),
  });
});

test('merged shards equal a single run, and a missing or doubled shard is an error', () => {
  const dir = folder(inClass({ 'a.ts': TS, 'B.py': PY, 's10.ts': WRONG, 's9.ts': '', 'é.ts': WRONG }));
  for (const index of [1, 2, 3]) kata(`grade hangman class --shard ${index}/3 -o shards/${index}.json`, dir);
  kata('grade hangman class -o single', dir);
  expect(kata('merge shards -o merged', dir).status).toBe(0);
  const contentsOf = (name) => filesIn(`${dir}/${name}`).map((file) => [file, read(dir, name, file)]);
  expect(contentsOf('merged')).toEqual(contentsOf('single'));
  expect(kata('merge shards/1.json shards/3.json', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('missing: 2/3'),
  });
  expect(kata('merge shards shards/1.json', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1/3 is given twice'),
  });
  kata('grade hangman class --shard 2/3 --seed 9 -o shards/2.json', dir);
  expect(kata('merge shards', dir).stderr).toContain('not from the same run');
});

test('the gradebook and the summary are the same by themselves as beside the reports that need every detail', () => {
  const dir = folder(
    inClass({
      ...AS_THEY_COME,
      'slip.py': mutated(PY, 'self.guessed.add', 'guessed.add'),
      'slipped.ts': mutated(TS, 'this.chances--', 'chances--'),
      'unclosed.py': `${PY}\nprint(`,
      'leaves.py': 'import os\nos._exit(0)',
    }),
  );
  const terse = kata('grade hangman class --output terse.csv', dir);
  const whole = kata('grade hangman class --output whole.csv --output whole.json', dir);
  expect(read(dir, 'whole.json')).toContain('self.guessed');
  expect(terse.stdout).toContain('NameError');
  expect([terse.stdout, read(dir, 'terse.csv')]).toEqual([whole.stdout, read(dir, 'whole.csv')]);
});
