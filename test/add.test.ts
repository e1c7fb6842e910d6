import fs from 'node:fs';
import path from 'node:path';
import { expectPass, folder, judged, kata, put, read } from './harness';

const DOUBLE = 'def double(n):\n    return 2 * n\n';
const SESSION = '>>> double(2)\n4\n';
const documented = (body) =>
  `"""Week 1."""\n\ndef double(n):\n    """Twice n.\n\n    >>> double(2)\n    4\n    """\n    ${body}\n`;
const configOf = (dir) => JSON.parse(read(dir, 'kata/k/kata.json'));
const stepsOf = (dir) => configOf(dir).steps.map(({ id }) => read(dir, `transcripts/k/${id}.txt`));

function proven(files, call) {
  const dir = folder({ 'ref.py': DOUBLE, ...files });
  const added = kata(`add k ${call}`, dir);
  expect(added).toMatchObject({ status: 0 });
  expect(kata('check', dir)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^✓ k/) });
  return { dir, added };
}

describe('the README', () => {
  const notebook = JSON.stringify({
    nbformat: 4,
    cells: [
      { cell_type: 'markdown', source: ['# Twice\n\n', 'Double it.'] },
      { cell_type: 'code', execution_count: 1, source: DOUBLE, outputs: [] },
      {
        cell_type: 'code',
        execution_count: 2,
        source: 'double(2)',
        outputs: [{ output_type: 'execute_result', data: { 'text/plain': '4' } }],
      },
    ],
  });

  test.each([
    ['p.md', `# Twice\r\n\r\nDouble it.\r\n\r\n\`\`\`pycon\r\n>>> double(2)\r\n4\r\n\`\`\`\r\n`],
    ['p.txt', `# Twice\n\nDouble it.\n\n${SESSION}`],
    ['p.rst', 'Twice\n=====\n\nDouble it.\n\n.. doctest::\n   :options: +ELLIPSIS\n\n   >>> double(2)\n   4\n'],
    ['p.ipynb', notebook],
  ])('is the page, from %s', (page, text) => {
    const { dir } = proven({ [page]: text }, `${page} --reference ref.py`);
    expect(read(dir, 'kata/k/README.md').replace(/\n{3,}/g, '\n\n')).toBe(
      `# Twice\n\nDouble it.\n\n\`\`\`pycon\n${SESSION}\`\`\`\n`,
    );
    expect(configOf(dir).title).toBe('Twice');
  });

  test('is an HTML page as Markdown, with its tables', () => {
    const page =
      '<title>x</title><nav>menu</nav><h1>Sum &amp; go</h1><table><tr><th>n<th>most<tr><td>a|b<td>9</table>' +
      '<table><tr><th>Input<th>Output<tr><td><pre>1<br>2</pre><td><pre>3</pre></table>';
    const { dir } = proven(
      { 'p.html': page, 'ref.py': 'print(int(input()) + int(input()))' },
      'p.html --reference ref.py',
    );
    expect(read(dir, 'kata/k/README.md')).toBe(
      '# Sum & go\n\n| n | most |\n| --- | --- |\n| a\\|b | 9 |\n\nInput\n\n```\n1\n2\n```\n\nOutput\n\n```\n3\n```\n',
    );
  });

  test("is without a site's markup and the page's solutions, and keeps its other code", () => {
    const [stub, session] = ['def double(n):\n    pass\n', SESSION].map((code) => `\`\`\`python\n${code}\`\`\`\n`);
    const solved = '```python\ndef double(x):\n    return x + x\n```\n';
    const page = `---\ntitle: Twice\n---\n(label)=\n:::{exercise}\n:label: a\n${stub}${session}:::\n${solved}:::{solution} a\nAdd it.\n:::\n`;
    const { dir, added } = proven({ 'p.md': page }, 'p.md --reference ref.py');
    expect(read(dir, 'kata/k/README.md')).toBe(`# Twice\n${stub}${session}`);
    expect(added.stderr).toContain('p.md shows a solution');
  });

  test('is never a hidden page, and check warns until a real one replaces the placeholder', () => {
    const { dir } = proven(
      { 'h.txt': ">>> double('secret')\n'secretsecret'\n", 'p.txt': SESSION },
      'h.txt --hidden --reference ref.py',
    );
    expect(configOf(dir).steps).toEqual([{ id: 'hidden', hidden: true }]);
    expect(read(dir, 'kata/k/README.md')).not.toContain('secret');
    expect(kata('check', dir).stdout).toContain('README.md does not state the assignment');
    kata('add k p.txt', dir);
    expect(kata('check', dir).stdout).not.toContain('warning');
  });
});

