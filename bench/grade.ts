import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { type Example, correctedSteps, isWrong, referenceIn, writeClass } from './hangman';
import { KATA, PYTHON, ROOT, type Row, type Run, inTurns, put, run, secondsOf } from './measure';

const SIZE = 1000;

const wrongOnes = (size: number): string[] =>
  Array.from({ length: size }, (_, index) => (isWrong(index) ? [`s${index}`] : []))
    .flat()
    .sort();

interface Grading {
  size?: number;
  name?: string;
  /** Not only the gradebook. */
  hasEveryReport?: boolean;
}

/** Grades a class on two cores, and checks who failed. The last line of standard error is the peak memory. */
function grade(
  folder: string,
  isolation: string,
  { size = SIZE, name = 'hangman', hasEveryReport }: Grading = {},
): Run {
  const [node, kata] = KATA;
  const output = hasEveryReport ? `${folder}-report` : `${folder}.csv`;
  const report = hasEveryReport ? path.join(output, 'gradebook.csv') : output;
  fs.rmSync(output, { recursive: true, force: true });
  const result = run(
    [
      node,
      '--require',
      path.join(__dirname, 'peak-memory.js'),
      kata,
      'grade',
      name,
      folder,
      '--jobs',
      '2',
      '--output',
      output,
    ],
    path.dirname(folder),
  );
  assert.equal(result.status, 0, result.stderr);
  const rows = fs
    .readFileSync(report, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(','));
  assert.equal(rows.length, size);
  assert.deepEqual(
    rows
      .filter((row) => row[2] !== 'passed')
      .map(([name]) => name)
      .sort(),
    wrongOnes(size),
  );
  const one = run([...KATA, 'grade', name, folder, '--student', 's0', '--format', 'json'], path.dirname(folder));
  assert(one.stdout.includes(`"isolation":"${isolation}"`), `the isolation is not ${isolation}`);
  return result;
}

/** Hangman's steps as functions of the solution's own file, which print nothing. */
function stepsInJavaScript(): string[] {
  const lineOf = ({ source }: Example): string => {
    const call = source
      .replace(/print\((\w+)\)/, 'String($1)')
      .replace('Hangman', 'new $&')
      .replace('chances=', '');
    return `try { ${call}; } catch {}`;
  };
  return correctedSteps().map(
    (examples, index) => `export function step${index}() { let h, other;\n${examples.map(lineOf).join('\n')}\n}\n`,
  );
}

function bareSandbox(folder: string): () => Run {
  const steps = stepsInJavaScript();
  const files = writeClass(path.join(folder, 'bare'), SIZE, 'ts', `const console = { log() {} };\n${steps.join('')}`);
  const outfile = path.join(folder, 'bare-sandbox.js');
  buildSync({
    entryPoints: [path.join(__dirname, 'bare-sandbox.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    alias: { 'sucrase/dist/parser': 'sucrase/dist/esm/parser' },
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(outfile)) },
  });
  const calls = steps.map((_, index) => `step${index}()`);
  return () => {
    const result = run([process.execPath, outfile, path.join(ROOT, 'dist'), files, ...calls], folder);
    assert.equal(result.status, 0, result.stderr);
    return result;
  };
}

export function besideDoctest(folder: string): Row[] {
  // Each twin carries the three steps as docstrings, which stock doctest can parse.
  const steps = correctedSteps().map((examples, index) => [
    index,
    examples.map(({ source, want }) => `>>> ${source}\n${want}`).join(''),
  ]);
  const twins = writeClass(
    path.join(folder, 'twins'),
    SIZE,
    'py',
    `\n\n__test__ = ${JSON.stringify(Object.fromEntries(steps))}\n`,
  );
  const [typescript, python] = ['ts', 'py'].map((extension) =>
    writeClass(path.join(folder, extension), SIZE, extension),
  );
  const doctest = (): Run => {
    const result = run(['sh', '-c', 'ls | xargs -P2 -n1 "$0" -B -m doctest', PYTHON], twins);
    assert.deepEqual([...new Set(result.stdout.match(/(?<=, in )s\d+(?=\.__test__)/g))].sort(), wrongOnes(SIZE));
    return result;
  };
  const [ts, py, theirs, bare, wholeTs, wholePy] = inTurns(3, [
    () => grade(typescript, 'sandbox'),
    () => grade(python, 'sandbox'),
    doctest,
    bareSandbox(folder),
    () => grade(typescript, 'sandbox', { hasEveryReport: true }),
    () => grade(python, 'sandbox', { hasEveryReport: true }),
  ]).map(secondsOf);
  const peer = { beside: '`xargs -P2 python3 -m doctest`', unit: 's', theirs };
  return [
    { ...peer, work: 'grade 1,000 TypeScript submissions', ours: ts, goal: { atLeast: 7, speedup: true } },
    { ...peer, work: 'grade 1,000 Python submissions', ours: py, goal: { atLeast: 3, speedup: true } },
    { ...peer, work: 'the TypeScript class, with every report', ours: wholeTs, goal: { speedup: true } },
    { ...peer, work: 'the Python class, with every report', ours: wholePy, goal: { speedup: true } },
    { ...peer, work: 'the TypeScript class, only transpiled and run', ours: bare, goal: { speedup: true } },
  ];
}

