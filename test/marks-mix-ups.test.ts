import { kata, put, read } from './harness';
import { HALF, RIGHT, handedIn, scoresIn, twice } from './twice';

const NEGATE = 'const negate = (x) => -x;\n';
const run = (dir, words) => kata(`grade ${words} -j 1 -o out`, dir);

describe('with Moodle', () => {
  const ADA = 'Ada Oak_501_assignsubmission_file/twice.js';
  const worksheet = (day, status = '') =>
    'Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n' +
    `Participant 501,Ada Oak,ada@example.org,"Submitted for grading${status}",,2.00,"${day} March 2026, 2:10 PM",-\n` +
    'Participant 502,Cy Diaz,cy@example.org,No submission,,2.00,-,-\n';
  const adasScore = (dir) => scoresIn(dir)['Ada Oak'];
  const FIRST = 'twice class --roster sheet.csv --due 2026-03-07 --late-penalty 50';

  test.each([
    ['a fresh worksheet', { 'sheet.csv': worksheet('Monday, 9') }, 1],
    ['an arrival', { 'out/overrides.csv': 'student,arrived,why\nAda Oak,on time,I mended it\n' }, 2],
  ])('new work with the time of the old stops the run, until there is %s', (_, cure, score) => {
    const dir = handedIn({ [ADA]: HALF }, { 'sheet.csv': worksheet('Friday, 6'), [`again/${ADA}`]: RIGHT });
    run(dir, FIRST);
    const before = read(dir, 'out/results.json');
    for (const words of ['twice again', 'twice again --update'])
      expect(run(dir, words)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('its time in sheet.csv has not, so it may be late: Ada Oak.'),
      });
    expect(read(dir, 'out/results.json')).toBe(before);
    expect([run(put(dir, cure), 'twice again').status, adasScore(dir)]).toEqual([0, score]);
  });

  test.each([
    ['Monday, 9 March 2026, 2:10 PM', 2],
    ['Monday, 9 March 2026, 2:09 PM', 1],
  ])('an extension until %s gives %d under --due, also for a row that stays under a new deadline', (until, score) => {
    const sheet = worksheet('Monday, 9', ` - Extension granted until: ${until}`);
    const dir = handedIn({ [ADA]: RIGHT }, { 'sheet.csv': sheet });
    run(dir, FIRST);
    expect(adasScore(dir)).toBe(score);
    put(dir, { 'more/Cy Diaz_502_assignsubmission_file/twice.js': RIGHT });
    expect(run(dir, 'twice more --update --due 2026-03-06').status).toBe(0);
    expect(adasScore(dir)).toBe(score);
  });

  test('the same work stays in time when a later worksheet has it as late', () => {
    const dir = handedIn(
      { [ADA]: RIGHT },
      { 'sheet.csv': worksheet('Friday, 6'), [`again/${ADA}`]: `${RIGHT}// More\n` },
    );
    run(dir, FIRST);
    put(dir, { 'sheet.csv': worksheet('Monday, 9', ' - 2 days late') });
    const marks = ['class', 'class', 'again'].map((place) => (run(dir, `twice ${place}`), adasScore(dir)));
    expect(marks).toEqual([2, 2, 1]);
  });

  test('an override may give an email address, and is named once the work earns more than its score', () => {
    const dir = handedIn(
      { [ADA]: HALF },
      { 'sheet.csv': worksheet('Friday, 6'), 'out/overrides.csv': 'student,score,why\nada@example.org,1.5,Close\n' },
    );
    const grade = () => run(dir, 'twice class --roster sheet.csv').stderr;
    expect([grade(), adasScore(dir)]).toEqual([expect.not.stringContaining('earns'), 1.5]);
    put(dir, { [`class/${ADA}`]: RIGHT });
    expect(grade()).toContain('overrides.csv:2: this sets a score of 1.5, and the work of "Ada Oak" earns 2.');
  });
});

