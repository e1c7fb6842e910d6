import { declaredNames } from './declarations';
import { signatureOf } from './signature';

test.each([
  ['a => a', 'function', ['a']],
  ['async (a /* , b */, { c }, ...d) => this', 'function', ['a', undefined, undefined]],
  ['function F(a) { return () => this }', 'constructor', ['a']],
  ['function F() { if (!new.target) throw 1 }', 'constructor', []],
  ["function F() { return { m() { return this } } || 'this' }", 'function', []],
  ['class (a) { return super.x + this.#y }', 'function', ['a']],
  ['*[key(1)](a = /[)]/) {}', 'function', ['a']],
  ['#hidden(a) {}', 'function', ['a']],
  ["class A { static constructor(x) {} 'constructor'(a, b) {} }", 'class', ['a', 'b']],
  ['class A { // constructor(x) {\n constructor(a) {} }', 'class', ['a']],
  ["class A { s = 'constructor(x) {'; constructor(a) {} }", 'class', ['a']],
  ['class A { constructor(a = function () {}, b /* ) { */, c) {} }', 'class', ['a', 'b', 'c']],
  ['class A extends class { constructor(x) {} } { constructor(a) {} }', 'class', ['a']],
  ['class A { B = class { constructor(x) {} } }', 'class', undefined],
  ['class A { static constructor(x) {} constructor(a) {} }', 'class', ['a']],
  ['class A { m() { constructor(x)\n{} } constructor(a) {} }', 'class', ['a']],
  ['class A { constructors(x) {} constructor(a, b = 1 + 1,) {} }', 'class', ['a', 'b']],
  ['class A { constructor(a, b = "x", ...c) {} }', 'class', ['a', 'b', undefined]],
  ['class A { n = 1; constructor(a, b = 6,) {} }', 'class', ['a', 'b']],
  ['class/**/A extends B { m(a) {} }', 'class', undefined],
])('%s is a %s with the parameters %j', (source, kind, names) => {
  const signature = signatureOf(source);
  expect([signature.kind, signature.parameters?.map(({ name }) => name)]).toEqual([kind, names]);
});

test('a default tells a primitive from what may be an options object', () => {
  const { parameters } = signatureOf('(a = -1, b = `x`, c = true, d = 2 * n, e = {}, f = null, g = h, i) => 0');
  expect(parameters.map(({ primitive }) => primitive)).toEqual([true, true, true, true, false, false, false, false]);
});

test.each(['a', 'a = 1, b = "x", c = true', 'a = null', 'a = "x".split(), b', '{ a }, ...b', ''])(
  'a constructor of (%s) has the parameters that a function would',
  (list) => {
    expect(signatureOf(`class A { constructor(${list}) {} }`).parameters).toEqual(
      signatureOf(`(${list}) => 0`).parameters,
    );
  },
);

test('a function whose source is hidden has no signature', () => {
  expect(signatureOf(String(Math.max))).toBeNull();
});

test('the declared names are the values at the top level, and none from a comment, a string or a body', () => {
  const source = [
    '/*\nfunction old() {}\n*/',
    'export const a: string = `\nclass Text {}`, { b, c: [d = 1, ...e] } = f();',
    'export default async function g() {\n  let inner;\n}',
    'interface I {}\nenum H { X }\nabstract class J {}',
  ].join('\n');
  expect(declaredNames(source)).toEqual(['a', 'b', 'd', 'e', 'g', 'H', 'J']);
});
