import fs from 'node:fs';
import { expectPass, folder, judged, kata, kitCopy, mutated, read } from './harness';
import { PLANTED_BUGS } from './planted-bugs';

// A count of sessions, and not the clock, bounds these hunts.
const BOUND = '--sessions 1500 --time 100';
const CONFIG = { formatVersion: 1, title: 'K' };

test.each(PLANTED_BUGS)('the hunt finds in at most ten statements that %s, and edge-cases catches it', (_, source) => {
  const dir = kitCopy({ 'bug.ts': source });
  expect(judged('run hangman -s bug.ts', dir).failedSteps).toEqual(['edge-cases']);
  const { status, result } = judged(`hunt hangman -s bug.ts --save found ${BOUND}`, dir);
  expect(status).toBe(1);
  expect(result.difference.step.examples.length).toBeLessThanOrEqual(10);
  expect(judged('run hangman found -s bug.ts', dir).status).toBe(1);
  expectPass(judged('run hangman found -s reference.py', dir));
});

test.each([
  'hangman -s examples/class/s01.js',
  'hangman -s examples/class/s02.py',
  'hangman -s reference.ts --reference reference.py',
  'galgje -s reference.py',
  'cheating-hangman -s reference.py',
])('hunt %s finds nothing', (args) => {
  expect(kata(`hunt ${args} --sessions 400 --time 100`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No difference in 400 sessions'),
  });
});

test('a find is printed as a transcript with the usual diff, and is the same on every run', () => {
  const dir = folder({ 'bug.ts': PLANTED_BUGS[0][1] });
  const [first, second] = [true, false].map((cold) =>
    kata(`hunt hangman -s bug.ts ${BOUND}`, dir, { cold }).stdout.replace(/[\d.]+ s\)/, ''),
  );
  expect(first).toContain(">>> h = Hangman('a')\n>>> print(h)\nYou have 6 more chances.\n.\n");
  expect(first).toContain('+ You have 1 more chance.');
  expect(second).toBe(first);
});

test('random examples are left to their checks, and the report says so', () => {
  expect(kata('hunt boggle -s reference.py')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('left to its checks'),
  });
});

describe('where the transcripts show one sign', () => {
  const ROOTS = 'def roots(a, b, c):\n    assert a, "flat"\n    d = b * b - 4 * a * c\n    return (d >= 0) + (d > 0)\n';
  const kit = (transcript, reference, solution) =>
    folder({
      'kata/k/kata.json': JSON.stringify(CONFIG),
      'transcripts/k/a.txt': transcript,
      'solutions/k/reference.py': reference,
      'my.py': solution,
      'class/ada.py': solution,
    });
  const TWO_ROOTS = '>>> roots(1, 0, -1)\n2\n>>> roots(1, 4, -5)\n2\n';
  const HUNT = 'hunt k -s my.py --sessions 200 --time 100';

  test('the other is tried too', () => {
    const { result } = judged(HUNT, kit(TWO_ROOTS, ROOTS, 'def roots(a, b, c): return 2'));
    expect(result.difference.transcript).toBe('>>> roots(1, 0, 0)\n1\n');
  });

  test.each([HUNT, 'hunt k class --sessions 200 --time 100'])('%s shows the ranges tried', (command) => {
    expect(kata(command, kit(TWO_ROOTS, ROOTS, ROOTS)).stdout).toContain(
      '  roots.1: numbers 1 to 12\n  roots.2: numbers 0 to 12\n  roots.3: numbers -12 to 12\n',
    );
  });

  test("the reference's exception for the other binds nobody, even if a transcript shows its class", () => {
    const transcript = '>>> f([1.5])\n1.5\n>>> f([])\nTraceback (most recent call last):\nAssertionError: empty\n';
    const solution = 'def f(xs):\n    assert xs, "empty"\n    return xs[0]\n';
    const reference = mutated(solution, '    return', '    assert min(xs) > 0, "not positive"\n    return');
    expect(judged(HUNT, kit(transcript, reference, solution)).status).toBe(0);
  });
});

