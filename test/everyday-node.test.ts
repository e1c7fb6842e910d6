import { EOL } from 'node:os';
import { expectPass, folder, node, replay } from './harness';

const DOUBLE = '>>> double(5)\n10\n';
const DEFINED = 'function double(n) { return 2 * n; }\n';
const ASKING = "const rl = require('readline').createInterface({ input: process.stdin });\n";

describe.each(['sandbox', 'node'])('in the engine %s', (engine) => {
  const run = (transcript, files, options = {}) => replay(transcript, files, ['--engine', engine], options);

  test.each([
    ['exits', `${DEFINED}process.exit(0);\nmodule.exports = { double };`, 'a.js:2 stops by process.exit(0)'],
    [
      'exits in a `try`',
      `const two = 2, double = (n) => two * n;\ntry { process.exit(); } catch {}`,
      'a.js:2 stops by',
    ],
    ['exits twice', `${DEFINED}Promise.resolve().then(() => process.exit());\nprocess.exit();`, 'a.js:3 stops by'],
    ['exits in a timer', `setTimeout(() => process.exit(1), 9);\n${DEFINED}`, 'a.js:1 stops by'],
    ['exits after an await', `${DEFINED}await 1;\nprocess.exit(1);`, 'a.js:3 stops by'],
    ['throws a string', `export ${DEFINED}throw 'x';\nexport const late = 1;`, 'stops with thrown string'],
    [
      'is rejected',
      `${DEFINED}await Promise.reject(new Error('no'));\nexport { double };`,
      'a.js:2 stops with Error: no',
    ],
    ['throws in a timer', `${DEFINED}setTimeout(() => null.x);`, 'a.js:2 stops with TypeError'],
    [
      'asks, and goes on',
      `${ASKING}rl.question('?', () => {});\nconst double = (n) => 2 * n;`,
      'a.js:2 asks for input',
    ],
    ['awaits an answer', `${DEFINED}${ASKING}for await (const line of rl);`, 'asks for input'],
    ['sleeps for ever', `${DEFINED}for (;;) await new Promise((wake) => setTimeout(wake, 50));`, 'never ends'],
  ])('what stands above a demo that %s is judged', (_, source, note) => {
    const result = run(DOUBLE, { 'a.js': source });
    expectPass(result);
    expect(result.stdout + result.stderr).toContain(note);
  });

  test.each([
    ['a throw above a hoisted function', `throw 1;\n${DEFINED}`],
    ['an exit above an exported function', `module.exports = { double };\nprocess.exit();\n${DEFINED}`],
    ['an exit that is caught', 'try { process.exit(); } catch {}\nconst double = (n) => 2 * n;'],
    ['a throw above an exported constant', 'null.x;\nexport const double = (n) => 2 * n;'],
    ['a throw above a helper', 'const double = (n) => add(n);\nnull.x;\nfunction add(n) { return n + n; }'],
    ['a syntax error in another file', `${DEFINED}require('./b');`],
  ])('%s is a load error', (_, source) => {
    expect(run(DOUBLE, { 'a.js': source, 'b.js': 'let a, a;' }).failures).toMatchObject([{ reason: 'load-error' }]);
  });

  test("a script may use a built-in's name for a variable of its own", () => {
    const names = 'Array ArrayBuffer Buffer JSON Map Math Number Object Promise Set String process'.split(' ');
    const transcript = `${DOUBLE}>>> print({'a': [double(1.25)]})\n{'a': [2.5]}\n`;
    expectPass(run(transcript, { 'a.js': `${names.join(' = ')} = 5;\n${DEFINED}` }));
  });

  test('an endless interval in a demo costs neither time nor output, and ends with the load', () => {
    expectPass(run(DOUBLE, { 'a.js': `${DEFINED}setInterval(() => console.log('x'.repeat(2e4)), 1000);` }));
  });

  test('a timer takes no real time, the clocks follow it, and a busy wait ends', () => {
    const source = `function f() {
      const [date, mark] = [Date.now(), performance.now()];
      setTimeout(() => {
        console.log(Date.now() - date, new Date() - date, Math.round(performance.now() - mark));
        for (const end = Date.now() + 2000; Date.now() < end; );
      }, 3.6e6);
    }`;
    expectPass(run('>>> f()\n3600000 3600000 3600000\n', { 'a.js': source }));
  });

  test('timers, events, tables and dates print what Node prints, in any time zone', () => {
    const source = `function f() {
      const { log, table } = console;
      const sleep = require('util').promisify(setTimeout);
      const late = (word) => { log(word); sleep(5, 'slept').then(log); process.nextTick(log, 'inner tick'); };
      clearTimeout(+setTimeout(log, 1, 'never'));
      setInterval(log, 1e6, 'never').unref();
      let n = 0;
      const interval = setInterval(() => { log(++n);  if (n === 2) { clearInterval(interval); setTimeout(late, 5, 'late'); } });
      Promise.resolve('promise').then(log);
      process.nextTick(log, 'tick');
      class Bell extends require('events') {}
      const bell = new Bell().once('ring', log).on('ring', log);
      log(bell.emit('ring', 1), bell.emit('ring', 2), bell.emit('other'), bell.listenerCount('ring'));
      process.on('SIGINT', log).stdout.setDefaultEncoding('utf8').write('a' + require('os').EOL);
      for (const data of [[[1, 'a'], [2]], [{ a: 1 }, 5, { b: [1, 2, 3, 4], 0: {} }], { 日本: { x: '😀' } }, [], 'text',
        new Map([['k', { a: 1, b: 2, c: 3 }]]), new Set([1])]) table(data);
      table([{ a: 1, b: 2 }, 3], ['b', 'c']);
      const date = new Date(2024, 6, 1, 23);
      log(date, String(date), date.getHours(), date.toLocaleString('en-US'), date.constructor === Date, new Date('2024-03-01T10:00'));
    }`;
    const { examples } = run('>>> f()\n', { 'a.js': source }, { env: { TZ: 'Asia/Tokyo' } });
    const { stdout } = node(['a.js'], folder({ 'a.js': `${source}\nf();` }), { env: { TZ: 'UTC', LC_ALL: 'C' } });
    expect(examples[0].got.replace(EOL, '\n')).toBe(stdout.replace(EOL, '\n'));
  });

  test.each([
    ['a later method', 'const double = (n) => new Set([n]).union(new Set()).values().toArray()[0] * 2;'],
    ['`using`', 'function double(n) { using a = null; return 2 * n; }'],
    ['a modifier in a pattern', `${DEFINED}/(?i:a)/;`],
    ['an import attribute', `import two from './n.json' with { type: 'json' };\nconst double = (n) => two * n;`],
    ['an await in an imported file', `import './b.js';\n${DEFINED}`],
  ])('%s works or is exit 2', (_, source) => {
    expect([0, 2]).toContain(run(DOUBLE, { 'a.js': source, 'n.json': '2', 'b.js': 'await 1; export {};' }).status);
  });
});

