import fs from 'node:fs';
import { IN_SYSTEM_TIER, expectPass, folder, judged, kata, mutated, read, replay } from './harness';

const DOUBLE = '>>> double(2)\n4\n';
const DEF = 'def double(n):\n    return 2 * n\n';

test('a Python solution gets the report that its TypeScript twin gets', () => {
  const dir = folder({
    'my.py': mutated(read('solutions/hangman/reference.py'), 'Wrong:', 'Bad:'),
    'my.ts': mutated(read('solutions/hangman/reference.ts'), 'Wrong:', 'Bad:'),
  });
  const [python, typescript] = ['my.py', 'my.ts'].map((file) => kata(`run hangman --all -s ${file}`, dir));
  expect(python.status).toBe(1);
  const withoutCode = ({ stdout }) => stdout.replace(/my\.(py|ts)(:\d+)?|│.*/g, '');
  expect(withoutCode(python)).toBe(withoutCode(typescript));
  expect(python.stdout).toContain('printed by my.py:21 in guessLetter');
});

test.each([
  ['a guarded demo', { 'a.py': `${DEF}if __name__ == '__main__':\n    import doctest; doctest.testmod(); exit(1)` }],
  [
    'its own modules and packages',
    {
      'a.py': 'from helper import double',
      'helper.py': 'from lib.inner import double',
      'lib/__init__.py': '',
      'lib/inner.py': 'from .base import double',
      'lib/base.py': DEF,
    },
  ],
  [
    'a data file',
    {
      'a.py': "FACTOR = int(open('data/' + 'n' + '.txt').read())\ndef double(n): return FACTOR * n",
      'data/n.txt': '2',
    },
  ],
  [
    'the name of a standard module that it imports',
    { 'random.py': 'import random\ndef double(n): return random.choice([2]) * n' },
  ],
  ['the name of a module that Python starts with', { 'os.py': DEF }],
  [
    'neighbours named like standard modules',
    {
      'a.py': `import select\n${DEF}assert select.MINE`,
      'select.py': 'MINE = True',
      'json.py': '1 / 0',
      're.py': '1 / 0',
    },
  ],
  ['a coding line', { 'a.py': Buffer.from(`# coding: iso-8859-15\nassert ord('\xa4') == 8364\n${DEF}`, 'latin1') }],
  ['Latin-1 and no coding line', { 'a.py': Buffer.from(`assert ord('é') == 233\n${DEF}`, 'latin1') }],
  ['UTF-16', { 'a.py': Buffer.from(`\ufeff# coding: utf-16\r\n${DEF}`, 'utf16le') }],
  [
    'a rewrapped sys.stdout',
    { 'a.py': `import sys, io\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\ndef double(n): print(2 * n)` },
  ],
])('a solution loads with %s', (_, files) => {
  const run = replay(DOUBLE, files);
  expectPass(run);
  expect(fs.readdirSync(run.dir, { recursive: true }).join()).not.toContain('__pycache__');
});

test("a transcript reaches the solution by the kata's name and its own, and a standard module behind it", () => {
  expectPass(
    replay('>>> import session, random\n>>> session.double(1), random.double(1), random.randint(3, 3)\n(2, 2, 3)\n', {
      'random.py': DEF,
    }),
  );
});

test.each([
  ['print "a"', 'load-error', 'Python 2'],
  ['import sys\nsys.exit()', 'load-error', "if __name__ == '__main__'"],
  ['def double(n): exit(3)', 'exited', 'exit()'],
  ['import os\ndef double(n): os._exit(0)', 'exited', 'os._exit(0)'],
  ['def double(n): return input()', 'unexpected-exception', 'asks for input'],
  ['while True:\n    try: input()\n    except: pass', 'load-error', 'asking for input'],
  ['def double(n): return double(n)', 'unexpected-exception', 'recursion'],
  ['def doubel(n): pass', 'unexpected-exception', 'your solution has `doubel`'],
  [
    'def double(n):\n    while True:\n        try: print(n)\n        except BaseException: pass',
    'output-limit',
    'output limit',
  ],
  ['import os\ndef double(n):\n    while True: os.write(1, b"x" * 9999)', 'output-limit', 'output limit'],
  ['def double(n):\n    all = []\n    while True: all.append([0] * 10 ** 6)', 'memory-limit', 'memory limit'],
  ['def double(n): return sum(range(10 ** 15))', 'time-limit', 'time limit'],
  ['while True: pass', 'time-limit', 'did not finish loading'],
  // The sandbox's Python reads the first as Python 3, and does not really sleep.
  ...(IN_SYSTEM_TIER
    ? [
        ['try: pass\nexcept ValueError, e: pass', 'load-error', 'Python 2'],
        ['import time\ndef double(n): time.sleep(99)', 'time-limit', 'time limit'],
      ]
    : []),
])('%j fails with %s', (source, reason, hint) => {
  const { status, failures } = replay(DOUBLE, { 'a.py': source }, [
    '--time-limit',
    reason === 'time-limit' ? '0.5' : '60',
  ]);
  expect(failures).toMatchObject([{ reason, hint: expect.stringContaining(hint) }]);
  expect(status).toBe(1);
});

