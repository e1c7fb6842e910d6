import { oncePer } from '../maps';
import type { Frame } from '../session/frame';
import type { Transcript } from '../transcript/transcript';
import { Meanings, pathOf } from './meanings';
import { readPython } from './python';
import { Reach } from './reach';
import { type Member, type Part, type Reading, type Term, folded } from './reading';
import { type Code, Sources } from './sources';

export interface Rules {
  forbid: string[];
  transcripts: Transcript[];
  /** The files that are the kata's, which may use anything. */
  given: Set<string>;
  /**
   * What counts besides what the examples reach, and an import that nothing uses: no more where the file may answer
   * other katas too, also the statements that run while it loads, or all of it.
   */
  extent: 'reached' | 'loaded' | 'whole';
}

export interface Use extends Frame {
  /** As `forbid` has it. */
  entry: string;
}

/** A built-in type's method, as in `list.sort`. */
const OF_TYPE = /^(?:list|str|dict|set|tuple|int|float|(?:Array|String|Set|Map|Number)(?:\.prototype)?)\.([^.]+)$/;

const readExamples = oncePer(({ examples }: Transcript): Reading => {
  const sources = examples.flatMap(({ command, source }) => (command ? [] : source));
  return readPython('', sources, true);
});

/** Tells which of a library's names a term is. */
class Matcher {
  private readonly fields = new Set<string>();
  private readonly methods = new Set<string>();
  private readonly words: Set<string>;

  constructor(
    private readonly meanings: Meanings,
    parts: Part[],
    readings: Reading[],
    private readonly isPython: boolean,
  ) {
    this.words = new Set(readings.flatMap(({ words }) => [...words].map(folded)));
    for (const { name, value } of parts.flatMap(({ members }) => members)) {
      this.fields.add(name);
      if (value.kind !== 'plain') this.methods.add(name);
    }
  }

  matches(term: Term, path: string): boolean {
    const { meanings } = this;
    const isAt = (other: Term, ...names: string[]): boolean => {
      const meaning = meanings.of(other);
      return meaning.kind === 'library' && pathOf(meaning.path, ...names) === path;
    };
    if (term.kind === 'module')
      return meanings.of(term).kind === 'library' && `${pathOf(term.name)}.`.startsWith(`${path}.`);
    if (term.kind === 'name') {
      if (meanings.bindings(term)) return false;
      return term.name === path || term.scope.reading.stars.some(({ module }) => isAt(module, term.name));
    }
    if (term.kind !== 'member') return false;
    const { kind } = meanings.of(term.of);
    if (kind === 'library') return term.name === path || isAt(term);
    if (kind === 'exports' || term.name !== (OF_TYPE.exec(path)?.[1] ?? path)) return false;
    return (kind === 'plain' && Boolean(term.isCalled)) || this.isLibrarys(term, kind === 'own');
  }

  /** Of an object whose type is not known. A name that the solution or the examples give to a member is theirs. */
  private isLibrarys({ name, isCalled }: Member, isOwn: boolean): boolean {
    if (isCalled) return !this.methods.has(name);
    if (isOwn || this.words.has(folded(name)) || this.fields.has(name)) return false;
    // In JavaScript any other name may be a key that the object happens to lack.
    return this.isPython || name in Array.prototype || name in String.prototype;
  }
}

/** Where a solution uses what is forbidden, in the order of its text, and which of its files do not parse. */
export function forbiddenUses(
  code: Code,
  { forbid, transcripts, given, extent }: Rules,
): { uses: Use[]; unread: string[] } {
  const examples = transcripts.map(readExamples);
  const sources = new Sources(code, examples);
  const { readings } = sources;
  const meanings = new Meanings(sources, examples);
  const reach = new Reach(readings, meanings);
  const program = code.isProgram ? readings.find(({ file }) => file === code.entry) : undefined;
  const counted = extent === 'whole' ? new Set(reach.parts) : reach.from(examples, program);
  for (const part of reach.unwanted())
    if (part.kind === 'import' || (part.kind === 'statement' && extent === 'loaded' && !part.hasRoutine))
      counted.add(part);
  const defining = [...counted, ...examples.flatMap(({ parts }) => parts)];
  const matcher = new Matcher(meanings, defining, [...readings, ...examples], code.isPython);
  const entries = forbid.map((entry) => ({ entry, path: pathOf(entry) || entry }));
  const uses = readings
    .filter(({ file }) => !given.has(file))
    .flatMap(({ file, parts }) =>
      parts
        .flatMap((part) => (counted.has(part) ? part.mentions : []))
        .flatMap(({ term, line, cell }) =>
          entries.filter(({ path }) => matcher.matches(term, path)).map(({ entry }) => ({ entry, file, cell, line })),
        )
        .sort((a, b) => (a.cell ?? 0) - (b.cell ?? 0) || a.line - b.line),
    );
  return { uses, unread: sources.unread.filter((file) => !given.has(file)) };
}
