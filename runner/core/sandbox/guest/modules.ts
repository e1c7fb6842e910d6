import { format, formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import type { Peek } from '../../python/bridge/exports';
import { askedForInput } from '../../python/runtime/errors';
import { folderOf } from '../../text/paths';
import { WORKING_FOLDER } from '../protocol';
import { assert, isDeepEqual, strictAssert } from './assert';
import { console } from './console';
import { fs } from './fs';
import { crypto, process } from './globals';
import { ask, evaluatePrepared, framesOf, lacks, parse, partial } from './host';
import { fileKey, path } from './path';

export interface Module {
  exports: unknown;
  parent: object;
  /** Set where the file awaits at its top level. */
  loading?: Promise<void>;
  __peek?: Peek;
}

type Require = (specifier: string) => unknown;

const prompter = (): object => ({
  question: askedForInput,
  prompt: askedForInput,
  on: askedForInput,
  close: (): void => undefined,
  [Symbol.asyncIterator]: askedForInput,
});
const fileOfUrl = (url: string): string => decodeURI(String(url).replace(/^file:\/\//, ''));

const BUILT_IN: Record<string, object> = {
  assert,
  'assert/strict': strictAssert,
  console,
  crypto,
  fs,
  path,
  process,
  util: partial(
    'node:util',
    { format, formatWithOptions, inspect, stripVTControlCharacters, isDeepStrictEqual: isDeepEqual },
    'promisify inherits types parseArgs styleText deprecate TextEncoder TextDecoder',
  ),
  url: partial(
    'node:url',
    { fileURLToPath: fileOfUrl, pathToFileURL: (file: string): object => ({ href: `file://${file}` }) },
    'URL URLSearchParams parse format',
  ),
  module: partial(
    'node:module',
    { createRequire: (url: string): Require => requireFrom(fileOfUrl(url)) },
    'builtinModules register Module',
  ),
  readline: { createInterface: prompter },
  'readline/promises': { createInterface: prompter },
  'prompt-sync': (): unknown => askedForInput,
  'readline-sync': { question: askedForInput, questionInt: askedForInput, prompt: askedForInput, keyIn: askedForInput },
};

// `import * as fs` would otherwise copy each member, and so trip over the ones that are gaps.
for (const name of ['assert', 'assert/strict', 'crypto', 'fs', 'path', 'process', 'util', 'url', 'module']) {
  Object.defineProperties(BUILT_IN[name], { __esModule: { value: true }, default: { value: BUILT_IN[name] } });
}

const loaded = new Map<string, Module>();

function requireFrom(importer: string): Require {
  const require: Require = (specifier) => {
    const name = specifier.replace(/^node:/, '');
    if (Object.hasOwn(BUILT_IN, name)) return BUILT_IN[name];
    if (!/^[./]/.test(specifier))
      lacks(
        `The module '${specifier}'`,
        'Use only your own files (import them as ./name) and node:assert, node:crypto, node:fs, node:path or node:util',
      );
    const found = ask('resolve', fileKey(folderOf(importer), specifier));
    if (!found)
      throw new Error(`Cannot find module '${specifier}'. A solution can import the files in its own folder.`);
    if (found.json !== undefined) return parse(found.json);
    return loadModule(found.file).exports;
  };
  return Object.assign(require, { main: {} });
}

function compiled(lines: number): (...args: unknown[]) => () => unknown {
  try {
    return evaluatePrepared() as (...args: unknown[]) => () => unknown;
  } catch (error) {
    // Past the file's last line, the parser has run into the wrapper, of which the student knows nothing.
    if (error instanceof SyntaxError && framesOf(error.stack ?? '')[0]?.line > lines)
      error.message = 'the file ends too soon: a bracket is not closed';
    throw error;
  }
}

export function loadModule(file: string): Module {
  const known = loaded.get(file);
  if (known) return known;
  const prepared = ask('prepare', file);
  if ('syntaxError' in prepared)
    throw Object.assign(new SyntaxError(prepared.syntaxError), {
      stack: `    at ${WORKING_FOLDER}/${file}:${prepared.frame.line}`,
    });
  const module: Module = { exports: {}, parent: {} };
  loaded.set(file, module);
  const filename = `${WORKING_FOLDER}/${file}`;
  const meta = { url: `file://${encodeURI(filename)}`, filename, dirname: folderOf(filename), main: false };
  const body = compiled(prepared.lines)(module.exports, requireFrom(filename), module, filename, meta.dirname, meta);
  const result = body.call(module.exports);
  if (result instanceof Promise) module.loading = result;
  return module;
}