const PROMPT = 'Type: ';

/** Makes a program of Hangman. It asks for the word, and then for letters until the game is over. */
const MAIN = `

game = Hangman(input('${PROMPT}'))
print(game)
while game.chances and '.' in str(game).splitlines()[-1]:
    try:
        game.guessLetter(input('${PROMPT}'))
    except AssertionError as error:
        print(error)
`;

const DIALOGUES = [
  ['banana', ...'abn'],
  ['strawberry', ...'sxtrazwbey'],
  ['kiwi', ...'abcdef'],
  ['Cherry', ...'c7chery'],
  ['fig', ...'fxyzwvig'],
];

export function besidePrograms(folder: string): Row[] {
  const programs = writeClass(path.join(folder, 'class'), SIZE, 'py', MAIN);
  put(folder, {
    'kata/game/kata.json': '{"formatVersion": 1, "title": "Game"}',
    'solutions/game/reference.py': referenceIn('py') + MAIN,
  });
  const wants = DIALOGUES.map((answers, index) => {
    put(folder, { [`${index}.in`]: `${answers.join('\n')}\n` });
    const want = run(['sh', '-c', `"$0" solutions/game/reference.py <${index}.in`, PYTHON], folder).stdout;
    const [, ...replies] = want.split(PROMPT);
    assert.equal(replies.length, answers.length);
    const log = replies.map((reply, turn) => `${PROMPT}${answers[turn]}\n${reply}`).join('');
    put(folder, {
      [`transcripts/game/${index}.txt`]: `$ python game.py  # kata: input=${JSON.stringify(answers)}\n${log}`,
    });
    return want;
  });
  // The peer's output is compared once the clock has stopped.
  const plain = (): Run => {
    const outputs = fs.mkdtempSync(path.join(folder, 'outputs-'));
    const each = 'for input in ../*.in; do "$0" "$2" <"$input"; done >"$1/$2"';
    const result = run(['sh', '-c', 'ls | xargs -P2 -n1 sh -c "$0" "$1" "$2"', each, PYTHON, outputs], programs);
    const names = fs.readdirSync(outputs);
    assert.equal(names.length, SIZE);
    const wrong = names.filter((name) => fs.readFileSync(path.join(outputs, name), 'utf8') !== wants.join(''));
    assert.deepEqual(wrong.map((name) => path.parse(name).name).sort(), wrongOnes(SIZE));
    return result;
  };
  const [ours, theirs] = inTurns(3, [() => grade(programs, 'sandbox', { name: 'game' }), plain]).map(secondsOf);
  return [
    {
      work: 'grade 1,000 Python programs with five dialogues each',
      beside: '`xargs -P2` over `python3 x.py <in`',
      unit: 's',
      ours,
      theirs,
      goal: { atLeast: 3, speedup: true },
    },
  ];
}

export function largeClass(folder: string): Row[] {
  const sides = [10 * SIZE, SIZE].map((size) => {
    const place = writeClass(path.join(folder, String(size)), size, 'ts');
    return (): Run => grade(place, 'sandbox', { size });
  });
  const [large, small] = inTurns(3, sides);
  const megabytes = (runs: Run[]): number[] => runs.map(({ stderr }) => Number(stderr.trim().split('\n').at(-1)));
  return [
    {
      work: '10,000 submissions, time',
      beside: '1,000',
      unit: 's',
      ours: secondsOf(large),
      theirs: secondsOf(small),
      goal: { atMost: 11 },
    },
    {
      work: '10,000 submissions, peak memory',
      beside: '1,000',
      unit: 'MB',
      ours: megabytes(large),
      theirs: megabytes(small),
      goal: { atMost: 2 },
    },
  ];
}