test.each([
  ['several names in one export', 'a.ts', 'export const a = () => 1, { b = 2 } = {}, double: any = (n) => b * n;'],
  [
    'an exported counter and no semicolons',
    'a.js',
    'export let k = 1\nexport function double(n) {\n  n = n\n  k++\n  return k * n\n}',
  ],
  ['a list of exports above them', 'a.ts', 'type T = 1;\nexport { twice as double, T };\nconst twice = (n) => 2 * n;'],
  ['overloads', 'a.ts', 'export function double(n: 1): 2\nexport function double(n: any) { return 2 * n }'],
  [
    'a `require` of its own',
    'a.mjs',
    `import { createRequire } from 'module';\nconst require = createRequire(import.meta.url), module = require('os');\n${DEFINED}`,
  ],
  ['a dynamic import in a sloppy script', 'a.js', `k = 1; import('os');\n${DEFINED}`],
  ['keywords in comments and strings', 'a.js', `// await import export\nvar await_ = 'await @a'; k = 1;\n${DEFINED}`],
  [
    'a parameter property in a comment',
    'a.ts',
    '// constructor(private a)\nclass A { a; }\nconst double = (n) => n + n * Object.keys(new A()).length;',
  ],
  [
    'a private field that reads a parameter property',
    'a.ts',
    'class A { k = 2; #m = this.n * this.k; constructor(private n) {} m() { return this.#m; } }\nconst double = (n) => new A(n).m();',
  ],
  [
    'fields, statics and parameter properties in a subclass',
    'a.ts',
    `class A { constructor(public one: number) {} }
    class B extends A {
      static K = 2
      static { B.K *= 1 }
      private readonly m: number = this.n * B.K // twice
      'a b' = this.one
      constructor(n: number)
      constructor(private readonly n: number, f?: (a: readonly number[]) => void) {
        super(1)
        this.m *= this['a b']
      }
      get = () => Object.keys(this).join() === 'one,n,m,a b,get' && this.m
    }
    const double = (n) => new B(n).get()`,
  ],
  [
    'a type between two statements',
    'a.ts',
    `let k = 2\ninterface A {}\n[1].at(0)\nexport type B = 1;\n(() => {})()\n${DEFINED}`,
  ],
  [
    'a modifier between two members',
    'a.ts',
    `class A { x = 1\n public *g() {}\n y = 1\n private ['z'] = 1 }\n${DEFINED}`,
  ],
  ['an import below its use', 'a.mjs', `const k = EOL.length;\nimport { EOL } from 'os';\n${DEFINED}`],
  ['900,000 blank lines', 'a.ts', `${'\n'.repeat(9e5)}export ${DEFINED}`],
])('the transpiler keeps the meaning of %s', (_, name, source) => expectPass(replay(DOUBLE, { [name]: source })));
