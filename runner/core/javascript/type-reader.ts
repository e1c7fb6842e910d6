import type { Source } from './source';

/** A type, as far as it decides how a value arrives. It refers to others by their places in a table. */
export type TypeNode =
  | { kind: 'unknown' | 'other' | 'number' | 'bigint' }
  | { kind: 'union' | 'intersection' | 'function'; parts: number[] }
  | { kind: 'map'; key: number; rest: number }
  | { kind: 'list' | 'set' | 'object'; fields?: [name: string, type: number][]; rest?: number };

export const BIGINT_WORD = /\b(bigint|BigInt|\d\w*n)\b/;

/** A place in a file, and what the type parameters mean there. */
export interface Cursor {
  source: Source;
  at: number;
  bound: Map<string, number>;
}

const UNKNOWN = 0;
/** A generic alias can unfold for ever. */
const MAX_TYPES = 2000;
const MAX_DEPTH = 40;
const OTHERS = /^(string|boolean|null|undefined|void|never|symbol|true|false|['"].*)$/s;

/** The token after the bracket that closes this one. */
export function afterBrackets({ words, tokens }: Source, opening: number): number {
  let [index, depth] = [opening, 0];
  do {
    const word = words[index];
    if (/^([([{]|\$\{)$/.test(word) || (word === '<' && tokens[index].isType)) depth++;
    if (/^[)\]}]$/.test(word) || (word === '>' && tokens[index].isType)) depth--;
    index++;
  } while (depth > 0 && index < words.length);
  return index;
}

/** Where each item between two brackets starts. */
function itemsIn(source: Source, opening: number): number[] {
  const end = afterBrackets(source, opening) - 1;
  const starts = [opening + 1];
  for (let index = opening + 1; index < end; index = afterBrackets(source, index))
    if (source.words[index] === ',') starts.push(index + 1);
  return starts.filter((start) => start < end);
}

/** Reads the types of a solution's files into one table. What it cannot read is unknown. */
export class TypeReader {
  readonly types: TypeNode[] = [{ kind: 'unknown' }];
  private readonly known = new Map<string, number | undefined>([[JSON.stringify(this.types[UNKNOWN]), UNKNOWN]]);
  private depth = 0;

  constructor(private readonly sources: Source[]) {}

  add(node: TypeNode): number {
    const text = JSON.stringify(node);
    if (!this.known.has(text)) this.known.set(text, this.types.push(node) - 1);
    return this.known.get(text) ?? UNKNOWN;
  }

  read(cursor: Cursor): number {
    const type = this.joined(cursor, '|', 'union', () =>
      this.joined(cursor, '&', 'intersection', () => this.suffixed(cursor)),
    );
    return cursor.source.words[cursor.at] === 'extends' ? UNKNOWN : type;
  }

  /** The type of each parameter in these brackets. A rest parameter is a list's `rest`. */
  parameters(cursor: Cursor): number {
    const { source } = cursor;
    const { words } = source;
    const fields: [string, number][] = [];
    let rest: number | undefined;
    for (let at of itemsIn(source, cursor.at)) {
      if (words[at] === 'this') continue;
      const isRest = words[at] === '...';
      while (/^(\.\.\.|public|private|protected|readonly|override)$/.test(words[at]) && /^[^:?,)=]/.test(words[at + 1]))
        at++;
      at = afterBrackets(source, at);
      if (words[at] === '?') at++;
      const type = /^[:=]$/.test(words[at]) ? this.declared({ ...cursor, at }) : UNKNOWN;
      if (isRest) rest = this.itemOf(type);
      else fields.push([String(fields.length), type]);
    }
    return this.add({ kind: 'list', fields, rest });
  }

  /** The meanings of the type parameters at the cursor: the given ones, else their defaults or bounds. */
  binding(cursor: Cursor, given: number[] = []): Map<string, number> {
    const { source } = cursor;
    const bound = new Map(cursor.bound);
    if (source.words[cursor.at] !== '<') return bound;
    itemsIn(source, cursor.at).forEach((at, index) => {
      const hasOwn = /^(extends|=)$/.test(source.words[at + 1]);
      bound.set(source.words[at], given[index] ?? (hasOwn ? this.read({ source, at: at + 2, bound }) : UNKNOWN));
    });
    return bound;
  }

  /** By the annotation after `:`, or by the default after `=`. */
  private declared({ source, at, bound }: Cursor): number {
    const { words } = source;
    if (words[at] === ':') return this.read({ source, at: at + 1, bound });
    if (words[at + 1] === 'new') return this.primary({ source, at: at + 2, bound });
    const literal = at + (words[at + 1] === '-' ? 2 : 1);
    return /^\d/.test(words[literal]) && /^[,)]$/.test(words[literal + 1])
      ? this.primary({ source, at: literal, bound })
      : UNKNOWN;
  }

  private itemOf(type: number): number {
    const node = this.types[type];
    if (node.kind === 'union') return this.add({ kind: 'union', parts: node.parts.map((part) => this.itemOf(part)) });
    return (node.kind === 'list' ? node.rest : undefined) ?? UNKNOWN;
  }

  private joined(cursor: Cursor, sign: string, kind: 'union' | 'intersection', part: () => number): number {
    const { words } = cursor.source;
    const parts: number[] = [];
    do {
      if (words[cursor.at] === sign) cursor.at++;
      parts.push(part());
    } while (words[cursor.at] === sign);
    return parts.length === 1 ? parts[0] : this.add({ kind, parts });
  }

  private suffixed(cursor: Cursor): number {
    const { source } = cursor;
    let type = this.primary(cursor);
    while (source.words[cursor.at] === '[' && source.tokens[cursor.at].isType && !startsLine(source, cursor.at)) {
      type = source.words[cursor.at + 1] === ']' ? this.add({ kind: 'list', rest: type }) : UNKNOWN;
      cursor.at = afterBrackets(source, cursor.at);
    }
    return type;
  }

  private primary(cursor: Cursor): number {
    const { source } = cursor;
    const { words } = source;
    while (/^(readonly|-)$/.test(words[cursor.at])) cursor.at++;
    const inner = { ...cursor };
    let word = words[cursor.at] ?? '';
    cursor.at = afterBrackets(source, cursor.at);
    if (word === '{') return this.members(inner);
    if (word === '[') return this.tuple(inner);
    if (word === '(' && words[cursor.at] !== '=>') return this.read({ ...inner, at: inner.at + 1 });
    if (word === '(') {
      cursor.at++;
      this.read(cursor);
      return this.add({ kind: 'function', parts: [this.parameters(inner)] });
    }
    if (/^(keyof|typeof)$/.test(word)) {
      this.suffixed(cursor);
      return UNKNOWN;
    }
    if (BIGINT_WORD.exec(word)?.[0] === word) return this.add({ kind: 'bigint' });
    if (/^(number|Number|\d.*)$/.test(word)) return this.add({ kind: 'number' });
    if (OTHERS.test(word)) return this.add({ kind: 'other' });
    for (; words[cursor.at] === '.'; cursor.at += 2) word = words[cursor.at + 1];
    let given: number[] = [];
    if (words[cursor.at] === '<') {
      given = itemsIn(source, cursor.at).map((at) => this.read({ ...cursor, at }));
      cursor.at = afterBrackets(source, cursor.at);
    }
    return cursor.bound.get(word) ?? this.named(source, word, given) ?? this.standard(word, given);
  }

  private standard(name: string, [first = UNKNOWN, second = UNKNOWN]: number[]): number {
    if (/^(Readonly)?Map$/.test(name)) return this.add({ kind: 'map', key: first, rest: second });
    if (/^(Readonly)?Set$/.test(name)) return this.add({ kind: 'set', rest: first });
    if (/^(ReadonlyArray|Array|ArrayLike)$/.test(name)) return this.add({ kind: 'list', rest: first });
    if (name === 'Record') return this.add({ kind: 'object', fields: [], rest: second });
    if (name !== 'Iterable') return /^(Readonly|Partial|Required|NonNullable|Pick|Omit)$/.test(name) ? first : UNKNOWN;
    return this.add({ kind: 'union', parts: [this.standard('Array', [first]), this.standard('Set', [first])] });
  }

  private tuple(cursor: Cursor): number {
    const { words } = cursor.source;
    const fields: [string, number][] = [];
    let rest: number | undefined;
    for (let at of itemsIn(cursor.source, cursor.at)) {
      const isRest = words[at] === '...';
      if (isRest) at++;
      if (words[at + 1] === ':') at += 2;
      else if (words[at + 1] === '?' && words[at + 2] === ':') at += 3;
      const type = this.read({ ...cursor, at });
      if (rest !== undefined) rest = UNKNOWN;
      else if (isRest) rest = this.itemOf(type);
      else fields.push([String(fields.length), type]);
    }
    return this.add({ kind: 'list', fields, rest });
  }

  private members(start: Cursor): number {
    const { source } = start;
    const { words } = source;
    const end = afterBrackets(source, start.at) - 1;
    const fields: [string, number][] = [];
    let rest: number | undefined;
    for (const cursor = { ...start, at: start.at + 1 }; cursor.at < end;) {
      const name = words[cursor.at];
      cursor.at = afterBrackets(source, cursor.at);
      if (words[cursor.at] === '?') cursor.at++;
      // A Map may be what has these methods.
      if (/^[(<]$/.test(words[cursor.at])) return UNKNOWN;
      if (words[cursor.at] !== ':') continue;
      cursor.at++;
      const type = this.read(cursor);
      if (name === '[') rest = type;
      else fields.push([name.replace(/^['"]|['"]$/g, ''), type]);
    }
    return fields.length || rest !== undefined ? this.add({ kind: 'object', fields, rest }) : UNKNOWN;
  }

  /** A type that the solution declares, in this file or in the only other that has the name. */
  private named(from: Source, name: string, given: number[]): number | undefined {
    const key = `${this.sources.indexOf(from)} ${name}<${given.join()}>`;
    if (this.known.has(key)) return this.known.get(key);
    const found = this.declarationsOf(from, name);
    if (found.length === 0) return void this.known.set(key, undefined);
    const { source } = found[0];
    if (found.some((each) => each.source !== source) || this.types.length > MAX_TYPES || this.depth > MAX_DEPTH)
      return UNKNOWN;
    if (source !== from) return this.named(source, source.words[found[0].at - 1], given);
    // Its place is taken first, since it may refer to itself.
    const place = this.types.push({ kind: 'unknown' }) - 1;
    this.known.set(key, place);
    this.depth++;
    const parts = found.flatMap((cursor) => this.definition(cursor, given));
    this.depth--;
    const isAlias = source.words[found[0].at - 2] === 'type';
    this.types[place] = { kind: isAlias ? 'union' : 'intersection', parts };
    return place;
  }

  private declarationsOf(from: Source, name: string): Cursor[] {
    const declaredIn = (source: Source, meant: string): Cursor[] =>
      source.words.flatMap((word, at) =>
        word === meant &&
        /^(type|interface|class|enum)$/.test(source.words[at - 1]) &&
        /^([=<{]|extends|implements)$/.test(source.words[at + 1])
          ? [{ source, at: at + 1, bound: new Map() }]
          : [],
      );
    const own = declaredIn(from, name);
    if (own.length || /^(Readonly)?(Map|Set|Array)$|^Record$/.test(name)) return own;
    const renamed = from.words.findIndex(
      (word, at) => word === name && from.words[at - 1] === 'as' && /^([{,]|type)$/.test(from.words[at - 3]),
    );
    return this.sources.flatMap((source) => declaredIn(source, from.words[renamed - 2] ?? name));
  }

  private definition(start: Cursor, given: number[]): number[] {
    const { source } = start;
    const { words } = source;
    if (/^(class|enum)$/.test(words[start.at - 2])) return [UNKNOWN];
    const cursor = { ...start, bound: this.binding(start, given) };
    if (words[cursor.at] === '<') cursor.at = afterBrackets(source, cursor.at);
    if (words[cursor.at] === '=') return [this.read({ ...cursor, at: cursor.at + 1 })];
    const bases: number[] = [];
    while (/^(extends|,)$/.test(words[cursor.at])) {
      cursor.at++;
      bases.push(this.primary(cursor));
    }
    return [...bases, this.primary(cursor)];
  }
}

function startsLine({ text, tokens }: Source, index: number): boolean {
  return text.slice(tokens[index - 1].end, tokens[index].start).includes('\n');
}
