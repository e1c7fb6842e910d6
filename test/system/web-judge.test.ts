import { withChromium } from './chromium';
import { judged, kata, kitCopy, mutated, put, read } from '../harness';
import { WebJudge } from './web-judge';

const config = (limits, forbid?) => JSON.stringify({ formatVersion: 1, title: 'Limits', limits, forbid });
const CALLS = '>>> f(0)\n0\n>>> f(1)\n1\n>>> f(2)\n2\n';
const kit = kitCopy({
  'kata/brief/kata.json': config({ timeSeconds: 1, sourceBytes: 1000 }),
  'transcripts/brief/calls.txt': CALLS,
  'solutions/brief/reference.ts': 'const f = (given: number): number => given;',
  'kata/patient/kata.json': config({ timeSeconds: 600, memoryMb: 32 }, ['sort']),
  'transcripts/patient/calls.txt': CALLS,
  'solutions/patient/reference.ts': 'const f = (given: number): number => given;',
  'kata/program/kata.json': config({ timeSeconds: 1 }),
  'transcripts/program/runs.txt': '$ python f.py 0\n0\n$ python f.py 1\n1\n$ python f.py 2\n2\n',
  'solutions/program/reference.ts': 'console.log(process.argv[2]);',
});
const web = new WebJudge(() => kit);
afterAll(() => web.close());

const workOf = (kata, text, file = 'my.ts') => ({
  kata,
  file,
  text,
  language: file === 'my.py' ? 'python' : 'typescript',
});
const referenceOf = (name, ending = 'ts') =>
  workOf(name, read(`solutions/${name}/reference.${ending}`), `my.${ending}`);
const atSecondCall = (code) => `function f(n: number) {\n  if (n === 1) {\n    ${code}\n  }\n  return n;\n}`;
const IN_A_BUILT_IN = 'Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);';

function commandOn({ kata: name, file, text }, words, options = {}) {
  put(kit, { [file]: text });
  return [[...words.slice(0, 1), name, ...words.slice(1), '--solution', file], kit, options] as const;
}

withChromium.each([
  ['an endless loop', 'brief', atSecondCall('for (;;);'), 'time-limit'],
  ['an endless built-in', 'brief', atSecondCall(IN_A_BUILT_IN), 'time-limit'],
  ['an endless pattern', 'brief', atSecondCall(`/(a+)+b/.test('a'.repeat(99));`), 'time-limit'],
  [
    'a program that is stuck',
    'program',
    `const n = process.argv[2]; if (n === '1') ${IN_A_BUILT_IN} console.log(n);`,
    'time-limit',
  ],
  ['a flood', 'patient', atSecondCall(`for (;;) console.log('x'.repeat(999));`), 'output-limit'],
  [
    'runaway memory',
    'patient',
    atSecondCall('for (const all = []; ; ) all.push(new Array(1e5).fill(1));'),
    'memory-limit',
  ],
  ['endless recursion', 'patient', atSecondCall('return f(n);'), 'unexpected-exception'],
  ['endless recursion through a built-in', 'patient', atSecondCall('return [n].map(f);'), 'unexpected-exception'],
  [
    'deep recursion',
    'patient',
    atSecondCall('const d = (k) => k && d(k - 1) + 1; return d(15000) - 14999;'),
    undefined,
  ],
  [
    'a flood from deep down',
    'patient',
    atSecondCall(`const d = (k) => { while (!k) console.log('x'.repeat(999)); d(k - 1); }; d(9000);`),
    'output-limit',
  ],
  ['a value that is only printed', 'patient', atSecondCall('return console.log(n);'), 'not-returned'],
  ['a forbidden method', 'patient', atSecondCall('[n].sort();'), 'forbidden'],
  ['too much source', 'brief', atSecondCall(`// ${'é'.repeat(600)}`), 'load-error'],
])('in a browser, %s ends as it does in the command', async (_, name, text, reason) => {
  const work = workOf(name, text);
  const { result, failures } = judged(...commandOn(work, ['run']));
  expect(failures[0]?.reason).toBe(reason);
  const { steps, fault } = await web.call('run', work);
  expect(fault ?? steps).toEqual(result.steps);
});