describe('a source file with docstrings', () => {
  test('is the starter if it fails where the reference passes', () => {
    const { dir } = proven({ 'lab.py': documented('return 0') }, 'lab.py --reference ref.py');
    expect(read(dir, 'kata/k/starter.py')).toBe(documented('return 0'));
  });

  test.each(['pass', '"*** YOUR CODE HERE ***"', '# TODO', 'raise NotImplementedError()'])(
    'is the starter, with no reference yet, if a body is %s',
    (body) => {
      const dir = folder({ 'lab.py': documented(body) });
      kata('add k lab.py', dir);
      expect(read(dir, 'kata/k/starter.py')).toBe(documented(body));
    },
  );

  test('is the reference if it passes, and none of its code is handed out', () => {
    const { dir } = proven({ 'lab.py': documented('return n + n') }, 'lab.py');
    expect(read(dir, 'solutions/k/reference.py')).toBe(documented('return n + n'));
    expect(read(dir, 'kata/k/starter.py')).not.toContain('n + n');
    expect(read(dir, 'kata/k/README.md')).toBe(
      `Week 1.\n\n## \`double(n)\`\n\nTwice n.\n\n\`\`\`pycon\n${SESSION}\`\`\`\n`,
    );
  });

  test.each(['', ' --reference ref.py', ' --reference lab.py'])(
    'is no starter for a typo in its examples: add%s',
    (flag) => {
      const dir = folder({ 'ref.py': DOUBLE, 'lab.py': documented('return n + n').replace('4', '5') });
      expect(kata(`add k lab.py${flag}`, dir).status).toBe(0);
      expect(read(dir, 'kata/k/starter.py')).not.toContain('n + n');
    },
  );
});

test('--starter takes a file that fails, and refuses a solution before anything is written', () => {
  const files = { 'p.txt': SESSION, 'stub.js': 'function double(n) {}', 'done.js': 'const double = (n) => n + n;' };
  const dir = folder(files);
  expect(kata('add k p.txt --starter done.js', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('as well as a solution'),
  });
  expect(fs.existsSync(path.join(dir, 'kata'))).toBe(false);
  expect(read(proven(files, 'p.txt --starter stub.js --reference ref.py').dir, 'kata/k/starter.js')).toBe(
    files['stub.js'],
  );
});

test('--files and a folder as --reference bring the data and the helpers along', () => {
  const { dir } = proven(
    {
      'p.txt': SESSION,
      'data/factor.txt': '2',
      'work/main.py': 'from factor import N\ndef double(n): return N * n',
      'work/factor.py': "N = int(open('factor.txt').read())",
    },
    'p.txt --reference work --files data',
  );
  expect(fs.readdirSync(path.join(dir, 'solutions/k'))).toEqual(['factor.py', 'reference.py']);
  expect(read(dir, 'kata/k/files/factor.txt')).toBe('2');
  expect(kata('run k', dir).stderr).toContain('There is no solution of yours');
});

test('--files with --hidden are for hidden steps, and check warns where there is none', () => {
  const files = { 'h.txt': ">>> double(open('key.txt').read())\n'aa'\n", 'key.txt': 'a' };
  const { dir } = proven(files, 'h.txt --hidden --files key.txt --reference ref.py');
  expect(read(dir, 'kata/k/hidden/key.txt')).toBe('a');
  put(dir, { 'kata/k/kata.json': '{"formatVersion": 1, "title": "K"}' });
  expect(kata('check', dir).stdout).toContain('none gets the files in kata/k/hidden/');
});

test('a command that needs a shell costs a page only that run', () => {
  const page = '```\n$ ./a < in.txt\nhi\n```\n\n```\n$ ./a\nhi\n```\n';
  const { dir, added } = proven({ 'p.md': page, 'ref.py': "print('hi')" }, 'p.md --reference ref.py');
  expect(added.stderr).toContain('p.md:2:');
  expect(stepsOf(dir)).toEqual(['$ ./a\nhi\n']);
});

test("an ok file's cases become steps, hidden where it says so, that import any solution as its setup does", () => {
  const cases = "{'code': '>>> double(2)\\n4'}, {'code': '>>> double(3)\\n6', 'hidden': True}";
  const page = `test = {'suites': [{'setup': '>>> from math import *\\n>>> from hw01 import *', 'cases': [${cases}]}]}`;
  const { dir } = proven({ 'q1.py': page }, 'q1.py --reference ref.py');
  expect(configOf(dir)).toMatchObject({ module: 'hw01', steps: [{ id: 'q1-1' }, { id: 'hidden', hidden: true }] });
  expect(read(dir, 'kata/k/README.md')).not.toContain('double(3)');
});

