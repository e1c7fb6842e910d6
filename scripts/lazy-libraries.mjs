import { Buffer } from 'node:buffer';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';

/**
 * Libraries that many runs need, but not all, with the names that are taken from their modules. Each has a file and a
 * code cache of its own, and is loaded when one of these names is first used.
 */
export const LAZY_LIBRARIES = {
  acorn: { acorn: ['parse'] },
  'lezer-javascript': { '@lezer/javascript': ['parser'] },
  'lezer-python': { '@lezer/python': ['parser'] },
  sucrase: {
    sucrase: ['transform'],
    'sucrase/dist/parser': ['parse'],
    'sucrase/dist/parser/tokenizer': ['IdentifierRole', 'isDeclaration', 'isTopLevelDeclaration'],
  },
  yargs: { yargs: ['default'] },
};

export function entryOf(library) {
  const lines = Object.entries(LAZY_LIBRARIES[library]).map(([name, keys]) => `export { ${keys} } from '${name}';`);
  return { contents: lines.join('\n'), resolveDir: '.' };
}

function standIn(library, name) {
  const getters = LAZY_LIBRARIES[library][name].map((key) => `get ${key}() { return library().${key}; }`);
  return `let loaded;
    const library = () => (loaded ??= require('../bin/load.js').load('lib/${library}'));
    module.exports = { __esModule: true, ${getters} };`;
}

export const lazyLibraries = {
  name: 'lazy libraries',
  setup(plugin) {
    plugin.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      const library = Object.keys(LAZY_LIBRARIES).find((each) => Object.hasOwn(LAZY_LIBRARIES[each], path));
      return library && { path, namespace: 'lazy', pluginData: library };
    });
    plugin.onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: standIn(pluginData, path),
    }));
  },
};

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

/** Lezer and sucrase fill tables as they load, in loops so long that V8 stops to optimise them. */
export const readyTables = {
  name: 'ready tables',
  setup(plugin) {
    plugin.onLoad({ filter: /@lezer.(python|javascript).dist.index\.js$/ }, async ({ path }) => ({
      contents: await withDecodedTables(path),
    }));
    plugin.onLoad({ filter: /sucrase.dist.esm.parser.util.identifier\.js$/ }, ({ path }) => {
      const loop = /for \(let i = 128; i < 65536; i\+\+\) \{\s*IS_IDENTIFIER_CHAR\[i\] = 1;\s*\}/;
      return { contents: replaced(fs.readFileSync(path, 'utf8'), loop, 'IS_IDENTIFIER_CHAR.fill(1, 128);', path) };
    });
  },
};
