import path from 'node:path';
import { importTarget, importedFile } from '../core/javascript/imports';
import { LANGUAGES, type Language, languageOf } from '../core/languages';
import { oncePer } from '../core/maps';
import { type Import, importsIn } from '../core/python/syntax/imports';
import type { Kata } from '../core/replay/kata';
import { type Solution, maxSavedBytes, notText, sourceOf, tooLarge } from '../core/replay/solution';
import { folded } from '../core/text/letter-case';
import { hashOf } from '../system/hash';
import { codeCellsOf, isNotebook } from './notebook';
import { withoutProse } from './prose';
import type { Tree } from './tree';

const MAX_DATA_BYTES = 32e6;
const USES_FILES =
  /\b(open|fileinput|Path|listdir|scandir|glob|walk|shutil|(os|sys)\.path|read_csv|loadtxt|readFileSync|readdirSync|import_module|__import__)\b|['"](node:)?fs(\/promises)?['"]/;
/** Any other module of Python's may open a file by itself, as `sqlite3` and `configparser` do. */
const OPEN_NO_FILES = new Set(
  `__future__ abc array bisect cmath collections copy csv dataclasses datetime decimal doctest enum fractions functools heapq
  itertools json math numbers operator pprint queue random re statistics string sys textwrap time typing unittest`.split(
    /\s+/,
  ),
);
const IMPORTED = /\bfrom[ \t]+([\w.]+)[ \t]+import\b|\bimport[ \t]+((?:\\\r?\n|[^\n;#])+)/g;

/** A notebook can be a solution's main file, though it is no source file that another could import. */
export const languageOfEntry = (file: string): Language | undefined => (isNotebook(file) ? 'python' : languageOf(file));

/** For each module on the way to an import, the files that it may be. `folders` is the search path, and ends in the code's own. */
export function filesFor({ module, name }: Import, folders: string[]): string[][] {
  const dots = module.search(/[^.]|$/);
  const bases = dots ? [path.posix.join(folders[folders.length - 1], '../'.repeat(dots - 1))] : folders;
  const parts = `${module}.${name ?? ''}`.split('.').filter(Boolean);
  return parts.map((_, index) =>
    bases
      .map((base) => path.posix.join(base, ...parts.slice(0, index + 1)))
      .flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`, `${stem}.PY`]),
  );
}

/** Most solutions name no module or folder beside them, and are spared the parser. */
function mayImportFile(tree: Tree, file: string, source: string): boolean {
  const words = new Set(source.match(/\p{ID_Continue}+/gu));
  const neighbours = tree.topNames?.() ?? tree.list();
  return file.includes('/') || neighbours.some((each) => each !== file && words.has(each.replace(/\/.*|\.py$/is, '')));
}

/** The paths that a script imports. */
function scriptImports(source: string, file: string): string[] {
  // Most solutions import no file, and are spared the parser. A comment may come before the path.
  if (!/['"`]\.\.?[/\\'"`]/.test(source) || !/\b(from|import|require)[\s(]*(['"`]\.|\/[/*])/.test(source)) return [];
  const specifiers = withoutProse(source, file).matchAll(/\b(?:from|import|require)\s*(?:\(\s*)?(['"`])( +)\1/dg);
  return Array.from(specifiers, ({ indices }) => source.slice(...(indices?.[2] ?? [])))
    .filter((specifier) => specifier.startsWith('.'))
    .map((specifier) => importTarget(file, specifier));
}

/** The folders that a file lies in, outermost first. */
const foldersAbove = (file: string): string[] => [
  '',
  ...Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index)),
];

/** The files of the tree that a source file imports. */
export function importsOf(tree: Tree, file: string, source: string): string[] {
  const has = (option: string): boolean => !option.startsWith('../') && tree.sizeOf(option) !== undefined;
  if (languageOfEntry(file) !== 'python')
    return scriptImports(source, file).flatMap((target) => importedFile(target, has, () => tree.list()) ?? []);
  const imports = mayImportFile(tree, file, source) ? importsIn(source) : [];
  // Python heeds the letter case of an import on every system.
  return imports.flatMap((each) => filesFor(each, foldersAbove(file))).flatMap((options) => options.find(has) ?? []);
}

/** Whether Python source imports a library that may open files. */
function importsOpener(source: string, own: Solution['files']): boolean {
  const modules = Array.from(source.matchAll(IMPORTED), ([, one, several]) => one ?? several).flatMap((list) =>
    list.split(',').flatMap((each) => /^[\s\\]*(\w+)/.exec(each)?.[1] ?? []),
  );
  return modules.some((module) => !OPEN_NO_FILES.has(module) && !own.has(`${module}.py`));
}

function addDataFiles(tree: Tree, files: Solution['files'], mentions: string): void {
  let room = MAX_DATA_BYTES;
  const others = tree.list().filter((file) => !files.has(file));
  const inAnyCase = folded(mentions);
  const isNamed = (file: string): boolean => inAnyCase.includes(folded(path.posix.basename(file)));
  for (const file of [...others.filter(isNamed), ...others.filter((file) => !isNamed(file))]) {
    const size = tree.sizeOf(file) ?? Infinity;
    if (size > (isNamed(file) ? room : Math.min(room, MAX_DATA_BYTES / 16))) continue;
    files.set(file, tree.read(file));
    room -= size;
  }
}

/** Collects a solution: its main file, what that imports and, if it or the transcript may open files, the files beside it. */
export function gatherSolution(tree: Tree, entry: string, label: string, kata: Kata): Solution {
  const { sourceBytes } = kata.limits;
  const language = languageOfEntry(entry) ?? 'javascript';
  const cells = isNotebook(entry) ? codeCellsOf(tree, entry, label) : undefined;
  const files: Solution['files'] = new Map();
  const sources: string[] = [];
  const finish = (problem?: string): Solution => ({
    label,
    entry,
    language,
    files,
    cells,
    problem,
    hash: hashOf(sources),
  });

  const statements = statementsOf(kata);
  const queue = new Set([entry]);
  let total = 0;
  for (const file of queue) {
    const ownCells = file === entry ? cells : undefined;
    const isSource = file === entry || languageOf(file) !== undefined;
    const size = ownCells ? 0 : (tree.sizeOf(file) ?? 0);
    if (size > (isSource ? maxSavedBytes(kata.limits) : MAX_DATA_BYTES))
      return finish(tooLarge(total + size, kata.limits));
    const bytes = ownCells ? Buffer.from(JSON.stringify(ownCells)) : tree.read(file);
    const source = ownCells?.join('\n') ?? sourceOf(bytes);
    if (source === undefined) return finish(notText(file));
    // Only Windows imports a module that ends in .PY.
    files.set(file === entry ? file : file.replace(/\.PY$/, '.py'), bytes);
    sources.push(source);
    if (!isSource) continue;
    total += Buffer.byteLength(source);
    if (total > sourceBytes) return finish(tooLarge(total, kata.limits));
    for (const imported of importsOf(tree, file, source)) queue.add(imported);
    // Python runs these before the module itself.
    const packages = LANGUAGES[language].hasPackages ? foldersAbove(file).slice(1) : [];
    for (const init of packages.map((folder) => `${folder}/__init__.py`))
      if (tree.sizeOf(init) !== undefined) queue.add(init);
  }
  const mentions = `${sources.join('\n')}\n${statements}`;
  if (
    USES_FILES.test(mentions) ||
    (language === 'python' && sources.some((source) => importsOpener(source, files))) ||
    [...files.keys()].some(
      (file) => file.endsWith('__init__.py') && entry.startsWith(file.slice(0, -'__init__.py'.length)),
    ) ||
    (LANGUAGES[language].hasPackages &&
      importsOf(tree, entry, statements).some((file) => !queue.has(file) && file !== `${kata.name}.py`))
  ) {
    const own = new Set(files.keys());
    addDataFiles(tree, files, mentions);
    return { ...finish(), data: new Set([...files.keys()].filter((file) => !own.has(file))) };
  }
  return finish();
}

/** The statements of the transcripts that may need a file. */
const statementsOf = oncePer((kata: Kata): string => {
  const sources = kata.steps.flatMap(({ transcript }) => transcript.examples.map(({ source }) => source));
  return sources.filter((source) => USES_FILES.test(source) || /\bimport\b|\.\w+['"]/.test(source)).join('\n');
});
