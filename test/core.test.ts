import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { ROOT, judged, kata, kitCopy, mutated, needing, read, shell } from './harness';

const PORTABLE = [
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
  'sucrase',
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

needing('chromium google-chrome')('bundled for a browser, the core replays Hangman as the command does', async () => {
  const [{ text: script }] = buildSync({
    entryPoints: [path.join(__dirname, 'browser/replay.ts')],
    bundle: true,
    write: false,
    platform: 'browser',
    alias: { 'sucrase/dist/parser': 'sucrase/dist/esm/parser' },
    define: { 'import.meta.url': 'self.location.href' },
  }).outputFiles;
  const config = JSON.parse(read('kata/hangman/kata.json'));
  const transcripts = Object.fromEntries(config.steps.map(({ id }) => [id, read(`transcripts/hangman/${id}.txt`)]));
  const [wasm, snapshot] = ['quickjs.wasm', 'sandbox.snapshot'].map((file) =>
    fs.readFileSync(path.join(ROOT, 'dist', file), 'base64'),
  );
  const right = read('solutions/hangman/reference.ts');
  const browser = await chromium.launch({
    executablePath: shell('command -v chromium google-chrome | head -1', '.').stdout.trim(),
    args: ['--disable-background-networking'],
  });
  try {
    const page = await browser.newPage();
    for (const [source, summary] of [
      [right, '3 of 3 steps passed'],
      [mutated(right, "? 'chance'", "? 'chances'"), '1 of 3 steps passed'],
    ]) {
      const { steps, screen } = await page.evaluate(
        ({ script, wasm, snapshot, ...job }) =>
          new Promise((resolve, reject) => {
            const bytes = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
            const worker = new Worker(URL.createObjectURL(new Blob([script])));
            worker.onmessage = ({ data }) => resolve(data);
            worker.onerror = ({ message }) => reject(new Error(message));
            worker.postMessage({ ...job, wasm: bytes(wasm), snapshot: bytes(snapshot) });
          }),
        { script, wasm, snapshot, config, transcripts, source },
      );
      const dir = kitCopy({ 'my.ts': source });
      expect(JSON.parse(steps)).toEqual(judged('run hangman -s my.ts', dir).result.steps);
      expect(screen).toContain(summary);
      expect(kata('run hangman -s my.ts', dir).stdout).toContain(screen);
    }
  } finally {
    await browser.close();
  }
});

test("the API changes no V8 flag of its caller's process", () => {
  const script = `require('v8').setFlagsFromString = (flag) => console.log(flag);
    require('./dist/api.js').run('hangman', { solution: 'reference' }).then(({ status }) => console.log(status));`;
  expect(shell('node -e "$SCRIPT"', ROOT, { SCRIPT: script }).stdout).toBe('passed\n');
});
