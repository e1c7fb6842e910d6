import { filesWith, folder, kata, read } from './harness';

const kit = (hidden, files) =>
  folder({
    'kata/k/kata.json': JSON.stringify({
      formatVersion: 1,
      title: 'K',
      steps: [{ id: 'open' }, { id: 'shut', hidden: true }],
    }),
    'transcripts/k/open.txt': ">>> f('a')\n'aa'\n",
    'transcripts/k/shut.txt': hidden,
    'solutions/k/mine.js': 'const f = (x) => x + x;',
    ...files,
  });

const FAULTS = [
  [
    'a gap that the solution meets with its argument',
    ">>> f('ZEBRA')\n",
    { 'solutions/k/mine.js': "function f(x) { if (x != 'a') require(x); return x + x }" },
  ],
  [
    'a check that throws',
    ">>> f('ZEBRA')  # kata: check=c\n",
    { 'kata/k/checks.ts': 'export const c = ({ values }) => { throw new Error(values[0]); };' },
  ],
  ['a statement that the sandbox cannot run', ">>> eval('ZEBRA')\n", {}],
  ['a statement that is no Python', ">>> f('ZEBRA') +\n", {}],
];

test.each(FAULTS)('%s in a hidden step is told to the instructor alone', (_, hidden, files) => {
  const dir = kit(hidden, files);
  const formats = ['json', 'feedback', 'gradescope', 'github', 'dodona'].map((name) => `--format ${name}`).join(' ');
  kata(`grade k solutions/k/mine.js ${formats} -o out/`, dir, {
    env: { GITHUB_STEP_SUMMARY: `${dir}/out/summary.md` },
  });
  expect(filesWith('ZEBRA', `${dir}/out`)).toEqual(['results.json']);
  expect(filesWith('A hidden step could not be run', `${dir}/out`)).toHaveLength(5);
  expect(JSON.parse(read(dir, 'out/results.json')).submissions).toMatchObject([
    { status: 'ungraded', fault: { step: 'shut' } },
  ]);
  for (const command of ['run k', 'hint k', 'list']) {
    const { stdout, stderr } = kata(command, dir);
    expect(stdout + stderr).toContain('The hidden step shut could not be run');
    expect(stdout + stderr).not.toContain('ZEBRA');
  }
  expect(kata('run k --show-hidden', dir)).toMatchObject({ status: 2, stderr: expect.stringContaining('ZEBRA') });
});

test('a hidden transcript that cannot be read is quoted by check, and not by run', () => {
  const dir = kit(">>>f('ZEBRA')\n", {});
  expect(kata('run k', dir)).toMatchObject({ status: 2, stderr: expect.not.stringContaining('ZEBRA') });
  expect(kata('check k', dir).stdout).toContain("shut.txt:1: >>> needs a space after it: >>>f('ZEBRA')");
});

test('a fault in an open step is told to the student, whatever the file is called', () => {
  const dir = kit(">>> f('b')\n'bb'\n", { 'class/s1/shut.js': 'const f = () => new Intl.Collator();' });
  expect(kata('grade k class --engine sandbox --format feedback', dir).stdout).toContain('s1/shut.js:1: `Intl`');
});