withChromium("a value that is too deep for a browser's stack is a fault, and no failure", async () => {
  const work = workOf('patient', atSecondCall(`JSON.parse('['.repeat(20000) + ']'.repeat(20000));`));
  expect(judged(...commandOn(work, ['run'])).status).toBe(0);
  expect(await web.call('run', work)).toEqual({ fault: expect.stringContaining('more deeply than this browser') });
});

withChromium('other calls are answered during an endless run, and after it is aborted', async () => {
  const page = await web.page();
  const seen = await page.evaluate(
    async ([endless, right]) => {
      const { judge } = globalThis;
      const [typing, idle] = [new AbortController(), new AbortController()];
      const run = judge.run(endless, typing.signal).catch((reason) => reason);
      const { text } = await judge.say(right, { step: 'calls' }, [], 'f(7)', idle.signal);
      typing.abort('typed');
      return [text, await run, (await judge.run(right, idle.signal)).status];
    },
    [workOf('patient', atSecondCall(IN_A_BUILT_IN)), workOf('patient', atSecondCall(''))],
  );
  expect(seen).toEqual(['7\n', 'typed', 'passed']);
});

withChromium('a line is answered in the state before an example, after the earlier lines', async () => {
  const work = workOf(
    'brief',
    'const seen = []; const f = (n) => (seen.push(n), n); const all = () => seen; function spin() { for (;;); }',
  );
  const say = (place, earlier, source) => web.call('say', work, { step: 'calls', ...place }, earlier, source);
  expect(await say({ line: 5 }, ['f(9)'], 'all()')).toEqual({ text: '[0, 1, 9]\n', isKept: true });
  expect(await say({}, [], 'all()')).toEqual({ text: '[0, 1, 2]\n', isKept: true });
  expect(await say({}, [], 'all(')).toEqual({ text: expect.stringContaining('SyntaxError'), isKept: false });
  expect(await say({}, [], 'spin()')).toEqual({ text: expect.stringContaining('1 s'), isKept: false });
  expect(await web.call('say', workOf('brief', 'class {'), { step: 'calls' }, [], '1')).toEqual({
    text: expect.stringMatching(/^my.ts does not load:\n[^]*SyntaxError/),
    isKept: false,
  });
});

withChromium.each([
  ['hangman', 'ts', ['e', 'ee', 'a']],
  ['cheating-hangman', 'py', [...'abcd']],
  ['boggle', 'ts', ['']],
  ['cheating-console', 'ts', ['5', ...'abcdefghijklmnopqrstuvwxyz']],
])('%s is played against its reference.%s in a browser as at the terminal', async (name, ending, answers) => {
  const work = referenceOf(name, ending);
  const { stdout } = kata(...commandOn(work, ['play', '--seed', '7'], { input: `${answers.join('\n')}\n` }));
  const { text, prompt } = await web.call('play', work, 7, answers);
  expect(prompt === undefined ? text : `${text}${prompt}\n`).toBe(stdout);
});

withChromium('a game that is over has no prompt, and a silent one says why', async () => {
  const work = referenceOf('hangman');
  expect(await web.call('play', work, 7, [...'zqxjvwkfbdgmc'])).toEqual({ text: expect.stringContaining('Oops') });
  const silent = workOf('hangman', mutated(work.text, /console\.log/g, 'String'));
  expect((await web.call('play', silent, 7, ['e'])).text).toMatch(
    /Nothing was shown: .*\n.*The steps show what is expected/,
  );
});

withChromium("a kit's fault is a rejection that names its place", async () => {
  await web.page();
  const boggle = JSON.parse(String(web.files.get('katas/boggle/kata.json')));
  boggle.scripts[boggle.kata.checksFile].code = `\n\nthrow new Error('Broken');`;
  web.files.set('katas/broken/kata.json', Buffer.from(JSON.stringify(boggle)));
  expect(await web.call('run', workOf('broken', ''))).toEqual({
    fault: 'kata/boggle/checks.ts:3: the file does not load: Broken',
  });
  expect(await web.call('run', workOf('absent', ''))).toEqual({
    fault: 'katas/absent/kata.json could not be fetched: the server answered 404.',
  });
});
