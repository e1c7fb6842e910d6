import fs from 'node:fs';
import { SourceMap, type SourceMapPayload, createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { importTarget, importedFile, isJson } from '../../core/javascript/imports';
import type { Module } from '../../core/javascript/runtime/loading';
import { ThrowLog } from '../../core/javascript/runtime/throw-log';
import { isTypeScript } from '../../core/javascript/transpile';
import type { Frame } from '../../core/session/frame';
import { pathFrom } from '../../system/disk/read';

/** Loads compiled scripts under the names of the student's own files, which is where a debugger looks for them. */
export class Loader {
  readonly loaded = new Map<string, Module>();
  readonly throwLog = new ThrowLog();
  /** The first file that Node could not parse. */
  unparsed?: string;
  /** The file that runs as the main program. */
  main?: string;

  constructor(
    private readonly scripts: Record<string, string>,
    /** The names of all the solution's files. */
    private readonly files: string[],
    private readonly folder: string,
    /** What stands in for modules of Node's and for packages. */
    private readonly replaced: Record<string, object>,
  ) {}

  load(file: string, pauses: boolean = false): Module {
    const known = this.loaded.get(file);
    if (known) return known;
    const module: Module = { exports: {}, parent: file === this.main ? null : {} };
    this.loaded.set(file, module);
    const filename = path.join(this.folder, file);
    // Data files are in the working folder.
    const copy = path.resolve(file);
    const meta = { url: pathToFileURL(copy).href, filename: copy, dirname: path.dirname(copy), main: !module.parent };
    const code = pauses
      ? this.scripts[file].replace(/function \(\) \{("use strict";)?/, '$&debugger;')
      : this.scripts[file];
    const { unparsed } = this;
    this.unparsed ??= file;
    const wrapper = vm.runInThisContext(code, { filename }) as (...args: unknown[]) => () => Module['loading'];
    this.unparsed = unparsed;
    const main = this.loaded.get(this.main ?? '') ?? {};
    const require = Object.assign((specifier: string) => this.require(specifier, file), { main });
    const noter = this.throwLog.noterFor(filename);
    const result = wrapper(module.exports, require, module, copy, meta.dirname, meta, noter).call(module.exports);
    if (result instanceof Promise) module.loading = result;
    return module;
  }

  framesOf(stack: string): Frame[] {
    const frames = stack.matchAll(/^(?: *at (?:(.*) \()?)?((?:\/|[A-Z]:\\).*?):(\d+)(?::(\d+))?\)?$/gm);
    return [...frames].flatMap(([, name, filename, line, column = '1']) => {
      const file = pathFrom(this.folder, filename);
      if (!Object.hasOwn(this.scripts, file)) return [];
      const lastComment = this.scripts[file].slice(this.scripts[file].lastIndexOf('//# sourceMappingURL='));
      const encoded = isTypeScript(file) && /base64,(.*)/.exec(lastComment)?.[1];
      const map = encoded && new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMapPayload);
      const original = map ? map.findEntry(Number(line) - 1, Number(column) - 1) : {};
      return [
        {
          file,
          line: 'originalLine' in original ? Number(original.originalLine) + 1 : Number(line),
          name: name?.includes('<') ? undefined : name,
        },
      ];
    });
  }

  private require(specifier: string, importer: string): unknown {
    const name = specifier.replace(/^node:/, '');
    if (Object.hasOwn(this.replaced, name)) return this.replaced[name];
    if (!specifier.startsWith('.')) return createRequire(path.join(this.folder, importer))(specifier);
    const target = importTarget(importer, specifier);
    const scripts = Object.keys(this.scripts);
    // The solution may also have written a JSON file itself.
    const file =
      importedFile(
        target,
        (each) => scripts.includes(each) || (isJson(each) && this.files.includes(each)),
        () => [...scripts, ...this.files.filter(isJson)],
      ) ?? [target, `${target}.json`].find((each) => isJson(each) && fs.existsSync(each));
    if (file === undefined)
      throw new Error(`Cannot find module '${specifier}'. A solution can import the files in its own folder.`);
    return isJson(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : this.load(file).exports;
  }
}
