import { createHash } from 'node:crypto';
import { expectPass, folder, judged, kata, mutated, read, replay } from './harness';

const GUESS = "$ python guess.py  # kata: input=['50', '25']\nYour guess: 50\nToo high.\nYour guess: 25\nRight!\n";
const GUESSERS = {
  'a.py':
    "while (n := int(input('Your guess: '))) != 25:\n    print('Too high.' if n > 25 else 'Too low.')\nprint('Right!')\n",
  'a.js':
    "for (let n; (n = Number(prompt('Your guess: '))) !== 25; )\n  console.log(n > 25 ? 'Too high.' : 'Too low.');\nconsole.log('Right!');\n",
};
const kit = (transcript, files, config = {}) =>
  folder({
    'kata/k/kata.json': JSON.stringify({ formatVersion: 1, title: 'K', ...config }),
    'transcripts/k/s.txt': transcript,
    'solutions/k/reference.py': GUESSERS['a.py'],
    ...files,
  });

describe.each(Object.entries(GUESSERS))('%s', (file, source) => {
  test('is told that it asks once too often, and where', () => {
    const { failures } = replay(GUESS, {
      [file]: source + (file === 'a.py' ? "input('Again? ')" : "prompt('Again? ')"),
    });
    expect(failures).toMatchObject([
      {
        hint: expect.stringContaining('asks once too often: the example has 2 answers, and line 4 asks'),
        frames: [{ line: 4 }],
      },
    ]);
  });

  test('is told that it ends with answers unread, and where it last asked', () => {
    expect(replay(mutated(GUESS, "'25'", "'25', 'no'"), { [file]: source }).failures).toMatchObject([
      {
        reason: 'unread-input',
        hint: "Your program ends with 1 answer unread: 'no'. It last asked on line 1, and was told '25'.",
        frames: [{ line: 1 }],
      },
    ]);
  });

  test('without answers is told so, and that the transcript may lack them', () => {
    expect(replay('$ python a.py\nx\n', { [file]: source }).failures[0].hint).toMatch(
      /nobody is there to type.*the transcript lacks the answers/,
    );
  });

  test('is played live, to its end or to the end of the input', () => {
    const dir = kit(GUESS, { [file]: source });
    expect(kata(`play k -s ${file}`, dir, { input: '7\n25\n' })).toMatchObject({
      status: 0,
      stdout: 'Your guess: 7\nToo low.\nYour guess: 25\nRight!\n',
    });
    expect(kata(`play k -s ${file}`, dir, { input: '7\n' })).toMatchObject({
      status: 0,
      stdout: 'Your guess: 7\nToo low.\nYour guess: \n',
    });
  });

  test('is hunted by its answers', () => {
    const dir = kit(GUESS, { [file]: source, [`bug/${file}`]: mutated(source, 'n > 25', 'n > 0') });
    expect(kata(`hunt k -s ${file} --sessions 20 --time 100`, dir).stdout).toContain('No difference in 20 sessions');
    expect(kata(`hunt k -s bug/${file} --sessions 100 --time 100 --save more`, dir).status).toBe(1);
    expect(read(dir, 'transcripts/k/more.txt')).toMatch(
      /^\$ python guess.py {2}# kata: input=\['(\d+)', '25'\]\nYour guess: \1\nToo low.\nYour guess: 25\nRight!\n$/,
    );
  });
});

test('answers stand out in a diff, with colour and without', () => {
  const dir = kit(GUESS, { 'a.py': mutated(GUESSERS['a.py'], 'Your guess', 'Guess') });
  expect(kata('run k -s a.py', dir).stdout).toMatch(
    /\$ python guess.py\n {2}- Your guess: «50»\n[^]*\+ Guess: «50»[^]*«typed»/,
  );
  expect(kata('run k -s a.py', dir, { env: { NO_COLOR: undefined, FORCE_COLOR: '1' } }).stdout).toContain(
    '\x1b[1m\x1b[36m50',
  );
});

test('"prompts": "any" holds on a kata, and a step can take it back', () => {
  const files = { 'a.py': mutated(GUESSERS['a.py'], 'Your guess: ', '?') };
  expectPass(judged('run k -s a.py', kit(GUESS, files, { prompts: 'any' })));
  expect(
    judged('run k -s a.py', kit(GUESS, files, { prompts: 'any', steps: [{ id: 's', prompts: 'exact' }] })).status,
  ).toBe(1);
});

test.each([
  [
    'a.py',
    "import sys\ndef one(): return 1\nif __name__ == '__main__':\n    open('log', 'a').write(sys.argv[1])\n    print(open('log').read())",
  ],
  [
    'a.js',
    "const fs = require('fs'), one = () => 1;\nif (require.main === module) { fs.appendFileSync('log', process.argv[2]); console.log(fs.readFileSync('log', 'utf8')); }",
  ],
])('the programs of a step share its files, and leave its statements their state, for %s', (file, source) => {
  expectPass(replay('>>> n = one()\n$ ./a x # kata:\nx\n$ ./a y # kata:\nxy\n>>> n\n1\n', { [file]: source }));
});

