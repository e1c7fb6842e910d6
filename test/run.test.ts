import { createHash } from 'node:crypto';
import { ROOT, expectPass, folder, judged, kata, kitCopy, mutated, read, replay } from './harness';

const REFERENCE = read('solutions/hangman/reference.ts');
const withChange = (from, to) => folder({ 'my.ts': mutated(REFERENCE, from, to) });
const PLURAL = ["this.chances === 1 ? 'chance' : 'chances'", "'chances'"];

test('the transcripts of the page are kept byte for byte', () => {
  const hash = createHash('sha256');
  for (const file of ['galgje/aardbei', 'galgje/banaan', 'hangman/banana', 'hangman/strawberry'])
    hash.update(read(`transcripts/${file}.txt`));
  expect(hash.digest('hex')).toBe('4d657dc3aa71a75bfe38c94d4830cc263e4193869c9080eb14d17957d5ae7cee');
});

test('with --verbatim the reference fails exactly the two typos of the page', () => {
  const { status, result } = judged('run hangman --solution reference --verbatim');
  expect(status).toBe(1);
  expect(
    result.steps.map(({ examples }) => examples.filter(({ status }) => status === 'failed').map(({ line }) => line)),
  ).toEqual([[20], [25], []]);
});

test.each([
  [
    'the default is the length of the word',
    'private chances: number = 6',
    'private chances: number = word === "BaNana" ? 6 : word.length',
  ],
  [
    'a repeat is looked up in the word as shown',
    '!this.guessed.has(guess)',
    "!this.toString().split('\\n')[1].includes(guess)",
  ],
])('only edge-cases catches that %s', (_, from, to) => {
  expect(judged('run hangman --solution my.ts', withChange(from, to)).failedSteps).toEqual(['edge-cases']);
});

test('no step holds an upper-case guess against a student', () => {
  expectPass(judged('run hangman --solution my.ts', withChange('/^\\p{L}$/u', '/^[a-z]$/')));
});

test('a failure shows its place, the differing character and the next command', () => {
  expect(kata('run hangman strawberry --solution my.ts', withChange(...PLURAL)).stdout).toBe(`\
✗ hangman › strawberry                                11 of 12

  transcripts/hangman/strawberry.txt:25
  >>> h.guessLetter('f')
    Wrong: letter f does not occur in the word.
  - You have 1 more chance.
  + You have 1 more chances.
                          ^
    ...a.be..y
  - expected   + yours
  printed by my.ts:28 in guessLetter
  │   console.log(this.toString());

0 of 1 step passed, 0 of 1 point.
--trace lists the lines that ran.
Run just this step:  kata run hangman strawberry --solution my.ts
`);
});

test('the JSON report has the verdict and what is needed to reproduce it', () => {
  const { result, failures } = judged('run hangman --solution my.ts', withChange(...PLURAL));
  expect(result).toMatchObject({
    formatVersion: 1,
    kata: 'hangman',
    solution: 'my.ts',
    status: 'failed',
    score: 1,
    maxScore: 3,
    isolation: 'sandbox',
    seed: 1,
    engine: { name: 'sandbox' },
  });
  expect(result.hashes.solution).toMatch(/^sha256:[\da-f]{64}$/);
  expect(failures[0]).toMatchObject({
    line: 25,
    source: "h.guessLetter('f')",
    reason: 'wrong-output',
    got: expect.stringContaining('1 more chances.'),
  });
});

test('later failures are folded, --all shows them, --fail-fast skips them, and STEP:LINE stops early', () => {
  const dir = withChange('Wrong:', 'Bad:');
  expect(kata('run hangman banana -s my.ts', dir).stdout).toContain('1 more failure in this step (--all shows it)');
  expect(kata('run hangman banana -s my.ts --all', dir).stdout.match(/\+ Bad:/g)).toHaveLength(2);
  const { result, failures } = judged('run hangman -s my.ts --fail-fast', dir);
  expect([failures.length, ...result.steps.map(({ status }) => status)]).toEqual([1, 'failed', 'skipped', 'skipped']);
  expect(judged('run hangman banana:3 -s my.ts', dir).examples.map(({ status }) => status)).toEqual([
    'passed',
    'passed',
  ]);
});

test("an exception shows the student's own line and no other frame", () => {
  const { stdout } = kata(
    'run t.txt -s a.ts',
    folder({
      't.txt': '>>> f()\n1\n',
      'a.ts':
        'type T = 1;\nfunction f() {\n  return [1].map(g);\n}\nconst g = (): T => { throw new TypeError("no"); };',
    }),
  );
  expect(stdout.match(/^ {2}at .*/gm)).toEqual(['  at a.ts:5 in g', '  at a.ts:3 in f']);
  expect(stdout).toContain('TypeError: no');
});

const RAISES = '>>> f()\nTraceback (most recent call last):\nAssertionError: no\n';

