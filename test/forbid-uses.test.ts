import { type Rules, forbiddenUses } from '../runner/core/forbid/uses';
import { parseTranscript } from '../runner/core/transcript/parse';

const FORBID = ['max', 'sorted', 'sort', 'itertools', 'math.sqrt', 'Math.sqrt', 'fs', 'cache', 'str.join'];

function search(files, { session = '>>> top([3, 9])\n9\n', extent = 'loaded', isProgram = false } = {}) {
  const [entry] = Object.keys(files);
  const bytes = new Map(Object.entries<string>(files).map(([file, text]) => [file, Buffer.from(text)]));
  const { uses, unread } = forbiddenUses({ entry, files: bytes, isPython: entry.endsWith('.py'), isProgram }, {
    forbid: FORBID,
    transcripts: [parseTranscript(session, 't')],
    given: new Set(),
    extent,
  } as Rules);
  const places = uses.map((use) => `${use.entry} ${use.file === entry ? '' : `${use.file}:`}${use.line}`);
  return [...new Set(places), ...unread.map((file) => `unread ${file}`)].join(', ');
}

const def = (...lines) => `def top(xs):\n${lines.map((line) => `    ${line}\n`).join('')}`;
const fn = (body) => `function top(xs) { ${body} }\n`;
const TOP = def('return xs[0]');
const JS_TOP = fn('return xs[0];');

