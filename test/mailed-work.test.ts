import { kata, put } from './harness';
import { HALF, RIGHT, RIGHT_PY, grade, handedIn, rowsIn, scoresIn, twice } from './twice';

const WORKSHEET =
  'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n' +
  'Participant 501,Ada Oak,Submitted for grading,,2.00,"Friday, 6 March 2026, 2:10 PM",-\n' +
  'Participant 502,Cy Diaz,No submission,,2.00,-,-\n';
const UNDATED = 'counts as on time, and the late penalty of 50% is not taken off: Cy Diaz\n';
const PENALTY = ['--late-penalty', '50'];

const say = (dir, arrived) => put(dir, { 'out/overrides.csv': `student,arrived,why\nCy Diaz,${arrived},By mail\n` });
const update = (dir) => kata('grade twice mail --update -o out', dir);
function moodle(...flags) {
  const dir = handedIn(
    { 'Ada Oak_501_assignsubmission_file/twice.js': RIGHT },
    { 'sheet.csv': WORKSHEET, 'mail/Cy Diaz/twice.js': RIGHT },
  );
  expect(grade(dir, '--roster', 'sheet.csv', ...PENALTY, ...flags).stderr).not.toContain('counts as on time');
  return dir;
}

test.each([[[]], [['--due', '2026-03-07']]])(
  "work that Moodle's worksheet does not know is named, and an override makes it late, with %j",
  (flags) => {
    const dir = moodle(...flags);
    expect(update(dir)).toMatchObject({ status: 0, stderr: expect.stringContaining(UNDATED) });
    say(dir, 'Late');
    expect(update(dir).stderr).not.toContain('counts as on time');
    expect(scoresIn(dir)).toEqual({ 'Ada Oak': 2, 'Cy Diaz': 1 });
  },
);

test('an arrival counts for a row that stays, and is taken back with its override', () => {
  const dir = moodle();
  update(dir);
  for (const [arrived, score] of [
    ['late', 1],
    ['on time', 2],
    ['late', 1],
    ['', 2],
  ]) {
    grade(say(dir, arrived));
    expect(scoresIn(dir)['Cy Diaz']).toBe(score);
  }
  expect(grade(say(dir, 'Monday')).stderr).toContain(
    'overrides.csv:2: "arrived" takes "late" or "on time", not "Monday".',
  );
});

test.each([['mail'], ['mail/Ada Oak --single']])(
  'work that comes beside a submission in Moodle does not take its time in silence: %s',
  (words) => {
    const dir = put(moodle(), { 'mail/Ada Oak/twice.js': RIGHT });
    const add = () => kata(['grade', 'twice', ...words.split(/ (?=--)/), '--update', '-o', 'out'], dir);
    expect(grade(dir).stderr).not.toContain("worksheet's time");
    expect(add().stderr).toContain("worksheet's time, which may be that of other work: Ada Oak\n");
    put(dir, { 'out/overrides.csv': 'student,arrived,why\nAda Oak,late,By mail\n' });
    expect(add().stderr).not.toContain("worksheet's time");
    expect(scoresIn(dir)['Ada Oak']).toBe(1);
  },
);

test('a deadline without a penalty names such work too', () => {
  const dir = moodle('--due', '2026-03-07');
  grade(dir, '--no-late-penalty');
  expect(update(dir).stderr).toContain('counts as on time: Cy Diaz\n');
});

test('a file that an override brings in is named too', () => {
  const dir = put(moodle(), { 'out/overrides.csv': 'student,file,why\nCy Diaz,../mail/Cy Diaz/twice.js,By mail\n' });
  expect(grade(dir).stderr).toContain(UNDATED);
});

test('a run that stops for want of times names the student, and the override lets it go on', () => {
  const dir = handedIn({ 'oakada_101_1_twice.js': RIGHT }, { 'mail/Cy Diaz.js': RIGHT });
  grade(dir, ...PENALTY);
  expect(update(dir)).toMatchObject({ status: 2, stderr: expect.stringMatching(/no times for: Cy Diaz\..*"arrived"/) });
  update(say(dir, 'late'));
  expect(scoresIn(dir)).toEqual({ oakada: 2, 'Cy Diaz': 1 });
});

test('in a week, an arrival with a kata costs only that exercise', () => {
  const dir = handedIn(
    { 'Cy Diaz/twice.js': RIGHT, 'Cy Diaz/again.js': RIGHT },
    {
      ...twice('twice', { group: 'week' }),
      ...twice('again', { group: 'week' }),
      'out/overrides.csv': 'student,kata,arrived,why\nCy Diaz,again,late,By mail\n',
    },
  );
  kata('grade week class --late-penalty 50 -o out', dir);
  expect(scoresIn(dir)).toEqual({ 'Cy Diaz': 3 });
});

