import path from 'node:path';
import { folder, kata, read, replay } from './harness';

const fence = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\`\n\n`;
const code = (text) => fence(text, 'python');
const sample = (text) => `<sample-output>\n\n${text}\n\n</sample-output>\n\n`;
const HALVES = 'def halves(numbers):\n    return [n / 2 for n in numbers]\n';
const HALVES_TS = 'export const halves = (numbers: number[]) => numbers.map((n) => n / 2);\n';
const DEMO = "if __name__ == '__main__':\n    print(halves([3]))\n";
const DASHES = '-'.repeat(40);

function added(page, reference?, name = 'page.md') {
  const dir = folder({ ...(typeof page === 'string' ? { [name]: page } : page), 'ref.py': reference ?? '' });
  const { status, stdout, stderr } = kata(['add', 'k', name, ...(reference ? ['--reference', 'ref.py'] : [])], dir);
  const config = () => JSON.parse(read(dir, 'kata/k/kata.json'));
  return {
    dir,
    status,
    said: stdout + stderr,
    config,
    steps: () => config().steps.map(({ id }) => read(dir, `transcripts/k/${id}.txt`)),
    verdict: (text, file = 's.py') =>
      kata(['run', 'k', '--solution', path.join(folder({ [file]: text }), file)], dir).status,
  };
}

describe('code and then its output', () => {
  test('is stored verbatim, and judges the function in both languages, not the demo', () => {
    const kit = added(
      `Write \`halves\`.\n\n${code('prices = [3]\n\n# Half of each\nprint(halves(prices))')}${sample('[1.5]')}`,
      HALVES + DEMO,
    );
    expect(kit.steps()).toEqual([
      '>>> # kata: script\n... prices = [3]\n...\n... # Half of each\n... print(halves(prices))\n[1.5]\n',
    ]);
    expect([kit.verdict(HALVES), kit.verdict(HALVES_TS, 's.ts'), kit.verdict('print([1.5])')]).toEqual([0, 0, 1]);
    expect(read(kit.dir, 'kata/k/starter.py')).toMatch(/^def halves\(numbers\)/);
  });

  test.each([
    ['under a main guard', `${code(DEMO)}Output:\n\n${fence('[1.5]')}`],
    ['with an import of the solution', code('from prices import halves\nprint(halves([3]))') + sample('[1.5]')],
    ['with a last value that nothing prints', code('print(halves([3]))\nhalves([5])') + sample('[1.5]')],
    ['in fences without a language', fence('print(halves([3]))') + fence('[1.5]')],
    ['with the output marked as Python', `${code('print(halves([3]))')}This prints:\n\n${code('[1.5]')}`],
    ['with a name from earlier code', `${code('p = [3]')}Then:\n\n${code('print(halves(p))')}${sample('[1.5]')}`],
    ['as a call in a sentence', `The call \`halves([3])\` gives\n\n${sample('[1.5]')}`],
    ['beside a session', `${fence('>>> halves([])\n[]')}${code('print(halves([3]))')}${sample('[1.5]')}`],
  ])('is an example %s', (_, page) => {
    const kit = added(page, HALVES + DEMO);
    const wrong = 'def halves(n):\n    return n\nprint([1.5])';
    expect([kit.verdict(HALVES), kit.verdict(HALVES_TS, 's.ts'), kit.verdict(wrong)]).toEqual([0, 0, 1]);
  });

  test('needs no reference, in HTML too', () => {
    const page = '<pre><code class="language-python">print(halves([3]))</code></pre><p>Output:</p><pre>[1.5]</pre>';
    expect(added(page, undefined, 'page.html').steps()).toEqual([
      '>>> # kata: script\n... print(halves([3]))\n[1.5]\n',
    ]);
  });

  test("makes the kata Python's alone where it imports a library", () => {
    const kit = added(code('import math\nprint(halves([math.floor(3.5)]))') + sample('[1.5]'), HALVES);
    expect([kit.config().languages, kit.verdict(HALVES)]).toEqual([['python'], 0]);
  });

  test('gets the answers that its function asks for', () => {
    const kit = added(
      code('print(twice())') + sample('Number: 4\n8'),
      "def twice():\n    return 2 * int(input('Number: '))\n",
    );
    expect(kit.steps()).toEqual([">>> # kata: script input=['4']\n... print(twice())\nNumber: 4\n8\n"]);
  });

  test('expects an exception of which the page shows the last line', () => {
    const kit = added(code('check(-1)') + sample('ValueError: no'), "def check(n):\n    raise ValueError('no')\n");
    expect(kit.steps()).toEqual([
      '>>> # kata: script\n... check(-1)\nTraceback (most recent call last):\nValueError: no\n',
    ]);
  });

  test('is named with its line where the output is missing', () => {
    const kit = added(code('print(halves([3]))') + sample('[1.5]') + code('print(halves([5]))'), HALVES);
    expect(kit.said).toContain('page.md:11: this code has no output after it');
  });
});

