import { promptWith } from '../../../../test/prompt';

describe('values', () => {
  test.each([
    ['7 // -2, 7 % -2, 6 / 3', '(-4, -1, 2.0)'],
    ['2 ** 64', '18446744073709551616'],
    ['2.0 ** 53, 1e16, -0.0', '(9007199254740992.0, 1e+16, -0.0)'],
    ['round(2.5), round(2.675, 2)', '(2, 2.67)'],
    ["{1: 'a', 1.0: 'b', True: 'c'}", "{1: 'c'}"],
    ["{(1, 2): 'a'}[1, 2.0]", "'a'"],
    ['{frozenset([1, 2])} == {frozenset([2, 1])}', 'True'],
    ['[1] == (1,)', 'False'],
    ['{[1]}', "TypeError: unhashable type: 'list'"],
    ["'a😀b'[::-1]", "'b😀a'"],
    ['type(None), type(1) is int', "(<class 'NoneType'>, True)"],
    ['a = [1]; a.append(a); a', '[1, [...]]'],
    ['"it\'s", (1,), set(), range(0, 6, 2)', '("it\'s", (1,), set(), range(0, 6, 2))'],
  ])('%s gives %s', (source, shown) => expect(promptWith().show(source)).toBe(shown));
});

describe('formatting', () => {
  test.each([
    ["f'{1234.5:>10,.2f}'", "'  1,234.50'"],
    ["f'{255:#06x} {1 + 1 = }'", "'0x00ff 1 + 1 = 2'"],
    ["'%-4s|%03d' % ('a', 7)", "'a   |007'"],
    ["'{0.start} {x[1]!r}'.format(range(3, 5), x='ab')", '"3 \'b\'"'],
    ["format('a', 'd')", "ValueError: Unknown format code 'd' for object of type 'str'"],
  ])('%s gives %s', (source, shown) => expect(promptWith().show(source)).toBe(shown));
});

describe('gaps', () => {
  const swallow = (action) => {
    try {
      return typeof action === 'function' ? action(-8, 0.5) : [...action];
    } catch {
      return 0;
    }
  };

  test.each([
    ["swallow(lambda: 'a'.encode())", 'The attribute `encode` of str'],
    ['swallow(pow)', 'A complex number'],
    ['swallow(id(x) for x in [1])', "Python's built-in `id`"],
    ["swallow(map(open, ['f'], ['rb']))", "`open` with the mode 'rb'"],
  ])('a solution that catches the gap in %s does not hide it, and the next line is clean', (source, gap) => {
    const { show } = promptWith({ swallow });
    expect([show(source), show('1')]).toEqual([`gap: ${gap}`, '1']);
  });

  test.each([
    ['[].encode()', "'list' object has no attribute 'encode'"],
    ['Deck().close()', "'Deck' object has no attribute 'close'"],
    ['Deck.start()', "type object 'Deck' has no attribute 'start'"],
    ['record.start', "'dict' object has no attribute 'start'"],
  ])('%s is no gap, since Python lacks the attribute too', (source, message) => {
    class Deck {
      *[Symbol.iterator]() {}
    }
    expect(promptWith({ Deck, record: {} }).show(source)).toBe(`AttributeError: ${message}`);
  });

  test('hasattr knows an attribute that only Python has', () => {
    expect(promptWith().show("hasattr('a', 'encode'), hasattr([], 'encode')")).toBe('(True, False)');
  });
});

describe('two prompts in one process', () => {
  test('each keeps its own solution, output and files', () => {
    const [first, second] = [promptWith({ who: 'first' }), promptWith({ who: 'second' })];
    first.run("f = open('notes', 'w')");
    expect([second.show('print(who)'), first.show('print(who); f.write(who)')]).toEqual(['second\n', 'first\n5']);
    expect([[...first.files], [...second.files]]).toEqual([[['notes', 'first']], []]);
  });

  test('numbers are loose only at the one that has touched its solution', () => {
    const [first, second] = [promptWith({ two: 2 }), promptWith()];
    expect(first.run('two').events).toEqual([{ kind: 'echoed', text: '2', raw: '2', loose: ['numbers'] }]);
    expect(second.run('2').events).toEqual([{ kind: 'echoed', text: '2', raw: '2' }]);
    expect([first, second].map(({ show }) => show('isinstance(2, float)'))).toEqual(['True', 'False']);
  });

  test('a gap at one is none at the other, even in the middle of its statement', () => {
    const inner = promptWith();
    expect(promptWith({ ask: () => inner.show('id') }).show('print(ask())')).toBe("gap: Python's built-in `id`\n");
    expect(promptWith({ ask: () => inner.show('id') }).run('ask()').ending).toEqual({ kind: 'done' });
  });

  test('what a solution sets on a built-in stays at its prompt', () => {
    const [first, second] = [promptWith({ mark: (target) => void (target.seen = 1) }), promptWith()];
    first.run('mark(len)');
    expect([first, second].map(({ show }) => show("hasattr(len, 'seen')"))).toEqual(['True', 'False']);
  });
});
