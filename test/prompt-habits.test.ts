import { expectPass, folder, kata, read, replay } from './harness';
import { promptWith } from './prompt';

const STACK = {
  'my.py':
    'class Stack:\n    length = 2\n\n    def push(self, item):\n        return nil\n\n\nclass Hangman:\n    pass\n',
  'my.ts': 'export class Stack {\n  length = 2;\n  push(item) {\n    return nil;\n  }\n}\nexport class Hangman {}\n',
};

/** What the prompt answers to each of some statements. */
function answers(file, statements, files = { [file]: read(`solutions/hangman/reference${file.slice(2)}`) }) {
  const input = statements.map((statement) => `${statement}\n`).join('');
  const { stdout } = kata(`repl hangman -s ${file}`, folder(files), { input });
  return stdout.split(/^>>> .*\n(?:\.\.\. .*\n)*/m).slice(1);
}
const advised = (answer) => /type this instead:\n([^]*)\n$/i.exec(answer)?.[1].replace(/^ {2}/gm, '');

const SETUP = "h = Hangman('apple'); xs = [1, 2]; n = 1";
const HABITS = [
  ["const g = new Hangman('new');", "g = Hangman('new')"],
  ["g = new Hangman('a', chances=3) // start", "g = Hangman('a', chances=3)  # start"],
  ['let a = [1, 2], b', 'a = [1, 2]; b = None'],
  ['var m: number = 3', 'm = 3'],
  ['const d = {a: true}', "d = {'a': True}"],
  ['console.log(h)', 'print(h)'],
  ["console.log('true', null, 7 // 2) // it's so", "print('true', None, 7 // 2)  # it's so"],
  ['xs.length', 'len(xs)'],
  ["'abc'.length===3&&!false", "len('abc')==3 and not False"],
  ['[str(x).length for x in xs]', '[len(str(x)) for x in xs]'],
  ['xs.push(3)', 'xs.append(3)'],
  ['xs.includes(1) !== false', '(1 in xs) != False'],
  ["xs.join(', ').toUpperCase()", "', '.join(map(str, xs)).upper()"],
  ['xs.map(x => x * 2)', 'list(map(lambda x: x * 2, xs))'],
  ["n > 1 ? `${n} {x}` : 'one'", "f'{n} {{x}}' if n > 1 else 'one'"],
  ['n++', 'n += 1'],
  ['typeof n', 'type(n)'],
  ['n = 5 // five', 'n = 5  # five'],
  ['// a note', '# a note'],
  ["for (const c of 'ab') { h.guessLetter(c); }\n", "for c in 'ab':\n    h.guessLetter(c)"],
  ['for (let i = 1; i <= n; i++) console.log(i)\n', 'for i in range(1, n + 1):\n    print(i)'],
  ['if (n === 1) {\n  n--\n} else {\n  n++\n}\n', 'if n == 1:\n    n -= 1\nelse:\n    n += 1'],
];

describe.each(['my.ts', 'my.py'])('the prompt on %s', (file) => {
  test('answers JavaScript with the same line in Python, which runs', () => {
    const [, ...got] = answers(file, [SETUP, ...HABITS.map(([typed]) => typed)]);
    expect(got.map(advised)).toEqual(HABITS.map(([, python]) => python));
    const typed = HABITS.map(([, python]) => (python.includes('\n') ? `${python}\n` : python));
    expect(answers(file, [SETUP, ...typed]).join('')).not.toMatch(/Error|cannot be run/);
  });

  test('gives no advice on a line that works, or that fails for another reason', () => {
    const lines = ['7 // 2', '7 // y', "'new X'", 'nope(true)', '1 +', 'print true', 'Hangman().length', 's = Stack()'];
    lines.push('s.length', 's.push(1)', 'true = new = 1', 'true + new');
    expect(answers(file, lines, STACK).filter((answer) => /instead|JavaScript/.test(answer))).toEqual([]);
  });

  test('keeps the names that the solution or an earlier line has defined', () => {
    const got = answers(file, ['s = Stack(); null = 0', 'const n = s.length + null'], STACK);
    expect(advised(got[1])).toBe('n = s.length + null');
  });

  test('names JavaScript that it cannot rewrite, and offers no line', () => {
    const lines = ['function f() { return 1 }', 'const {a} = b', 'for (let i = 9; i; i--) f()\n', 'Math.random()'];
    expect(answers(file, lines)).toEqual(lines.map(() => expect.stringMatching(/has JavaScript in it\.\n$/)));
  });
});

test.each(['quit', 'quit()', 'exit', 'exit();'])('%s leaves the prompt', (line) => {
  expect(answers('my.ts', ['1', line, '2'])).toEqual(['1\n', '']);
});

test('dir lists the members of an object or a class, the covered methods, and the names at the prompt', () => {
  class Base {
    size() {}
  }
  class Box extends Base {
    items = [];
    addOne() {}
  }
  const { show } = promptWith({ Box });
  expect(['b = Box()', 'dir()', 'dir(b)', 'dir(Box)', 'dir((1,))', 'dir(range(1))', 'dir(None)'].map(show)).toEqual([
    '',
    "['Box', 'b']",
    "['addOne', 'items', 'size']",
    "['addOne', 'size']",
    "['count', 'index']",
    "['start', 'step', 'stop']",
    '[]',
  ]);
});

test("an example that fails by what dir lists is the kit's fault, unless dir is the solution's own", () => {
  const box = { 'a.ts': 'export class Box { addOne() {} }' };
  expectPass(replay(">>> 'addOne' in dir(Box())\nTrue\n", box));
  expect(replay(">>> 'add_one' in dir(Box())\nTrue\n", box).status).toBe(2);
  expect(replay(">>> names = dir(Box())\n>>> '__init__' in names\nTrue\n", box).status).toBe(2);
  expect(replay('>>> dir(1)\n2\n', { 'a.ts': 'export const dir = (n) => n;' }).status).toBe(1);
});

const HANGMAN = 'class Hangman:\n    def __init__(self, word): pass\n    def guessLetter(self, letter): pass\n';

test.each([
  ['hangman', 'my.ts', read('kata/hangman/starter.ts'), 'my.ts is still the starter'],
  ['cheating-hangman', 'my.py', read('kata/cheating-hangman/starter.py'), 'my.py is still the starter'],
  ['hangman', 'my.py', `${HANGMAN}    def __str__(self): return ''\n`, 'only blank lines'],
  ['hangman', 'my.py', HANGMAN, "h.guessLetter('a') printed nothing"],
  [
    'boggle',
    'my.js',
    "class BoggleBoard { shake() { return 'ab'; } toString() { return this.s ? '' : (this.s = '-'); } }",
    "returns 'ab'",
  ],
  ['cheating-console', 'my.py', "def main():\n    print('Hi')\n", 'call that at the foot of the file'],
])('a game of %s whose %s shows nothing says why, once (%#)', (name, file, source, why) => {
  const { status, stdout } = kata(`play ${name} -s ${file}`, folder({ [file]: source }), { input: 'a\nb\n' });
  expect(status).toBe(0);
  expect(stdout.match(/^Nothing was shown.*/gm)).toEqual([expect.stringContaining(why)]);
});

test('a game that shows its state gets no note, shows its last prompt to a pipe, and ends at quit', () => {
  const play = (input) => kata('play hangman -s reference', undefined, { input }).stdout;
  expect(play('a\n')).toMatch(/^(?![^]*Nothing was shown)[^]*\nGuess a letter: \n$/);
  expect(play('quit\na\n')).toMatch(/\nGuess a letter: quit\n$/);
});
