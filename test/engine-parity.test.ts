import fc from 'fast-check';
import { replay } from './harness';

const pick = (...options) => fc.constantFrom(...options);

/** Fills the holes of templates such as `len(<str>)` with expressions of those types. */
const grammar = (rules) =>
  fc.letrec((tie) =>
    Object.fromEntries(
      Object.entries<string[][]>(rules).map(([type, [leaves, templates]]) => {
        const filled = templates.map((template) => {
          const parts = template.split(/<([a-z]+)>/);
          return fc
            .tuple(...parts.map((part, index) => (index % 2 ? tie(part) : fc.constant(part))))
            .map((texts) => texts.join(''));
        });
        return [
          type,
          templates.length
            ? fc.oneof(
                { maxDepth: 3, depthIdentifier: 'line', depthSize: 'medium' },
                { arbitrary: pick(...leaves), weight: 2 },
                { arbitrary: fc.oneof(...filled), weight: 5 },
              )
            : pick(...leaves),
        ];
      }),
    ),
  );

const lines = grammar({
  small: [['0', '1', '2', '3', '-1', '-2', '5'], []],
  order: [['<', '<=', '==', '!=', '>', '>='], []],
  spec: [['', '>8', '<6', '^9', '08.2f', '+.1e', ',.3f', '.0%', '.3g', '10.4', '*^+12,.1f', 'g', '.0f'], []],
  intspec: [['', '5d', '05', ',', '#x', '08b', '+', '<4', '_', '012,', 'X', '.2f'], []],
  int: [
    ['0', '1', '7', '-3', '12', '255', '1000000', '9007199254740993', 'True', '0x1f'],
    [
      '(<int> + <int>)',
      '<int> - <int>',
      '<int> * <int>',
      '<int> // <int>',
      '<int> % <int>',
      '(<int>) ** 3',
      '-<int>',
      '(~<int>)',
      '(<int> & <int> | <int> ^ <int>)',
      '(<int> << 40)',
      '(<int> >> 2)',
      'len(<str>)',
      'len(<list>)',
      'len(<set>)',
      'abs(<int>)',
      'round(<float>)',
      'round(<int>, -1)',
      'int(<float>)',
      'int(<str>)',
      'sum(<list>)',
      'max(<list>)',
      'min(<int>, <int>)',
      '<list>[<small>]',
      '<str>.count(<str>)',
      '<str>.find(<str>)',
      '<str>.rfind(<str>)',
      '<list>.index(<small>)',
      '<dict>[<str>]',
      '<dict>.get(<str>, <int>)',
      'ord(<str>[0])',
      '(<int> if <bool> else <int>)',
      '(lambda a, b=2: a - b)(<int>)',
      'pow(<int>, 5, 7)',
      'next(iter(<list>), 0)',
    ],
  ],
  float: [
    ['0.5', '2.0', '-1.5', '0.1', '2.675', '1e16', '1e-05', '0.0', '123456.789', '3.'],
    [
      '(<float> + <int>)',
      '<float> - <float>',
      '<float> * <float>',
      '(<small> / <small>)',
      '<float> / <float>',
      '(<float> % <float>)',
      '(<float> // <small>)',
      '-<float>',
      'abs(<float>)',
      'round(<float>, <small>)',
      'float(<int>)',
      'float(<str>)',
      'max(<float>, <float>)',
    ],
  ],
  str: [
    [
      "''",
      "'a'",
      "'banana'",
      "' Hello,  world '",
      '"it\'s"',
      "'a\\tb\\n'",
      "'12'",
      "'é😀x'",
      "'an'",
      "'-1.5'",
      "r'\\d'",
    ],
    [
      '(<str> + <str>)',
      '(<str> * <small>)',
      '<str>[<small>]',
      '<str>[<small>:<small>]',
      '<str>[::<small>]',
      ...['upper', 'lower', 'title', 'capitalize', 'swapcase', 'strip', 'lstrip'].map((name) => `<str>.${name}()`),
      '<str>.rstrip(<str>)',
      '<str>.replace(<str>, <str>)',
      '<str>.replace(<str>, <str>, <small>)',
      '<str>.center(9, "*")',
      '<str>.center(8)',
      '<str>.ljust(7)',
      '<str>.zfill(6)',
      '<str>.removeprefix(<str>)',
      '<str>.join(<words>)',
      'str(<any>)',
      'repr(<any>)',
      'format(<float>, "<spec>")',
      'format(<int>, "<intspec>")',
      '"{0!r:>9} {n:<intspec>}".format(<str>, n=<int>)',
      '("%5s|%-4d|%.2f|%r" % (<str>, <int>, <float>, <str>))',
      'bin(<int>)',
      'hex(<int>)',
      '(lambda v, s: f"{v:<spec>} {s!r} {v=} {{{s:>{4}}}}")(<float>, <str>)',
      'type(<any>).__name__',
    ],
  ],
  bool: [
    ['True', 'False'],
    [
      '(<int> <order> <int> <order> <float>)',
      '(<str> <order> <str>)',
      '(<list> <order> <list>)',
      '(<set> <order> <set>)',
      '(<any> == <any>)',
      '(not <bool> and <bool> or not <any>)',
      '(<str> in <str>)',
      '(<int> not in <list>)',
      '(<str> in <dict>)',
      'bool(<any>)',
      'any(<list>)',
      'all(n > 0 for n in <list>)',
      '<str>.startswith(<str>)',
      ...['isalpha', 'isdigit', 'isupper', 'islower', 'isspace', 'istitle'].map((name) => `<str>.${name}()`),
      'isinstance(<any>, (int, str))',
      '<set>.issubset(<list>)',
    ],
  ],
  list: [
    ['[]', '[3, 1, 2]', '[0]', '[5, 5, -1, 2]'],
    [
      '[<int>, *<list>]',
      '(<list> + <list>)',
      '(<list> * <small>)',
      '<list>[<small>:]',
      '<list>[<small>:<small>:<small>]',
      'sorted(<list>, reverse=<bool>)',
      'sorted(<set>)',
      'list(range(<small>, 9, <small>))',
      'list(reversed(<list>))',
      '[n * 2 for n in <list> if n % 2]',
      '[a + b for a in <list> for b in (1, 2)]',
      'list(map(len, <words>))',
      'list(filter(None, <list>))',
      'list(<dict>.values())',
    ],
  ],
  words: [
    ["['b', 'aa', 'C']"],
    [
      '<str>.split()',
      '<str>.split(<str>)',
      '<str>.split(None, 1)',
      '<str>.rsplit("a", 1)',
      '<str>.splitlines()',
      'list(<str>)',
      'sorted(<words>, key=len)',
      'sorted(<words>, key=str.lower)',
      'list(<dict>)',
      '<str>.partition("a")',
    ],
  ],
  set: [
    ['set()', '{1, 2}'],
    [
      'set(<list>)',
      '(<set> | <set>)',
      '(<set> & <set>)',
      '(<set> - <set>)',
      '(<set> ^ <set>)',
      '{n % 3 for n in <list>}',
      '<set>.union(<list>)',
    ],
  ],
  dict: [
    ['{}', "{'a': 1, 'an': 2}"],
    [
      'dict(zip(<words>, <list>))',
      '{w: len(w) for w in <words>}',
      '{**<dict>, <str>: <int>}',
      '(<dict> | dict(a=<int>))',
    ],
  ],
  any: [
    ['None'],
    [
      '<int>',
      '<float>',
      '<str>',
      '<bool>',
      '<list>',
      '<words>',
      '<dict>',
      '(<any>,)',
      '(<any> or <any>)',
      'divmod(<float>, <small>)',
      'list(enumerate(<words>, 1))',
      '<dict>.items()',
      '{(1, <small>): 0, (1.0, 2): 1, 1: 2, True: 3}',
      'range(9)[<small>::2]',
    ],
  ],
  statement: [
    ['pass'],
    [
      '<any>',
      '<int>',
      '<float>',
      '<str>',
      '<bool>',
      'print(<any>, <any>, sep=<str>)',
      'a, *b = <list>; print(a, b)',
      'a, b = <words>; b',
      ...[
        'append(<float>)',
        'pop(<small>)',
        'insert(<small>, 9)',
        'remove(<small>)',
        'sort()',
        'extend(<set> and <list>)',
      ].map((call) => `x = <list>; x.${call}; x`),
      'x = <list>; x[<small>:<small>] = <list>; del x[<small>]; x',
      'x = y = <list>; x += <list>; y',
      'd = <dict>; d[<str>] += 1; d.pop(<str>, None), d',
      'assert <bool>, <any>',
      'for n in <list>:\n...     if n == 2: break\n...     elif n < 0: continue\n...     n\n... else: print("all")',
      'while (n := <small>) > 9: pass',
    ],
  ],
});

test.each([1, 2, 3])('the evaluator answers as CPython does, with seed %i', (seed) => {
  const sources = fc.sample(lines.statement, { seed: seed + Number(process.env.SEED_OFFSET ?? 0), numRuns: 2500 });
  const transcript = sources.map((source) => `>>> ${source}\n`).join('');
  // The wording of a built-in exception changes between releases of Python. Its class does not.
  const answers = (file) =>
    replay(transcript, { [file]: '' }, ['--time-limit', '60']).examples.map(({ got }) =>
      got.replace(/^((?!Assertion|Key)\w+Error): .*/m, '$1'),
    );
  const [ours, theirs] = ['a.ts', 'a.py'].map(answers);
  expect([ours.length, theirs.length]).toEqual([sources.length, sources.length]);
  expect(
    sources
      .map((source, index) => [source, ours[index], theirs[index]])
      .filter(([, a, b]) => a !== b)
      .slice(0, 10),
  ).toEqual([]);
});
