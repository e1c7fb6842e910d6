import { decode, encode } from '../text/decode';
import { parseTranscript } from './parse';

const pairs = (text, file = 't.txt') => parseTranscript(text, file).examples.map(({ source, want }) => [source, want]);

test.each([
  ['dots after a prompt are output', '>>> f()\n......\n...a.b\n', [['f()', '......\n...a.b\n']]],
  ['a bare ... after a finished statement is output', '>>> f()\n...\n', [['f()', '...\n']]],
  ['one bare ... closes a block', '>>> for x in y:\n...     f()\n...\n...\n', [['for x in y:\n    f()', '...\n']]],
  ['a bare ... continues an unfinished statement', ">>> s = '''a\n...\n... b'''\n", [["s = '''a\n\nb'''", '']]],
  ['a bracket in a string or a comment leaves it finished', ">>> f('(') # [\n...\n", [["f('(') # [", '...\n']]],
  ['indentation and prose are left out', 'Text\n  >>> f()\n   a\tb\n\nMore\n', [['f()', ' a\tb\n']]],
  ['a prompt without code is no example', '>>> # note\n>>>\n>>> 1\n', [['1', '']]],
  ['no-break spaces are spaces', '\u00a0>>>\u00a0f(1,\u00a02)\r\n\u00a03\r\n', [['f(1, 2)', '3\n']]],
])('%s', (_, text, expected) => expect(pairs(text)).toEqual(expected));

test('a traceback is split into output and exception, without its frames', () => {
  const [example] = parseTranscript(
    '>>> f()\nbye\nTraceback (most recent call last):\n  File "x"\n...\nE: a\nb\n',
    't.txt',
  ).examples;
  expect(example).toMatchObject({ wantOutput: 'bye\n', wantException: 'E: a\nb\n' });
});

test('directives are read from comments alone, and an unknown one is a warning', () => {
  const { examples, warnings } = parseTranscript(
    ">>> f('# doctest: +SKIP')  # doctest: +ELLIPSIS, +ELIPSIS\n",
    't.txt',
  );
  expect(examples[0].flags).toEqual(['ELLIPSIS']);
  expect(warnings).toEqual(['t.txt:1: unknown directive +ELIPSIS is ignored. Did you mean "+ELLIPSIS"?']);
});

test.each([
  ['>>>f()\n', 't.txt:1: >>> needs a space'],
  ['  >>> f()\n1\n', 't.txt:2: this line is indented less'],
  ['>>> f(‘a’)\n', 't.txt:1: the statement has a curly quote (‘)'],
  ['>> f()\n', 'no examples found'],
])('%j is refused', (text, message) => expect(() => parseTranscript(text, 't.txt')).toThrow(message));

test('an erratum corrects a statement as well as output', () => {
  const erratum = { line: 1, was: 'g(', now: 'f(', why: 'a typo' };
  expect(parseTranscript('>>> g()\n1\n', 't.txt', [erratum]).examples[0]).toMatchObject({
    source: 'f()',
    errata: [erratum],
  });
});

test.each(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const)(
  'text survives a round trip through %s',
  (encoding) => {
    const file = { text: '>>> f()\r\n“é” €\r\n', encoding, bom: encoding === 'utf-16le' };
    expect(decode(encode(file))).toEqual(file);
  },
);
