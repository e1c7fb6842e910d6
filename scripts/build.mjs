import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildGuest } from './build-guest.mjs';
import { buildPyodide } from './build-pyodide.mjs';
import { buildWeb } from './build-web.mjs';
import { LAZY_LIBRARIES, entryOf, lazyLibraries } from './lazy-libraries.mjs';

const require = createRequire(import.meta.url);
process.chdir(path.join(path.dirname(fileURLToPath(import.meta.url)), '..'));
const bundledFiles = new Set();

async function bundle(entry, options) {
  const result = await build({
    entryPoints: [entry],
    bundle: true,
    target: 'es2022',
    mainFields: ['module', 'main'],
    metafile: true,
    legalComments: 'none',
    lineLimit: 200,
    logLevel: 'error',
    ...options,
  });
  for (const file of Object.keys(result.metafile.inputs)) bundledFiles.add(file);
  return result;
}

/** Every start reads the main bundle, so libraries that few runs need lie beside it. */
const RARE_LIBRARIES = [
  '@dodona/dolos-core',
  '@lezer/markdown',
  'fflate',
  'yauzl',
  'csv-parse/sync',
  'csv-stringify/sync',
  'htmlparser2',
  'sanitize-html',
  'temml/dist/temml.cjs',
];
const libraryFile = (name) => `dist/lib/${name.replace(/\W+/g, '-').replace(/^-/, '')}.js`;
const rareLibraries = {
  name: 'rare libraries',
  // The path holds from bin/ and from dist/.
  setup: (plugin) =>
    plugin.onResolve({ filter: new RegExp(`^(${RARE_LIBRARIES.join('|')})$`) }, ({ path: name, kind }) =>
      kind === 'entry-point' ? undefined : { path: `../${libraryFile(name)}`, external: true },
    ),
};

/** The runner shares its globals with a solution, in which `Number = 5` replaces one. `Date` is replaced on purpose. */
const STANDARD_GLOBALS = `Array ArrayBuffer BigInt Boolean Error Function JSON Map Math Number Object Promise Proxy
  RangeError Reflect RegExp Set String Symbol SyntaxError TypeError WeakMap WeakSet`.split(/\s+/);
const keeping = (...others) => `const { ${[...STANDARD_GLOBALS, ...others]} } = globalThis;`;
const MODULE_URL = `const __moduleUrl = require('node:url').pathToFileURL(__filename).href;`;

function bundleForNode(entry, outfile, options) {
  return bundle(entry, {
    outfile,
    platform: 'node',
    format: 'cjs',
    minifyWhitespace: true,
    minifySyntax: true,
    external: ['ts-node', 'typescript', '../bin/load.js'],
    plugins: [rareLibraries],
    // The same copy of sucrase's parser that its main module uses.
    alias: { 'sucrase/dist/parser': 'sucrase/dist/esm/parser', 'string-width': './runner/cli/yargs-internals.ts' },
    define: { 'import.meta.url': '__moduleUrl' },
    banner: { js: keeping('Buffer', 'process') + MODULE_URL },
    supported: { 'dynamic-import': false },
    ...options,
  });
}

/** The launcher takes a bundle as a function in Latin-1, which is the quickest. esbuild leaves regular expressions unescaped. */
async function bundleForLauncher(entry, file, options) {
  await bundleForNode(entry, file, options);
  const escape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = fs.readFileSync(file, 'utf8').replace(/[^\0-\x7f]/g, escape);
  fs.writeFileSync(file, `(function (module, require, __filename, __dirname) {${code}\n})`);
}

/** tsc declares every module that the API runs. Each handout holds these files, so only those that its types name stay. */
function dropUnreachedTypes() {
  const reached = new Set([path.resolve('dist/types/runner/api.d.ts')]);
  for (const file of reached)
    for (const [, name] of fs.readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)['"](\.[^'"]+)['"]/g))
      reached.add(path.resolve(path.dirname(file), `${name}.d.ts`));
  const kept = [...reached].map((file) => [file, fs.readFileSync(file)]);
  fs.rmSync('dist/types', { recursive: true });
  for (const [file, content] of kept) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

function writeLicences() {
  const folders = new Set(
    [...bundledFiles].flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const file = fs.readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8') : ''}`;
  });
  fs.writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join('\n----\n\n'));
}

fs.rmSync('dist', { recursive: true, force: true });
// These never run beside a solution, and may declare a global's name themselves.
for (const name of RARE_LIBRARIES)
  await bundleForNode(name, libraryFile(name), { banner: { js: MODULE_URL }, plugins: [] });
for (const library of Object.keys(LAZY_LIBRARIES))
  await bundleForLauncher(undefined, `dist/lib/${library}.js`, { entryPoints: [], stdin: entryOf(library) });
await bundleForLauncher('runner/bundle.ts', 'dist/kata.js', { plugins: [rareLibraries, lazyLibraries] });
await bundleForNode('runner/api.ts', 'dist/api.js');
await bundle('runner/grade/reports/page/page.ts', { outfile: 'dist/page.js', minify: true });
await bundle('runner/grade/reports/page/page.css', { outfile: 'dist/page.css', minify: true });
execFileSync(process.execPath, [require.resolve('typescript/bin/tsc'), '--project', 'tsconfig.types.json'], {
  stdio: ['ignore', 2, 2],
});
dropUnreachedTypes();
fs.copyFileSync(require.resolve('@jitl/quickjs-wasmfile-release-sync/wasm'), 'dist/quickjs.wasm');

const guest = await buildGuest(bundle, keeping());
const { makeSnapshot } = require('../bin/load.js').load('kata');
fs.writeFileSync('dist/sandbox.snapshot', await makeSnapshot(fs.readFileSync('dist/quickjs.wasm'), guest));
fs.cpSync('runner/engines/cpython', 'dist/python', {
  recursive: true,
  filter: (file) => !/\.ts$|__pycache__/.test(file),
});
fs.cpSync('runner/release/templates', 'dist/templates', { recursive: true });
await bundle('runner/release/platforms/dodona-run.ts', {
  outfile: 'dist/templates/dodona-run',
  platform: 'node',
  banner: { js: '#!/usr/bin/env node' },
});
await buildWeb(bundle, guest);
await buildPyodide(bundle);
writeLicences();

// A code cache holds what these runs have compiled.
execFileSync(process.execPath, ['scripts/warm-up.js'], { stdio: ['ignore', 'ignore', 'pipe'] });
