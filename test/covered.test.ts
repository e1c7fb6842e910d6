import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parser } from '@lezer/python';
import { BUILT_INS, CONSTRUCTS, TYPES } from '../runner/core/python/covered';
import { promptWith } from './prompt';

const SAMPLES = {
  str: "'a'",
  list: '[1]',
  tuple: '(1,)',
  dict: '{1: 2}',
  set: '{1}',
  frozenset: 'frozenset()',
  int: '(1)',
  float: '(1.5)',
  range: 'range(2)',
  dict_keys: '{}.keys()',
  dict_items: '{}.items()',
  dict_values: '{}.values()',
  generator: '(x for x in [])',
  TextIOWrapper: "open('/dev/null', 'w')",
};

/** The table knows the names of Python 3.x up to this x. A later one may have more. */
const LATEST = 14;
const ADDED_IN = {
  'builtins.aiter': 10,
  'builtins.anext': 10,
  'builtins.EncodingWarning': 10,
  'int.bit_count': 10,
  'dict_keys.mapping': 10,
  'dict_items.mapping': 10,
  'dict_values.mapping': 10,
  'builtins.BaseExceptionGroup': 11,
  'builtins.ExceptionGroup': 11,
  'generator.gi_suspended': 11,
  'int.is_integer': 12,
  'builtins.PythonFinalizationError': 13,
  'float.from_number': 14,
};

/** Literals, and what only the `site` module adds and a solution may well define. */
const NOT_LISTED = ['True', 'False', 'None', 'copyright', 'credits', 'license'];

const samples = Object.entries(SAMPLES).map(([type, sample]) => `'${type}': dir(${sample})`);
const script = `import builtins, json, sys; print(json.dumps({'minor': sys.version_info[1], 'builtins': dir(builtins), ${samples}}))`;
const python = JSON.parse(execFileSync('python3', ['-c', script], { encoding: 'utf8' }));
const listsOf = (row) => Object.values(row).flatMap((names) => [...names]);

test.each(Object.entries({ builtins: BUILT_INS, ...TYPES }))(
  "the table has each of CPython's names for %s once",
  (owner, row) => {
    const listed = listsOf(row).filter((name) => (ADDED_IN[`${owner}.${name}`] ?? 0) <= python.minor);
    const real = python[owner].filter((name) => !name.startsWith('_') && !NOT_LISTED.includes(name));
    expect(listed.sort()).toEqual(real.filter((name) => python.minor <= LATEST || listed.includes(name)).sort());
  },
);

test.each(Object.entries(TYPES))(
  'the evaluator has what the table says of %s, and a gap for the rest',
  (type, { covered, ...lacking }) => {
    const { run } = promptWith();
    const endings = (names) => [...names].map((name) => [name, run(`${SAMPLES[type]}.${name}`).ending.kind]);
    expect(endings(covered)).toEqual([...covered].map((name) => [name, 'done']));
    expect(endings(listsOf(lacking))).toEqual(listsOf(lacking).map((name) => [name, 'gap']));
  },
);

test('the evaluator has the covered built-ins, and a gap for the rest', () => {
  const { run } = promptWith();
  expect(listsOf(BUILT_INS).filter((name) => run(name).ending.kind !== 'done')).toEqual([...BUILT_INS.lacking]);
  expect(listsOf(BUILT_INS).filter((name) => run(name).ending.kind === 'gap')).toEqual([...BUILT_INS.lacking]);
});

test('the table has every statement and expression of the parser, but the print of Python 2', () => {
  const listed = [...CONSTRUCTS.statements, ...CONSTRUCTS.expressions, ...Object.keys(CONSTRUCTS.lacking)];
  const nodes = parser.nodeSet.types.filter((type) => type.is('Statement') || type.is('Expression'));
  expect(nodes.map(({ name }) => name).filter((name) => !listed.includes(name))).toEqual(['PrintStatement']);
});

test('the manual lists the built-ins and the lacking methods of the table', () => {
  const manual = fs.readFileSync(path.join(__dirname, '../docs/python-lines.md'), 'utf8');
  const listAfter = (words) => manual.split(words)[1].split('`')[0].split(/\s+/);
  const lacking = (type) => [...TYPES[type].peculiar, ...TYPES[type].everyday].sort();
  expect(['abs', ...listAfter('`abs ')]).toEqual([...BUILT_INS.functions, ...BUILT_INS.types].sort());
  for (const type of ['str', 'dict']) expect(listAfter(`\`${type}\`, except \``)).toEqual(lacking(type));
  expect(['list', 'tuple', 'set', 'frozenset'].flatMap(lacking)).toEqual([]);
});
