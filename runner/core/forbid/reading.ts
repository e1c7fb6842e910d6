import { addTo } from '../maps';

/* What a file defines and mentions, in the same terms for both languages. */

/** An expression, as far as it tells what a name stands for. */
export type Term =
  | Name
  | Member
  | { kind: 'module'; name: string; file: string }
  | { kind: 'call'; of: Term }
  | { kind: 'parameter'; callee: string; index: number }
  /** A class or an object of the solution's, the file's exports, a value of a built-in type, or anything. */
  | { kind: 'own' | 'exports' | 'plain' | 'unknown' };

export interface Name {
  kind: 'name';
  name: string;
  scope: Scope;
  /** How many bindings have been made by the time it is read. */
  order: number;
}

export interface Member {
  kind: 'member';
  name: string;
  of: Term;
  isCalled?: boolean;
}

export const [OWN, EXPORTS, PLAIN, UNKNOWN]: Term[] = (['own', 'exports', 'plain', 'unknown'] as const).map((kind) => ({
  kind,
}));

export interface Binding {
  value: Term;
  order: number;
  part: Part;
}

export interface Scope {
  kind: 'top' | 'function' | 'class' | 'block';
  reading: Reading;
  parent?: Scope;
  bindings: Map<string, Binding[]>;
}

/** A piece of a file that the examples reach or do not: a statement at its top level, or a method. */
export interface Part {
  /** A `routine` does nothing until it is called, and a `demo` stands under a main guard. */
  kind: 'routine' | 'import' | 'statement' | 'demo';
  reading: Reading;
  method?: { name: string; owner: Part };
  mentions: { term: Term; line: number; cell?: number }[];
  /** The methods, fields and keys that it gives to objects. */
  members: { name: string; value: Term }[];
  /** What it assigns to or alters, and what it hands to a call whose result is dropped. */
  changes: { term: Term; isHanded?: boolean }[];
  /** A function is written in it, which need not run when it does. */
  hasRoutine?: boolean;
  /** It calls functions by names that it works out. */
  isDynamic?: boolean;
}

export interface Reading {
  file: string;
  parts: Part[];
  /** The variables at its top level. */
  bindings: Scope['bindings'];
  /** What it offers other than by a variable. */
  exports: Scope['bindings'];
  /** The modules of which it imports every name. */
  stars: { module: Term; part: Part }[];
  /** The words in its strings and keyword arguments, any of which may name a field. */
  words: Set<string>;
  /** The arguments of its calls, by the name that is called. */
  calls: Map<string, Term[][]>;
  /** Where the parser lost its way, scopes are not to be trusted, so these names are its own throughout. */
  doubted: Set<string>;
}

const ALTERING =
  /^(append|extend|insert|add|update|setdefault|remove|discard|pop|clear|sort|reverse|push|unshift|shift|splice|fill|set|delete)$/;

/** Python's spelling of a name and JavaScript's are the same to a `>>>` line. */
export const folded = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Takes down what a language's reader finds, in the order in which it runs. */
export class Notes {
  readonly reading: Reading;
  readonly top: Scope;
  scope: Scope;
  part: Part;
  cell?: number;
  /** A name that is read now may have been bound further down, as in a loop. */
  isUnordered = false;
  private order = 0;

  constructor(file: string) {
    const bindings = new Map<string, Binding[]>();
    this.reading = {
      file,
      parts: [],
      bindings,
      exports: new Map(),
      calls: new Map(),
      stars: [],
      words: new Set(),
      doubted: new Set(),
    };
    this.scope = this.top = { kind: 'top', reading: this.reading, bindings };
    this.part = this.newPart('statement');
  }

  inPart(kind: Part['kind'], read: () => void, method?: string): void {
    const owner = this.part;
    this.part = this.newPart(kind, method === undefined ? undefined : { name: method, owner });
    if (kind === 'demo') this.inScope('function', read);
    else read();
    this.part = owner;
  }

  inScope(kind: Scope['kind'], read: () => void): void {
    const parent = this.scope;
    if (kind === 'function') this.part.hasRoutine = true;
    this.scope = { kind, reading: this.reading, parent, bindings: new Map() };
    read();
    this.scope = parent;
  }

  bind(name: string, value: Term, scope: Scope = this.scope): void {
    const isLater = scope === this.top && this.scope.kind === 'function';
    addTo(scope.bindings, name, { value, order: isLater ? -1 : this.order++, part: this.part });
  }

  offer(name: string, value: Term): void {
    addTo(this.reading.exports, name, { value, order: 0, part: this.part });
  }

  name(name: string): Name {
    return { kind: 'name', name, scope: this.scope, order: this.isUnordered ? Infinity : this.order };
  }

  mention(term: Term, line: number): Term {
    this.part.mentions.push({ term, line, cell: this.cell });
    return term;
  }

  module(name: string, line: number): Term {
    return this.mention({ kind: 'module', name, file: this.reading.file }, line);
  }

  member(of: Term, name: string, line: number): Term {
    return this.mention({ kind: 'member', of, name }, line);
  }

  call(of: Term, given: Term[] = []): Term {
    if ('name' in of) addTo(this.reading.calls, folded(of.name), given);
    if (of.kind === 'member') {
      of.isCalled = true;
      if (ALTERING.test(of.name)) this.part.changes.push({ term: of.of });
    }
    return { kind: 'call', of };
  }

  addWords(text: string): void {
    for (const word of text.match(/[\p{ID_Continue}$]+/gu) ?? []) this.reading.words.add(word);
  }

  private newPart(kind: Part['kind'], method?: Part['method']): Part {
    const part: Part = { kind, reading: this.reading, method, mentions: [], members: [], changes: [] };
    this.reading.parts.push(part);
    return part;
  }
}

/** The bindings that a name refers to. It has none if it is a built-in, or comes from an import of every name. */
export function bindingsOf({ name, scope: own, order }: Name): Binding[] | undefined {
  let isAtOnce = true;
  for (let scope: Scope | undefined = own; scope; scope = scope.parent) {
    const bindings = scope.kind === 'class' && scope !== own ? undefined : scope.bindings.get(name);
    const runsInOrder = isAtOnce && (scope.kind === 'top' || scope.kind === 'class');
    if (bindings && (!runsInOrder || bindings.some((binding) => binding.order < order))) return bindings;
    if (scope.kind === 'function') isAtOnce = false;
  }
  return undefined;
}
