import type { Family } from '../../../core/languages';

/* What a starter declares. There is no place here for a body, so none can come through from the reference. */

/** A type or a value, in those languages that have a way to write it. */
type Spelling = Partial<Record<Family, string>>;

export interface Parameter {
  name: string;
  /** `rest` takes all other arguments, `keywords` all other keywords, and `named` can only be passed by its name. */
  kind?: 'rest' | 'keywords' | 'named';
  isOptional?: boolean;
  fallback?: Spelling;
  type?: Spelling;
}

/** A function, a method or, without `parameters`, a value. A special method has Python's name. */
export interface Member {
  name: string;
  parameters?: Parameter[];
  returns?: Spelling;
  isAsync?: boolean;
  isStatic?: boolean;
  isGetter?: boolean;
}

export interface Class {
  name: string;
  base?: string;
  isException?: boolean;
  members: Member[];
}

export type Declaration = Member | Class;

export const isClass = (declaration: Declaration): declaration is Class => 'members' in declaration;

const PLAIN_TYPES = [
  ['str', 'string'],
  ['float', 'number'],
  ['int', 'number'],
  ['bool', 'boolean'],
];
const TYPES = [...PLAIN_TYPES, ...PLAIN_TYPES.map(([py, ts]) => [`list[${py}]`, `${ts}[]`]), ['None', 'void']];
const CONSTANTS = [
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
];
const OWN_TYPE: Record<Family, RegExp> = {
  python: /^(\b(str|int|float|bool|bytes|list|tuple|dict|set|frozenset|object|None)\b|[[\], .])+$/,
  javascript:
    /^(\b(string|number|bigint|boolean|unknown|any|void|null|undefined|readonly|Array|Map|Set|Record|Promise|Iterable|Generator)\b|[[\]<>()|, ])+$/,
};

function translated(table: string[][], text: string, family: Family): Spelling | undefined {
  const row = table.find(([python, javascript]) => text === (family === 'python' ? python : javascript));
  return row && { python: row[0], javascript: row[1] };
}

/** A type that is made of the language's own words. Any other may name a helper, or need an import. */
export function typeOf(annotation: string | undefined, family: Family): Spelling | undefined {
  const text = annotation?.replace(/^(:|->)\s*/, '') ?? '';
  if (!OWN_TYPE[family].test(text)) return undefined;
  // A number may be an int or a float.
  return (text.startsWith('number') ? undefined : translated(TYPES, text, family)) ?? { [family]: text };
}

/** A default that is a plain constant. Any other is code. */
export function constantOf(text: string | undefined = '', family: Family): Spelling | undefined {
  const isAlike = /^(-?\d+(\.\d+)?|'[^'\\\n]*'|"[^"\\\n]*")$/.test(text);
  return isAlike ? { python: text, javascript: text } : translated(CONSTANTS, text, family);
}
