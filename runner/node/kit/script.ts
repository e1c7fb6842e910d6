import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { transform } from 'sucrase';
import { importCandidates } from '../../core/javascript/imports';
import type { Script } from '../../core/replay/host';
import { ScriptLoader } from '../../core/replay/script';
import { isFile, readText, shown } from '../disk/read';

/** Loads one of a kit's own scripts, such as `checks.ts`. It is the instructor's code, and runs with the tool's rights. */
export function loadScript(entry: string): Script {
  const loader: ScriptLoader = new ScriptLoader({
    labelOf: shown,
    nameInStack: (file) => file,
    run(file, module) {
      const folder = path.dirname(file);
      const requireBeside = (specifier: string): unknown => {
        const own = specifier.startsWith('.') && importCandidates(path.resolve(folder, specifier)).find(isFile);
        return own && own.endsWith('.ts') ? loader.exportsOf(own) : createRequire(file)(specifier);
      };
      const { code } = transform(readText(file).text, { transforms: ['typescript', 'imports'] });
      const body = vm.compileFunction(code, ['exports', 'require', 'module', '__dirname'], { filename: file });
      body(module.exports, requireBeside, module, folder);
    },
  });
  return loader.load(entry);
}
