import { folder, judged, kata, mutated, read } from './harness';

const REFERENCE = read('solutions/cheating-hangman/reference.py');

test('with --verbatim the reference fails just the two counts that need the dictionary', () => {
  expect(judged('run cheating-hangman -s reference --verbatim').failures.map(({ line }) => line)).toEqual([13, 19]);
});

test.each([
  ['keeps its word', '= random.choice', '= lambda words: words[0]', ['never-lies'], 'the word never changed'],
  [
    'picks among all words by default',
    'self.word = self.choose(self.possible)',
    "self.word = self.choose(self.possible + ['tot'] * 99 * (self.reveal and len(self.guessed) == 4 and self.choose == random.choice))",
    ['never-lies'],
    '"tot" would show as t_t, and the guesses so far give __te.',
  ],
  ['always reveals', "if self.reveal else ''", '', ['never-lies', 'ruthless'], undefined],
  ['is never ruthless', 'if self.ruthless else', 'if False else', ['ruthless'], undefined],
  ['lets a hit win a tie', '= {(): []}', '= {}', ['ruthless'], undefined],
  [
    'lets the later group win a tie',
    'key=lambda key: len(groups[key])',
    'key=lambda key: (len(groups[key]), not key, key)',
    ['ruthless'],
    undefined,
  ],
])('a game that %s fails', (_, from, to, steps, message) => {
  const { failedSteps, failures } = judged(
    'run cheating-hangman -s my.py',
    folder({ 'my.py': mutated(REFERENCE, from, to) }),
  );
  expect(failedSteps).toEqual(steps);
  if (message) expect(failures.at(-1).hint).toContain(message);
});

describe('kata play', () => {
  const play = (args, input) => kata(`play ${args}`, folder({ 'words.txt': 'Ox\r\n' }), { input });

  test.each(['reference.ts', 'reference.py'])('hangman is played to its end against %s', (solution) => {
    const { status, stdout } = play(`hangman -s ${solution} --words words.txt`, "o\no\n'\nX\nz\n");
    expect(stdout).toMatch(
      /^o\.\n.*\nletter has already been guessed\n.*\nargument is not a letter\n[^]*Congratulations.*\nox\n$/m,
    );
    expect([status, stdout.includes('Sorry')]).toEqual([0, false]);
  });

  test('the other games leave cleanly at the end of the input', () => {
    expect(play('galgje --with beurten=2', '')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Je hebt nog 2 beurten/),
    });
    expect(play('boggle', '\n\n').stdout.match(/^([A-Z]u? *){4}$/gm)).toHaveLength(8);
  });

  test('the cheating game has a real dictionary, and hides its word unless asked', () => {
    const { stdout } = play('cheating-hangman', 'z\n');
    expect(stdout).toMatch(/: {3}_+\(\d\)\n/);
    expect(
      Number(/Selections : (\d+)/.exec(play('cheating-hangman --with ruthless=True', 'z\n').stdout)[1]),
    ).toBeGreaterThan(5000);
    expect(play('cheating-hangman --reveal', '').stdout).toMatch(/\(\d\) {6}[a-z]+\n/);
  });
});