describe('in Python', () => {
  test.each([
    [def('return max(xs)'), 'max 2'],
    [def('return f"{1:{max(xs)}}"'), 'max 2'],
    [def('return t"{max(xs)}"'), 'max 2'],
    [def('m = max', 'return m(xs)'), 'max 2'],
    [`max = max\n${def('return max(xs)')}`, 'max 1'],
    [`m = max\ndef max(xs): return m(xs)\n${def('return max(xs)')}`, 'max 1'],
    ['def top(xs, max=max):\n    return max(xs)\n', 'max 1'],
    ['top = lambda xs: max(xs)\n', 'max 1'],
    ['top = max\n', 'max 1'],
    [`${TOP}${def('return max(xs)')}`, 'max 4'],
    [`${def('return max(xs)')}old = top\n${def('return old(xs)')}`, 'max 2'],
    [`${def('return max(xs)')}def top(xs, old=top): return old(xs)\n`, 'max 2'],
    [`${def('return max(xs)')}if False:\n    def top(xs): pass\n`, 'max 2'],
    [`def f(): pass\ndef f(): pass\nf.best = max\n${def('return f.best(xs)')}`, 'max 3'],
    [`import builtins as b\n${def('return b.max(xs)')}`, 'max 3'],
    [`from builtins import max as m\n${def('return m(xs)')}`, 'max 1'],
    [def('return __builtins__["max"](xs)'), 'max 2'],
    [def('xs.sort()'), 'sort 2'],
    [def('f = xs.sort', 'f()'), 'sort 2'],
    [def('list.sort(xs)'), 'sort 2'],
    [def('getattr(xs, "sort")()'), 'sort 2'],
    [def('return min(xs, key=max)'), 'max 2'],
    [def('return "".join(xs)'), 'str.join 2'],
    [`import itertools as it\n${TOP}`, 'itertools 1'],
    [`from itertools import chain\n${def('return chain(xs)')}`, 'itertools 1'],
    [`from itertools import *\n${TOP}`, 'itertools 1'],
    [`from math import *\n${def('return sqrt(4)')}`, 'math.sqrt 3'],
    [`import math as m\n${def('return m.sqrt(4)')}`, 'math.sqrt 3'],
    [`try:\n    import math\nexcept ImportError:\n    math = None\n${def('return math.sqrt(4)')}`, 'math.sqrt 6'],
    [def('return __import__("itertools")'), 'itertools 2'],
    [`import importlib\n${def('return importlib.import_module("math").sqrt(1)')}`, 'math.sqrt 3'],
    [`import functools\n@functools.cache\n${TOP}`, 'cache 2'],
    [`def other():\n    max = 1\n${def('return max(xs)')}`, 'max 4'],
    [def('ys = [max for max in xs]', 'return max(ys)'), 'max 3'],
    [def('return [sorted for sorted in sorted(xs)]'), 'sorted 2'],
    [def('return sum(max(x) for x in xs)'), 'max 2'],
    [def('if (m := max(xs)): return m'), 'max 2'],
    [def('xs[max(xs)] += 1'), 'max 2'],
    [def('for x in xs:', '    y = sorted(x)'), 'sorted 3'],
    [`class A:\n    def max(self, xs):\n        return max(xs)\n${def('return A().max(xs)')}`, 'max 3'],
    [
      `class A:\n    def __init__(self): self.xs = []\n    def sort(self): self.xs.sort()\n${def('A().sort()')}`,
      'sort 3',
    ],
    [`class A(list):\n    def sort(self): super().sort()\n${def('A().sort()')}`, 'sort 2'],
    [`class A:\n    def sort(self, xs): xs.sort()\n${def('A().sort(xs)')}`, 'sort 2'],
    [
      `class A:\n    def __init__(s, xs): pass\n    def sort(self): pass\n${def('A(xs).sort()', 'xs.sort()')}`,
      'sort 6',
    ],
    [
      `class A:\n    def __init__(self, v): self.v = v\n    def sort(self): self.v.sort()\n${def('A(xs).sort()')}`,
      'sort 3',
    ],
    [`class Unused:\n    def sort(self): pass\n${def('xs.sort()')}`, 'sort 4'],
    [`${def('return max(xs)')}if __name__ == '__main__':\n    max = 3\n`, 'max 2'],
    [`${def('return helper(xs)')}def helper(xs):\n    return sorted(xs)\n`, 'sorted 4'],
    [`${def('return globals()["hel" + "per"](xs)')}def helper(xs):\n    return sorted(xs)\n`, 'sorted 4'],
    [def('# a', 'return max(xs)').replaceAll('\n', '\r\n').replace(/^/, '\ufeff'), 'max 3'],
    [def('if xs', '    return max(xs)'), 'max 3'],
  ])('a use is found in %j', (source, found) => expect(search({ 's.py': source })).toBe(found));

  test.each([
    def('"""Not max(xs)."""', '# sorted(xs)', 'return f"max {xs} {{max}}" + "xs.sort()"'),
    def('for x in xs:', '    if x > 1 and max: pass', '    max = x', 'return max'),
    def('a, (max, *sorted) = xs', 'return max, sorted'),
    def('for i, max in xs: pass', 'return max'),
    def('with a as max: pass', 'try: pass', 'except E as sorted: print(sorted)', 'return max'),
    def('with (a as max, b as c):', '    return max'),
    def('with a as (max, b):', '    return max'),
    def('for max in *xs, 1:', '    pass', 'return max'),
    def('[(max := x) for x in xs]', 'return max'),
    def('match xs:', '    case [max, *sorted]: return max, sorted', '    case P(sort=1): pass'),
    def('max: int = 0', 'def inner():', '    nonlocal max', '    max += 1', 'return max'),
    def('global max', 'max = 1', 'return max'),
    def('return f(max=3), {"max": 1}["max"], xs["sort"](), (lambda max, *sorted: max + sorted)(1)'),
    def('return (lambda max, /: max)(1)'),
    def('return [max for max in xs if max], {max: 1 for max in xs}, sum(max for max in xs)'),
    'def top(max, *, sorted: bool = False, **sort):\n    return max, sorted, sort\n',
    `${def('return max(xs)')}def max(xs): return xs[0]\n`,
    `class A:\n    def __init__(self, rest): self.rest = rest\n    def sort(self): self.rest.sort()\ndef f(a): a.sort()\n${def('f(A(A(None)))')}`,
    `${def('return max(xs)')}${TOP}print(top([1]))\n`,
    `def f(xs): return max(xs)\n${def('return f(xs)')}f = lambda xs: xs[0]\n`,
    `class A:\n    def f(self, xs): return max(xs)\nclass A:\n    def f(self, xs): pass\n${def('return A().f(xs)')}`,
    `class sorted: pass\n${def('return sorted()')}`,
    `class A:\n    max = 1\n    b = max\n    def sort(self): return self.max\n${def('return xs[0].sort(), A.max, xs.max')}`,
    `from dataclasses import dataclass\n@dataclass\nclass A:\n    max: int\n${def('return A(1).max, xs.max')}`,
    `from collections import namedtuple\nR = namedtuple('R', 'min max')\n${def('return R(1, 2).max')}`,
    `import math, os\ndef sqrt(x): return x\n${def('return math.floor(sqrt(1)), os.path.join("a")')}`,
    `from math import *\ndef sqrt(x): return x\n${def('return sqrt(1)')}`,
    def('itertools = math = A()', 'return itertools, math.sqrt(1)'),
    `import itertools\n${TOP}if __name__ == "__main__":\n    print(max(itertools.chain([1])))\n`,
  ])('nothing is found in %j', (source) => expect(search({ 's.py': source })).toBe(''));
});