describe('with Canvas', () => {
  const downloads = (owner) => ({
    ...twice('twice', { group: 'week' }),
    'kata/negate/kata.json': JSON.stringify({ formatVersion: 1, title: 'Negate', group: 'week' }),
    'transcripts/negate/one.txt': '>>> negate(2)\n-2\n',
    [`first/${owner}_90_twice.js`]: HALF,
    [`first/${owner}_91_negate.js`]: NEGATE,
    [`second/${owner}_120_twice-1.js`]: RIGHT,
  });

  test.each([
    ['oakada_101', 'oakada'],
    ['anon_k3Xq9', 'anon_k3Xq9'],
  ])('the latest upload of each exercise counts for %s, in whatever order the downloads come', (owner, name) => {
    const dir = handedIn({}, downloads(owner));
    const marks = ['first', 'second', 'first', 'second'].map(
      (place) => (run(dir, `week ${place}`), scoresIn(dir)[name]),
    );
    expect(marks).toEqual([2, 3, 3, 3]);
  });

  test('a download that the folder has never had is known to be older, and the run says so', () => {
    const dir = handedIn({}, downloads('oakada_101'));
    run(dir, 'week second');
    expect(run(dir, 'week first --update').stderr).toContain('later work of theirs than this download');
    expect(scoresIn(dir)).toEqual({ oakada: 3 });
  });

  describe('a file that an override names', () => {
    const mended = (upload, others) => {
      const dir = handedIn(
        { [`oakada_${upload}_twice.js`]: 'const double = (' },
        {
          'roster.csv': 'Student,ID,Section\n"Oak, Ada",101,A\n"Elm, Bo",102,A\n',
          'mended.js': RIGHT,
          'out/overrides.csv': 'student,file,why\n101,../mended.js,A bracket\n',
          ...others,
        },
      );
      run(dir, 'twice class --roster roster.csv --late-penalty 50');
      return dir;
    };

    test.each([
      ['lacks its student', 'elmbo_102_95_twice.js'],
      ['has their older work', 'oakada_101_80_twice.js'],
    ])('stays late under a download that %s', (_, file) => {
      const dir = mended('LATE_101_90', { [`other/${file}`]: HALF });
      expect(run(dir, 'twice other --update').stderr).not.toContain('counts as on time');
      expect(scoresIn(dir)['Oak, Ada']).toBe(1);
    });

    test('is in time if it is named in an older download, which was', () => {
      const dir = mended('LATE_101_90', { 'other/oakada_101_80_first.js': `${RIGHT}// First\n` });
      put(dir, { 'out/overrides.csv': 'student,file,why\n101,first.js,Her first try counts\n' });
      run(dir, 'twice other --update');
      expect(scoresIn(dir)['Oak, Ada']).toBe(2);
    });

    test('is told of in each run after its student has handed in again, and is not made late by that', () => {
      const dir = mended('101_90', { 'again/oakada_LATE_101_99_twice-1.js': HALF });
      const isTold = (place) => run(dir, `twice ${place}`).stderr.includes('name still counts: Oak, Ada\n');
      expect([...['class', 'again', 'again'].map(isTold), scoresIn(dir)['Oak, Ada']]).toEqual([false, true, true, 2]);
    });
  });

  test('a file that is mended inside a download gets a word on how to keep it', () => {
    const dir = handedIn({ 'oakada_101_90_twice.js': HALF });
    const isTold = () => run(dir, 'twice class').stderr.includes('handed in again: oakada\nWhat you mend');
    const before = [isTold(), isTold()];
    put(dir, { 'class/oakada_101_90_twice.js': RIGHT });
    expect([...before, isTold(), scoresIn(dir).oakada]).toEqual([false, false, true, 2]);
  });

  test('after a kata is mended, work that the last upload lacks waits for its own download', () => {
    const dir = handedIn({}, downloads('oakada_101'));
    for (const place of ['first', 'second']) run(dir, `week ${place}`);
    put(dir, { 'transcripts/negate/one.txt': '>>> negate(3)\n-3\n' });
    const marks = ['second', 'first --update'].map((words) => (run(dir, `week ${words}`), scoresIn(dir).oakada));
    expect(marks).toEqual(['ungraded', 3]);
  });
});

test("another assignment's download does not wipe the marks, but one student may hand in something worse", () => {
  const dir = handedIn(
    { 'ada.js': RIGHT, 'bo.js': HALF, 'cy.js': HALF, 'di.js': HALF },
    {
      ...{ 'other/ada.js': NEGATE, 'other/bo.js': NEGATE, 'other/cy.js': NEGATE, 'other/di.js': NEGATE + HALF },
      'mended.js': RIGHT,
      'out/overrides.csv': 'student,file,why\ncy,../mended.js,A slip\n',
    },
  );
  run(dir, 'twice class');
  expect(run(dir, 'twice other')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it would replace work that did: ada, bo.'),
  });
  expect(scoresIn(dir)).toEqual({ ada: 2, bo: 1, cy: 2, di: 1 });
  for (const words of ['other --student ada', 'other']) expect(run(dir, `twice ${words}`).status).toBe(0);
  expect(scoresIn(dir)).toEqual({ ada: 0, bo: 0, cy: 2, di: 1 });
});
