import { folder, judged, kata, mutated, put, read } from './harness';

const answers = (args, files, lines) =>
  kata(`repl ${args}`, folder(files), { input: `${lines.join('\n')}\n` })
    .stdout.split(/^>>> .*\n/m)
    .slice(1);
const hangman = (extension, lines) =>
  answers(
    `hangman -s my.${extension}`,
    { [`my.${extension}`]: read(`solutions/hangman/reference.${extension}`) },
    lines,
  );

describe.each(['ts', 'py'])('the prompt on a .%s file', (extension) => {
  test('names a curly quote, unless it is in a string', () => {
    const [double, single, quoted] = hangman(extension, ['h = Hangman(“apple”)', 'print(‘a b’)', "print('“a”')"]);
    expect(double).toContain('curly quote (“), as word processors write them. Python needs a straight one (").\n');
    expect(single).toContain("Python needs a straight one (').\n");
    expect(quoted).toBe('“a”\n');
  });

  test.each(['exit(1)', 'sys.exit()'])('is left by %s', (line) => {
    expect(hangman(extension, ['1', line, '2'])).toEqual(['1\n', '']);
  });
});

test("a line that cannot be run on TypeScript gets advice for a student, and none about the kit's files", () => {
  const [, ...got] = hangman('ts', ["h = Hangman('a')", 'vars(h)', 'h.__dict__', 'help(h)', "b'a'"]);
  for (const reply of got.slice(0, 3)) expect(reply).toMatch(/at this prompt .* dir\(x\) lists what x has/);
  expect(got[3]).toMatch(/^A bytes literal cannot be used at this prompt .* Try it another way/);
});

test('an exit within a line is not charged to the solution', () => {
  expect(hangman('py', ['import sys; sys.exit(2)'])[0]).toBe(
    'SystemExit: 2\nTo leave the prompt, type quit on a line of its own.\n',
  );
});

test('before a repeated example that fails, the next run is the one that failed', () => {
  const source = `let shakes = 0;
    export class BoggleBoard {
      text = '____\\n'.repeat(4).trim();
      shake() {
        const letter = () => (shakes === 7 ? '_' : 'ABCDEFGH'[Math.floor(Math.random() * 8)]);
        shakes++;
        this.text = [1, 2, 3, 4].map(() => 'Z' + letter() + letter() + 'ABCDEFGHIJ'[Math.floor(Math.random() * 10)]).join('\\n');
      }
      toString() { return this.text; }
    }`;
  const [failure] = judged(['run', 'boggle', 'letters', '-s', 'my.js'], folder({ 'my.js': source })).failures;
  expect(failure.earlierRuns).toBe(6);
  const place = `boggle letters:${failure.line} -s my.js`;
  expect(answers(place, { 'my.js': source }, ['board.shake(); print(board)'])[0]).toBe(failure.got);
});

test('the hints that were given stay given when a new first one is released', () => {
  const config = (hints) => JSON.stringify({ formatVersion: 1, title: 'K', steps: [{ id: 'a', hints }] });
  const dir = folder({
    'kata/k/kata.json': config(['One.', 'Two.', 'Three.']),
    'transcripts/k/a.txt': '>>> f()\n1\n',
    'solutions/k/student.js': 'const f = () => 2;',
  });
  for (const last of ['1. One.', '2. Two.']) expect(kata('hint k', dir).stdout).toContain(last);
  put(dir, { 'kata/k/kata.json': mutated(read(dir, 'kata/k/kata.json'), '["One."', '["New.","One."') });
  expect(kata('hint k', dir).stdout).toContain('3 of 4:\n 1. New.\n 2. One.\n 3. Two.\n');
});
