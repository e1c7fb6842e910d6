import { Buffer } from 'node:buffer';
import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';

function replaced(text, pattern, replacement, file) {
  if (!pattern.test(text)) throw new Error(`${file} has changed: it has no ${pattern}.`);
  return text.replace(pattern, () => replacement);
}

async function withDecodedTables(file) {
  const { parser } = await import(pathToFileURL(file));
  const tables = {
    states: parser.states,
    stateData: parser.data,
    goto: parser.goto,
    tokenData: parser.tokenizers.find((each) => each.constructor.name === 'TokenGroup').data,
  };
  let text = fs.readFileSync(file, 'utf8');
  for (const [name, table] of Object.entries(tables)) {
    const bytes = `new Uint8Array(Buffer.from('${Buffer.from(table.buffer).toString('base64')}', 'base64'))`;
    const decoded = `${name}: new ${table.constructor.name}(${bytes}.buffer),`;
    text = replaced(text, new RegExp(`^  ${name}: ".*",$`, 'm'), decoded, file);
  }
  return text;
}

const COMPILED_ENUM = /export (var (\w+); \(function \(\2\) \{[^]*?\}\)\(\2 \|\| \(\2 = \{\}\)\);)/;

/** Makes TypeScript's enum again of what it was compiled to, so that esbuild writes its numbers where they are used. */
function withEnum(text, file) {
  const [, code, name] = COMPILED_ENUM.exec(text) ?? [];
  const members = Object.entries(code ? vm.runInNewContext(`${code} ${name}`) : {})
    .filter(([, value]) => typeof value === 'number')
    .map(([key, value]) => `${key} = ${value}`);
  return replaced(text, COMPILED_ENUM, `export enum ${name} { ${members} }`, file);
}

const FILLING_LOOP = /for \(let i = 128; i < 65536; i\+\+\) \{\s*IS_IDENTIFIER_CHAR\[i\] = 1;\s*\}/;

/** By file, what is changed in sucrase. */
const SUCRASE = {
  'parser/tokenizer/types.js': withEnum,
  'parser/tokenizer/keywords.js': withEnum,
  'parser/util/charcodes.js': withEnum,
  'parser/util/identifier.js': (text, file) => replaced(text, FILLING_LOOP, 'IS_IDENTIFIER_CHAR.fill(1, 128);', file),
  // The type checker has seen to the options.
  'Options.js': () => 'export function validateOptions() {}',
};

/** Does at build time what Lezer, sucrase and esbuild's imports would do as they load, or for each token. */
export const tunedLibraries = {
  name: 'tuned libraries',
  setup(plugin) {
    // Each file that imports one of these would otherwise make a copy of it.
    plugin.onResolve({ filter: /^node:(fs|path)$/, namespace: 'file' }, ({ path, importer }) =>
      importer.endsWith('.ts') ? { path, namespace: 'whole' } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'whole' }, ({ path }) => ({
      contents: `export default require('${path}');`,
    }));
    // jsonc-parser's formatter fills tables as it loads, and `run` formats nothing.
    plugin.onResolve({ filter: /^\.\/(impl\/)?(edit|format|string-intern)$/ }, ({ path, resolveDir }) =>
      resolveDir.includes('jsonc-parser') ? { path: join(resolveDir, `${path}.js`), sideEffects: false } : undefined,
    );
    plugin.onLoad({ filter: /@lezer.(python|javascript).dist.index\.js$/ }, async ({ path }) => ({
      contents: await withDecodedTables(path),
    }));
    for (const [name, change] of Object.entries(SUCRASE))
      plugin.onLoad({ filter: new RegExp(`sucrase.dist.esm.${name.replaceAll('/', '.')}$`) }, ({ path }) => ({
        contents: change(fs.readFileSync(path, 'utf8'), path),
        loader: 'ts',
      }));
  },
};