test('the programs of a step share its time', () => {
  const { examples } = replay('$ ./a\n'.repeat(9), { 'a.py': 'import time\ntime.sleep(0.2)' }, ['--time-limit', '0.5']);
  expect(examples.filter(({ reason }) => reason === 'time-limit')).toHaveLength(1);
  expect(examples.at(-1).status).toBe('skipped');
});

test('record fills in a program, and refuses answers that it leaves unread', () => {
  const dir = kit(`${GUESS.split('\n')[0]}\n\n$ python guess.py <<EOF\n25\nEOF\nold\n`, {});
  kata('record k s --write', dir);
  expect(read(dir, 'transcripts/k/s.txt')).toBe(`${GUESS}\n$ python guess.py <<EOF\n25\nEOF\nRight!\n`);
  expect(kata('record k s', kit("$ ./a # kata: input=['25', '1']\n", {}))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1 answer unread'),
  });
});

test('a program kata is checked, released and graded, and its hidden answers stay hidden', () => {
  const files = {
    'transcripts/k/h.txt': GUESS.replaceAll('50', '4711'),
    'kata/k/starter.py': '',
    'class/a.js': GUESSERS['a.js'],
    'class/b.py': 'print(input())',
  };
  const dir = kit(GUESS, files, { steps: [{ id: 's' }, { id: 'h', hidden: true }] });
  expect(['check', 'release -o out', 'grade k class -o report'].map((args) => kata(args, dir).status)).toEqual([
    0, 0, 0,
  ]);
  expect(JSON.parse(read(dir, 'report/results.json')).submissions.map(({ score }) => score)).toEqual([2, 0]);
  expect(read(dir, 'report/feedback/b.txt')).not.toContain('4711');
  expectPass(judged('run k --kit out -s class/a.js', dir));
});

test('an "ignore" that is no regular expression is an error with its line', () => {
  expect(kata('check', kit(GUESS, {}, { steps: [{ id: 's', ignore: '(' }] })).stdout).toContain(
    'kata.json:1: "ignore" of the step "s" is wrong',
  );
});

describe('cheating-console', () => {
  test('holds the published log byte for byte, of which the reference fails just the two counts', () => {
    const log = read('transcripts/cheating-console/demo.txt').replace(/.*\n/, '');
    expect(createHash('sha256').update(log).digest('hex')).toBe(
      '5ace0b74c03207429963fe07fd27fa3233126f9f45ea3e01e28bbc3c6d091b17',
    );
    expect(kata('run cheating-console -s reference --verbatim').stdout.match(/^ {2}- [A-Z].*/gm)).toEqual([
      '  - Number of Possible Selections : 6170',
      '  - Number of Possible Selections : 3331',
    ]);
  });

  test.each([
    ['keeps its first word', 'word = choose(word)', 'pass', ['demo', 'win']],
    ['always reveals', "if picks else ''", '', ['win']],
    ['takes no capitals', '.lower()', '', ['bad-input']],
    ['ends with status 0 after its usage', 'exit(2)', 'exit(0)', ['bad-input']],
  ])('fails a program that %s', (_, from, to, steps) => {
    const dir = folder({ 'my.py': mutated(read('solutions/cheating-console/reference.py'), from, to) });
    expect(judged('run cheating-console -s my.py', dir).failedSteps).toEqual(steps);
  });
});

test('a program that does not handle the end of the input is told to, where the log shows that question', () => {
  const { failures } = replay("$ ./a # kata: input=['1']\nPrice: 1\nPrice:\nTotal: 1\n", {
    'a.py': "while True: input('Price: ')",
  });
  expect(failures[0].hint).toContain('handle the end of the file');
});

test('an expected exit status is no cause for a hint about exiting', () => {
  const { failures } = replay('$ ./a # kata: exit=2\nUsage\n', {
    'a.py': "import sys\nprint('Usage', file=sys.stderr)\nsys.exit(2)",
  });
  expect(failures[0].hint).toContain('standard error');
});

test.each([
  ['a.py', 'def double(n): return 2 * n'],
  ['a.js', 'function double(n) { return 2 * n; }'],
])("a statement's own input() is answered, beside %s", (file, source) => {
  expectPass(replay(">>> double(int(input('n? ')))  # kata: input=['4']\nn? 4\n8\n", { [file]: source }));
});

test('import.meta alone makes a file a module', () => {
  expectPass(replay('$ ./a\nhi\n', { 'a.js': "if (import.meta.main) console.log('hi');" }));
});

test.each([
  ['a.py', "n = int(input('Your guess: '))\nfor i in range(n)\n    print(i)\n", 'Add `:` to line 2'],
  ['a.py', "n = int(input('Your guess: ')\nprint(n)\n", 'line 1'],
  ['a.py', 'if True:\nprint(1)\n', 'must be indented further'],
  ['a.js', 'console.log(“Your guess”);\n', 'curly quotes'],
  ['a.py', "for i in range(input('Your guess: ')):\n    print(i)\n", 'What `input()` gives is always text'],
])('a slip in the program %s is named as one in a function is: %j', (file, source, hint) => {
  expect(replay(GUESS, { [file]: source }).failures).toMatchObject([{ hint: expect.stringContaining(hint) }]);
});
