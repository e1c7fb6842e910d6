import { PythonEngine } from '../../runner/engines/cpython/python';
import { expectPass, replay } from '../harness';
import { expectMissing } from '../incomplete-tool';

const DOUBLE = '>>> double(2)\n4\n';
const DEF = 'def double(n):\n    return 2 * n\n';
const ABC = '$ python a.py\na\nb\nc\n';

test('without fork, as on Windows, each step is a new process and the host keeps the time', async () => {
  const source = 'import os\ncalls = []\ndef count():\n    calls.append(1)\n    return len(calls)\n';
  const limits = { timeSeconds: 2, memoryMb: 256, outputBytes: 1000, sourceBytes: 1000 };
  const program = {
    entry: 'a.py',
    files: new Map([['a.py', Buffer.from(source)]]),
    moduleNames: ['a'],
    secrets: [],
    limits,
    seed: 1,
  };
  const session = await new PythonEngine(false).open(program, {});
  const step = async (...sources) => {
    await session.load();
    return (await session.execute(sources.map((source) => ({ source })))).map(
      ({ events, ending }) => events[0]?.text ?? ending,
    );
  };
  try {
    expect(await step('count()', 'count()', 'while True: pass', 'count()')).toEqual([
      '1',
      '2',
      { kind: 'limit', limit: 'time' },
    ]);
    expect(await step('count()', 'os._exit(3)')).toEqual(['1', { kind: 'exited', how: 'os._exit(3)' }]);
    expect(await step('_ = os.write(1, b"a"); print("b"); _ = os.system("echo c")')).toEqual(['ab\nc\n']);
    expect(session.engine.isolation).toBe('none');
  } finally {
    await session.close();
  }
});

test.each([true, false])(
  'the first lines run only after a load that leaves something to use (fork: %s)',
  async (forks) => {
    const endings = async (source) => {
      const limits = { timeSeconds: 60, memoryMb: 256, outputBytes: 1000, sourceBytes: 1000 };
      const files = new Map([['a.py', Buffer.from(source)]]);
      const program = { entry: 'a.py', files, moduleNames: ['a'], secrets: [], limits, seed: 1 };
      const session = await new PythonEngine(forks).open(program, {});
      try {
        const outcomes = await session.load([{ source: "while 'n' not in dir(): pass" }, { source: 'n' }]);
        return outcomes.map(({ events, ending }) => events[0]?.text ?? ending.kind);
      } finally {
        await session.close();
      }
    };
    expect(await endings('n = 1\n')).toEqual(['done', 'done', '1']);
    expect(await endings('n = 2\n1 / 0\n')).toEqual(['exception', 'done', '2']);
    expect(await endings('n = (\n')).toEqual(['exception']);
  },
);

test('without KATA_PYTHON, the Python on the PATH is used', () => {
  expectPass(replay(DOUBLE, { 'a.py': DEF }, [], { env: { KATA_PYTHON: undefined } }));
});

test('without its probe, the error says that the installation is incomplete', () =>
  expectMissing('dist/python/probe.py', 'run hangman --solution reference.py'));

test.each([
  "os.system('echo b')",
  "subprocess.run(['echo', 'b'], stdout=sys.stdout)",
  "os.system('echo x >&2; echo b > /dev/stdout')",
  "child = multiprocessing.get_context('fork').Process(target=print, args='b'); child.start(); child.join()",
])('the output of a child process, as by %s, is shown between two prints', (line) => {
  const source = `import multiprocessing, os, subprocess, sys\nprint('a')\n${line}\nprint('c')\n`;
  expectPass(replay(ABC, { 'a.py': source }, ['--engine', 'python']));
});

test('a child process that floods is over the limit on output', () => {
  const { failures } = replay(ABC, { 'a.py': "import os\nos.system('yes')" }, ['--engine', 'python']);
  expect(failures).toMatchObject([{ reason: 'output-limit' }]);
});

test('a solution that lacks a module that only Windows has gets no verdict', () => {
  expect(replay(DOUBLE, { 'main.py': `import msvcrt\n${DEF}` })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('main.py:1: Only Python on Windows has `msvcrt`'),
  });
});

test('a demo that lacks what only Windows has costs nothing', () => {
  expectPass(replay(DOUBLE, { 'main.py': `${DEF}import winsound\n` }));
});

test.each([
  [
    'dataclasses, threads and C extensions',
    {
      'a b.py': `from __future__ import annotations\nimport dataclasses, threading, decimal\n@dataclasses.dataclass\nclass A:\n    x: int\nthreading.Thread(target=A, args=(1,)).start()\n${DEF}`,
    },
  ],
  [
    'stray writes to every descriptor but that of its output',
    {
      'a.py':
        'import os\ndef double(n):\n    for fd in range(2, 20):\n        try: os.write(fd, b\'{"ending":{"kind":"done"}}\\n\')\n        except OSError: pass\n    return 2 * n',
    },
  ],
])('a solution loads with %s', (_, files) => expectPass(replay(DOUBLE, files)));

test.each([
  ['one long sleep', 'from time import sleep\ndef f():\n    sleep(60)\n', 3],
  ['a loop of sleeps', 'import time\ndef f():\n    while True:\n        time.sleep(0.05)\n', 4],
  ['asyncio', 'import asyncio\nasync def g():\n    await asyncio.sleep(60)\ndef f():\n    asyncio.run(g())\n', 3],
])('the time limit tells where the time went, for %s', (_, source, line) => {
  const [{ hint, frames }] = replay('>>> f()\n1\n', { 'a.py': source }, ['--time-limit', '0.5']).failures;
  expect([hint, frames[0].line]).toEqual([expect.stringContaining('sleep'), line]);
});

test.each([
  ['another follows', '>>> f()\n>>> g()\n', 2],
  ['it is the last', '>>> f()\n', 1],
])('a statement that ends just as the time does leaves the hint about sleep, where %s', (_, transcript, line) => {
  // The question is held back until the statement has made its report.
  const source = `import os, signal, sys, time
def f():
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXCPU])
    while not signal.sigpending():
        time.sleep(0.01)
    sys.setprofile(release)
def release(frame, event, called):
    if event == 'c_return' and called is os.write:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGXCPU])
def g():
    time.sleep(60)
`;
  const { failures } = replay(transcript, { 'a.py': source }, ['--time-limit', '0.5']);
  expect(failures).toMatchObject([{ line, hint: expect.stringContaining('sleep') }]);
});
