import assert from 'node:assert';
import path from 'node:path';
import { type Example, correctedSteps, referenceIn } from './hangman';
import { KATA, ROOT, type Row, type Run, inTurns, put, run, secondsOf } from './measure';

/** The step banana as a student would write it for jest. */
function jestTest(examples: Example[]): string {
  const checks = examples.slice(1).map(({ source, want }) => {
    const call = source.replace('print(h)', 'console.log(String(h))');
    const message = /AssertionError: (.*)/.exec(want)?.[1];
    return message
      ? `expect(() => ${call}).toThrow(${JSON.stringify(message)});`
      : `printed = ''; ${call}; expect(printed).toBe(${JSON.stringify(want)});`;
  });
  return `const { Hangman } = require('./my.ts');
test('banana', () => {
  let printed = '';
  jest.spyOn(console, 'log').mockImplementation((text) => (printed += text + '\\n'));
  const h = new Hangman('BaNana');
  ${checks.join('\n  ')}
});`;
}

export function coldStart(folder: string): Row[] {
  const bin = (name: string): string[] => [process.execPath, path.join(ROOT, 'node_modules', '.bin', name)];
  put(folder, {
    'my.ts': referenceIn('ts'),
    'banana.test.js': jestTest(correctedSteps()[0]),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { module: 'commonjs', target: 'es2022', esModuleInterop: true, isolatedModules: true },
    }),
    'jest.config.json': JSON.stringify({
      cacheDirectory: path.join(folder, 'cache'),
      transform: { '\\.ts$': require.resolve('ts-jest') },
    }),
  });
  const commands = [
    [...KATA, 'run', 'hangman', 'banana', '--solution', 'my.ts'],
    [process.execPath, '-e', '0'],
    [...bin('ts-node'), '-T', 'my.ts'],
    bin('jest'),
  ];
  const sides = commands.map((command) => (): Run => run(command, folder));
  // One round that does not count fills the disk's cache, and jest's.
  inTurns(1, sides);
  const results = inTurns(15, sides);
  for (const { status, stderr } of results.flat()) assert.equal(status, 0, stderr);
  const [ours, node, tsNode, jest] = results.map((runs) => secondsOf(runs).map((seconds) => seconds * 1000));
  const work = { work: 'one step, TypeScript, cold start', unit: 'ms', ours };
  return [
    { ...work, beside: '`node -e 0`', theirs: node, goal: { atMost: 5 } },
    { ...work, beside: '`ts-node -T`, only loading', theirs: tsNode, goal: { atLeast: 1.5, speedup: true } },
    { ...work, beside: 'jest, the same checks', theirs: jest, goal: { atLeast: 4, speedup: true } },
  ];
}
