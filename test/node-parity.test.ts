import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expectPass, folder, replay } from './harness';
import { PRELUDE, PROGRAMS } from './node-programs';

const SANDBOX = ['--engine', 'sandbox'];
const COUNTS = { sorts: 200, numbers: 1500, dates: 600, shown: 300, patterns: 300, errors: 150, files: 40 };

test('generated programs print the same in the sandbox as in Node', () => {
  const bodies = Object.entries(COUNTS).flatMap(([kind, numRuns]) => fc.sample(PROGRAMS[kind], { seed: 27, numRuns }));
  const source = `${PRELUDE} const programs = [${bodies.map((body) => `async () => { ${body} }`).join(',\n')}];
    async function main() { for (const program of programs) { await program(); console.log('§'); } }`;
  const cwd = folder({ 'a.js': `${source} main();` });
  const real = spawnSync(process.execPath, ['a.js'], { cwd, encoding: 'utf8', env: { TZ: 'UTC' } });
  const keep = `const log = console.log, lines = [];
    console.log = (...args) => lines.push(require('util').format(...args));
    async function differences() {
      await main();
      const wanted = ${JSON.stringify(real.stdout.split('§\n'))};
      (lines.join('\\n') + '\\n').split('§\\n').forEach((got, index) => got === wanted[index] || log(programs[index] + '\\n' + got + wanted[index]));
      return lines.filter((line) => line === '§').length;
    }`;
  const transcript = `In [1]: await differences()\nOut[1]: ${bodies.length}\n`;
  expect(real.stderr).toBe('');
  expectPass(replay(transcript, { 'a.js': `${source}\n${keep}` }, [...SANDBOX, '--time-limit', '60']));
});

test.each([
  ['a date in an unusual form', "new Date('room 12')", 'as a date'],
  ['a date with a leap second', "new Date('May 1, 2020 10:00:60')", 'as a date'],
  ['the message of a rare built-in error', "{ try { 'a'.repeat(-1) } catch (e) { return e.message } }", 'wording'],
  ['a member that came after Node 20', "require('util').getSystemErrorMessage(-2)", 'getSystemErrorMessage'],
  ['a file in another encoding', "require('fs').readFileSync('a.js', 'hex')", 'encoding'],
])('%s is a gap', (_, body, words) => {
  const { status, stdout, stderr } = replay('>>> f()\n1\n', { 'a.js': `const f = () => ${body}` }, SANDBOX);
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('a rare built-in error that is caught unread, or thrown on, is no gap', () => {
  const source = "function f(on) { try { 'a'.repeat(-1) } catch (e) { if (on) throw e; return e.name } }";
  const { failures } = replay(">>> f(False)\n'RangeError'\n>>> f(True)\n1\n", { 'a.js': source }, SANDBOX);
  expect(failures).toMatchObject([{ got: expect.stringContaining('RangeError: invalid repeat count') }]);
});

test('holes and undefined go last, and no comparator sees them', () => {
  const source = 'const f = (m) => console.log([3, , undefined, 1][m]((a, b) => a.valueOf() - b.valueOf()));';
  const transcript =
    ">>> f('sort')\n[ 1, 3, undefined, <1 empty item> ]\n>>> f('toSorted')\n[ 1, 3, undefined, undefined ]\n";
  expectPass(replay(transcript, { 'a.js': source }, SANDBOX));
});

describe.each(['sandbox', 'node'])('in the engine %s', (engine) => {
  const source = `const twice = (n) => new Promise((done) => setTimeout(done, 500, 2 * n));
    async function refuse() { await twice(1); throw new Error('no'); }
    const never = () => new Promise(() => {});`;
  const run = (transcript) => replay(transcript, { 'a.js': source }, ['--engine', engine]);
  const cells = (...pairs) =>
    pairs.map(([code, out], n) => `In [${n + 1}]: ${code}\nOut[${n + 1}]: ${out}\n`).join('\n');

  test('a cell awaits inside expressions, assignments and loops', () =>
    expectPass(
      run(
        cells(
          ['await twice(await twice(1)) + 1', '5'],
          ['x = await twice(2); [x, str(await twice(x)).zfill(2)]', "[4, '08']"],
          ['for n in [1, 2]:\n   ...:     x += await twice(n)\n   ...: x', '10'],
          ['await twice(1) == 2 and x', '10'],
        ),
      ),
    ));

  test('an awaited promise that is rejected, or never settles, fails', () => {
    const { failures } = run(cells(['await refuse()', '1'], ['await never()', '1']));
    expect(failures.map(({ got }) => got)).toEqual([
      expect.stringContaining('Error: no'),
      expect.stringContaining('never settles'),
    ]);
  });

  test("a transcript's own `open` cannot write into a folder that was never made", () =>
    expectPass(
      run(
        ">>> open('no/a.txt', 'w')\nTraceback (most recent call last):\nFileNotFoundError: [Errno 2] No such file or directory: 'no/a.txt'\n",
      ),
    ));
});

describe('TypeScript', () => {
  const run = (body, flags = SANDBOX) =>
    replay('>>> f(1)\n1\n', { 'a.ts': `export function f(n: number) {\n${body}\n}` }, flags);

  test.each([
    'return <number>\n n;',
    'const g = () => { return <T,>\n(x: T) => x; }; return g()(n);',
    'function* g() { yield <number>\n n; } return g().next().value;',
    'const m = n as number\n[2].forEach(() => {})\nreturn m',
  ])('keeps its meaning across the line break in %j', (body) => expectPass(run(body)));

  test.each(['let a = 1, a = 2; return n;', 'return n +;', 'const x: = 1;'])("%j is the student's error", (body) =>
    expect(run(body).failures).toMatchObject([{ reason: 'load-error' }]),
  );

  test.each([
    'const g = n ? (n) : m => m; return g;',
    'return n as number < 2 ? 1 : 0;',
    'return n + 1 as number * 0.5;',
  ])('%j, which the transpiler cannot read rightly, is a gap', (body) => expect(run(body).status).toBe(2));
});
