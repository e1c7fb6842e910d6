import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT, folder, kata, put, read, spawned } from './harness';

// yargs is an ES module, which Jest cannot load.
const COMPARISON = `
import assert from 'node:assert';
import fc from 'fast-check';
import { nameOf } from './runner/cli/command';
import { COMMANDS } from './runner/cli/commands';
import { nextCommand } from './runner/cli/output';
import { parse } from './runner/cli/parse';
import { plainCall } from './runner/cli/plain-call';

const ODD = ['a', 'my file.ts', '1', '007', '1e3', '0x10', 'a=b', 'a.b', 'run', 'completion', 'null', ' ', "a'", 'a,b'];
const SPECIAL = ['', '-', '--', '-1', '"a"', "'a'", 'help', 'true', 'false', '--help', '--version', '--kit=a', '--nothing'];

function linesOf(command) {
  const word = fc.oneof({ arbitrary: fc.constantFrom(...ODD), weight: 6 }, fc.constantFrom(...SPECIAL));
  const options = Object.entries(command.options).map(([name, { alias, type, choices = ['2'] }]) =>
    fc.tuple(
      fc.constantFrom('--' + name, ...(alias ? ['-' + alias] : [])),
      ...(type === 'boolean' ? [] : [fc.oneof(word, fc.constantFrom(...choices))]),
    ),
  );
  const parts = fc.array(fc.oneof(fc.tuple(word), fc.oneof(...options)), { maxLength: 5 });
  return fc.sample(parts, { numRuns: 150, seed: 1 }).map((each) => [nameOf(command), ...each.flat()]);
}

function meaningOf({ command, args }) {
  const names = [...Object.keys(command.positionals), ...Object.keys(command.options)];
  return [command.usage, names.map((name) => [name, args[name]]), nextCommand([], args)];
}

async function compare() {
  const plain = COMMANDS.flatMap(linesOf).filter((words) => plainCall(COMMANDS, words));
  for (const words of plain)
    assert.deepStrictEqual([words, meaningOf(plainCall(COMMANDS, words))], [words, meaningOf(await parse(COMMANDS, words))]);
  console.log(plain.length);
}
compare();
`;

test('a plain command line means the same without yargs as with it', () => {
  const outfile = path.join(put(folder(), { 'bin/kata.js': '' }), 'dist', 'comparison.js');
  buildSync({
    stdin: { contents: COMPARISON, resolveDir: ROOT },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['ts-node', 'typescript'],
    define: { 'import.meta.url': JSON.stringify('file:///c:/comparison.js') },
    outfile,
  });
  expect(Number(execFileSync(process.execPath, [outfile], { encoding: 'utf8' }))).toBeGreaterThan(400);
});

test.each(['--help', '-h', 'help'])('%s groups the commands by who uses them, in the order of use', (word) => {
  const { status, stdout } = kata(word);
  const groups = stdout
    .split('\n\n')
    .filter((group) => /^ {2}kata /m.test(group))
    .map((group) => [group.split('\n')[0], group.match(/(?<=^ {2}kata )\w+/gm).join(' ')]);
  expect([status, groups]).toEqual([
    0,
    [
      ['For students:', 'list start watch run hint repl play web'],
      ['For instructors:', 'add record check release hunt grade merge'],
      ['For your shell:', 'completion'],
    ],
  ]);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('the launcher tells the same version as the command', () => {
  const told = { status: 0, stdout: `${JSON.parse(read('package.json')).version}\n`, stderr: '' };
  expect([spawned('--version'), spawned('list --version')]).toEqual([told, told]);
});

test.each(['run --help', 'run hangman --al', 'run hangman --seed x', 'run hangman -s kata/hangman/starter.ts'])(
  'the bundle that holds only run answers "%s" as the whole command does',
  (words) => expect(spawned(words)).toEqual(kata(words)),
);
