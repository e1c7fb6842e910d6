import { NodeHost } from '../runner/engines/host';
import { PYTHON_ENGINE } from './harness';

const host = new NodeHost();
const LIMITS = { timeSeconds: 120, memoryMb: 256, outputBytes: 100_000, sourceBytes: 100_000 };

const changeText = ({ name, value }) => (value ? `${name}=${value.repr}` : `-${name}`);
const momentText = ({ kind, line, depth, changes, printed, value }) =>
  [' '.repeat(depth) + kind, line, ...changes.map(changeText), printed && JSON.stringify(printed), value?.repr]
    .filter(Boolean)
    .join(' ');
const listed = ({ moments }) => moments.map(momentText);
const changed = ({ moments }) => moments.flatMap(({ changes }) => changes.map(changeText));

describe(`a trace of the ${PYTHON_ENGINE} engine`, () => {
  async function inSession(source, work, { entry = 'a.py', limits = {}, traces = 'calls' } = {}) {
    const files = new Map([[entry, Buffer.from(source)]]);
    const program = { entry, files, moduleNames: ['a'], secrets: [], limits: { ...LIMITS, ...limits }, seed: 1 };
    const session = await host.open(program, 'python', { engine: PYTHON_ENGINE, traces });
    try {
      return await work(session);
    } finally {
      await session.close();
    }
  }
  const outcomesOf = (source, statements, options) =>
    inSession(
      source,
      async (session) =>
        (
          await session.load(
            statements.map((each) => ({ trace: 'values', ...(each.source ? each : { source: each }) })),
          )
        ).slice(1),
      options,
    );
  const tracesOf = async (source, ...statements) => (await outcomesOf(source, statements)).map(({ trace }) => trace);

  test('gives each line what it changed and printed, and a call what it starts with', async () => {
    const source = `def twice(n):
    return 2 * n
def f(xs):
    xs.append(1)
    y = twice(
        xs[0],
    )
    print('y', y)
    del y
`;
    const [trace] = await tracesOf(source, 'print("own"); f([4])');
    expect(listed(trace)).toEqual([
      'call 3 xs=[4]',
      'line 4 xs=[4, 1]',
      'line 5',
      ' call 1 n=4',
      ' line 2',
      ' return 2 8',
      'resume 5 y=8',
      'line 8 "y 8\\n"',
      'line 9 -y',
      'return 9',
    ]);
    expect(trace.output).toEqual([{ text: 'own\n' }, { text: 'y 8\n', frame: { file: 'a.py', line: 8, name: 'f' } }]);
    expect(trace.exits.map(momentText)).toEqual(['return 9']);
    expect(trace.isUnfinished).toBeUndefined();
  });

  test.each(['values', 'lines'])('tells how each call ended, with %s', async (trace) => {
    const source = `import io
def f(n):
    if n == 0:
        return None
    if n == 1: return {}.get(1)
    if n == 2:
        with io.StringIO():
            return 5
    if n == 3:
        try:
            raise KeyError('k')
        finally:
            n = 0
    if n == 4: return 7
`;
    const traces = await tracesOf(source, ...[0, 1, 2, 3, 4, 5].map((n) => ({ source: `f(${n})`, trace })));
    expect(traces.flatMap(({ exits }) => exits.map(momentText))).toEqual([
      'return 4 None',
      'return 5 None',
      'return 8 5',
      "throw 11 KeyError('k')",
      'return 14 7',
      'return 14',
    ]);
    expect(traces[0].ran.map(({ line }) => line)).toEqual([3, 4]);
    expect(traces[0].moments).toHaveLength(trace === 'lines' ? 0 : 4);
  });

  test('sees fields, globals and classes change, and gives one object one number', async () => {
    const source = `total = 0
class Game:
    made = 0
    def __init__(self, word):
        global total
        self.word = word
        self.a = self.b = []
        self.c = []
        total += 1
        Game.made += 1
    def __str__(self):
        return self.word
`;
    const [made, shown] = await tracesOf(source, 'g = Game("x")', 'print(g)');
    expect(changed(made).slice(3)).toEqual([
      "self.word='x'",
      'self.a=[]',
      'self.b=[]',
      'self.c=[]',
      'total=1',
      'Game.made=1',
      'self.made=1',
    ]);
    const [a, b, c] = made.moments
      .flatMap(({ changes }) => changes)
      .slice(4)
      .map(({ value }) => value.id);
    expect([a === b, a === c]).toEqual([true, false]);
    expect(shown.exits.map(momentText)).toEqual(["return 12 'x'"]);
    expect(shown.output).toEqual([{ text: 'x\n' }]);
  });

  test('writes values without running the solution’s code', async () => {
    const source = `import collections, datetime, enum, fractions
def spy(*_): print('spied')
class Meta(type):
    __getattribute__ = __eq__ = __hash__ = __repr__ = spy
class Sly(metaclass=Meta):
    __slots__ = ('x', 'unset')
    __getattribute__ = __eq__ = __repr__ = __len__ = __bool__ = spy
    __dict__ = size = property(spy)
class Row(list):
    __iter__ = __len__ = __repr__ = __getitem__ = __eq__ = spy
Colour = enum.Enum('Colour', 'RED')
Point = collections.namedtuple('Point', 'x y')
sly = Sly(); sly.x = 1
ring = [1]; ring.append(ring)
class Link: pass
chain = None
for _ in range(99):
    link = Link(); link.next = chain; chain = link
def same(value):
    return value
`;
    const written = {
      '[sly]': '[Sly(x=1)]',
      sly: 'Sly(x=1)',
      'Row([1, 2])': 'Row([1, 2])',
      chain: 'Link(next=Link(next=Link(next=Link(next=Link(next=Link(next=Link(…)))))))',
      ring: '[1, […]]',
      '(Colour.RED, Point(1, 2), (1,), set(), {1: {2}})': '(Colour.RED, Point(x=1, y=2), (1,), set(), {1: {2}})',
      '[object(), same, iter([]), {1: 2}.keys()]': '[<object>, <function same>, <list_iterator>, dict_keys([1])]',
      '[fractions.Fraction(1, 2), datetime.date(2000, 1, 2)]': '[Fraction(1, 2), datetime.date(2000, 1, 2)]',
      'collections.Counter("aa"), collections.deque([1])': "(Counter({'a': 2}), deque([1]))",
      '10 ** 9999': '<int of about 9999 digits>',
      '"a" * 10**6 + "z"': `'${'a'.repeat(58)}…${'a'.repeat(18)}z'`,
      'list(range(10**5))': '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, …, 99997, 99998, 99999]',
    };
    const traces = await tracesOf(source, ...Object.keys(written).map((value) => `x = same((${value}))`));
    expect(traces.map(({ exits }) => exits[0].value.repr)).toEqual(Object.values(written));
    expect(traces.flatMap(({ output }) => output)).toEqual([]);
  });

  test('sees a change where a long value is left out, and keeps nothing alive', async () => {
    const source = `class Noisy:
    def __del__(self): print('gone')
def f():
    grid = [[0] * 30 for _ in range(30)]
    grid[15][15] = 1
    one = Noisy()
    one = None
    print('after')
`;
    const [{ moments, output }] = await tracesOf(source, 'f()');
    expect(moments.find(({ line }) => line === 5).changes.map(({ name }) => name)).toEqual(['grid']);
    expect(output.map(({ text }) => text)).toEqual(['gone\n', 'after\n']);
  });

  test('has a comprehension as one line, and each round of a loop on one line', async () => {
    const source = `def f():
    xs = [x * x for x in range(3)]
    t = sum(x for x in xs)
    for i in (1, 2): t += i
    return (lambda v: -v)(t)
`;
    expect(listed((await tracesOf(source, 'f()'))[0])).toEqual([
      'call 1',
      'line 2 xs=[0, 1, 4]',
      'line 3 t=5',
      'line 4 t=6 i=1',
      'line 4 t=8 i=2',
      'line 4',
      'line 5',
      ' call 5 v=8',
      ' line 5',
      ' return 5 -8',
      'resume 5',
      'return 5 -8',
    ]);
  });

  test('follows a generator from each yield to the next, and not as it is thrown away', async () => {
    const source = 'def g():\n    yield 1\n    yield\n    n = 2\n';
    const [whole, part] = await tracesOf(source, 'list(g())', 'next(g())');
    expect(whole.exits.map(momentText)).toEqual(['return 2 1', 'return 3 None', 'return 4']);
    expect(listed(part)).toEqual(['call 1', 'line 2', 'return 2 1']);
  });

  test('follows an exception to where it is caught', async () => {
    const source = `def bad():
    raise ValueError('no')
def f():
    try:
        bad()
    except ValueError as error:
        return 1
`;
    expect(listed((await tracesOf(source, 'f()'))[0]).slice(3, 8)).toEqual([
      ' call 1',
      ' line 2',
      " throw 2 ValueError('no')",
      'resume 5',
      "line 6 error=ValueError('no')",
    ]);
  });

  test('lets a recursion go as deep as it does untraced, and outlasts an endless one', async () => {
    const source = 'def down(n):\n    return n and down(n - 1)\n';
    const [deep, endless, next] = await outcomesOf(source, ['down(975)', 'down(-1)', 'down(0)']);
    expect(deep.events).toMatchObject([{ text: '0' }]);
    expect(deep.trace.cut.stack.map(({ depth }) => depth)).toEqual([...Array(200).keys()]);
    expect(endless.ending.thrown.cause).toBe('recursion');
    expect(endless.trace.exits).toMatchObject([{ kind: 'throw', line: 2 }]);
    expect(listed(next.trace)).toEqual(['call 1 n=0', 'line 2', 'return 2 0']);
  });

  test('keeps the first and last rounds of a long loop, and the end of a very long one', async () => {
    const source = 'def f(n):\n    for i in range(n):\n        pass\n    print(i)\n    return i\n';
    const [long, longer, longest] = await tracesOf(source, 'f(1000)', 'f(20000)', 'f(60000)');
    expect(long.moments).toHaveLength(1000);
    expect(long.cut).toMatchObject({ at: 600, lines: 1005 });
    expect(long.cut.stack.map(momentText)).toEqual(['call 3 n=1000 i=801']);
    expect(longer.cut).toMatchObject({ at: 600, lines: 39_404 });
    expect(listed(longer).slice(600)).toEqual(['resume 5 i=19999', 'return 5 19999']);
    expect(longest).toMatchObject({
      isUnfinished: true,
      exits: [{ line: 5, value: { repr: '59999' } }],
      output: [{ text: '59999\n', frame: { line: 4 } }],
    });
  });

  test('comes with a flood, up to its last round', async () => {
    const source = 'def f():\n    while True:\n        print("x" * 99)\n';
    const [{ ending, trace }] = await outcomesOf(source, ['f()']);
    expect(ending).toMatchObject({ kind: 'limit', limit: 'output' });
    expect(trace.moments.at(-1)).toMatchObject({ kind: 'line', line: 3 });
    expect(trace.moments.at(-3).printed).toBe(`${'x'.repeat(99)}\n`);
    expect(trace.output.map(({ text, frame }) => [text.length, frame.line])).toEqual([[65_536, 3]]);
  });

  test('follows a program that asks for input', async () => {
    const invocation = {
      script: 'a.py',
      args: [],
      seed: 1,
      trace: 'values',
      input: { mode: 'typed', answers: ['Al'] },
    };
    const source = 'import sys\nclass A:\n    pass\nname = input("Who? ")\nprint(name)\n';
    const [{ trace }] = await inSession(source, (session) => session.run([invocation]));
    expect(listed(trace)).toEqual([
      'call 1',
      'line 1',
      'line 2',
      `line 4 name='Al' "Who? "`,
      'line 5 "Al\\n"',
      'return 5',
    ]);
  });

  test('follows the loading of a notebook, cell by cell', async () => {
    const options = { entry: 'a.ipynb', traces: 'load' };
    const [{ trace }] = await inSession(JSON.stringify(['x = 1', '\nx += 1']), (session) => session.load(), options);
    const lines = trace.moments.filter(({ kind }) => kind === 'line');
    expect(lines.map((moment) => [moment.file, moment.cell, momentText(moment)])).toEqual([
      ['a.ipynb', 1, 'line 1 x=1'],
      ['a.ipynb', 2, 'line 2 x=2'],
    ]);
  });

  test('is not made, and its code not loaded, unless the session asks', async () => {
    const statement = {
      source: 'import sys; [name for name in sys.modules if "_kata.trace" in name]',
      trace: 'values',
    };
    const [, outcome] = await inSession('', (session) => session.load([statement]), { traces: null });
    expect([outcome.events[0].text, outcome.trace]).toEqual(['[]', undefined]);
  });
});
