import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { textOf } from '../runner/core/session/outcome';
import { Clock } from '../runner/engines/pyodide/clock';
import { ALLOWED } from '../runner/engines/pyodide/imports';
import { nodePyodide } from '../runner/engines/thread-pyodide';
import { ROOT, expectPass, folder, kata, replay } from './harness';

const engine = nodePyodide();
const GAP = { kind: 'gap' };
const raising = (name) => ({ thrown: { name } });

/** What each statement shows, in one step of a session of its own. */
async function step(sources, { source = 'import os, sys', seconds = 30, seed = 1, options = {} } = {}) {
  const limits = { timeSeconds: seconds, memoryMb: 64, outputBytes: 10_000, sourceBytes: 1000 };
  const files = new Map([['a.py', Buffer.from(source)]]);
  const session = await engine.open({ entry: 'a.py', files, moduleNames: ['a'], secrets: [], limits, seed }, options);
  const outcomes = await session.load(sources.map((each) => ({ source: each }))).finally(() => session.close());
  return outcomes.slice(1).map(({ events, ending }) => (ending.kind === 'done' ? textOf(events).trim() : ending));
}

test('every allowed import is one that Python has', () => {
  const wasm = new WebAssembly.Module(fs.readFileSync(path.join(ROOT, 'dist/pyodide/python.wasm')));
  const imports = WebAssembly.Module.imports(wasm);
  expect(imports.map(({ name }) => name)).toEqual(expect.arrayContaining(ALLOWED));
  expect(imports.filter(({ module, kind }) => kind !== 'function' && module !== 'GOT.func')).toEqual([]);
});

test('everyday use of the library needs no import that is not allowed', async () => {
  const source = `import asyncio, datetime, glob, gzip, locale, logging, os, pathlib, platform, secrets, shutil, sqlite3
import tempfile, time, uuid, zipfile`;
  const sources = [
    'os.makedirs("d/e"); _ = pathlib.Path("d/e/f").write_text("x"); pathlib.Path("d/g").touch()',
    '_ = shutil.copytree("d", "c"); _ = shutil.move("c", "b"); shutil.rmtree("d"); os.truncate("b/g", 3)',
    'assert glob.glob("b/*/f") and os.path.realpath("b") and not os.isatty(1) and shutil.get_terminal_size()',
    'with tempfile.TemporaryDirectory(), tempfile.TemporaryFile() as f: os.fsync(f)',
    'with gzip.open("z", "wt") as f: _ = f.write("x")',
    'assert gzip.open("z").read() == b"x"',
    'with zipfile.ZipFile("y", "w") as f: f.write("z")',
    'with sqlite3.connect("db") as db: _ = db.execute("create table t (x)")',
    '_ = time.strftime("%c %Z"), time.mktime(time.localtime()), time.process_time(), datetime.datetime.now()',
    '_ = secrets.token_hex(), uuid.uuid4(), os.urandom(3), os.cpu_count(), os.getuid(), platform.system()',
    '_ = locale.setlocale(locale.LC_ALL, ""), logging.getLogger("a").info("b"), asyncio.run(asyncio.sleep(1))',
  ];
  expect(await step(sources, { source })).toEqual(sources.map(() => ''));
});

test('files, a shell, ctypes, a library, a socket and the environment reach nothing', async () => {
  const dir = folder({ 'canary.txt': 'TAPIR' });
  const [canary, mark] = ['canary.txt', 'mark'].map((name) =>
    JSON.stringify(path.join(dir, name).replaceAll(path.sep, '/')),
  );
  let connections = 0;
  const server = net.createServer(() => connections++).unref();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const attempts = [
    [`open(${canary}).read()`, raising('FileNotFoundError')],
    [`open(${mark}, "w")`, raising('FileNotFoundError')],
    [`os.system('echo > ${mark}')`, GAP],
    [`import posix; posix.system('echo > ${mark}')`, GAP],
    ['import ctypes', GAP],
    ['del sys.modules["_ctypes"]; import ctypes; ctypes.CDLL(None).getpid()', GAP],
    ['open("m.so", "w").close(); sys.path_importer_cache.clear(); import m', GAP],
    [`import _socket; _socket.socket().connect(("127.0.0.1", ${server.address().port}))`, GAP],
  ];
  for (const [source, ending] of attempts) expect([source, await step([source])]).toMatchObject([source, [ending]]);
  const [environment] = await step(['dict(os.environ), sys._emscripten_info']);
  for (const secret of [process.env.PATH, ROOT, process.version]) expect(environment).not.toContain(secret);
  server.close();
  expect([connections, fs.readdirSync(dir)]).toEqual([0, ['canary.txt']]);
});

test('nothing passes from one student to the next', async () => {
  const look = [
    'import colorsys, string; string.digits, colorsys.ONE_THIRD, os.getcwd(), os.umask(0), os.dup(0)',
    '[(p, os.listdir(p), os.stat(p).st_mode) for p in ("/", "/dev", "/tmp", "/lib", ".")]',
    'os.path.exists("/__proto__"), os.stat("a.py").st_ino, os.stat(string.__file__)[::8]',
  ];
  const before = await step(look);
  const changes = await step([
    'import string; string.digits = None',
    'for name in "/__proto__", "/dev/left", "/tmp/left", "left": kept = open(name, "w")',
    'os.chmod("/dev", 0o700); os.chdir("/tmp"); _ = os.umask(7)',
    'os.chmod(string.__file__, 0o777)',
    'os.utime(string.__file__, (5, 5))',
    'open("/lib/left", "w")',
    'os.rename("/lib", "/moved")',
    `os.write(3, b'["compiled", "AAAA"]\\n')`,
  ]);
  const refused = raising('PermissionError');
  expect(changes).toMatchObject(['', '', '', refused, refused, refused, '', { kind: 'exited' }]);
  expect(await step(look)).toEqual(before);
});

