import { expectPass, replay } from './harness';

/** Runs each body as a function of its own, and gives the error and the text of the line that is blamed first. */
function blamed(bodies: string[], flags: string[] = [], file = 'solution.js', head = '') {
  const functions = bodies.map((body, index) => `export function f${index}(u) {\nconst o = make();\n${body}\n}\n`);
  const source = `${head}\nconst make = () => ({ n: 1, word: 'a', self() { return this; } });\n${functions.join('')}`;
  const transcript = bodies.map((_, index) => `>>> f${index}(None)\n'never'\n`).join('');
  const { failures } = replay(transcript, { [file]: source, 'other.js': 'export const n = 1;' }, flags);
  return failures.map(({ got, frames }) => [got.trim().split('\n').at(-1), frames?.[0]?.code]);
}

describe('an error of the sandbox', () => {
  test.each(['solution.js', 'solution.ts'])('names what could not be called or iterated in %s', (file) => {
    const cases = [
      ['return o.word.length();', 'o.word.length is not a function'],
      ['u(o.self());', 'u is not a function'],
      ['o.self(o.n(o.self()), o.self());', 'o.n is not a function'],
      ['o.self().append(1).self();', 'o.self(...).append is not a function'],
      ["o.self('é😀😀😀😀').self().n();", 'o.self(...).self(...).n is not a function'],
      ['o[o.word](1);', 'o[o.word] is not a function'],
      ['[1].append(2);', '(intermediate value).append is not a function'],
      ['new o.n(1);', 'o.n is not a constructor'],
      ['for (const x of o.n) o.self();', 'o.n is not iterable'],
      ['for (const x of u) o.self();', 'u is not iterable'],
      ['o.self([...o.word], ...o);', 'o is not iterable'],
      ['n();', 'n is not a function'],
      ['absent();', 'absent is not a function'],
    ];
    const bodies = cases.map(([body]) => body);
    expect(blamed(bodies, [], file, "import { n, absent } from './other.js';")).toEqual(
      cases.map(([body, message]) => [`TypeError: ${message}`, body]),
    );
  });

  test('names the right call of several lines', () => {
    expect(blamed(['o\n.self()\n.push(\no.self(),\n);'])).toEqual([
      ['TypeError: o.self(...).push is not a function', '.push('],
    ]);
    expect(blamed(['return o\n.self()\n.pop();'])).toEqual([
      ['TypeError: o.self(...).pop is not a function', '.pop();'],
    ]);
  });

  test('stays as it is where the call is not at fault', () => {
    const cases = [
      ['[1].map(o.n);', 'not a function'],
      ["throw new TypeError('not a ' + 'function');", 'not a function'],
      ["const Kind = TypeError; throw new Kind('not a function');", 'not a function'],
      ['const all = [...o.word]; const [first] = o;', 'value is not iterable'],
      ['const all = [...o.word]; for (const [a] of [1]) o.self();', 'value is not iterable'],
    ];
    expect(blamed(cases.map(([body]) => body))).toEqual(cases.map(([body, text]) => [`TypeError: ${text}`, body]));
  });

  test('is on the line that failed, and not on an earlier one', () => {
    const bodies = [
      'return o.absent.x;',
      'let y = absent;',
      'o = 2;',
      'const { x } = u;',
      'const [x] = o;',
      'for (const [x] of [1]) {}',
      'return { absent };',
    ];
    expect(blamed(bodies).map(([, code]) => code)).toEqual(bodies);
  });

  test('leaves a loop that is part of another statement where it is', () => {
    const source = `function f() {
      let n = 1;
      if (!n) for (const [a] of [[5]]) n = a;
      if (n) n = 1; else while (n < 9) n++;
      do { n += \`(\${n})\`.length - 3 } while (n < 1)
      outer: for (;;) while (n) break outer;
      return { for() { return n; }, do: 0 }.for();
    }`;
    expectPass(replay('>>> f()\n1\n', { 'solution.js': source }));
  });
});

describe.each([
  ['sandbox', 'solution.js'],
  ['node', 'solution.js'],
  ['node', 'solution.ts'],
])('a throw in the %s engine, in %s', (engine, file) => {
  test('is blamed on its own line', () => {
    const head = `import assert from 'node:assert';
      ${file.endsWith('.ts') ? 'interface Dropped {\n}' : ''}
      class Base extends Error {
        constructor(text) {
          super(text);
        }
      }
      class Own extends Base {}
      class Plain {}`;
    const bodies = [
      "throw 'text';",
      "if (!u) throw 'text';",
      "throw { message: 'a' };",
      'throw new Plain();',
      "throw new Own('a');",
      'assert(u);',
      'assert.strictEqual(u, 1);',
    ];
    expect(blamed(bodies, ['--engine', engine], file, head).map(([, code]) => code)).toEqual(bodies);
  });

  test('throws what it did, and a method may be called throw', () => {
    const source = `class Die { throw() { return 6; } }
      export function f() {
        const hand = { throw(n) { return n; } };
        try { throw(hand.throw(1) + new Die().throw()) } catch (value) { return [value, { throw: 2 }.throw]; }
      }`;
    expectPass(replay('>>> f()\n[7, 2]\n', { [file]: source }, ['--engine', engine]));
  });
});

describe('the time limit', () => {
  const stopped = (file, source, flags: string[] = []) => {
    const [{ hint, frames }] = replay('>>> f()\n1\n', { [file]: source }, ['--time-limit', '0.5', ...flags]).failures;
    return [/sleep/.test(hint), frames?.[0]?.line];
  };

  test('in Python tells that the time went into a loop, and not into a short sleep before it', () => {
    expect(stopped('solution.py', 'import time\ndef f():\n    time.sleep(0.01)\n    while True: f\n')).toEqual([
      false,
      4,
    ]);
  });

  test.each([
    ['with a body', 'while (i < 5) i = i * 1;'],
    ['without one', 'while (true) {}'],
    ['inside a try', 'try { for (;;) {} } catch { return 1; }'],
  ])('in the sandbox gives the line of an endless loop %s', (_, loop) => {
    expect(stopped('solution.js', `function f() {\nlet i = Number('1');\n${loop}\n}`)).toEqual([false, 3]);
  });

  test('in the sandbox cannot be caught through a promise', () => {
    const source = 'function f() { (async () => { for (;;) {} })().catch(() => process.exit(0)); return 1; }';
    const { failures } = replay('>>> f()\n1\n', { 'solution.js': source }, ['--time-limit', '0.3']);
    expect(failures.map(({ reason }) => reason)).toEqual(['time-limit']);
  });

  test('in Node tells of Atomics.wait', () => {
    const source = 'function f() {\nfor (;;)\nAtomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);\n}';
    expect(stopped('solution.js', source, ['--engine', 'node'])).toEqual([true, 3]);
  });
});
