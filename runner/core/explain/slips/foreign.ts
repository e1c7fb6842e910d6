import type { Family } from '../../languages';
import { NO_ATTRIBUTE, NO_METHOD, type Rule } from './scene';

/* The habits of another language. `$` stands for the value that the method was called on. */

const rows = (table: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(table).flatMap(([names, cure]) => names.split(' ').map((name) => [name, cure])));

const PYTHON_WORDS = rows({
  this: 'self',
  true: 'True',
  false: 'False',
  'null undefined nil none': 'None',
  console: 'print(…)',
  'String toString': 'str(…)',
  'parseInt Integer': 'int(…)',
  'parseFloat Number': 'float(…)',
  length: 'len(…)',
  Error: 'Exception',
});

const JAVASCRIPT_WORDS = rows({
  self: 'this',
  True: 'true',
  False: 'false',
  None: 'null',
  'print println': 'console.log(…)',
  len: 'x.length',
  str: 'String(…)',
  int: 'Math.trunc(Number(…))',
  float: 'Number(…)',
  range: 'for (let i = 0; i < n; i++)',
  sum: 'x.reduce((a, b) => a + b, 0)',
  sorted: '[...x].sort(…)',
  max: 'Math.max(…)',
  min: 'Math.min(…)',
  abs: 'Math.abs(…)',
  round: 'Math.round(…)',
  math: 'Math',
  Exception: 'Error',
});

const ALSO_VARIABLES = /^(length|len|str|int|float|range|sum|sorted|max|min|abs|round)$/;

const ANY_COLLECTION = {
  'length size len': 'len($)',
  'contains includes has containsKey has_key': 'x in $',
  isEmpty: 'len($) == 0',
};

const PYTHON_METHODS: Record<string, Map<string, string> | undefined> = {
  list: rows({
    ...ANY_COLLECTION,
    'push add': '$.append(x)',
    indexOf: '$.index(x)',
    join: "', '.join($)",
    'forEach each': 'for x in $:',
    map: '[… for x in $]',
    filter: '[x for x in $ if …]',
    slice: '$[start:end]',
    'splice delete': 'del $[i]',
    shift: '$.pop(0)',
    unshift: '$.insert(0, x)',
    sorted: 'sorted($)',
    sum: 'sum($)',
  }),
  str: rows({
    ...ANY_COLLECTION,
    'toUpperCase toUpper': '$.upper()',
    'toLowerCase toLower': '$.lower()',
    trim: '$.strip()',
    startsWith: '$.startswith(x)',
    endsWith: '$.endswith(x)',
    indexOf: '$.find(x)',
    charAt: '$[i]',
    'substring substr slice': '$[start:end]',
    equals: '$ == x',
    repeat: '$ * n',
    'append push concat': '$ += x',
    reverse: '$[::-1]',
  }),
  dict: rows({
    ...ANY_COLLECTION,
    'set put add append push': '$[key] = value',
    entries: '$.items()',
    'delete remove': 'del $[key]',
  }),
  set: rows({ ...ANY_COLLECTION, 'append push': '$.add(x)', delete: '$.remove(x)' }),
  tuple: rows(ANY_COLLECTION),
  int: rows({ toString: 'str($)', toFixed: "f'{$:.2f}'" }),
  float: rows({ toString: 'str($)', toFixed: "f'{$:.2f}'", round: 'round($)' }),
};

/** The error does not tell what kind of value it was, so a cure that depends on that says so. */
const JAVASCRIPT_METHODS = rows({
  'append add': 'For an array, write `$.push(x)`. Only a Set has `add`.',
  extend: 'For an array, write `$.push(...items)`.',
  'contains has': 'For an array or a string, write `$.includes(x)`.',
  'length len size':
    'The length of an array or a string is `$.length`, without parentheses. That of a Map or a Set is `$.size`.',
  'upper toUpper': 'Write `$.toUpperCase()`.',
  'lower toLower': 'Write `$.toLowerCase()`.',
  strip: 'Write `$.trim()`.',
  startswith: 'Write `$.startsWith(x)`.',
  endswith: 'Write `$.endsWith(x)`.',
  index: 'Write `$.indexOf(x)`.',
  remove: 'For an array, write `$.splice($.indexOf(x), 1)`.',
  insert: 'For an array, write `$.splice(i, 0, x)`.',
  count: 'For an array, write `$.filter((each) => each === x).length`.',
  items: 'For an object, write `Object.entries($)`, and for a Map `$.entries()`.',
  format: 'Use backticks, with `${name}` for a value.',
  equals: 'Compare with `===`.',
  isEmpty: 'Write `$.length === 0`.',
  copy: 'For an array, write `[...$]`.',
});

type Habit = [sign: RegExp, advice: string];