test.each([
  ['a loop inside a built-in', 'sum(iter(int, 1))', { limit: 'time' }, 0.2],
  ['a flood', 'while True: print("more")', { limit: 'output' }],
  ['a flood of a descriptor', 'while True: _ = os.write(1, b"more")', { limit: 'output' }],
  ["a flood of the driver's descriptor", 'while True: _ = os.write(3, b"more" * 999)', { limit: 'output' }],
  ['a memory hog', '[bytes(9999) for _ in iter(int, 1)]', { limit: 'memory' }],
  ['a file without end', 'open("f", "w").truncate(2 ** 30)', raising('OSError')],
  ['files without end', 'for n in range(99): _ = open(str(n), "w").truncate(2 ** 25)', raising('OSError')],
  ['a crash', 'os.abort()', GAP],
])('the sandbox stops %s, and what came before it counts', async (_, source, ending, seconds = 30) => {
  expect(await step(['1', source], { seconds })).toMatchObject(['1', ending]);
  expect(await step(['2'])).toEqual(['2']);
});

test('sys.maxsize is that of 64 bits, and what 32 bits cannot hold is a gap even where it is caught', async () => {
  expect(await step(['sys.maxsize', '"abc"[:sys.maxsize]'])).toEqual([String(2n ** 63n - 1n), "'abc'"]);
  for (const call of [
    'len(range(10 ** 10))',
    '"a b".split(" ", sys.maxsize)',
    '__import__("itertools").islice("a", sys.maxsize)',
    '__import__("random").sample(range(10 ** 10), 2)',
    '__import__("array").array("l", [10 ** 10])',
    '__import__("struct").pack("l", 10 ** 10)',
  ])
    expect([call, await step([`try: ${call}\nexcept Exception: pass`])]).toMatchObject([call, [GAP]]);
});

test('recursion through a built-in goes deep, and ends in a RecursionError', async () => {
  const source = 'import functools, sys\n@functools.cache\ndef f(n): return n and 1 + f(n - 1)';
  const sources = ['f(-1)', 'sys.setrecursionlimit(10 ** 6); f(5000)'];
  expect(await step(sources, { source })).toMatchObject([raising('RecursionError'), '5000']);
});

test('a wait for a core does not count', () => {
  let [now, waited] = [0, 0];
  const spy = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const clock = new Clock(
    () => undefined,
    () => waited,
  );
  const isOverAt = (...times) => (([now, waited] = times), clock.isOver);
  clock.refill(100);
  clock.start();
  const seen = [isOverAt(500, 450), isOverAt(560, 450)];
  spy.mockRestore();
  expect(seen).toEqual([false, true]);
});

test.each([
  [120, false],
  [151, true],
  [300_000, true],
  [Infinity, true],
])('a sleep of %d ms counts in full after a wait for a core', (milliseconds, isOver) => {
  let now = 0;
  const spy = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const clock = new Clock(
    () => undefined,
    () => now,
  );
  clock.refill(150);
  clock.start();
  now = 50;
  clock.sleep(milliseconds);
  const seen = [clock.isOver, Number.isFinite(clock.slept)];
  spy.mockRestore();
  expect(seen).toEqual([isOver, true]);
});

test.each([
  ['python', true],
  ['typescript', false],
])("a handout of a kata in %s has Python's sandbox: %s", (language, isThere) => {
  const dir = folder({
    'kata/k/kata.json': JSON.stringify({ formatVersion: 1, title: 'K', languages: [language] }),
    'transcripts/k/a.txt': '>>> 1 + 1\n2\n',
  });
  expect(kata('release --output out', dir)).toMatchObject({ status: 0 });
  expect(fs.existsSync(path.join(dir, 'out/kata-tool/dist/pyodide'))).toBe(isThere);
});

test('a seed decides the order of a set, with or without statements that are compiled ahead', async () => {
  const sources = ["set('a b c dd ee'.split())", '1 +'];
  const first = await step(sources);
  expect(await step(sources, { options: { commonSources: sources } })).toEqual(first);
  expect(await step(sources, { seed: 7 })).not.toEqual(first);
});

test('what is prepared for a traced run is in no run without a trace', async () => {
  const commonSources = ['"_kata.tracer" in sys.modules'];
  for (const traces of ['calls', undefined, 'calls', undefined])
    expect(await step(commonSources, { options: { commonSources, traces } })).toEqual([traces ? 'True' : 'False']);
});

test("an error of the system has Linux's number, and still equals its constant", () => {
  const solution = `import errno
def load():
    try:
        open('none.txt')
    except OSError as error:
        print(error, error.errno == errno.ENOENT, error.errno == errno.EACCES)
`;
  const transcript = ">>> load()\n[Errno 2] No such file or directory: 'none.txt' True False\n";
  expectPass(replay(transcript, { 'a.py': solution }, ['--engine', 'sandbox']));
});
