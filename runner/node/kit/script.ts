import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { transform } from 'sucrase';
import { KataError } from '../../core/fault';
import { importCandidates } from '../../core/javascript/imports';
import { type Script, scriptFault } from '../../core/replay/host';
import { isFile, readText, shown } from '../disk/read';

type Exports = Record<string, unknown>;

function placeOf(file: string): Omit<Script, 'exports'> {
  const lineOf = (error: unknown): number => {
    const { stack = '', loc } = Object(error) as { stack?: string; loc?: { line: number } };
    return loc?.line ?? Number(/^:(\d+)/.exec(stack.split(file)[1] ?? '')?.[1] ?? 1);
  };
  return { label: shown(file), lineOf };
}

function load(file: string, loaded: Map<string, { exports: Exports }>): Exports {
  const known = loaded.get(file);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(file, module);
  const requireBeside = (specifier: string): unknown => {
    const own = specifier.startsWith('.') && importCandidates(path.resolve(path.dirname(file), specifier)).find(isFile);
    return own && own.endsWith('.ts') ? load(own, loaded) : createRequire(file)(specifier);
  };
  try {
    const { code } = transform(readText(file).text, { transforms: ['typescript', 'imports'] });
    vm.compileFunction(code, ['exports', 'require', 'module', '__dirname'], { filename: file })(
      module.exports,
      requireBeside,
      module,
      path.dirname(file),
    );
  } catch (error) {
    throw error instanceof KataError ? error : scriptFault(placeOf(file), 'the file does not load', error);
  }
  return module.exports;
}

/** Loads one of a kit's own scripts, such as `checks.ts`. It is the instructor's code, and runs with the tool's rights. */
export function loadScript(file: string): Script {
  return { ...placeOf(file), exports: load(file, new Map()) };
}
