import { folder, kata, put, read, zip } from './harness';
import { HALF, RIGHT, RIGHT_PY, rowsIn, scoresIn, twice } from './twice';

const TOP = 'const top = (numbers) => Math.max(...numbers);\n';
const TOP_PY = 'def top(numbers):\n    return max(numbers)\n';
const notebook = (...cells) =>
  JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: 'code', source })) });
const under = (prefix, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, text]));

const exercise = (name, steps, starter?) => ({
  [`kata/${name}/kata.json`]: JSON.stringify({ formatVersion: 1, title: `The ${name}`, group: 'week' }),
  ...Object.fromEntries(steps.map((text, index) => [`transcripts/${name}/step${index}.txt`, text])),
  ...(starter && { [`kata/${name}/starter.js`]: starter }),
});

const TWICE = twice('twice', { group: 'week' });
const FUNCTIONS = { twice: TWICE, top: exercise('top', ['>>> top([3, 9, 4])\n9\n'], 'function top(numbers) {}\n') };
const SAME_NAME = {
  'ex-1': exercise('ex-1', ['>>> solve(0)\n0\n', '>>> solve(3)\n6\n']),
  'ex-2': exercise('ex-2', ['>>> solve(0)\n0\n', '>>> solve(3)\n9\n']),
};
const [SUM, SQUARE] = ['const solve = (x) => x + x;\n', 'const solve = (x) => x * x;\n'];

/** Grades a download, and gives each student's marks in the order of the katas. */
function marksOf(katas, download, others = {}) {
  const dir = folder({ ...Object.assign({}, ...Object.values(katas)), ...under('class/', download), ...others });
  const regrade = () => {
    const { stderr } = kata(['grade', 'week', 'class', '--output', 'out'], dir);
    expect(stderr).not.toMatch(/^(kata|error):/im);
    const records = Object.keys(katas).map((name) => scoresIn(dir, `out/${name}`));
    return Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((scores) => scores[name])]));
  };
  return { dir, marks: regrade(), regrade };
}

/** Each case is a submission with its marks, and is handed in as a folder and as a zip. */
function expectMarks(katas, cases: Record<string, [object, unknown[]]>, others = {}) {
  const all = Object.entries(cases);
  const download = all.flatMap(([name, [files]]) => [
    ...Object.entries(under(`${name}/`, files)),
    [`${name} zipped.zip`, zip(files)],
  ]);
  const { dir, marks } = marksOf(katas, Object.fromEntries(download), others);
  const wanted = all.flatMap(([name, [, scores]]) => [name, `${name} zipped`].map((each) => [each, scores]));
  expect(marks).toEqual(Object.fromEntries(wanted));
  return dir;
}

test('files go to katas by folder, by name, or by what they define', () => {
  expectMarks(FUNCTIONS, {
    started: [{ 'solutions/twice/student.js': HALF, 'solutions/top/student.js': TOP }, [1, 1]],
    page: [{ 'twice/student.js': RIGHT, 'top/student.py': TOP_PY }, [2, 1]],
    copies: [{ 'Twice (1).js': HALF, 'top-1.js': TOP }, [1, 1]],
    mentioned: [{ 'my_twice_final.js': HALF, 'my_top.js': TOP }, [1, 1]],
    unnamed: [{ 'a.js': HALF, 'b.js': TOP }, [1, 1]],
    swapped: [{ 'top.js': HALF, 'twice.js': TOP }, [1, 1]],
    nested: [{ 'top/top.js': TOP, 'top/twice.js': HALF }, [1, 1]],
    local: [{ 'a.js': 'function double(x) {\n  const top = x + x;\n  return top;\n}\n', 'b.js': TOP }, [2, 1]],
  });
});

test('one file or notebook answers each kata that has no file of its own', () => {
  expectMarks(FUNCTIONS, {
    one: [{ 'all.js': HALF + TOP }, [1, 1]],
    commented: [{ 'all.js': `// Week 4\n${TOP}/* Next */\n${HALF}` }, [1, 1]],
    cells: [{ 'week.ipynb': notebook(RIGHT_PY, TOP_PY) }, [2, 1]],
    named: [{ 'top.js': TOP + HALF }, [1, 1]],
    given: [{ 'solutions/top/student.js': TOP + HALF }, [1, 1]],
    besideStarter: [{ 'top/student.js': 'function top(numbers) {}\n', 'twice/student.js': TOP + RIGHT }, [2, 1]],
    answered: [{ 'top.js': TOP + RIGHT, 'twice.js': HALF }, [1, 1]],
    worseDraft: [{ 'all.js': TOP + HALF, 'twice.js': RIGHT }, [2, 1]],
    betterDraft: [{ 'all.js': TOP + RIGHT, 'twice.js': HALF }, ['ungraded', 1]],
    versions: [{ 'twice.js': HALF, 'twice (1).js': RIGHT, 'top.js': TOP }, ['ungraded', 1]],
  });
});

