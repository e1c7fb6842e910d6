import { promptWith } from '../../../../test/prompt';

/** Evaluated from text, so that no compiler rewrites the functions or drops their comments. */
const promptFor = (code) => promptWith({ F: new Function(`return ${code}`)() });

test.each([
  ['(a, maxTries) => [a, maxTries]', 'F(max_tries=2, a=1)', '[1, 2]'],
  ['(a, { chances }) => chances', 'F(1, chances=3)', '3'],
  ['(a, b = 5) => b', 'F(1, c=3)', "TypeError: () got an unexpected keyword argument 'c'"],
  ['function F(a) {}', 'F(1, a=2)', "TypeError: F() got multiple values for argument 'a'"],
  ['class extends (class { constructor(a, b) { this.b = b } }) {}', 'F(1, b=2).b', '2'],
  ['function Point(x) { this.x = x }', 'F(4).x', '4'],
  ["function Shout() { /* this */ return 'this' }", 'F()', "'this'"],
  ['Object.freeze(function twice(x) { return 2 * x })', 'F(2)', '4'],
  ['Object.freeze(class box { x = 1 })', 'F().x', '1'],
  ['class Box {}', 'F', "<class 'Box'>"],
  ['({ class(a) {} }).class', 'F', '<function class>'],
  ['(change) => [5, 6].map(change)', 'F(lambda x: x + 1)', '[6, 7]'],
  ['() => 2 ** 53', 'str(F()), F() - 1', "('9007199254740992', 9007199254740991)"],
])('with %s, %s gives %s', (code, source, shown) => expect(promptFor(code).show(source)).toBe(shown));

test.each(['class A {}', '() => 1', 'function plain() {}'])('calling %s without keywords parses nothing', (code) => {
  const { run, parsed } = promptFor(code);
  expect([run('F()').ending, parsed]).toEqual([{ kind: 'done' }, []]);
});

test('an error in a call with too few arguments says so', () => {
  const { run } = promptWith({
    need(value) {
      throw new TypeError(String(value));
    },
  });
  expect(['need()', 'need(1)'].map((source) => run(source).ending.thrown.cause)).toEqual([
    'missing-arguments',
    undefined,
  ]);
});
