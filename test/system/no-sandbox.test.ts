import fs from 'node:fs';
import path from 'node:path';
import { folder, judged, kata, put, read, shell } from '../harness';
import { RIGHT_PY, grade, handedIn, rowsIn } from '../twice';

/* With --no-sandbox the way out is open with or without a jail. `way-out.test.ts` tells the two apart. */

const THREADED = `from concurrent.futures import ThreadPoolExecutor\n\n\ndef double(x):\n    return ThreadPoolExecutor().submit(lambda: x + x).result()\n`;
const INTL = "const double = (x) => (new Intl.ListFormat('en').format(['a']) ? x + x : 0);\n";
const THREAD_AT_LOAD = 'import threading\nthreading.Thread(target=int).start()\n';
/** Loops for ever in the sandbox alone, which is slowness without a clock. */
const SLOW_PY = `import os\n\n\ndef double(x):\n    while os.uname().sysname == 'Emscripten':\n        pass\n    return x + x\n`;

const summaryOf = (dir) =>
  Object.fromEntries(
    Object.entries<{ score?: number; status: string; engine: { name: string } }>(rowsIn(dir)).map(([name, row]) => [
      name,
      row.score === undefined ? row.status : `${row.score} ${row.engine.name}`,
    ]),
  );

test('what the sandbox lacks is replayed outside it, with no type check, and the row says which engine counted', () => {
  const dir = handedIn({
    'plain.py': RIGHT_PY,
    'wrong.py': 'def double(x):\n    return 4\n',
    'thread.py': THREADED,
    'wrong-thread.py': `${THREAD_AT_LOAD}def double(x):\n    return 4\n`,
    'hidden-only.py': `import threading\ndef double(x):\n    if x != 2:\n        threading.Thread(target=int).start()\n    return x + x\n`,
    'intl.js': INTL,
    'typed.ts': `const wrong: number = 'text';\n${INTL}`,
    'package.js': `require('left-out');\n${INTL}`,
    'absent.py': `import astropy\n${RIGHT_PY}`,
    'new-syntax.py': `${THREAD_AT_LOAD}try:\n    pass\nexcept KeyError, IndexError:\n    pass\n${RIGHT_PY}`,
    'forward.py': `${THREAD_AT_LOAD}class A:\n    def copy(self) -> A:\n        return self\n${RIGHT_PY}`,
    'slip.py': `${THREAD_AT_LOAD}print(nothing)\n${RIGHT_PY}`,
  });
  grade(dir, '--no-sandbox');
  expect(summaryOf(dir)).toEqual({
    plain: '2 sandbox',
    wrong: '1 sandbox',
    thread: '2 python',
    'wrong-thread': '1 python',
    'hidden-only': '2 python',
    intl: '2 node',
    typed: '2 node',
    package: 'ungraded',
    absent: 'ungraded',
    'new-syntax': 'ungraded',
    forward: 'ungraded',
    slip: '0 python',
  });
});

test('a step that runs out of time gets a second try, and an endless loop stays a failure', () => {
  const dir = handedIn({ 'slow.py': SLOW_PY, 'loop.js': 'function double(x) { while (x === 2); return x + x; }' });
  grade(dir, '--no-sandbox', '--time-limit', '0.5');
  expect(summaryOf(dir)).toEqual({ slow: '2 python', loop: '1 sandbox' });
});

test('an engine that is named runs alone, and leaves the other language to the rule', () => {
  const dir = handedIn({ 'plain.py': RIGHT_PY, 'thread.py': THREADED, 'intl.js': INTL });
  grade(dir, '--no-sandbox', '--engine', 'sandbox');
  expect(summaryOf(dir)).toEqual({ plain: '2 sandbox', thread: 'ungraded', intl: 'ungraded' });
  grade(dir, '--no-sandbox', '--engine', 'python');
  expect(summaryOf(dir)).toEqual({ plain: '2 python', thread: '2 python', intl: '2 node' });
});

test('what only an older Python or 64 bits give lowers no mark', () => {
  const transcript = ">>> f()\n'float division by zero'\n";
  const answer = "'float division by zero'";
  const dir = folder({
    't.txt': transcript,
    'class/words.py':
      'def f():\n    try:\n        1.0 / 0\n    except Exception as error:\n        return str(error)\n',
    'class/removed.py': `import cgitb\nf = lambda: ${answer}\n`,
    'class/whole-float.py': `import random\ndef f():\n    random.randint(1, 6.0)\n    return ${answer}\n`,
    'class/large.py': `import sys\nf = lambda: sys.maxsize > 10 ** 12 and ${answer}\n`,
  });
  const scores = (flags) =>
    judged(`grade t.txt class --no-sandbox ${flags}`, dir).result.submissions.map(({ score }) => score);
  const before = scores('--engine python');
  expect(before).toContain(1);
  expect(scores('').filter((score, index) => !(score >= before[index]))).toEqual([]);
});

test('a hunt follows a solution out of the sandbox', () => {
  const dir = handedIn({}, { 'mine.js': INTL.replace('x + x', "(x === 2 || x === 'OKAPI' ? x + x : 0)") });
  expect(kata('hunt twice -s mine.js --no-sandbox --sessions 100 --time 60', dir).status).toBe(1);
});

describe("a kata whose reference passes only on the machine's Python", () => {
  const kit = () =>
    handedIn(
      {
        'plain.py': RIGHT_PY,
        'broken.py': 'def double(x:\n',
        'new-syntax.py': `try:\n    pass\nexcept KeyError, IndexError:\n    pass\n${RIGHT_PY}`,
        'script.js': 'const double = (x) => x + x;',
      },
      {
        'solutions/twice/reference.py': `import os\ndouble = lambda x: x + x if os.uname().sysname != 'Emscripten' else 0\n`,
      },
    );

  test('uses that for everyone, and check says so', () => {
    const dir = kit();
    expect(kata('check twice', dir)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/reference\.py passes only on this machine's Python/),
    });
    grade(dir, '--no-sandbox');
    expect(summaryOf(dir)).toEqual({
      plain: '2 python',
      broken: '0 python',
      'new-syntax': 'ungraded',
      script: '2 sandbox',
    });
  });

  test('is recorded there', () => {
    const dir = put(kit(), { 'transcripts/twice/more.txt': '>>> double(4)\n' });
    kata('record twice more --write', dir);
    expect(read(dir, 'transcripts/twice/more.txt')).toBe('>>> double(4)\n8\n');
  });

  test('goes to Dodona with its hidden steps only under --no-sandbox', () => {
    const dir = kit();
    expect(kata('release --for dodona', dir)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/hidden steps of twice.*--no-sandbox/),
    });
    expect(fs.existsSync(path.join(dir, 'dodona-judge'))).toBe(false);
    expect(kata('release --for dodona --no-sandbox', dir).stdout).toContain('not isolated');
    put(dir, { 'job.json': JSON.stringify({ source: `${dir}/class/plain.py`, programming_language: 'python' }) });
    expect(shell('dodona-judge/run <job.json', dir).stdout).toContain('"enum":"correct"');
    expect(JSON.parse(read(dir, 'dodona-judge/kata/twice/needs.json'))).toEqual({ python: { leavesSandbox: true } });
  });
});