test('each <pre> of a page that can stand alone is a step', () => {
  const page = '<pre>&gt;&gt;&gt; double(2)\n4</pre><p>And</p>\n<pre>&gt;&gt;&gt; double(3)\n6</pre>';
  expect(stepsOf(proven({ 'p.html': page }, 'p.html --reference ref.py').dir)).toEqual([SESSION, '>>> double(3)\n6\n']);
});

test('examples may import the solution by the name that it had', () => {
  const { dir } = proven({ 'p.txt': `>>> from ref import double\n${SESSION}` }, 'p.txt --reference ref.py');
  put(dir, { 'mine.js': 'export const double = (n) => 2 * n;' });
  expectPass(judged('run k -s mine.js', dir));
  expect(read(dir, 'kata/k/starter.py')).toContain('def double(');
});

test('a missing reference is asked for in a language that the kata takes', () => {
  const dir = folder({ 'p.txt': SESSION });
  expect(kata('add k p.txt --languages typescript', dir).stdout).toContain('solutions/k/reference.ts, and then');
  expect(kata('check k', dir).stdout).toContain('solutions/k/reference.ts.');
});

test('languages is set where only Python can be run, with the reason, or as given', () => {
  const { dir, added } = proven({ 'p.txt': ">>> import os\n>>> double(os.sep)\n'//'\n" }, 'p.txt --reference ref.py');
  expect(configOf(dir).languages).toEqual(['python']);
  expect(added.stderr).toMatch(/Python alone\. p\.txt:1: Importing `os`/);
  expect(fs.readdirSync(path.join(dir, 'kata/k')).sort()).toEqual(['README.md', 'kata.json', 'starter.py']);
  expect(configOf(proven({ 'p.txt': SESSION }, 'p.txt --reference ref.py --languages py').dir).languages).toEqual([
    'python',
  ]);
  expect(kata('add k p.txt --languages java', dir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not "java"'),
  });
});

test('--split makes a step of what can stand alone, with its imports and with the state that it needs', () => {
  const parts = [
    SESSION,
    '>>> x = 3\n>>> double(x)\n6\n>>> x\n3\n',
    '>>> count()\n1\n>>> count()\n2\n',
    '>>> double(pi) > 6\nTrue\n',
  ];
  const imports = '>>> from math import pi\n';
  const { dir } = proven(
    {
      'p.txt': imports + parts.join(''),
      'ref.py': `${DOUBLE}calls = []\ndef count():\n    calls.append(1)\n    return len(calls)`,
    },
    'p.txt --split --reference ref.py',
  );
  expect(stepsOf(dir)).toEqual([imports + parts[0], parts[1], parts[2], imports + parts[3]]);
});

describe('a random draw', () => {
  const COIN =
    "import random\ndef double(n): return 2 * n\ndef flip(): return random.choice('ht')\ndef draw(): return random.random()";

  test('is never offered as an erratum, while a typo beside it is', () => {
    const dir = folder({ 'ref.py': COIN, 'p.txt': ">>> side = flip()\n>>> side\n'x'\n>>> double(2)\n5\n" });
    const { stdout } = kata('add k p.txt --reference ref.py --accept-errata', dir);
    expect(stdout).toContain(':2: This output changes with the seed');
    expect(configOf(dir).steps[0].errata).toMatchObject([{ was: '5', now: '4' }]);
  });

  test('that was recorded under one seed fails the check', () => {
    const dir = folder({ 'ref.py': COIN, 'p.txt': '>>> draw()\n0\n' });
    kata('add k p.txt --reference ref.py', dir);
    kata('record k draw --write', dir);
    expect(kata('check', dir)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('draw.txt:1: This output changes with the seed'),
    });
  });
});

test("a page's markers and Sphinx's flags still hold in the steps that are stored", () => {
  const page = [
    '.. invisible-code-block: python\n\n   n = 2',
    '.. skip: next',
    '.. testcode::\n\n   print(double())',
    '.. testcode::\n\n   print([double(n), 5, 6])',
    '.. testoutput::\n\n   [4, ...]\n',
  ];
  const { dir } = proven({ 'p.rst': page.join('\n\n') }, 'p.rst --reference ref.py');
  expect(kata('run k --solution ref.py', dir).status).toBe(0);
});
