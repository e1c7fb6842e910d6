import fs from 'node:fs';
import path from 'node:path';
import { ROOT, node, read } from './harness';

const PORTABLE = [
  '@exodus/bytes',
  '@jitl/quickjs-wasmfile-release-sync',
  '@lezer/common',
  '@lezer/markdown',
  'htmlparser2',
  '@lezer/javascript',
  '@lezer/python',
  'acorn',
  'diff',
  'jsonc-parser',
  'node-inspect-extracted',
  'picocolors',
  'sanitize-html',
  'sucrase',
  'temml',
];

test('the core imports nothing from outside itself but portable libraries', () => {
  const core = path.join(ROOT, 'runner/core');
  const files = fs.readdirSync(core, { recursive: true }).filter((file) => /(?<!\.test|\.d)\.ts$/.test(file));
  const outside = files.flatMap((file) =>
    [...read(core, file).matchAll(/(?:^import |^(?:import|export|\}).* from |import\()'([^']*)'/gm)]
      .map(([, target]) => target)
      .filter((target) =>
        target[0] === '.'
          ? path.join(path.dirname(file), target).startsWith('..')
          : !PORTABLE.some((name) => `${target}/`.startsWith(`${name}/`)),
      )
      .map((target) => [file, target]),
  );
  expect(files.length).toBeGreaterThan(50);
  expect(outside).toEqual([]);
});

test("the API changes no V8 flag of its caller's process", () => {
  const script = `require('v8').setFlagsFromString = (flag) => console.log(flag);
    require('./dist/api.js').run('hangman', { solution: 'reference' }).then(({ status }) => console.log(status));`;
  expect(node(['-e', script]).stdout).toBe('passed\n');
});
