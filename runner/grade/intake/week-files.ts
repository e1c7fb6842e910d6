/* What each of a student's files tells of the katas of a week. */
import path from 'node:path';
import { type Reader, TOOLING, USUAL_NAMES, readerOf, remembered, scriptsOf } from '../../kit/entry';
import { katasShownBy, ownersOf } from '../../kit/owner';
import { withoutProse } from '../../kit/prose';
import { languageOfEntry } from '../../kit/solution';
import type { Tree } from '../../kit/tree';
import { UNREAD_FORM } from './choose';
import { definitionsIn, wantedNames } from './definitions';
import { type Exercise, isKitFile, isUntouchedCode, readableCode, withImports } from './own-work';
import { treeOf } from './place';
import type { Delivery } from './unpack';

/** One kata of a week. */
export interface Part extends Exercise {
  name: string;
  wanted: Set<string>;
  /** Its answer need define nothing. */
  isProgram: boolean;
  /** The definitions that only other katas' starters hand out. They are nobody's work for this one. */
  handedOut: Set<string>;
}

export function partsOf(exercises: Exercise[]): Part[] {
  // A starter's language is not known here.
  const textsIn = (starter: string): string[] =>
    ['starter.py', 'starter.ts'].flatMap((file) =>
      Array.from(definitionsIn(withoutProse(starter, file)).values(), (text) => text()),
    );
  const given = exercises.map(({ starters }) => new Set(starters.flatMap(textsIn)));
  return exercises.map((exercise, index) => {
    const { kata } = exercise;
    const wanted = wantedNames(kata);
    const handedOut = new Set(given.flatMap((texts) => [...texts]).filter((text) => !given[index].has(text)));
    return {
      ...exercise,
      name: kata.name,
      wanted,
      isProgram: scriptsOf(kata).size > 0 || wanted.size === 0,
      handedOut,
    };
  });
}

/** The katas that a path speaks for, in the week or not. */
interface Naming {
  katas: string[];
  /** It has a kata's folder or very name, and does not merely mention one. */
  isExact: boolean;
  /** It lies in no kata's folder, and has the name of these katas' program. */
  scriptOf: string[];
}

export interface WeekFile extends Naming {
  path: string;
  /** The katas whose untouched starter it is. */
  starterOf: Part[];
  /** It is blank, or a test or a configuration. */
  isIdle: boolean;
  /** Another file imports it. */
  isHelper: boolean;
  /** The names that it defines, of those that a kata wants. */
  answers: Map<Part, string[]>;
  /** The same katas, with those that its imports have names of. */
  reaches: Set<Part>;
  defined: string[];
  mentions(part: Part): boolean;
  /** It has something that the kata wants just as another kata's starter has it. */
  inherits(part: Part): boolean;
}

interface WeekFiles {
  sources: WeekFile[];
  /** The files that are not code by their ending, and yet look like the work for a kata. */
  misfitsOf(part: Part, hasStarter: boolean): string[];
}

function namingsIn({ student, files }: Delivery, parts: Part[]): (file: string) => Naming {
  const shown = katasShownBy([...files.keys()], parts[0].name);
  const all = [...new Set([...parts.map(({ name }) => name), ...parts[0].katas, ...shown])];
  const programs = parts.map(({ name, kata }) => ({ name, scripts: [...scriptsOf(kata)] }));
  return (file) => {
    const { folder, name, mentioned } = ownersOf(file, all);
    const runBy = (isTelling: (script: string) => boolean): string[] =>
      programs.flatMap((each) =>
        each.scripts.length && ownersOf(file, each.scripts.filter(isTelling)).name ? each.name : [],
      );
    if (folder !== undefined) {
      const isGiven = `/${file}`.includes(`/solutions/${folder}/`);
      const scripts = runBy((script) => !USUAL_NAMES.includes(script));
      const others = isGiven || scripts.includes(folder) ? [] : [name ?? scripts].flat();
      return { katas: [...new Set([folder, ...others])], isExact: true, scriptOf: [] };
    }
    const scriptOf = runBy(() => true);
    // A student's own name may mention a kata by chance, or be one.
    if (path.posix.parse(file).name === student) return { katas: [], isExact: false, scriptOf };
    if (name !== undefined) return { katas: [name], isExact: true, scriptOf };
    return { katas: scriptOf.length ? scriptOf : mentioned, isExact: false, scriptOf };
  };
}