test("a traceback has the student's frames alone, and a time limit names the line", () => {
  const source = 'import json\ndef parse():\n    return json.loads("{")\ndef spin():\n    while True: pass';
  const { failures } = replay('>>> parse()\n>>> spin()\n', { 'a.py': source }, ['--time-limit', '0.5']);
  expect(failures.map(({ frames }) => frames)).toMatchObject([
    [{ file: 'a.py', line: 3, name: 'parse' }],
    [{ line: 5 }],
  ]);
});

test('random numbers and hash order follow the seed, and output is UTF-8 in any locale', () => {
  const source =
    "import random, secrets\ndef f(): print('é€', random.random(), random.Random().random(), secrets.randbelow(10 ** 9), hash('a'))";
  const output = (seed) =>
    replay('>>> f()\n', { 'a.py': source }, ['--seed', seed], { env: { LC_ALL: 'POSIX' } }).failures[0].got.split(' ');
  const [first, again, other] = ['1', '1', '2'].map(output);
  expect(again).toEqual(first);
  expect(first.filter((word) => other.includes(word))).toEqual(['é€']);
});

test('the standard random is seeded behind a solution of that name too', () => {
  const transcript = '>>> import random\n>>> random.random()\n0.13436424411240122\n';
  expectPass(replay(transcript, { 'random.py': DEF }, ['--seed', '1']));
});

test('a syntax error in the transcript is exit 2, unless it is expected', () => {
  expect(replay('>>> 1 +\n', { 'a.py': '' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('session.txt:1: the transcript has a syntax error'),
  });
  expectPass(replay('>>> 1 +\nTraceback (most recent call last):\nSyntaxError: invalid syntax\n', { 'a.py': '' }));
});

test('without a Python, --engine python says what to do', () => {
  expect(
    replay(DOUBLE, { 'a.py': DEF }, ['--engine', 'python'], { env: { PATH: folder(), KATA_PYTHON: undefined } }),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('set KATA_PYTHON'),
  });
  expect(replay(DOUBLE, { 'a.py': DEF }, [], { env: { KATA_PYTHON: '/no/python' } }).stderr).toContain(
    'KATA_PYTHON (/no/python)',
  );
});

test('each docstring of a file is a step, with its lines in that file', () => {
  const source = `"""\n>>> 'a\\\\nb'\n'a\\\\nb'\n"""\nclass A:\n    def double(self,\n               n: "(") -> int:  # note\n        r'''>>> A().double(2)\n        4'''\n        def inner():\n            """>>> 1 / 0"""\n        return 3 * n\n`;
  const dir = folder({ 'm.py': source, 'other.ts': 'class A { double = (n) => 2 * n }' });
  const { result, failures } = judged('run m.py', dir);
  expect(result.steps.map(({ id, status }) => [id, status])).toEqual([
    ['m', 'passed'],
    ['m.A.double', 'failed'],
  ]);
  expect(failures).toMatchObject([{ line: 8, got: '6\n' }]);
  expectPass(judged('run m.py --solution other.ts', dir));
});

test.each([
  ['import configparser', "c = configparser.ConfigParser(); c.read('my' + '.ini'); return c['a']['b']"],
  ['import math, linecache as lines', "return lines.getline('my.ini', 2)[4:].strip()"],
  ['from io import FileIO', "with FileIO('my.ini') as file: return file.read().decode().split()[-1]"],
])('a solution that reads a file through a library finds it: %s', (imports, body) => {
  const files = { 'a.py': `${imports}\ndef f():\n    ${body}\n`, 'my.ini': '[a]\nb = c\n' };
  expectPass(replay(">>> f()\n'c'\n", files));
});

test('a large file is there if only an example names it', () => {
  const files = {
    'a.py': 'def size(name):\n    with open(name) as file: return len(file.read())\n',
    'big.dat': 'x'.repeat(3e6),
  };
  expectPass(replay(">>> size('big.dat')\n3000000\n", files));
});
