import { PYTHON_ENGINE, expectPass, replay } from './harness';

const notebook = (...cells) =>
  JSON.stringify({ nbformat: 4, cells: cells.map((source) => ({ cell_type: 'code', outputs: [], source })) });
const ABC = '$ python a.py\na\nb\nc\n';

describe(`on the engine ${PYTHON_ENGINE}`, () => {
  test.each([
    "os.write(1, b'b\\n')",
    "print('b', file=sys.__stdout__)",
    "out = open(1, 'w'); out.write('b\\n')",
    "out = os.fdopen(sys.stdout.fileno(), 'w'); out.write('b\\n')",
    "os.write(1, b'b'); open('/dev/stdout', 'w').write('\\n')",
    "sys.stdout = open(1, 'w'); print('b')",
    "os.write(2, b'x'); os.system('clear'); os.system('cls || clear'); print('\\x1bcb')",
  ])('%s is shown between two prints', (line) => {
    expectPass(replay(ABC, { 'a.py': `import os, sys\nprint('a')\n${line}\nprint('c')\n` }));
  });

  test('what a function writes belongs to its statement, also after the load has reopened the stream', () => {
    const source = "import os, sys\nsys.stdout = open(1, 'w')\ndef f(n):\n    os.write(1, b'%d\\n' % n)\n    return -n";
    expectPass(replay('>>> f(1)\n1\n-1\n>>> f(2)\n2\n-2\n', { 'a.py': source }));
  });

  test('a stray line on descriptor 1 fails', () => {
    const { failures } = replay('>>> f()\n1\n', { 'a.py': "import os\ndef f(): return os.write(1, b'\\n')" });
    expect(failures).toHaveLength(1);
  });

  test('getpass hides a typed answer, and reads a piped one without a prompt', () => {
    const typed = "$ python a.py  # kata: input=['abc', 'x']\nPassword:\nNext: x\n3 x\n";
    const piped = '$ python a.py <<EOF\nab\ny\nEOF\n2 y\n';
    expectPass(replay(typed + piped, { 'a.py': "import getpass\nprint(len(getpass.getpass()), input('Next: '))" }));
  });

  test.each([
    ['random.py', 'import random\ndef f(): return random.randint(0, 10 ** 9)'],
    [
      'random.py',
      'def randint(a, b):\n    import random\n    return random.randint(a, b)\nf = lambda: randint(0, 10 ** 9)',
    ],
    ['random.py', 'import statistics, tempfile\nfrom random import *\ndef f(): return randint(0, 10 ** 9)'],
    [
      're.py',
      'def compile(): pass\ndef f():\n    import json, random\n    return json.loads(str(random.randint(0, 10 ** 9)))',
    ],
    ['re.py', "import re, random\nf = lambda: int(re.sub('(.)', r'\\1', str(random.randint(0, 10 ** 9))))"],
    ['json.py', 'import json.decoder, random\nf = lambda: json.loads(str(random.randint(0, 10 ** 9)))'],
  ])('%s works and is seeded with %j', (name, source) => {
    const files = (file, code) => ({ [file]: `${code}\nif __name__ == '__main__': print(f())\n` });
    const drawn = (...args) =>
      ['>>> f()\n', '$ python a.py\n'].map((transcript) => replay(transcript, files(...args)).failures[0].got);
    const plain = drawn('a.py', source);
    expect(plain.join('')).toMatch(/^\d+\n\d+\n$/);
    expect(drawn(name, source)).toEqual(plain);
  });

  test('an exported notebook runs its timed code, writes its files and leaves out the other commands', () => {
    const source = [
      "get_ipython().system('pip install nothing')",
      "listing = get_ipython().getoutput('ls')",
      "get_ipython().magic('matplotlib inline')",
      "get_ipython().run_cell_magic('writefile', 'tools.py', 'A = 1\\n')",
      "get_ipython().run_cell_magic('time', '', '!ls\\nfrom tools import A\\ndef f():\\n    return A, B, C\\n')",
      "get_ipython().run_line_magic('time', 'B = A + 1')",
      "C = get_ipython().run_line_magic('time', 'B + 1')",
      "get_ipython().run_cell_magic('bash', '', 'exit 1')",
      'display(C)',
    ];
    expectPass(replay('>>> f()\n(1, 2, 3)\n', { 'a.py': source.join('\n') }));
  });

  test('another script still learns that it is in no notebook', () => {
    const source = 'try: shell = get_ipython().config\nexcept NameError: shell = 0';
    expectPass(replay('>>> shell\n0\n', { 'a.py': source }));
  });

  test('a cell writes or extends its file to the letter', () => {
    const cells = [
      '%%writefile "my words.txt"\n%é \\n """\n  "',
      '\n%%file -a "my words.txt"\n!last\\',
      '%%writefile a.py\nN = 4',
      "from a import N\nwords = open('my words.txt').read()",
    ];
    const transcript = '>>> print(N, words, end="")\n4 %é \\n """\n  "\n!last\\\n';
    expectPass(replay(transcript, { 'a.ipynb': notebook(...cells) }));
  });
});