test.each([
  ['a kata', 'twice', {}, { ada: 2, bo: 1 }],
  ['a week', 'week', { ...twice('twice', { group: 'week' }), ...twice('again', { group: 'week' }) }, { ada: 4, bo: 2 }],
])(
  'in %s, work that an update brought in outlasts the first download, but not newer work',
  (_, target, kit, scores) => {
    const work = { 'ada/twice.js': HALF, 'ada/again.js': HALF, 'bo/twice.js': HALF, 'bo/again.js': HALF };
    const handed = Object.entries(work).filter(([file]) => target === 'week' || file.endsWith('twice.js'));
    const dir = handedIn(Object.fromEntries(handed), { ...kit, 'mail/ada/twice.js': RIGHT });
    const run = (words) => kata(`grade ${target} ${words} -o out`, dir);
    run('class');
    const first = scoresIn(dir);
    for (const words of ['mail --update', 'mail --update', 'class', 'class --update']) {
      run(words);
      expect(scoresIn(dir)).toEqual(scores);
    }
    run('class --student ada');
    expect(scoresIn(dir)).toEqual(first);
    run('mail --update');
    for (const [file] of handed) put(dir, { [`class/${file}`]: `${HALF}// Once more\n` });
    run('class');
    expect(scoresIn(dir)).toEqual(first);
  },
);

test('an exercise that was mailed is not taken back by a download that lacks it', () => {
  const kit = { ...twice('twice', { group: 'week' }), ...twice('again', { group: 'week' }) };
  const dir = handedIn({ 'ada/twice.js': RIGHT, 'ada/again.js': '' }, { ...kit, 'mail/ada/again.js': RIGHT });
  for (const words of ['class', 'mail --update', 'class']) kata(`grade week ${words} -o out`, dir);
  expect(scoresIn(dir)).toEqual({ ada: 4 });
});

test("a file that an override brings in keeps the worksheet's lateness, in a download without that student", () => {
  const dir = put(moodle(), {
    'sheet.csv': WORKSHEET.replace('for grading', 'for grading - 2 hours late'),
    'mended.js': RIGHT,
    'out/overrides.csv': 'student,file,why\nAda Oak,../mended.js,A bracket was lost\n',
  });
  expect(update(dir).stderr).not.toMatch(/counts as on time.*Ada/);
  expect(scoresIn(dir)['Ada Oak']).toBe(1);
});

test.each([
  ['sum.py.txt', 2],
  ['../mail/sum.py.txt', 2],
  ['sum.txt', 'ungraded'],
])('an override that names %s is read in the language that its name tells, or not at all', (file, score) => {
  const dir = handedIn(
    { 'ada/sum.py.txt': RIGHT_PY, 'ada/sum.txt': RIGHT_PY },
    { 'mail/sum.py.txt': RIGHT_PY, 'out/overrides.csv': `student,file,why\nada,${file},Saved by Notepad\n` },
  );
  grade(dir);
  expect([scoresIn(dir).ada, rowsIn(dir).ada.problem]).toEqual([
    score,
    score === 2 ? undefined : expect.stringContaining('does not tell its language'),
  ]);
});

describe('where the download has no times of its own', () => {
  const THIRD = `${RIGHT}// Once more\n`;
  const marksAfter = (dir, commands) =>
    commands.map((words) => (kata(`grade twice ${words} -o out`, dir), Object.values(scoresIn(dir))[0]));

  test('an attempt that the folder has had does not come back, but the same text in a new attempt counts', () => {
    const dir = handedIn(
      { 'oakada_101_1_twice.js': RIGHT },
      { 'second/oakada_101_2_twice-1.js': HALF, 'third/oakada_101_3_twice-2.js': RIGHT },
    );
    const commands = ['class', 'second --update', 'class', 'third --update', 'second --update', 'second'];
    expect(marksAfter(dir, commands)).toEqual([2, 1, 1, 2, 2, 2]);
  });

  test('a whole new download with a later worksheet is not undone by the first', () => {
    const file = 'Ada Oak_501_assignsubmission_file/twice.js';
    const dir = handedIn(
      { [file]: HALF },
      { [`all/${file}`]: THIRD, 'sheet.csv': WORKSHEET, 'later.csv': WORKSHEET.replace('Friday, 6', 'Monday, 9') },
    );
    expect(marksAfter(dir, ['class --roster sheet.csv', 'all --roster later.csv', 'class'])).toEqual([1, 2, 2]);
  });

  test('a file that is mended by hand, and put back, is graded as it is each time', () => {
    const dir = handedIn({});
    const marks = [HALF, RIGHT, HALF].flatMap((text) => marksAfter(put(dir, { 'class/ada.js': text }), ['class']));
    expect(marks).toEqual([1, 2, 1]);
  });
});
