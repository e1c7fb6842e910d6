import { PYTHON_ENGINE, folder, judged, kata, replay } from './harness';
import { JS, KIT, PY, SECRET } from './peeking-kit';

const ENGINES = [
  ['s.py', PYTHON_ENGINE],
  ['s.js', 'sandbox'],
  ['s.js', 'node'],
];

describe('a written file', () => {
  const LOG = '$ python s.py a\n$ cat log.txt  # kata:\né a\n$ python s.py b\n$ cat ./log.txt  # kata:\né a\né b\n';
  const appending = (file, name) =>
    file === 's.py'
      ? `import sys\nopen('${name}', 'a', encoding='utf-8').write(f'é {sys.argv[1]}\\n')`
      : `require('fs').appendFileSync('${name}', 'é ' + process.argv[2] + '\\n');`;

  test.each(ENGINES)('is judged as the earlier runs of %s left it, on the engine %s', (file, engine) => {
    const run = (name) => replay(LOG, { [file]: appending(file, name) }, ['--engine', engine]);
    expect(run('log.txt').status).toBe(0);
    expect(run('other.txt').failures[0]).toMatchObject({ line: 2, hint: expect.stringContaining('no file log.txt') });
  });
});

describe('a partial run', () => {
  const run = (n, shown = 2 * n) => `$ python s.py  # kata: input=['${n}'] partial\nN: ${n}\n${shown}\n`;
  const LOOPS = {
    's.py': "while True:\n    print(2 * int(input('N: ')))\n    print('More!')\n",
    's.js': "for (;;) console.log(2 * prompt('N: ') + '\\nMore!');",
  };

  test.each(ENGINES)('of %s is judged as far as it goes, and so is the next, on the engine %s', (file, engine) => {
    const { failures } = replay(run(1) + run(2) + run(3, 7), { [file]: LOOPS[file] }, ['--engine', engine]);
    expect(failures.map(({ line }) => line)).toEqual([7]);
  });
});

const CLOCKS = {
  's.py': `import datetime, os, random, time
random.seed(time.time())
time.sleep(0.01)
end = time.time() + 0.05
while time.time() < end: pass
secret = (random.random(), datetime.datetime.now().isoformat(), time.perf_counter(), time.time_ns(), os.urandom(4))
while True:
    input('? ')
    print('secret', secret, time.localtime().tm_year > 2000)`,
  's.js': `for (const end = Date.now() + 50; Date.now() < end; );
const secret = [Date.now(), new Date().getTime(), performance.now()];
for (;;) { prompt('? '); console.log('secret', secret.join(), new Date().getFullYear() > 2000); }`,
};

test.each(ENGINES)('%s, which reads the clock, is one game in every turn on the engine %s', (file, engine) => {
  const dir = folder({ [file]: CLOCKS[file] });
  const { stdout } = kata(`play cheating-console -s ${file} --engine ${engine}`, dir, { input: 'a\nb\nc\n' });
  const secrets = stdout.match(/secret .* true$/gim);
  expect(secrets).toEqual(Array(3).fill(secrets?.[0]));
});

describe('hidden data', () => {
  test.each(ENGINES)('reaches only the hidden step of %s, on the engine %s', (file, engine) => {
    const source = file === 's.py' ? PY : JS;
    const run = judged(`run k -s mine/${file} --engine ${engine}`, folder({ ...KIT, [`mine/${file}`]: source }));
    expect(run.result.steps.map(({ id, score }) => `${id} ${score}`)).toEqual(['first 1', 'exam 8', 'last 1']);
  });

  test.each([
    ['before', (crash) => crash + PY, ['exam']],
    ['after', (crash) => PY + crash, []],
  ])('is not shown by a solution that throws it %s its definitions', (_, source, failed) => {
    const crash = "import os\nif os.path.exists('key.txt'):\n    raise ValueError(open('key.txt').read())\n";
    const run = judged('run k -s mine/a.py', folder({ ...KIT, 'mine/a.py': source(crash) }));
    expect(run.failedSteps).toEqual(failed);
    expect(run.stdout + run.stderr).not.toContain(SECRET);
  });
});