describe('in JavaScript and TypeScript', () => {
  test.each([
    ['const top = (xs) => Math.max(...xs);', 'max 1'],
    [fn('return `${Math.max(...xs)}`;'), 'max 1'],
    [`const { max } = Math;\n${fn('return max(...xs);')}`, 'max 1'],
    [`const M = globalThis.Math;\n${fn('const { sqrt: root } = M; return root(4);')}`, 'Math.sqrt 2'],
    [fn('const max = Math.max; return { max };'), 'max 1'],
    [fn("return xs['sort']();"), 'sort 1'],
    [fn('return xs\n?.slice()\n.sort();'), 'sort 3'],
    [fn('return Array.prototype.sort.call(xs);'), 'sort 1'],
    [fn('const { sort } = xs; return sort.call(xs);'), 'sort 1'],
    [fn('const options = { sort: true }; return xs.sort();'), 'sort 1'],
    [`class A { xs = []; sort() { this.xs.sort(); } }\n${fn('new A().sort();')}`, 'sort 1'],
    [`class A { constructor(v) { this.v = v; } sort() { this.v.sort(); } }\n${fn('new A(xs).sort();')}`, 'sort 1'],
    [`const own = { sort: (ys) => ys.sort() };\n${fn('own.sort(xs);')}`, 'sort 1'],
    [`const fs = require('fs');\n${JS_TOP}`, 'fs 1'],
    [`import { readFile } from 'node:fs/promises';\nexport ${JS_TOP}`, 'fs 1'],
    [`import 'fs';\nexport ${JS_TOP}`, 'fs 1'],
    ["async function top() { await import('node:fs'); }", 'fs 1'],
    ['exports.top = (xs) => xs.sort();', 'sort 1'],
    ['module.exports = { top(xs) { return this.f(xs); },\nf: (xs) => xs.sort() };', 'sort 2'],
    ['const f = (xs) => xs.sort();\nexport { f as top };', 'sort 1'],
    ['export default function (xs) { return xs.sort(); }', 'sort 1'],
    ['top = (xs) => xs.sort();', 'sort 1'],
    ['(function () {\nglobalThis.top = (xs) => xs.sort();\n})();', 'sort 2'],
    [`function A() {}\nA.prototype.f = (xs) => xs.sort();\n${fn('return new A().f(xs);')}`, 'sort 2'],
  ])('a use is found in %j', (source, found) => {
    expect([search({ 's.js': source }), search({ 's.ts': source })]).toEqual([found, found]);
  });

  test.each([
    fn('/* Math.max */ return "xs.sort()" + `max` + /max/;'),
    fn('let max = 0; for (const sorted of xs) max = sorted; return { max, sort: 1 };'),
    fn('{ var max = 1; } try {} catch (sorted) { return sorted; } return max;'),
    fn('max = 0; for (sorted of xs) max += sorted; return max;'),
    fn('max: for (;;) break max; const { min, max } = xs; return xs.max;'),
    fn('const Math = { max: () => 1 }; return Math.max();'),
    `${fn('return Math.max(...xs);')}${JS_TOP}console.log(top([1]));`,
    `${fn('return max(xs);')}function max(xs) { return Math.min(...xs); }`,
    `class A { max = 1; #sort() {} sort() { return this.max + this.#sort(); } }\n${fn('new A(); return xs[0].sort();')}`,
    `${JS_TOP}if (require.main === module) console.log(Math.max(1));`,
    `export ${JS_TOP}if (import.meta.main) { console.log([1].sort()); }`,
    `export ${JS_TOP}if (process.argv[1] === fileURLToPath(import.meta.url)) [1].sort();`,
  ])('nothing is found in %j', (source) => {
    expect([search({ 's.js': source }), search({ 's.ts': source })]).toEqual(['', '']);
  });

  test('types do not count, and the lines after them keep their numbers', () => {
    const types = "import type { Stats } from 'fs';\ninterface R {\n  max: number;\n}\nenum E { max }\n";
    const own = 'class A { constructor(private max: number) {} f() { return this.max + E.max; } }\n';
    expect(search({ 's.ts': `${types}${own}const top = (r: R) => new A(r.max).f();` })).toBe('');
    expect(search({ 's.ts': `${types}const top = (xs: number[]) => (Math as any).max(...xs!);` })).toBe('max 6');
  });

  test('a file that cannot be read is named', () => {
    expect(search({ 's.ts': 'namespace N { export const m = Math.max; }' })).toBe('unread s.ts');
    expect(search({ 's.js': 'function top( {' })).toBe('unread s.js');
  });
});