test('a skipped exercise is 0 only where nothing might be its answer', () => {
  const dir = expectMarks(FUNCTIONS, {
    skipped: [{ 'twice.js': RIGHT, 'README.md': 'def top(x):\n', 'words.txt': 'top\n' }, [2, 0]],
    unnamed: [{ 'a.js': RIGHT }, [2, 0]],
    untouched: [{ 'twice/student.js': RIGHT, 'top/student.js': 'function top(numbers) {}\n' }, [2, 0]],
    blank: [{ 'twice.js': RIGHT, 'top.js': '' }, [2, 0]],
    broken: [{ 'twice.js': RIGHT, 'b.js': 'funtcion top(' }, [2, 0]],
    hidden: [{ 'twice.js': RIGHT, 'b.js': 'module.exports = { top: (a) => Math.max(...a) };\n' }, [2, 1]],
    inside: [{ 'twice.py': `${RIGHT_PY}if True:\n    top = max\n` }, [2, 1]],
    cutShort: [{ 'twice.js': RIGHT, 'b.ipynb': '{"cells": [' }, [2, 'ungraded']],
    archive: [{ 'twice.js': RIGHT, 'rest.rar': 'Rar!', 'scratch.js': '1;\n' }, [2, 'ungraded']],
    document: [{ 'twice.js': RIGHT, 'top.pdf': '%PDF' }, [2, 'ungraded']],
    text: [{ 'twice.js': RIGHT, 'answer.txt': TOP_PY }, [2, 'ungraded']],
  });
  const { skipped, unnamed, broken } = rowsIn(dir, 'out/top');
  expect(skipped.problem).toBe('The exercise was not attempted: skipped/twice.js belongs to the kata twice.');
  expect(unnamed.problem).toMatch(/attempted: unnamed\/a\.js defines none of the names that the examples use\.$/);
  expect(broken.solution).toBe('broken/b.js');
});

test('exercises share modules and data', () => {
  const sum = 'export const add = (a, b) => a + b;\nexport const top = 0;\n';
  const double = "import { add } from './sum.js';\nexport const double = (x) => add(x, x);\n";
  const reads = "def top(numbers):\n    return int(open('nine.txt').read())\n";
  expectMarks(FUNCTIONS, {
    module: [{ 'sum.js': sum, 'twice.js': double, 'top.js': TOP }, [2, 1]],
    library: [
      { 'lib.py': RIGHT_PY + TOP_PY, 'twice.py': 'from lib import *\n', 'top.py': 'from lib import top\n' },
      [2, 1],
    ],
    data: [{ 'nine.txt': '9', 'top/student.py': reads, 'twice/student.js': RIGHT }, [2, 1]],
  });
});

test('of katas that want the same name, none gets points by chance', () => {
  expectMarks(SAME_NAME, {
    both: [{ 'ex-1.js': SUM, 'ex-2.js': SQUARE }, [2, 2]],
    skipped: [{ 'ex-1/student.js': SUM }, [2, 0]],
    misnamed: [{ 'ex-1.js': SQUARE }, [1, 2]],
    leftOver: [{ 'ex-1.js': SUM, 'b.js': SQUARE }, [2, 2]],
    unnamed: [{ 'a.js': SUM }, [2, 'ungraded']],
  });
});

test("what one kata's starter hands out is no answer to another", () => {
  const katas = { twice: TWICE, top: exercise('top', ['>>> top([3, 9, 4])\n9\n'], `${RIGHT}function top() {}\n`) };
  expectMarks(katas, {
    given: [{ 'top.js': RIGHT + TOP }, ['ungraded', 1]],
    own: [{ 'a.js': RIGHT, 'top.js': RIGHT + TOP }, [2, 1]],
  });
});

test('a kata that reads a variable is answered by the file that sets it', () => {
  const katas = { twice: TWICE, answer: exercise('answer', ['>>> total\n42\n']) };
  expectMarks(katas, { one: [{ 'lab.ipynb': notebook(RIGHT_PY, 'total = 6 * 7') }, [2, 1]] });
});

