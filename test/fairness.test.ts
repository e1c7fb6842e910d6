import { filesIn, folder, judged, kata, kitCopy, mutated, read, replay } from './harness';

const DOUBLE = '>>> double(2)\n4\n';
const DEF = 'def double(n):\n    return 2 * n\n';

describe('a Python demo', () => {
  test.each([
    ['print(double(None))', 'a.py:3 stops with TypeError: unsupported operand'],
    ['name = input()', 'a.py:3 asks for input'],
    ['exit(1)', 'a.py:3 ends the program'],
    ['def f(): f()\nf()', 'a.py:4 stops with RecursionError'],
    ['while True:\n    try: input()\n    except: pass', 'a.py:4 stops by asking for input again and again'],
  ])('%j below the definitions costs no point, and gets a note', (demo, note) => {
    const { status, result } = replay(`${DOUBLE}>>> from a import double as twice\n>>> twice(1)\n2\n`, {
      'a.py': DEF + demo,
    });
    expect([status, result.note]).toEqual([0, expect.stringContaining(note)]);
    expect(result.note).toContain("under if __name__ == '__main__':");
  });

  test.each([
    [DOUBLE, `1 / 0\n${DEF}`],
    ['>>> import a\n>>> a.double(2)\n4\n', `1 / 0\n${DEF}`],
    ['>>> from a import double\n', `1 / 0\n${DEF}`],
    [DOUBLE, 'def double(n): return times(2, n)\n1 / 0\ndef times(a, b): return a * b'],
    [DOUBLE, `${DEF}import broken`],
  ])('%j against %j is a load error', (transcript, source) => {
    const { failures, result } = replay(transcript, { 'a.py': source, 'broken.py': 'def' });
    expect([failures.map(({ reason }) => reason), result.note]).toEqual([['load-error'], undefined]);
  });

  test('between two definitions costs only the steps that need the second', () => {
    const dir = folder({
      'kata/k/kata.json': '{"formatVersion": 1, "title": "K"}',
      'transcripts/k/1.txt': '>>> half(2)\n1\n',
      'transcripts/k/2.txt': DOUBLE,
      'a.py': `${DEF}input()\ndef half(n): return n // 2`,
    });
    expect(judged('run k -s a.py', dir)).toMatchObject({ failedSteps: ['1'], failures: [{ reason: 'load-error' }] });
  });
});

test.each([
  ['a.py', "def f(): raise ValueError('x' * 400_000)"],
  ['a.js', "function f() { throw new Error('x'.repeat(400_000)); }"],
])('the messages of the exceptions of %s count as output', (file, source) => {
  expect(replay('>>> f()\n'.repeat(4), { [file]: source }).examples.map(({ reason }) => reason)).toEqual([
    'unexpected-exception',
    'unexpected-exception',
    'output-limit',
    undefined,
  ]);
});

test('a built-in exception does not stand for its base, and a subclass with a name of its own does', () => {
  const raises = (name) => `>>> f()\nTraceback (most recent call last):\n${name}: no\n`;
  expect(replay(raises('LookupError'), { 'a.py': "def f(): raise IndexError('no')" }).status).toBe(1);
  expect(replay(raises('Error'), { 'a.js': "function f() { throw new TypeError('no'); }" }).status).toBe(1);
  const own = "class Bad extends TypeError { name = 'Bad'; }\nfunction f() { throw new Bad('no'); }";
  expect(replay(raises('TypeError'), { 'a.js': own }).status).toBe(0);
});

describe('where a reference fails', () => {
  const PY = read('solutions/hangman/reference.py');
  const CLASS = { 'class/a.py': PY, 'class/b.ts': read('solutions/hangman/reference.ts') };

  test('grade says so once, and in every report, for the students of that language', () => {
    const dir = kitCopy({
      ...CLASS,
      'class/c.py': PY,
      'solutions/hangman/reference.py': mutated(PY, "'chance'", "'x'"),
    });
    const formats = 'terminal json csv junit html github feedback gradescope dodona'.replace(/\w+/g, '--format $&');
    const { stdout, stderr } = kata(`grade hangman class ${formats} -o out/`, dir);
    expect(stderr.match(/WARNING: The kit's own reference.py fails strawberry, edge-cases/g)).toHaveLength(1);
    expect(stdout).toContain('WARNING');
    const reports = filesIn(`${dir}/out`).filter((file) => !file.startsWith('.'));
    expect(reports.filter((file) => !read(dir, 'out', file).includes('own reference.py fails'))).toEqual([
      'dodona/b.jsonl',
      'feedback/b.txt',
      'gradescope/b.json',
    ]);
  });

  test('to load, a student who does not load either is ungraded', () => {
    const needy = `import not_installed\n${PY}`;
    const dir = kitCopy({ ...CLASS, 'class/c.py': needy, 'solutions/hangman/reference.py': needy });
    expect(judged('grade hangman class', dir).result.submissions.map(({ status }) => status)).toEqual([
      'passed',
      'passed',
      'ungraded',
    ]);
  });
});