test.each([
  ['>>> f()\nhi\n', "const f = () => 'hi';", 'Use console.log instead of return'],
  [">>> f()\n'hi'\n", "const f = () => console.log('hi');", 'Use return instead of console.log'],
  ['>>> f()\n5\n', 'const f = () => { console.log(5); return 5; };', 'Keep the return, and take out the console.log'],
  ['>>> f()\n5\n', 'const f = () => { console.log(5); return true; };', 'also returns a value'],
  ['>>> print(A())\na\n', 'class A {}', 'no toString()'],
  [RAISES, "const f = () => { throw new Error('no'); };", '`throw new Error`'],
  [RAISES, "const f = () => { throw 'no'; };", 'a plain string'],
  [RAISES, "const f = () => console.assert(false, 'no');", 'console.assert only prints'],
  [
    '>>> A().guessLetter()\n',
    'class A { guesLetter() {} }',
    'Line 1 has `guesLetter`, where the example has `guessLetter`',
  ],
  ['>>> Hangman()\n', 'class HangMan {}', 'your solution has `HangMan`'],
  ['>>> f(1, chances=2)\n', 'function f(a, lives = 6) {}', 'passes `chances` by name'],
  ['>>> f()\nHi\n', "const f = () => console.log('hi');", 'Only upper and lower case'],
  ['>>> f()\na b\n', "const f = () => console.log('a  b');", 'Only the spacing'],
  ['>>> f()\n', "const f = () => require('fs').readFileSync(0);", 'asks for input'],
])('the hint for %j against %j says %j', (transcript, source, hint) => {
  expect(replay(transcript, { 'a.js': source }).failures[0].hint).toContain(hint);
});

test('invisible and dangerous characters are drawn, and a huge answer shows its first difference', () => {
  const source =
    "const f = () => console.log('a\\tb\\u00a0c\\x1b[6n'), g = () => console.log('x'.repeat(400000) + 'y' + '\\nz'.repeat(200000));";
  const { stdout } = kata(
    'run t.txt -s a.js --all',
    folder({ 't.txt': `>>> f()\na b c\n>>> g()\n${'x'.repeat(400001)}\n`, 'a.js': source }),
  );
  expect(stdout).toContain('+ a→b<U+00A0>c␛[6n');
  expect(stdout).toMatch(/\+ …x{30}y\n +\^/);
  expect(stdout.length).toBeLessThan(2000);
});

test('colour follows FORCE_COLOR and NO_COLOR', () => {
  const output = (env) => kata('run hangman -s reference', ROOT, { env }).stdout;
  expect(output({ NO_COLOR: undefined })).not.toContain('\x1b');
  expect(output({ NO_COLOR: undefined, FORCE_COLOR: '1' })).toContain('\x1b[32m✓');
});

test.each([
  ['run hangmen -s a.ts', 2, 'Did you mean "hangman"?'],
  ['run hangman bananna -s a.ts', 2, 'Did you mean "banana"?'],
  ['run hangman', 2, 'kata start hangman'],
  ['run hangman -s b.ts', 2, 'Did you mean "a.ts"?'],
  ['run hangman -s t.txt', 2, 'must be a .ts, .js or .py file'],
  ['run tt.txt -s a.ts', 2, 'tt.txt: no such file. Did you mean "t.txt"?'],
  ['run t.txt', 2, '--solution FILE'],
  ['run binary.txt -s a.ts', 2, 'binary.txt: this is a binary file'],
  ['run t.txt -s binary.ts', 1, 'binary.ts is a binary file'],
  ['run t.txt -s broken.ts', 1, 'at broken.ts:2'],
  ['run t.txt -s broken.js', 1, 'at broken.js:2'],
  ['run t.txt -s open.js', 1, 'a bracket is not closed'],
  ['run hangman -s large.ts', 1, 'the limit is 50,000 bytes'],
  ['run t.txt -s a.ts --time-limit soon', 2, '--time-limit takes a number'],
  ['run t.txt --soluton a.ts', 2, 'Did you mean "--solution"?'],
  ['record', 2, 'An argument is missing'],
  ['run', 2, 'Which kata do you mean?'],
  ['chekc', 2, 'Did you mean "check"?'],
])('kata %s exits with %i and one clear message', (args, status, message) => {
  const binary = Buffer.from([0x89, 0x50, 0, 0, 1, 0xff, 3]);
  const broken = 'let a = 1;\nlet = = 2;\n';
  const run = kata(
    args,
    folder({
      'a.ts': '',
      't.txt': '>>> 1\n1\n',
      'binary.txt': binary,
      'binary.ts': binary,
      'broken.ts': broken,
      'broken.js': broken,
      'open.js': 'function f() {\n',
      'large.ts': '/'.repeat(50001),
    }),
  );
  expect(run.stdout + run.stderr).toContain(message);
  expect(run.stdout + run.stderr).not.toMatch(/dist\/kata\.js|internal error/);
  expect(run.status).toBe(status);
});

test("without --solution, run takes the student's one file, and asks which of several", () => {
  const files = { 'solutions/hangman/mine.ts': "export * from './game';", 'solutions/hangman/game.ts': REFERENCE };
  expect(judged('run hangman', kitCopy(files)).result).toMatchObject({
    status: 'passed',
    solution: 'solutions/hangman/mine.ts',
  });
  expect(kata('run hangman', kitCopy({ ...files, 'solutions/hangman/other.js': '' })).stderr).toContain(
    'several solutions: mine.ts, other.js',
  );
});