test('programs go by their names, and one without a name is tried', () => {
  const katas = {
    hello: exercise('hello', ['$ python greet.py\nHello\n']),
    bye: exercise('bye', ['$ python main.py\nBye\n']),
    twice: TWICE,
  };
  const [hello, bye] = ["console.log('Hello');\n", "console.log('Bye');\n"];
  const { dir, regrade } = marksOf(katas, { 'ada.zip': zip({ 'p1.js': hello, 'p2.js': bye }) });
  put(dir, { 'out/overrides.csv': 'student,kata,file,why\nada,hello,p1.js,The first\n' });
  expect(regrade()).toEqual({ ada: [1, 1, 0] });
  expectMarks(katas, {
    scripts: [{ 'greet.js': hello, 'main.js': bye }, [1, 1, 0]],
    folders: [{ 'hello/main.js': hello, 'twice/main.js': RIGHT }, [1, 0, 2]],
    unnamed: [{ 'p.js': bye, 'twice.js': RIGHT }, [0, 1, 2]],
    two: [{ 'p1.js': hello, 'p2.js': bye }, [1, 1, 0]],
    withFunction: [{ 'p.js': RIGHT + hello }, [1, 0, 2]],
  });
});

test("Canvas's number for a second upload is not taken for a kata's, nor the other way round", () => {
  const download = { 'oak_101_1_ex-1.js': SUM, 'oak_101_2_ex-2.js': SQUARE, 'elm_102_3_ex-2-1.js': SQUARE };
  expect(marksOf(SAME_NAME, download).marks).toEqual({ oak: [2, 2], elm: [0, 2] });
  const twins = { 'oak_101_1_student.js': HALF, 'oak_101_2_student-1.js': TOP, 'elm_102_3_top-1.js': TOP };
  expect(marksOf(FUNCTIONS, twins).marks).toEqual({ oak: [1, 1], elm: [0, 1] });
});

test("the one folder of a class is a student's if its files are the exercises", () => {
  expect(marksOf(FUNCTIONS, { 'ada/a.js': HALF, 'ada/b.js': TOP }).marks).toEqual({ ada: [1, 1] });
  expect(marksOf(FUNCTIONS, { 'ada/Top (1).js': TOP, 'ada/b.js': '' }).marks).toEqual({ ada: [0, 1] });
  expect(marksOf(FUNCTIONS, { 'all/a.js': HALF + TOP, 'all/b.js': TOP }).marks).toEqual({ a: [1, 1], b: [0, 1] });
});

test("a file or a repository for each kata, named after it and a student, is that student's", () => {
  const repositories = { 'twice-ada-o/a.js': HALF, 'top-ada-o/a.js': TOP, 'top-bo/a.js': TOP };
  expect(marksOf(FUNCTIONS, repositories).marks).toEqual({ 'ada-o': [1, 1], bo: [0, 1] });
  const files = { 'ada_twice.js': HALF, 'ada_Top.js': TOP, 'cy.js': RIGHT };
  expect(marksOf(FUNCTIONS, files).marks).toEqual({ ada: [1, 1], cy: [2, 0] });
});

test('a kata that is only to be read takes no file and has no marks', () => {
  const reading = {
    'kata/intro/kata.json': JSON.stringify({ formatVersion: 1, title: 'Intro', group: 'week', steps: [] }),
    'kata/intro/README.md': '# Intro\n',
  };
  const download = { 'ada.js': HALF + TOP };
  const { dir, marks } = marksOf(FUNCTIONS, download, reading);
  expect(marks).toEqual({ ada: [1, 1] });
  expect(read(dir, 'out/gradebook.csv')).not.toContain('intro');
});

test('each exercise is taken from the latest attempt that has it', () => {
  const on = (day, file) => `1-9 - Ada Oak - Sep ${day}, 2026 926 PM/${file}`;
  const download = { [on(21, 'twice.js')]: RIGHT, [on(22, 'twice.js')]: HALF, [on(23, 'top.js')]: TOP };
  expect(marksOf(FUNCTIONS, download).marks).toEqual({ 'Ada Oak': [1, 1] });
});

test("Dodona's export of a series has the attempts of each exercise apart", () => {
  const download = {
    'Ada/Twice/11.js': RIGHT,
    'Ada/Twice/12.js': HALF,
    'Ada/The top/13.js': TOP,
    'Bo/The top/14.js': TOP,
  };
  expect(marksOf(FUNCTIONS, download).marks).toEqual({ Ada: [1, 1], Bo: [0, 1] });
});
