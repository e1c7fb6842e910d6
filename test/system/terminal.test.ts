import fs from 'node:fs';
import path from 'node:path';
import { expectPass, folder, judged, kata, kitCopy, mutated, put, read } from '../harness';
import { needing } from './needing';
import { terminal } from './terminal';

const [REFERENCE, PYTHON] = ['ts', 'py'].map((extension) => read(`solutions/hangman/reference.${extension}`));
const NO_SINGULAR = mutated(REFERENCE, "this.chances === 1 ? 'chance' : 'chances'", "'chances'");
const MINE = 'solutions/hangman/student.ts';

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

needing('tmux')(
  'watch shows the steps that have ended and the one that is slow, and lists a failure on t',
  async () => {
    const source = (body) => `export function f(n) {\n  ${body}\n}\n`;
    const dir = folder({
      'kata/own/kata.json': JSON.stringify({ formatVersion: 1, title: 'Own' }),
      'transcripts/own/a.txt': '>>> f(0)\n0\n',
      'transcripts/own/b.txt': '>>> f(1)\n2\n',
      'my.js': source('while (n) {} return n;'),
    });
    const screen = terminal('watch own -s my.js --time-limit 900', dir);
    await screen.shows(/✓ own › a.*\nRunning… b is still running/);
    put(dir, { 'my.js': source('return n * 3;') });
    await screen.shows(/1 of 2 steps[^]*t trace/);
    screen.keys('t');
    await screen.shows(/✗ own › b.*\n>>> f\(1\)[^]*→ 2 │ return n \* 3; +returns 3[^]*t back/);
    screen.keys('q');
    await screen.shows('exit code 0');
  },
);

needing('tmux')('in watch, a trace follows the saves until the verdict changes, which nothing covers', async () => {
  const source = (value) => `export const f = (n) => ${value};\n`;
  const dir = folder({
    'kata/own/kata.json': JSON.stringify({ formatVersion: 1, title: 'Own' }),
    'transcripts/own/a.txt': '>>> f(0)\n0\n',
    'transcripts/own/b.txt': '>>> f(1)\n2\n',
    'my.js': source('7'),
  });
  function save(value) {
    put(dir, { draft: source(value) });
    fs.renameSync(path.join(dir, 'draft'), path.join(dir, 'my.js'));
  }
  const screen = terminal('watch own -s my.js', dir);
  await screen.shows('0 of 2 steps');
  screen.keys('t');
  await screen.shows(/returns 7[^]*t back/);
  save('8');
  await screen.shows(/returns 8[^]*t back/);
  save('n');
  await screen.shows(/1 of 2 steps[^]*✗ own › b[^]*t trace/);
  screen.keys('t');
  await screen.shows('t back');
  save('n * 2');
  await screen.shows(/2 of 2 steps[^]*Every step passes/);
  screen.keys('a');
  await screen.shows('a back');
  save('n');
  await screen.shows('1 of 2 steps');
});

needing('tmux')('watch shows the assignment, hints at the failure, and goes on to the next kata', async () => {
  const file = 'solutions/hangman/student.py';
  const dir = folder({ [file]: mutated(PYTHON, 'argument is not a letter', 'no letter') });
  const screen = terminal('watch', path.join(dir, 'solutions/hangman'));
  await screen.shows('1 of 3 steps');
  screen.keys('n', 'a');
  await screen.shows(/^Hangman[^]*Write a class[^]*space more/);
  screen.keys('Space', 'Space', 'Space');
  expect(await screen.shows('Peter Dawyndt')).toMatch(/^Hangman/);
  screen.keys('h');
  await screen.shows('1. Check the argument');
  expect(fs.readdirSync(path.join(dir, 'solutions'))).toEqual(['hangman']);
  put(dir, { [file]: PYTHON });
  await screen.shows('Press n for the next kata: Galgje.');
  screen.keys('n');
  await screen.shows(/^Galgje {2}\.\.\/galgje\/student\.py[^]*a back/);
  screen.keys('a');
  await screen.shows('0 of 3 steps');
  screen.keys('C-c');
  await screen.shows('exit code 0');
});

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

needing('tmux')('cheating-console is played in a terminal', async () => {
  const screen = terminal('play cheating-console --with "words.txt fox"', kitCopy());
  for (const [letter, before] of Object.entries({ f: '___', o: 'f__', x: 'fo_' })) {
    await screen.shows(`${before}(3)      fox\nEnter the guessed letter :`);
    screen.type(letter);
  }
  expect(await screen.shows('exit code 0')).toContain(
    'Enter the guessed letter : x\nNumber of Possible Selections : 1',
  );
});

describe('a type error', () => {
  const SOURCE = "const other: number = 'x';\nexport function f() {\n  return [1].append(2);\n}\n";
  const MESSAGE = "Property 'append' does not exist on type 'number[]'.";
  const lesson = () => folder({ 't.txt': '>>> f()\n1\n', 'my.ts': SOURCE });

  needing('tmux')('on the failing line follows the verdict in a terminal, and no other does', async () => {
    const screen = await terminal('run t.txt -s my.ts', lesson()).shows('exit code');
    expect(screen.slice(screen.indexOf('Run just')).trimEnd().split('\n').slice(1)).toEqual([
      '',
      'TypeScript finds a mistake on the failing line, my.ts:3',
      `│ ${MESSAGE}`,
      'exit code 1',
    ]);
  });

  needing('tmux')('is shown by watch, until it is mended', async () => {
    const dir = lesson();
    const screen = terminal('watch t.txt -s my.ts', dir);
    await screen.shows(MESSAGE);
    put(dir, { 'my.ts': mutated(SOURCE, 'append', 'add') });
    expect(await screen.shows("Property 'add'")).not.toContain(MESSAGE);
    put(dir, { 'my.ts': mutated(SOURCE, '[1].append(2)', '1') });
    expect(await screen.shows('1 of 1')).not.toContain('TypeScript');
    screen.keys('q');
    await screen.shows('exit code 0');
  });

  test('is not looked for in a piped run', () => {
    expect(kata('run t.txt -s my.ts', lesson()).stdout).not.toContain('TypeScript finds');
  });
});
