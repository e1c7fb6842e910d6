/* How Python spells what JavaScript spells otherwise. */

const table = <Value>(rows: Record<string, Value>): Map<string, Value> => new Map(Object.entries(rows));

export const SIGNS = table({ '===': '==', '!==': '!=', '&&': 'and', '||': 'or', '!': 'not', '...': '*' });

export const NAMES = table({
  true: 'True',
  false: 'False',
  null: 'None',
  undefined: 'None',
  Infinity: "float('inf')",
  NaN: "float('nan')",
  String: 'str',
  Number: 'float',
  Boolean: 'bool',
  parseInt: 'int',
  parseFloat: 'float',
  Set: 'set',
  Map: 'dict',
  'console.log': 'print',
  'console.info': 'print',
  'console.error': 'print',
  'console.warn': 'print',
  'console.dir': 'print',
  'console.table': 'print',
  'Math.abs': 'abs',
  'Math.max': 'max',
  'Math.min': 'min',
  'Math.pow': 'pow',
  'Math.round': 'round',
  'Math.trunc': 'int',
  'Array.from': 'list',
  'JSON.stringify': 'repr',
});

export interface Member {
  /** The types of Python's for which the spelling holds. Without them, it holds for all. */
  types?: string[];
  /** How many arguments the call may have. Without that, it is a property. */
  counts?: number[];
  /** What the argument must look like, where Python has a method of the same name. */
  argument?: RegExp;
  spell(owner: string, args: string[]): string;
  /** The spelling has an operator, and so needs parentheses beside another. */
  isLoose?: boolean;
}

const renamed = (name: string, type: string, count: number): Member => ({
  types: [type],
  counts: [count],
  spell: (owner, args) => `${owner}.${name}(${args.join(', ')})`,
});
const length = (...types: string[]): Member => ({ types, spell: (owner) => `len(${owner})` });
const membership = (...types: string[]): Member => ({
  types,
  counts: [1],
  spell: (owner, [item]) => `${item} in ${owner}`,
  isLoose: true,
});
const SEQUENCES = ['str', 'list', 'tuple'];

export const MEMBERS = table<Member>({
  length: length(...SEQUENCES),
  size: length('set', 'dict'),
  includes: membership(...SEQUENCES),
  has: membership('set', 'dict'),
  push: renamed('append', 'list', 1),
  toUpperCase: renamed('upper', 'str', 0),
  toLowerCase: renamed('lower', 'str', 0),
  trim: renamed('strip', 'str', 0),
  startsWith: renamed('startswith', 'str', 1),
  endsWith: renamed('endswith', 'str', 1),
  replaceAll: renamed('replace', 'str', 2),
  padEnd: renamed('ljust', 'str', 1),
  padStart: renamed('rjust', 'str', 1),
  indexOf: { ...renamed('index', 'list', 1), types: SEQUENCES },
  join: {
    types: ['list', 'tuple'],
    counts: [1],
    argument: /^(['"])(\W|\\[nt]){0,3}\1$/,
    spell: (owner, [separator]) => `${separator}.join(map(str, ${owner}))`,
  },
  toString: { counts: [0], spell: (owner: string) => `str(${owner})` },
  charAt: { types: ['str'], counts: [1], spell: (owner, [index]) => `${owner}[${index}]` },
  slice: { types: SEQUENCES, counts: [0, 1, 2], spell: (owner, [from = '', to = '']) => `${owner}[${from}:${to}]` },
  map: { types: ['list'], counts: [1], spell: (owner, [change]) => `list(map(${change}, ${owner}))` },
  filter: { types: ['list'], counts: [1], spell: (owner, [test]) => `list(filter(${test}, ${owner}))` },
});