const IN_PYTHON: Habit[] = [
  [/^\s*\/\/|^\s*\/\*/, 'A comment starts with `#` in Python.'],
  [/\belse\s+if\b.*:\s*$/, 'Python writes `elif`, not `else if`.'],
  [/^\s*else\s+[^:\s].*:\s*$/, '`else` takes no condition. Use `elif`.'],
  [/&&/, 'Python writes `and`, not `&&`.'],
  [/\|\|/, 'Python writes `or`, not `||`.'],
  [/===|!==/, 'Python compares with `==` and `!=`.'],
  [/!(?!=)/, 'Python writes `not`, not `!`.'],
  [/[\w\]](\+\+|--)\s*;?$/, 'Python has no `++` or `--`. Write `+= 1` or `-= 1`.'],
  [/\bnew\s+\w+\(/, 'Python has no `new`. Remove it, and call the class by its name.'],
  [
    /^\s*((let|const|var)\s+[\w[{]|(int|String)\s+\w+\s*=)/,
    'Python does not declare variables. Remove the first word.',
  ],
  [/^\s*function\s+\w+/, 'A function starts with `def` in Python.'],
  [/^\s*throw\s/, 'Python writes `raise`, not `throw`.'],
  [/^\s*catch\b/, 'Python writes `except`, not `catch`.'],
  [/`.*\$\{/, "Python has no backticks. Use an f-string: f'… {name} …'."],
  [/^\s*(def|if|elif|else|for|while|class)\b.*\{\s*$/, 'A block starts with `:` in Python, and has no braces.'],
  [/^\s*(if|elif|while)\b[^(]*\s=[<>]\s/, 'The `=` comes last: write `>=` or `<=`.'],
  [/^\s*(if|elif|while)\b(?:[^(]|\([^()]*\)|(?<=\s)\()*[^=!<>:]=[^=].*:\s*$/, '`=` assigns. To compare, write `==`.'],
  [/^\s*for\s*\((let|const|var)\s/, 'A loop is `for x in items:` or `for i in range(n):` in Python.'],
  [/^(?!\s*(if|elif|while)\b).*[(,=]\s*(\w+|\([\w, ]*\))\s*=>/, 'Python has no `=>`. Write `lambda x: …`.'],
  [/\s\?\s.*\s:\s/, 'Python has no `? :`. Write `a if condition else b`.'],
  [/\btypeof\s/, 'Python has no `typeof`. Write `type(x)`.'],
  [/^\s*def\s+\w+\s*:/, 'A `def` needs parentheses after its name, with the parameters in them.'],
  [
    /^\s*(?!(?:if|elif|while|for|with|match|case|except)\b)\w+\((self\b[^()]*)?\):\s*$/,
    'A function starts with `def`. Put it before the name.',
  ],
];

const IN_JAVASCRIPT: Habit[] = [
  [/^\s*#\s/, 'A comment starts with `//` here.'],
  [/\belif\b/, 'Write `else if`: `elif` is Python.'],
  [/^\s*def\s/, '`def` is Python. A function starts with `function`, and a method with just its name.'],
  [/^\s*raise\s/, 'Write `throw new`: `raise` is Python.'],
  [/\bf(''|"")/, 'An f-string is Python. Use backticks, with `${name}` for a value.'],
  [/[\w)\]'"]\s+and\s/, 'Write `&&`: `and` is Python.'],
  [/[\w)\]'"]\s+or\s/, 'Write `||`: `or` is Python.'],
  [/\bnot\s+[\w(]/, 'Write `!`: `not` is Python.'],
  [
    /^\s*(\}\s*else\s+)?(if|while|for)\s+(?!await)[^\s(]/,
    'What follows `if`, `while` or `for` must be in parentheses.',
  ],
  [/^\s*(\}\s*)?else\s*\(/, '`else` takes no condition. Use `else if`.'],
  [/\s=<\s/, 'The `=` comes last: write `<=`.'],
  [
    /^\s*(int|double|float|String|boolean)\s+\w+\s*=/,
    'A variable is declared with `let` or `const`, not with its type.',
  ],
];

/** A sentence for each habit in a line that does not parse. The line has no comment, and its strings are emptied. */
export const habitsIn = (line: string, family: Family): string[] =>
  (family === 'python' ? IN_PYTHON : IN_JAVASCRIPT).filter(([sign]) => sign.test(line)).map(([, advice]) => advice);

const filled = (cure: string, value: string): string => cure.replace(/\$(?!\{name)/g, () => value);

export function wordHabit(name: string, family: Family): string | undefined {
  const [language, words] = family === 'python' ? ['Python', PYTHON_WORDS] : ['JavaScript', JAVASCRIPT_WORDS];
  return words.has(name) ? `${language} has no \`${name}\`. Write \`${words.get(name)}\`.` : undefined;
}

/** For a member that one of Python's own types lacks. */
export function memberHabit(type: string, name: string, value: string): string | undefined {
  const cure = PYTHON_METHODS[type]?.get(name);
  return cure && `A Python ${type} has no \`${name}\`. Write \`${filled(cure, value)}\`.`;
}

export const foreignWord: Rule = (scene) => {
  const name = scene.error(/^(?:NameError: name|ReferenceError:) '?(\w+)'? is not defined/)?.[1];
  const hint = scene.place && name && wordHabit(name, scene.family);
  if (!hint) return undefined;
  const uses = scene.outline.variables.filter((each) => each.name === name);
  // A `sum` or a `length` that is not called is the student's own variable.
  const isOwn = uses.some(({ use }) => use === 'write' || (use !== 'call' && ALSO_VARIABLES.test(name)));
  return isOwn ? undefined : { hint };
};

export const foreignMethod: Rule = (scene) => {
  const [, type, attribute] = scene.error(NO_ATTRIBUTE) ?? [];
  const name = attribute ?? scene.error(NO_METHOD)?.[1];
  const member = name && scene.outline.members.find((each) => each.name === name && scene.isAtError(each.node));
  if (!member || !member.object) return undefined;
  const value = member.object.text;
  if (scene.family === 'python') {
    const hint = memberHabit(type, name, value);
    return hint ? { hint } : undefined;
  }
  if (name === 'join' && member.object.name === 'String')
    return { hint: `In JavaScript \`join\` belongs to the array. Write \`items.join(${value})\`.` };
  const cure = value === 'this' ? undefined : JAVASCRIPT_METHODS.get(name);
  return cure ? { hint: `\`${value}\` has no method \`${name}\`. ${filled(cure, value)}` } : undefined;
};