describe('on a kata that it has never seen', () => {
  const STACK =
    'class Stack:\n    def __init__(self, items): self.items = list(items)\n    def push(self, item): self.items.append(item)\n    def pop(self):\n        assert self.items, "empty"\n        return self.items.pop()\ndef mean(xs): return sum(xs) / len(xs)\n';
  const RIGHT =
    'class AssertionError extends Error {}\nclass Stack { constructor(xs) { this.xs = [...xs]; } push(x) { this.xs.push(x); } pop() { if (!this.xs.length) throw new AssertionError("empty"); return this.xs.pop(); } }\nconst mean = (xs) => xs.reduce((a, b) => a + b) / xs.length;';
  const hunt = (source, hunt = {}) =>
    judged(
      `hunt k -s my.js --sessions 300 --time 100`,
      folder({
        'kata/k/kata.json': JSON.stringify({ ...CONFIG, hunt }),
        'transcripts/k/a.txt':
          '>>> s = Stack([1])\n>>> s.push(4)\n>>> s.pop(), s.pop()\n(4, 1)\n>>> s.pop()\nTraceback (most recent call last):\nAssertionError: empty\n>>> xs = [3, 1]\n>>> mean(xs)\n2.0\n',
        'solutions/k/reference.py': STACK,
        'my.js': source,
      }),
    );
  const DROPS_ZERO = mutated(RIGHT, 'this.xs.push(x)', 'if (x) this.xs.push(x)');

  test('it finds a bug, and none in a right solution', () => {
    expect(hunt(RIGHT).status).toBe(0);
    expect(hunt(mutated(RIGHT, '/ xs.length', '/ 2')).result.difference.transcript).toBe(
      '>>> xs = [1]\n>>> mean(xs)\n1.0\n',
    );
  });

  test('kata.json widens and narrows the values of a parameter', () => {
    expect(hunt(DROPS_ZERO).status).toBe(0);
    expect(hunt(DROPS_ZERO, { parameters: { 'push.1': { min: 0 } } }).result.difference.transcript).toContain(
      's.push(0)',
    );
    expect(hunt(mutated(RIGHT, '/ xs.length', '/ 2'), { parameters: { xs: { min: 2, max: 2 } } }).status).toBe(0);
    expect(hunt(RIGHT, { parameters: { 'psh.1': {} } }).stderr).toContain('Did you mean "push.1"?');
  });
});

test('over a class it groups those with full marks by counterexample, and proposes the fewest steps', () => {
  const right = read('solutions/hangman/reference.ts');
  const capped = mutated(right, 'occurs ${count}', 'occurs ${count === 5 ? 4 : count}');
  const nine = (source) => mutated(source, 'this.chances === 1 ?', 'this.chances === 1 || this.chances === 9 ?');
  const dir = kitCopy({
    'class/right.ts': right,
    'class/failing.ts': '',
    'class/capped.ts': capped,
    'class/both.ts': nine(capped),
    'class/nine.ts': nine(right),
  });
  const { status, result } = judged(`hunt hangman class --save new --sessions 600 --time 100`, dir);
  expect([status, result.fullMarks, result.differing]).toEqual([1, 4, ['both', 'capped', 'nine']]);
  expect(
    result.counterexamples
      .filter(({ isProposed }) => isProposed)
      .map(({ students }) => students)
      .sort(),
  ).toEqual([
    ['both', 'capped'],
    ['both', 'nine'],
  ]);
  expect(
    judged('grade hangman class', dir)
      .result.submissions.filter(({ status }) => status === 'passed')
      .map(({ student }) => student),
  ).toEqual(['right']);
});