function misfitsIn(tree: Tree, reader: Reader, namingOf: (file: string) => Naming): WeekFiles['misfitsOf'] {
  const others = tree.list().filter((file) => !languageOfEntry(file) && !isKitFile(file, tree));
  // A page of the assignment may show the definitions that it asks for.
  const definedIn = remembered((file) =>
    /(^|\/)readme[^/]*$|\.(md|html)$/i.test(file) ? [] : [...definitionsIn(reader.sourceOf(file)).keys()],
  );
  return ({ name, wanted }, hasStarter) =>
    others.filter((file) => {
      const { katas, isExact } = namingOf(file);
      if (UNREAD_FORM.test(file)) return !isExact || katas.includes(name);
      // What lies beside an untouched starter is its data.
      return (!hasStarter && katas.includes(name)) || definedIn(file).some((each) => wanted.has(each));
    });
}

/** `chosen` has the katas that the instructor named a file for. */
export function weekFilesOf(delivery: Delivery, parts: Part[], chosen: Map<string, string>): WeekFiles {
  const tree = treeOf(delivery.files, '');
  const reader = readerOf(tree, parts[0].kata);
  const namingOf = remembered(namingsIn(delivery, parts));
  const codeOf = remembered((file) => withoutProse(reader.sourceOf(file), file));
  const wordsIn = remembered((file) => [...new Set(codeOf(file).match(/[\p{ID_Continue}$]+/gu))]);
  const definitionsOf = remembered((file) => [...definitionsIn(codeOf(file))]);
  const answersIn = remembered((file) => {
    const answers: WeekFile['answers'] = new Map();
    for (const part of parts) {
      const { wanted, handedOut } = part;
      const own = definitionsOf(file).filter(
        ([name, text]) => wanted.has(name) && !(handedOut.size && handedOut.has(text())),
      );
      if (own.length)
        answers.set(
          part,
          own.map(([name]) => name),
        );
    }
    return answers;
  });
  const paths = tree.list().filter((file) => languageOfEntry(file) && !isKitFile(file, tree));
  const sources = paths.map((file): WeekFile => {
    const [own, kata] = [namingOf(file), chosen.get(file)];
    const naming = kata === undefined || own.isExact ? own : { ...own, katas: [kata], isExact: true };
    const code = readableCode(tree, file, parts[0].kata);
    const mayBeStarter = ({ name }: Part): boolean => !naming.isExact || naming.katas.includes(name);
    const isNamedSo = TOOLING.test(file) && ownersOf(file, naming.katas).name !== undefined;
    return {
      katas: naming.katas,
      isExact: naming.isExact,
      scriptOf: naming.scriptOf,
      path: file,
      starterOf: parts.filter((part) => mayBeStarter(part) && isUntouchedCode(code, file, part.starters)),
      isIdle: code?.trim() === '' || (TOOLING.test(file) && !isNamedSo && answersIn(file).size === 0),
      isHelper: false,
      answers: answersIn(file),
      reaches: new Set([...withImports([file], reader)].flatMap((each) => [...answersIn(each).keys()])),
      defined: definitionsOf(file).map(([name]) => name),
      mentions: ({ wanted }) => wordsIn(file).some((word) => wanted.has(word)),
      inherits: ({ wanted, handedOut }) =>
        definitionsOf(file).some(([name, text]) => wanted.has(name) && handedOut.has(text())),
    };
  });
  const users = sources.filter(({ isIdle, starterOf }) => !isIdle && starterOf.length === 0);
  const imported = new Set(users.flatMap((file) => reader.importedBy(file.path)));
  for (const file of sources) file.isHelper = imported.has(file.path);
  return { sources, misfitsOf: misfitsIn(tree, reader, namingOf) };
}
