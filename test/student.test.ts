import fs from 'node:fs';
import path from 'node:path';
import { ROOT, folder, judged, kata, mutated, node, put, read } from './harness';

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

test('start keeps to the language that was begun, and names the way to the other', () => {
  const dir = folder({ 'solutions/hangman/student.py': '' });
  expect(kata('start hangman', dir).stdout).toContain('left as it is. For a student.ts too, add --lang ts.\n');
  expect(fs.existsSync(path.join(dir, MINE))).toBe(false);
  expect(kata('start hangman --lang py', dir).stdout).toContain('left as it is.\n');
  expect(kata('start hangman --lang ts', dir).stdout).toContain(`Wrote ${MINE}.`);
  expect(kata('start hangman', dir).stdout).toContain('left as it is.\n');
});

test('list names each of several solutions, and offers a command that picks the furthest', () => {
  const dir = folder({ 'solutions/hangman/student.js': 'class Hangman {}', [MINE]: NO_SINGULAR });
  const { stdout } = kata('list hangman', dir);
  expect(stdout).toContain(`(1 of 3 points, ${MINE})`);
  expect(stdout).toMatch(/several solutions: student\.ts, student\.js\. Pick one with\s+--solution\./);
  expect(stdout).toContain('Next:  kata watch hangman --solution student.ts\n');
});

test('the TypeScript starters have no errors in a folder without any settings or types', () => {
  const dir = folder(
    Object.fromEntries(
      fs.readdirSync(path.join(ROOT, 'transcripts')).map((name) => [`${name}.ts`, read(`kata/${name}/starter.ts`)]),
    ),
  );
  const tsc = [require.resolve('typescript/bin/tsc'), '--noEmit', '--strict', '--skipDefaultLibCheck'];
  expect(node([...tsc, ...fs.readdirSync(dir)], dir)).toMatchObject({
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