describe('nobody is accused unfairly', () => {
  const BOUNDED = '--sessions 150 --time 100';
  const BRIEF = '--sessions 30 --time 100';
  const kit = (transcript, reference, others) =>
    folder({
      'kata/k/kata.json': JSON.stringify(CONFIG),
      'transcripts/k/a.txt': transcript,
      'solutions/k/reference.js': reference,
      ...others,
    });

  test.each([
    [
      'sorted tuples and lists',
      '>>> f(4, (1, 3, 6, 9))\n2\n>>> f(0, (2, 5, 7))\n0\n>>> f(8, [1, 2, 4])\n3\n',
      'const f = (limit, row) => row.filter((n) => n < limit).length;',
      'function f(limit, row) { let k = 0; while (k < row.length && row[k] < limit) k++; return k; }',
    ],
    [
      'distinct keys in pairs',
      ">>> f([('b', 1), ('a', 2), ('c', 1)])\n3\n>>> f([('d', 4)])\n1\n",
      'const f = (pairs) => new Set(pairs.map((pair) => pair[0])).size;',
      'const f = (pairs) => pairs.length;',
    ],
  ])('a solution may rely on %s, and a bug is still found', (_, transcript, reference, right) => {
    const dir = kit(transcript, reference, {
      'right.js': right,
      'bug.js': `${mutated(right, ' f', ' g')}\nconst f = (...all) => (g(...all) === 4 ? 0 : g(...all));`,
    });
    expect(['right', 'bug'].map((name) => kata(`hunt k -s ${name}.js ${BOUNDED}`, dir).status)).toEqual([0, 1]);
  });

  test('where most differ on one input, it is neither proposed nor saved, and the lines given leave it out', () => {
    const careful = 'const odd = (n) => n > 1 && n % 2 === 1;\nconst twice = (n) => 2 * n;';
    const plain = mutated(careful, 'n > 1 && ', '');
    const dir = kit('>>> odd(3), odd(8)\n(True, False)\n>>> twice(2)\n4\n', careful, {
      ...Object.fromEntries(['ada', 'bo', 'cy'].map((name) => [`class/${name}.js`, plain])),
      'class/di.js': careful,
      'class/ed.js': mutated(careful, '2 * n', 'n + 2'),
    });
    const { stdout } = kata(`hunt k class --save new ${BRIEF}`, dir);
    expect(stdout).toContain('Session 1: the assignment may rule out this input.');
    expect(stdout).toContain('"odd.1": { "min": 3 }');
    expect(stdout).toContain('so no step is proposed for them. 1 more differs from the reference. 1 new step would');
    expect(stdout).not.toMatch(/\b(ada|bo|cy)\b/);
    expect(fs.readdirSync(`${dir}/transcripts/k`)).toEqual(['a.txt', 'new.txt']);
    expect(read(dir, 'transcripts/k/new.txt')).toBe('>>> twice(1)\n2\n');

    const [lines] = /^ {2}"hunt": \{$.*?^ {2}\}$/ms.exec(stdout);
    fs.writeFileSync(`${dir}/kata/k/kata.json`, JSON.stringify({ ...CONFIG, ...JSON.parse(`{${lines}}`) }));
    expect(judged(`hunt k class ${BRIEF}`, dir)).toMatchObject({ status: 0, result: { fullMarks: 4 } });
  });
});

test('strings of signs are said not to be varied, until an alphabet says how', () => {
  const hunted = (hunt) =>
    kata(
      `hunt k -s counts.js --sessions 300 --time 100`,
      folder({
        'kata/k/kata.json': JSON.stringify({ ...CONFIG, hunt }),
        'transcripts/k/a.txt': ">>> nested('(())')\nTrue\n>>> nested('((')\nFalse\n",
        'solutions/k/reference.js':
          "const nested = (s) => (s.includes('()') ? nested(s.replace('()', '')) : s === '');",
        'counts.js': "const nested = (s) => s.split('(').length === s.split(')').length;",
      }),
    );
  expect(hunted()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("nested.1: only the examples' own strings"),
  });
  expect(hunted({ parameters: { 'nested.1': { alphabet: '()' } } })).toMatchObject({ status: 1 });
});