describe('a sample that may belong to a function', () => {
  test.each([
    ['an output alone', `Write \`halves\`. For 3 it prints\n\n${sample('[1.5]')}`, HALVES + DEMO],
    ['the same without a reference', `Write a function that halves. For 3 it prints\n\n${sample('[1.5]')}`, undefined],
    ['a call without a reference', `\`halves([3])\` prints\n\n${sample('[1.5]')}`, undefined],
    ['arguments as input', 'Write `halves`.\n\nSample input: `numbers = [3]`\n\nSample output: `[1.5]`\n', HALVES],
  ])('is refused with its line: %s', (_, page, reference) => {
    expect(added(page, reference)).toMatchObject({
      status: 2,
      said: expect.stringMatching(/page.md:3: this may be what a function gives/),
    });
  });

  test('is a run under a command', () => {
    const kit = added(`Write \`halves\`.\n\n${fence('$ python k.py\n[1.5]')}`, HALVES + DEMO);
    expect(kit.steps()).toEqual(['$ python k.py\n[1.5]\n']);
  });
});

describe('a written file', () => {
  test.each([
    ['$ cat a.txt  # kata:\n', 'must come first'],
    ['$ ./s\n$ cat ../a.txt  # kata:\n', 'one file of the working folder'],
    ['$ ./s\n$ cat a b  # kata:\n', 'one file of the working folder'],
    ['$ ./s  # kata: partial\nx\n$ cat a  # kata:\n', 'cannot follow a partial run'],
  ])('%j is refused', (text, cause) => {
    expect(replay(text, { 's.py': '' })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  const DIARY = "with open('diary.txt', 'a') as f:\n    print(input('Entry: '), file=f)\n";
  const entry = (word) => `$ python k.py  # kata: input=['${word}']\nEntry: ${word}\n`;

  test('is taken from a page, in one step with the runs that write it', () => {
    const page = `${sample('Entry: **sun**')}${sample('Entry: **rain**')}Now \`diary.txt\` holds:\n\n${fence('sun\nrain')}`;
    expect(added(page, DIARY).steps()).toEqual([
      `${entry('sun')}${entry('rain')}$ cat diary.txt  # kata:\nsun\nrain\n`,
    ]);
  });

  test('is taken where the page names it further up, and where the program prints nothing', () => {
    const page = `Keep \`diary.txt\`.\n\n${sample('Entry: **sun**')}The file now reads:\n\n${fence('sun')}`;
    expect(added(page, DIARY).steps()).toEqual([`${entry('sun')}$ cat diary.txt  # kata:\nsun\n`]);
    const silent = added(`Afterwards \`a.txt\` should contain:\n\n${fence('1')}`, "print(1, file=open('a.txt', 'w'))");
    expect(silent.steps()).toEqual(['$ python k.py\n$ cat a.txt  # kata:\n1\n']);
    expect([silent.verdict("open('a.txt', 'w').write('1')"), silent.verdict('pass')]).toEqual([0, 1]);
  });

  test('or any other block is named, where a page gives no example', () => {
    expect(added(`It could be:\n\n${fence('Mo cooks.')}`, 'print(1)').said).toContain('page.md:3: this block is left');
  });

  test('is taken from a log, and named where the reference does not write it', () => {
    const kit = added(fence('$ python k.py\nEntry: sun\n$ cat diary.txt\nsun\n$ cat other.txt\nmoon'), DIARY);
    expect(kit.steps()).toEqual([`${entry('sun')}$ cat diary.txt  # kata:\nsun\n`]);
    expect(kit.said).toContain('page.md:6: this may be the file other.txt');
  });
});

describe('a partial run', () => {
  const run = (n, shown = 2 * n) => `$ python s.py  # kata: input=['${n}'] partial\nN: ${n}\n${shown}\n`;
  const LOOP = "while True:\n    print(2 * int(input('N: ')))\n    print('More!')\n";

  test.each(["input('N: ')", "input('N: ')\nprint(22)", "input('N: ')\ninput()", "input('N: ')\n1 / 0"])(
    'fails %j, which does not get to its end',
    (source) => expect(replay(run(1), { 's.py': source }).status).toBe(1),
  );

  test.each(['', '\n...'])('is marked by add where the log ends in %j and the reference goes on', (end) => {
    const kit = added(sample(`N: **1**\n2${end}`), LOOP);
    expect(kit.steps()).toEqual([run(1).replace('s.py', 'k.py')]);
    expect(kit.said).toContain('page.md:1: the reference goes on');
  });
});

describe("Dodona's test files", () => {
  const piped = (input, output) => `$ python k.py <<'EOF'\n${input}\nEOF\n${output}\n`;
  const tests = (input, output, reference?) => added({ 't/0.in': input, 't/0.out': output }, reference, 't');
  const multi = (input, output) =>
    `${DASHES}\ntab name: x\nblock count: multi\ninput block size: ${input}\noutput block size: ${output}\n`;

  test.each([
    ['2\n5\n', `6\n15\n${multi(1, 1)}`, [piped(2, 6), piped(5, 15)]],
    ['1\r\n2\r\n3\r\n4\r\n', `a\nb\n\nc\n\n${multi(2, 'ends with')}`, [piped('1\n2', 'a\nb'), piped('3\n4', 'c')]],
    ['1\nstop\nstop\n', `1\n0\n${multi('ends with stop', 1)}`, [piped('1\nstop', 1), piped('stop', 0)]],
    ['2\n5\n', `7\n${DASHES}\nblock count: one\n`, [piped('2\n5', 7)]],
    ['2\n', `bill\n${DASHES}\ntotal: 2\n`, [piped(2, `bill\n${DASHES}\ntotal: 2`)]],
  ])('%j with %j gives its runs', (input, output, steps) => expect(tests(input, output).steps()).toEqual(steps));

  test.each([
    [`6\n${multi(1, 1)}`, '0.out: its settings give 2 blocks of input and 1 of output'],
    [`6\n${DASHES}\n<DEFINITION>\nclass Checker: pass\n</DEFINITION>\n`, '0.out:3: a checker of its own cannot be run'],
  ])('%j is left out with the cause', (output, cause) => {
    expect(tests('2\n5\n', output)).toMatchObject({ status: 2, said: expect.stringContaining(cause) });
  });

  test('a session gets its files, and loses its tags', () => {
    const input = `>>> first('a.txt')\n<FILE name="a.txt">\nx\ny\n</FILE>\n'x'\n<LANGUAGE code="nl">\n<function from="first" to="eerste" />\n</LANGUAGE>\n`;
    const right = 'def first(name):\n    return open(name).read()[0]\n';
    const kit = tests(input, `${DASHES}\ntab name: first\n`, right);
    const script = "export const first = (name) => require('fs').readFileSync(name, 'utf8')[0];";
    expect([kit.verdict(right), kit.verdict(script, 's.ts'), kit.verdict(right.replace('[0]', '[2]'))]).toEqual([
      0, 0, 1,
    ]);
  });
});

test("a program's starter is bare lines, without a function or a main guard", () => {
  const { dir } = added(sample('Boxes: **2**\n12 eggs'));
  expect(read(dir, 'kata/k/starter.py')).toBe(
    "# Read an answer with: answer = input('Your prompt: ')\n# Your code.\nraise NotImplementedError\n",
  );
  expect(read(dir, 'kata/k/starter.ts')).not.toMatch(/runProgram|require\.main/);
});
