import fs from 'node:fs';
import path from 'node:path';
import { parser } from '@lezer/python';
import { BUILT_INS, CONSTRUCTS, TYPES } from '../runner/core/python/covered';
import { SAMPLES, listsOf } from './covered-samples';
import { promptWith } from './prompt';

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
