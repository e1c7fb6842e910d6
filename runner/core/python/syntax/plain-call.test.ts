import fc from 'fast-check';
import { plainCall } from './plain-call';
import { parseStatements } from './statements';

const name = fc.constantFrom(
  ...'h game _ x1 print exec match case type None True not in if format iffy f b'.split(' '),
);
// The parser takes `print` at the start of a line for Python 2's.
const target = name.filter((each) => each !== 'print');
const argument = fc.oneof(
  name,
  fc.constantFrom(
    ...`''|'a, b'|"1. x"|'1.'|"it's"|'\\n'|f'a'|0|007|12|1.5|1e3|-1|99999999999999999999|k=1|*a`.split('|'),
  ),
);
const line = fc
  .tuple(
    fc.option(target),
    name,
    fc.option(name),
    fc.array(argument, { maxLength: 3 }),
    fc.constantFrom('', '', '', ';'),
  )
  .map(
    ([bound, first, method, args, end]) =>
      `${bound ? `${bound} = ` : ''}${first}${method ? `.${method}` : ''}(${args.join(', ')})${end}`,
  );

function asTree([
  {
    call: [target, name, method, ...args],
  },
]) {
  const named = (name) => ({ is: 'name', name });
  const value = {
    is: 'call',
    callee: method ? { is: 'attribute', of: named(name), name: method } : named(name),
    args: args.map((arg) => (Array.isArray(arg) ? named(arg[0]) : { is: 'constant', value: arg })),
    keywords: [],
  };
  return [target ? { is: 'assign', targets: [named(target)], value } : { is: 'echo', value }];
}

test('a plain call means what the parser makes of it, at a prompt and in a cell', () => {
  const plain = fc.sample(line, { seed: 1, numRuns: 3000 }).filter(plainCall);
  expect(plain.length).toBeGreaterThan(200);
  for (const source of plain)
    for (const cell of [false, true])
      expect([source, asTree(plainCall(source))]).toEqual([source, parseStatements(source, cell)]);
});
