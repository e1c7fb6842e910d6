import fs from 'node:fs';
import path from 'node:path';
import { transform } from 'sucrase';
import { faultAt, messageOf } from '../../core/fault';
import { importCandidates } from '../../core/javascript/imports';
import { Source } from '../../core/javascript/source';
import { IdentifierRole, TokenType, isDeclaration } from '../../core/javascript/tokens';
import type { Kit } from '../../core/replay/kata';
import { isFile, pathFrom, readText, shown } from '../../system/disk/read';
import type { SiteKata } from '../../web/site';
import { isPublishable } from './secrecy';

const NODE_GLOBALS = ['process', 'Buffer', '__dirname', '__filename', 'global'];

/** As Node's host has it, with each line where it was. */
function commonJsOf(file: string): string {
  const { text } = readText(file);
  try {
    if (file.endsWith('.json'))
      return `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(text)))});`;
    return transform(text, { transforms: ['typescript', 'imports'] }).code;
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line ?? 1;
    throw faultAt(shown(file), line, `the file does not load: ${messageOf(error).split('\n')[0]}`);
  }
}

/** The places at which a name is used that the script does not declare. */
function globalUses({ tokens, words }: Source, name: string): number[] {
  const places = words.flatMap((word, index) =>
    word === name && tokens[index].type === TokenType.name ? [index] : [],
  );
  if (places.some((index) => isDeclaration(tokens[index]))) return [];
  return places.filter((index) => tokens[index].identifierRole === IdentifierRole.Access);
}

function refuseNodeGlobals(file: string, source: Source): void {
  for (const name of NODE_GLOBALS) {
    const uses = globalUses(source, name);
    const isGuarded = uses.some((index) => source.words[index - 1] === 'typeof');
    if (uses.length && !isGuarded)
      throw faultAt(shown(file), source.lineOf(uses[0]), `a browser has no "${name}". Do without it on the web.`);
  }
}

/** The files that a script imports, by how it names them. */
function importsOf(kit: Kit, file: string, source: Source): [string, string][] {
  const { tokens, words } = source;
  return globalUses(source, 'require').map((index) => {
    const fault = (cause: string): Error => faultAt(shown(file), source.lineOf(index), cause);
    if (words[index + 1] !== '(' || tokens[index + 2].type !== TokenType.string || words[index + 3] !== ')')
      throw fault('on the web, an import must name its file in plain quotes.');
    const specifier = words[index + 2].slice(1, -1);
    if (!specifier.startsWith('.'))
      throw fault(`a browser has no "${specifier}". On the web, a script can import only files of the kit.`);
    const imported = importCandidates(path.resolve(path.dirname(file), specifier)).find(isFile);
    if (!imported) throw fault(`there is no file "${specifier}".`);
    if (!isPublishable(kit, imported))
      throw fault(
        `importing "${specifier}" would publish ${shown(fs.realpathSync(imported))}, so nothing is released.`,
      );
    return [specifier, imported];
  });
}

/** Some of a kit's scripts and all that they import, ready for a browser. */
export function siteScripts(kit: Kit, entries: string[]): SiteKata['scripts'] {
  const files = new Set(entries);
  const scripts: SiteKata['scripts'] = {};
  for (const file of files) {
    const code = commonJsOf(file);
    const source = new Source(code, false);
    const imports = importsOf(kit, file, source);
    refuseNodeGlobals(file, source);
    for (const [, imported] of imports) files.add(imported);
    scripts[pathFrom(kit.root, file)] = {
      code,
      imports: Object.fromEntries(imports.map(([specifier, imported]) => [specifier, pathFrom(kit.root, imported)])),
    };
  }
  return scripts;
}
