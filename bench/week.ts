import assert from 'node:assert';
import fs from 'node:fs';
import path from 'node:path';
import { correctedSteps, isWrong, referenceIn, submission } from './hangman';
import { KATA, PYTHON, type Row, type Run, inTurns, put, run, secondsOf } from './measure';

const STUDENTS = Number(process.env.BENCH_STUDENTS ?? 300);
const KATAS = [...'ABCDEFGHIJ'].map((letter) => ({ name: `game-${letter.toLowerCase()}`, className: `Game${letter}` }));

/** Writes the kit, and the class in both languages. Returns the wrong answers, as `STUDENT/KATA`. */
function writeWeek(folder: string): string[] {
  const steps = correctedSteps().map((examples) =>
    examples.map(({ source, want }) => `>>> ${source}\n${want}`).join(''),
  );
  const [typescript, python] = ['ts', 'py'].map(referenceIn);
  const docstrings = `\n\n__test__ = ${JSON.stringify({ ...steps })}\n`;
  return KATAS.flatMap(({ name, className }, index) => {
    const own = (text: string): string => text.replaceAll('Hangman', className);
    put(folder, {
      [`kata/${name}/kata.json`]: JSON.stringify({ formatVersion: 1, title: className, group: 'week' }),
      [`solutions/${name}/reference.ts`]: own(typescript),
      ...Object.fromEntries(steps.map((text, step) => [`transcripts/${name}/${step}.txt`, own(text)])),
    });
    return Array.from({ length: STUDENTS }, (_, student) => {
      // Each student gets two of the ten wrong.
      const number = student * (KATAS.length + 1) + index;
      put(folder, {
        [`class/s${student}/${name}.ts`]: own(submission(typescript, number)),
        [`twins/s${student}/${name}.py`]: own(submission(python, number) + docstrings),
      });
      return isWrong(number) ? [`s${student}/${name}`] : [];
    }).flat();
  }).sort();
}

export function wholeWeek(folder: string): Row[] {
  const wrong = writeWeek(folder);
  const output = path.join(folder, 'report');
  const grade = (): Run => {
    fs.rmSync(output, { recursive: true, force: true });
    const result = run([...KATA, 'grade', 'week', 'class', '--jobs', '2', '--output', output], folder);
    assert.equal(result.status, 0, result.stderr);
    const failed = KATAS.flatMap(({ name }) => {
      const { submissions } = JSON.parse(fs.readFileSync(path.join(output, name, 'results.json'), 'utf8')) as {
        submissions: { student: string; status: string }[];
      };
      return submissions.flatMap(({ student, status }) => (status === 'passed' ? [] : `${student}/${name}`));
    });
    assert.deepEqual(failed.sort(), wrong);
    assert.equal(fs.readdirSync(path.join(output, 'feedback')).length, STUDENTS);
    return result;
  };
  const doctest = (): Run => {
    const result = run(
      ['sh', '-c', 'ls */*.py | xargs -P2 -n1 "$0" -B -m doctest', PYTHON],
      path.join(folder, 'twins'),
    );
    assert.deepEqual([...new Set(result.stdout.match(/s\d+\/game-\w(?=\.py", line)/g))].sort(), wrong);
    return result;
  };
  const [ours, theirs] = inTurns(3, [grade, doctest]).map(secondsOf);
  return [
    {
      work: `a week of ten katas for ${STUDENTS} students in TypeScript, with every report`,
      beside: '`xargs -P2 python3 -m doctest`',
      unit: 's',
      ours,
      theirs,
      goal: { atLeast: 4, speedup: true },
    },
  ];
}
