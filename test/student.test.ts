import fs from 'node:fs';
import path from 'node:path';
import {
  BIN,
  OFFLINE_ENV,
  ROOT,
  expectPass,
  folder,
  judged,
  kata,
  kitCopy,
  mutated,
  needing,
  put,
  read,
  shell,
} from './harness';
import { terminal } from './terminal';

const REFERENCE = read('solutions/hangman/reference.ts');
const NO_SINGULAR = mutated(REFERENCE, "this.chances === 1 ? 'chance' : 'chances'", "'chances'");
const MINE = 'solutions/hangman/student.ts';

test('in an empty folder, start writes the starter, shows the assignment, and never overwrites', () => {
  const dir = folder();
  expect(kata('', dir)).toMatchObject({ status: 0, stdout: expect.stringContaining('kata start') });
  expect(kata('start hangman', dir).stdout).toMatch(
    /^Hangman\n[^]*Wrote solutions\/hangman\/student.ts[^]*kata watch hangman\n$/,
  );
  expect(judged('run hangman', dir).failures[0]).toMatchObject({ line: 2, reason: 'wrong-output' });
  put(dir, { [MINE]: NO_SINGULAR });
  expect(kata('start hangman', dir).stdout).toContain('left as it is');
  expect(read(dir, MINE)).toBe(NO_SINGULAR);
  expect(kata('list', dir).stdout).toMatch(
    /hangman: Hangman {2}\(1 of 3 points, .*\n {2}✓ banana +1 point\n {2}✗ strawberry[^]*kata watch hangman/,
  );
  expect(kata('start hangman --lang py --as second', dir).stdout).toContain('kata watch hangman --solution second.py');
  expect(kata('start hangman --as ../out', dir).status).toBe(2);
});

test('the TypeScript starters have no errors in a folder without any settings or types', () => {
  const dir = folder(
    Object.fromEntries(
      fs.readdirSync(path.join(ROOT, 'transcripts')).map((name) => [`${name}.ts`, read(`kata/${name}/starter.ts`)]),
    ),
  );
  expect(shell(`${ROOT}/node_modules/.bin/tsc --noEmit --strict --skipDefaultLibCheck *.ts`, dir)).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('hint gives one more hint of the first failing step with each call', () => {
  const dir = folder({ [MINE]: NO_SINGULAR });
  const heads = [1, 2, 3, 4].map(() => /^Hints.*/m.exec(kata('hint hangman', dir).stdout)[0]);
  expect(heads).toEqual([1, 2, 3, 3].map((count) => `Hints for strawberry, ${count} of 3:`));
  expect(kata('hint hangman banana', dir).stdout).toContain('banana, 1 of 4');
  expect(kata('hint hangman -s reference', dir).stdout).toContain('Every step passes');
});

needing('tmux')(
  'watch follows saves, renames, imports and transcripts, and a save cancels an endless loop',
  async () => {
    const dir = kitCopy({ [MINE]: NO_SINGULAR });
    const screen = terminal('watch hangman --time-limit 900', dir);
    expect(await screen.shows('1 of 3 steps')).toMatch(/\+ You have 1 more chances\.\n +\^[^]*h hint/);
    screen.keys('h', 'h');
    expect(await screen.shows('Hints for strawberry, 2 of 3')).toMatch(/^Hangman[^]*q quit/);
    screen.keys('l');
    await screen.shows(/✓ hangman › banana.*\n✗ hangman › strawberry.*\n✗ hangman › edge-cases/);
    screen.keys('l');
    put(dir, { [MINE]: REFERENCE.slice(0, 300) });
    await screen.shows('does not load');
    put(dir, { [MINE]: 'for (;;);' });
    await screen.shows('Running…');
    put(dir, { 'solutions/hangman/lib/game.ts': REFERENCE, draft: "export * from './lib/game';" });
    fs.renameSync(path.join(dir, 'draft'), path.join(dir, MINE));
    await screen.shows('Every step passes');
    put(dir, { 'solutions/hangman/lib/game.ts': NO_SINGULAR });
    await screen.shows('1 of 3 steps');
    put(dir, { 'transcripts/hangman/new.txt': '>>> 1\n1\n' });
    await screen.shows('2 of 4 steps');
    screen.keys('q');
    await screen.shows('exit code 0');
  },
);

needing('tmux').each(['ts', 'py'])(
  'repl on a .%s solution has the state before a line, history, blocks and Ctrl-C, and saves a transcript',
  async (extension) => {
    const dir = folder({ [`my.${extension}`]: read(`solutions/hangman/reference.${extension}`) });
    const screen = terminal(`repl hangman banana:13 -s my.${extension}`, dir);
    await screen.shows(/^>>>$/m);
    screen.keys('Up', 'Enter');
    await screen.shows('You have 5 more chances.\nB.N.n.');
    ['while True: pass', ''].forEach(screen.type);
    await screen.hasEntered(/while True: pass\n\.\.\.$/);
    screen.keys('C-c');
    await screen.shows('Interrupted');
    [
      "for letter in 'an':",
      '  h.guessLetter(letter)',
      '',
      'h.guessLetter(',
      '5)',
      "print('a\\n\\n>>> b')",
      ':save mine.txt',
    ].forEach(screen.type);
    await screen.shows('Saved mine.txt');
    screen.keys('C-d');
    await screen.shows('exit code 0');
    expect(read(dir, 'mine.txt')).toContain('...   h.guessLetter(letter)\nCorrect: letter a occurs 3 times');
    const again = judged(`run mine.txt -s my.${extension}`, dir);
    expectPass(again);
    expect(again.examples).toHaveLength(8);
  },
);

test('run --repl opens the prompt just before the first failure', () => {
  const { status, stdout } = kata('run hangman --repl', folder({ [MINE]: NO_SINGULAR }), { input: 'print(h)\n' });
  expect(stdout).toMatch(/Next is line 25[^]*>>> print\(h\)\nYou have 2 more chances.\n...a.be..y\n$/);
  expect(status).toBe(1);
});

test('the help of every command has examples', () => {
  const commands = [...kata('--help').stdout.matchAll(/^ {2}kata (\w+)/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== 'completion');
  expect(commands).toEqual(expect.arrayContaining(['run', 'watch', 'check']));
  for (const name of commands) expect(kata(`${name} --help`).stdout).toContain(`Examples:\n  kata ${name}`);
});

test('the completion script comes without a complaint, since each new shell asks for it', () => {
  expect(kata('completion')).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['wa', 'watch'],
  ['run ha', 'hangman'],
  ['repl --seed 3 galgje aa', 'aardbei'],
  ['start hangman --lang p', 'py'],
])('bash completes "kata %s" to %s', (typed, word) => {
  const script = `kata() { '${process.execPath}' '${BIN}' "$@"; }; eval "$(kata completion)"
    COMP_WORDS=(kata ${typed}); COMP_CWORD=${typed.split(' ').length}; _kata_yargs_completions; echo "\${COMPREPLY[@]}"`;
  expect(shell(script, folder(), { ...OFFLINE_ENV, SHELL: '/bin/bash' }).stdout).toBe(`${word}\n`);
});