describe('across files', () => {
  const helper = 'def best(xs):\n    return max(xs)\ndef first(xs):\n    return xs[0]\n';
  test.each([
    [{ 's.py': `from h import best\n${def('return best(xs)')}`, 'h.py': helper }, 'max h.py:2'],
    [{ 's.py': `import h\n${def('return h.best(xs)')}`, 'h.py': helper }, 'max h.py:2'],
    [{ 's.py': `from p import h\n${def('return h.best(xs)')}`, 'p/h.py': helper }, 'max p/h.py:2'],
    [{ 's.py': `from h import *\n${def('return best(xs)')}`, 'h.py': helper }, 'max h.py:2'],
    [{ 's.py': `import h\n${def('return h.first(xs)')}`, 'h.py': helper }, ''],
    [{ 's.py': `from h import *\n${def('return max(xs)')}`, 'h.py': 'def max(xs): pass\n' }, ''],
    [{ 's.py': `import itertools\n${def('return itertools.max(xs)')}`, 'itertools.py': 'def max(xs): pass\n' }, ''],
    [{ 'itertools.py': `import itertools\n${TOP}` }, 'itertools 1'],
    [{ 's.py': TOP, 'beside.py': `import itertools\n${def('return max(xs)')}` }, ''],
    [
      { 's.ts': `import { f } from './h.js';\n${fn('f(xs);')}`, 'h.ts': 'export const f = (xs) => xs.sort();' },
      'sort h.ts:1',
    ],
    [
      { 's.js': `const f = require('./h');\n${fn('f(xs);')}`, 'h.js': 'module.exports = (xs) => xs.sort();' },
      'sort h.js:1',
    ],
    [{ 's.js': `const fs = require('./fs');\n${fn('fs.sort(xs);')}`, 'fs.js': 'exports.sort = (xs) => xs;' }, ''],
  ])('%j gives %j', (files, found) => expect(search(files)).toBe(found));
});

describe('in a file that answers several katas', () => {
  const week = { extent: 'reached' };
  const other = 'def other(xs):\n    return sorted(chain(xs, T))\n';
  test.each([
    `from itertools import chain\nT = sorted([1])\n${other}${TOP}print(other([1]))\nother([2])\nanswer = max(1, 2)\n`,
    `from itertools import *\n${other}${def('return len(xs)')}`,
    `def count(xs): return max(xs)\n${def('count = xs.count(1)', 'return count')}`,
    `class A:\n    def a(self): return 1\n    def b(self): return max([1])\n${def('return A().a()')}`,
  ])('what only the others use is not held against this one in %j', (source) => {
    expect(search({ 's.py': source }, week)).toBe('');
  });

  test('the same holds for JavaScript, whatever is exported', () => {
    const source = `const fs = require('fs');\nconst reverse = (xs) => fs.x(xs.sort());\n${fn('return xs.reverse();')}module.exports = { top, reverse };\nconsole.log(reverse([1]));`;
    expect([search({ 's.js': source }, week), search({ 's.js': source })]).toEqual(['', '']);
    expect(search({ 's.js': source }, { ...week, session: '>>> reverse([1])\n[1]\n' })).toBe('fs 1, sort 2');
  });

  test.each([
    [`T = [2, 1]\nT.sort()\n${def('return T')}`, 'sort 2'],
    [`T = {}\nfor i in range(3):\n    T[i] = max(i, 1)\n${def('return T')}`, 'max 3'],
    [`def setup():\n    global T\n    T = sorted([1])\nsetup()\n${def('return T')}`, 'sorted 3'],
    [`T = []\ndef fill(t): t.append(max(1, 2))\nfill(T)\n${def('return T')}`, 'max 2'],
  ])('what prepares its data counts in %j', (source, found) => expect(search({ 's.py': source }, week)).toBe(found));

  test("the examples reach a name in either spelling and by any import, but not by their own variable's name", () => {
    const files = { 's.js': `${JS_TOP}const topTwo = (xs) => xs.sort();` };
    const sessions = ['>>> top_two([])', '>>> import s\n>>> s.top_two([])', '>>> from s import top_two as t'];
    for (const session of sessions) expect(search(files, { session: `${session}\n>>> top([1])\n1\n` })).toBe('sort 2');
    expect(search(files, { session: '>>> top_two = top(["top_two"])\n>>> top_two\n1\n' })).toBe('');
  });

  test("a program's main guard is no demo", () => {
    const files = { 's.py': "def main(): print(max(1, 2))\nif __name__ == '__main__':\n    main()\n" };
    expect(search(files, { ...week, isProgram: true })).toBe('max 1');
  });
});
