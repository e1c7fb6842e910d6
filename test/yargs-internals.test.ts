import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import stringWidth from '../runner/cli/yargs-internals';
import { ROOT, folder, read } from './harness';

// yargs is an ES module, which Jest cannot load.
const PROBE = `
import yargs from 'yargs';
import { skipHelpLayout } from './runner/cli/yargs-internals';

function layouts(patch) {
  const parser = yargs(['go']).command('go', 'Go', {}, () => {});
  const usage = parser.getInternalMethods().getUsageInstance();
  const { help } = usage;
  let count = 0;
  usage.help = () => {
    count++;
    return help();
  };
  patch(parser);
  parser.parse();
  return count;
}
console.log(JSON.stringify({ plain: layouts(() => {}), patched: layouts(skipHelpLayout) }));
`;

test('yargs lays out its help after a command, and does not once it is patched', () => {
  const outfile = path.join(folder(), 'probe.mjs');
  buildSync({ stdin: { contents: PROBE, resolveDir: ROOT }, bundle: true, platform: 'node', format: 'esm', outfile });
  expect(JSON.parse(execFileSync(process.execPath, [outfile], { encoding: 'utf8' }))).toEqual({ plain: 1, patched: 0 });
});

test('yargs measures text with string-width, and the command is built with ours in its place', () => {
  expect(read('node_modules/yargs/lib/platform-shims/esm.mjs')).toMatch(/^import \w+ from 'string-width'/m);
  const bundled = read('dist/THIRD-PARTY-LICENSES.txt').match(/^(yargs|string-width)(?= \d)/gm);
  expect(bundled).toEqual(['yargs']);
  expect(['kata', '\x1b[1mkata\x1b[22m', '型', 'e\u0301'].map((text) => stringWidth(text))).toEqual([4, 4, 2, 1]);
});

test('the version of yargs is pinned to the one that is tested', () => {
  const { version } = JSON.parse(read('node_modules/yargs/package.json'));
  expect(JSON.parse(read('package.json')).devDependencies.yargs).toBe(version);
  expect(JSON.parse(read('package-lock.json')).packages[''].devDependencies.yargs).toBe(version);
});
