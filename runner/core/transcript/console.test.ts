import { parseTranscript } from './parse';

const parse = (text, file = 't.txt', rules = undefined) => parseTranscript(text, file, [], { rules });
const rows = (...args) =>
  parse(...args).examples.map(({ line, command, input, want }) => [line, command?.args, input?.answers, want]);

test.each([
  [
    'blank lines count inside the output, and not at its end',
    '$ python a.py\na\n\nb\n\n\n$ ./a 1\n$ \n',
    [
      [1, [], undefined, 'a\n\nb\n'],
      [7, ['1'], undefined, ''],
    ],
  ],
  [
    'arguments are quoted as in a shell',
    `$ python3 -u a.py '*' "b \\" c" d\\ e '' x#y # z\n`,
    [[1, ['*', 'b " c', 'd e', '', 'x#y'], undefined, '']],
  ],
  [
    'an answer may hold anything',
    `$ node a.js  # kata: input=['a, b', "it's #1]", '\\t',] repeat=1\n`,
    [[1, [], ['a, b', "it's #1]", '\t'], '']],
  ],
  [
    'piped lines run to their word',
    "$ py a.py <<'END' 3\n1\n\n$ python b.py\nEND\nx\n",
    [[1, ['3'], ['1', '', '$ python b.py'], 'x\n']],
  ],
  ["a terminal's own prompts are no part of piped lines", '$ python a.py << EOF\n> 1\n> EOF\n', [[1, [], ['1'], '']]],
  ['a price is output', '$ python a.py\n$ 10\n$ total\n', [[1, [], undefined, '$ 10\n$ total\n']]],
  ['prose that is indented less ends the output', '  $ python a.py\n  a\n\nProse.\n', [[1, [], undefined, 'a\n']]],
  [
    'no-break spaces are spaces',
    "$\u00a0python\u00a0a.py\u00a0#\u00a0kata:\u00a0input=['1',\u00a0'2']\r\n1\r\n",
    [[1, [], ['1', '2'], '1\n']],
  ],
  [
    'beside >>> only a directive makes a program',
    '$ python a.py\n>>> 1\n$ python b.py\n$ ./c # kata: exit=1\nc\n>>> 2\n',
    [
      [2, undefined, undefined, '$ python b.py\n'],
      [4, [], undefined, 'c\n'],
      [6, undefined, undefined, ''],
    ],
  ],
])('%s', (_, text, expected) => expect(rows(text)).toEqual(expected));

test('a fence ends the output, and another command is skipped with a warning', () => {
  const page = '```console\n$ python a.py\na\n$ cat out.txt\nb\n```\nProse.\n';
  expect(rows(page, 'p.md')).toEqual([[2, [], undefined, 'a\n']]);
  expect(parse(page, 'p.md').warnings).toEqual(['p.md:4: "$ cat out.txt" does not run the solution, and is skipped.']);
});

test("a step's rules drop its commentary and set its flags, which an example can still change", () => {
  const rules = { ignore: '^//', flags: ['ELLIPSIS'] };
  const { examples } = parse('$ ./a\na\n// note\nb\n$ ./a # doctest: -ELLIPSIS\n', 't.txt', rules);
  expect(examples).toMatchObject([
    { want: 'a\nb\n', flags: ['ELLIPSIS'], place: undefined },
    { line: 5, flags: [], place: { wantLine: 6 } },
  ]);
});

test.each([
  [
    '\n$ ./a # kata: input=[50]',
    "t.txt:2: input= takes a Python list of strings on one line, such as input=['50', 'yes']. It goes wrong at 50]",
  ],
  [">>> f() # kata: input=['a'", 'It goes wrong at its end'],
  ["$ ./a # kata: input=['a' 'b']", "It goes wrong at 'b']"],
  ['$ ./a # kata: input=[‘a’]', 'It has a curly quote'],
  ["$ ./a # kata: input=['a\\nb']", 'cannot hold a line break'],
  ['\n$ ./a <<EOF\n1\n', 't.txt:2: <<EOF is not closed'],
  ["$ ./a <<EOF # kata: input=['1']\nEOF", 'has its answers twice'],
  ['$ echo 5 | python a.py', 'there is no shell to do |'],
  ['$ python a.py < in.txt', 'there is no shell to do <'],
  ['$ python a.py $HOME', 'there is no shell to expand $H'],
  ["$ python a.py 'open", "a ' is not closed"],
  ['$ ls # kata: exit=1', 'a $ line must run the solution'],
  ['$ ./a # kata: exit=no', 'exit= takes a whole number from 0 to 255'],
  ['>>> f() # kata: exit=1', 'exit= is for a $ line'],
])('%j is refused', (text, message) => expect(() => parse(text)).toThrow(message));
