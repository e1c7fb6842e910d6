import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { readRoster } from '../runner/grade/roster/roster';
import { folder, judged, kata, mutated, read, zip } from './harness';

const RIGHT = read('solutions/hangman/reference.ts');
const WRONG = mutated(RIGHT, "this.chances === 1 ? 'chance' : 'chances'", "'chances'");
const lines = (...rows) => `${rows.join('\n')}\n`;
const classOf = (files, roster?) => folder({ 'class.zip': zip(files), ...(roster && { 'r.csv': roster }) });
const rowsOf = (files, roster?) =>
  judged(`grade hangman class.zip${roster ? ' --roster r.csv' : ''}`, classOf(files, roster)).result.submissions.map(
    ({ student, id, score, status, submittedAt, late }) =>
      [student, id, score ?? status, submittedAt, late && 'late'].filter((cell) => cell !== undefined).join(' | '),
  );
const upload = (files, roster, ...flags) =>
  kata(['grade', 'hangman', 'class.zip', '--roster', 'r.csv', '--format', 'upload', ...flags], classOf(files, roster));
const enrolled = (roster) =>
  readRoster(path.join(folder({ 'r.csv': roster }), 'r.csv')).enrolled.map(({ name, id }) => [name, id]);

const CANVAS = {
  'van_dijkjan_102_9003_game.ts': RIGHT,
  'team_1_LATE_103_9004_game-1.ts': WRONG,
  'roeann_104_9005_notes.pdf': '%PDF',
  'studenttest_999_9006_game.ts': RIGHT,
};
const BLACKBOARD = {
  'Lab_1_jdoe_attempt_2026-09-23-08-00-00_old.ts': WRONG,
  'Lab_1_jdoe_attempt_2026-09-24-21-26-03_game.ts': RIGHT,
  'Lab_1_jdoe_attempt_2026-09-24-21-26-03.txt': 'Name: Jane Doe',
  'Lab_1_j_doe_attempt_2026-09-24-10-00-00_game.ts': WRONG,
  'Lab_1_typist_attempt_2026-09-24-11-00-00.txt': 'Submission Field: class Hangman',
};
const BRIGHTSPACE = {
  '397063-2557369 - Mary-Ann Smith - Sep 24, 2026 926 PM/game.ts': RIGHT,
  '397063-2557369 - Mary-Ann Smith - Sep 24, 2026 1205 PM/game.ts': WRONG,
  'index.html': '<html>',
};

describe('a download', () => {
  test('of Canvas may have underscores and digits in its names, or no names', () => {
    expect(rowsOf({ ...CANVAS, 'LATE_anon_Qq7Lm_9003_game.ts': RIGHT, 'anon_aB3xZ_9001_game.ts': WRONG })).toEqual([
      'anon_aB3xZ | aB3xZ | 1',
      'anon_Qq7Lm | Qq7Lm | 3 | late',
      'roeann | 104 | ungraded',
      'team_1 | 103 | 1 | late',
      'van_dijkjan | 102 | 3',
    ]);
  });

  test('of files that only look like those of Canvas has a student for each', () => {
    expect(rowsOf({ 'lab_a_2026_10_ann.ts': RIGHT, 'lab_a_2026_10_bo.ts': WRONG })).toEqual([
      'lab_a_2026_10_ann | 3',
      'lab_a_2026_10_bo | 1',
    ]);
  });

  test('of Blackboard counts the latest attempt, and a receipt is no work', () => {
    expect(rowsOf(BLACKBOARD)).toEqual([
      'j_doe | j_doe | 1 | 2026-09-24T10:00:00',
      'jdoe | jdoe | 3 | 2026-09-24T21:26:03',
      'typist | typist | ungraded | 2026-09-24T11:00:00',
    ]);
  });

  test('of Brightspace counts the latest attempt, and leaves those of unreadable dates to a person', () => {
    const undated = { '5-6 - Bo Li - 2026年9月1日/game.ts': RIGHT, '5-6 - Bo Li - 2026年9月2日/game.ts': WRONG };
    expect(rowsOf({ ...BRIGHTSPACE, ...undated })).toEqual([
      'Bo Li | 5 | ungraded',
      'Mary-Ann Smith | 397063 | 3 | 2026-09-24T21:26:00',
    ]);
  });

  test('of Gradescope gives each member of a group the row', () => {
    const metadata = lines(
      '---',
      'submission_111:',
      '  :submitters:',
      '  - :name: "Zo\\xEB Doe"',
      "    :sid: '1001'",
      "  - :name: 'Al O''Neil'",
      '    :sid:',
      '    :email: al@example.edu',
      '  :created_at: 2026-09-24 21:26:03.120000000 -07:00',
      '  :history:',
      '  - :submitters:',
      '    - :name: Former Member',
    );
    expect(rowsOf({ 'export/submission_metadata.yml': metadata, 'export/submission_111/game.ts': RIGHT })).toEqual([
      "Al O'Neil | al@example.edu | 3 | 2026-09-24T21:26:03-07:00",
      'Zoë Doe | 1001 | 3 | 2026-09-24T21:26:03-07:00',
    ]);
  });

  test('of Classroom is matched by the username after the shared prefix', () => {
    const files = { 'cs1-hangman-jdoe/game.ts': RIGHT, 'cs1-hangman-al-jdoe/game.ts': WRONG };
    const roster = lines('identifier,github_username,github_id,name', 's1,jdoe,7,Jane Doe', 's2,al-jdoe,8,', 's3,,,');
    expect(rowsOf(files, roster)).toEqual(['s1 | s1 | 3', 's2 | s2 | 1', 's3 | s3 | 0']);
    expect(rowsOf(files)).toEqual(['cs1-hangman-al-jdoe | 1', 'cs1-hangman-jdoe | 3']);
  });
});

describe('a roster', () => {
  test.each([
    [lines('Vorname;Nachname;Matrikelnummer', 'Jane;Doe;1003.0')],
    [lines('Name;Vorname;ID', 'Doe;Jane;1003')],
    [lines('Etunimi;Sukunimi;Numero', 'Jane;Doe;1003')],
    [
      lines(
        'LastName,FirstName,ID,Section,A (1)',
        ',,,,Manual Posting',
        'Points Possible,,,,3',
        'Doe,Jane,1003,A,',
        'Student,Test,9,A,',
      ),
    ],
  ])('has no student in the header of %j', (roster) => expect(enrolled(roster)).toEqual([['Jane Doe', '1003']]));

  test('may have a line of 20,000 words', () => {
    const name = Array.from({ length: 20_000 }, (_, index) => `w${index}`).join(' ');
    expect(readRoster(path.join(folder({ 'r.csv': name }), 'r.csv')).enrolled[0].keys).toEqual([name, name, name]);
  });

  test('that does not line up with the download gives nobody 0', () => {
    expect(rowsOf({ 'x1.ts': RIGHT, 'x2.ts': WRONG, 'ann.ts': RIGHT }, lines('Ann', 'Bo', 'Cy'))).toEqual([
      'Ann | 3',
      'Bo | ungraded',
      'Cy | ungraded',
      'x1 | 3',
      'x2 | 1',
    ]);
  });

  test('leaves two students ungraded where a submission may be of either', () => {
    const roster = lines('Name,ID', 'Mary-Ann Smith,1', 'Mary-Ann Smith,2', 'Bo,3', 'Cy,397063');
    expect(rowsOf({ ...BRIGHTSPACE, 'bo.ts': RIGHT }, roster)).toEqual([
      'Bo | 3 | 3',
      'Cy | 397063 | ungraded',
      'Mary-Ann Smith (1) | 1 | ungraded',
      'Mary-Ann Smith (2) | 2 | ungraded',
      'Mary-Ann Smith (397063) | 397063 | 3 | 2026-09-24T21:26:00',
    ]);
  });
});

describe('the upload', () => {
  const canvas = (...marks) =>
    lines(
      'Student,ID,SIS Login ID,Section,Lab 0 (76),Lab 1 (77),Current Score',
      ',,,,,Manual Posting,',
      '    Points Possible,,,,5.00,10.00,(read only)',
      `"van_Dijk, Jan",102,jv,A,4.00,${marks[0] ?? ''},`,
      `"1, Team",103,t1,A,,${marks[1] ?? ''},`,
      '"Roe, Ann",104,ar,A,,,',
      `"Roe, Ann",105,ar2,A,,${marks[2] ?? ''},`,
      '"Student, Test",999,abc,A,,,',
    );

  test('for Canvas is scaled, says so, and leaves an ungraded row empty', () => {
    const { stdout, stderr } = upload(CANVAS, canvas(), '--column', 'Lab 1');
    expect(stdout).toBe(canvas(10, 3.33, 0));
    expect(stderr).toContain('The upload has the marks in the column "Lab 1", scaled from 3 points to 10.');
  });

  test('gets a new column where several could be meant', () => {
    const { stdout, stderr } = upload(CANVAS, canvas());
    expect(parse(stdout).map((row) => row[7])).toEqual(['Hangman', '', '3', '3', '1', '', '0', '']);
    expect(stderr).toContain('With --column, they can go in "Lab 0", "Lab 1".');
  });

  test('for Blackboard keeps its quotes', () => {
    const roster = (first, second) =>
      lines(
        '"Last Name","First Name","Username","Total [Total Pts: up to 3 Score] |1","Lab 1 [Total Pts: 3 Score] |123456"',
        `"Doe","Jane","jdoe","","${first}"`,
        `"Doe","John","j_doe","","${second}"`,
      );
    expect(upload(BLACKBOARD, roster('', '')).stdout).toBe(roster(3, 1));
  });

  test('for Brightspace keeps the mark at the end of each row', () => {
    const head = 'OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:6>';
    const roster = lines(`${head},End-of-Line Indicator`, '#1001,#msmith,Smith,Mary-Ann,,#');
    expect(upload(BRIGHTSPACE, roster).stdout).toBe(roster.replace(',,#', ',6,#'));
    expect(upload(BRIGHTSPACE, roster, '--column', 'Lab 2').stdout).toBe(
      lines(`${head},Lab 2 Points Grade,End-of-Line Indicator`, '#1001,#msmith,Smith,Mary-Ann,,3,#'),
    );
  });

  test("for Moodle keeps the encoding and the decimal comma, and has the feedback, in the site's language", () => {
    const roster = [
      'ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Geändert;Bewertet;Feedback als Kommentar',
      'Teilnehmer/in501;Zoë Doe;Abgegeben;;10,00;Ja;-;-;',
      'Teilnehmer/in502;=1+1;Keine Abgabe;;10,00;Ja;-;-;',
    ].join('\r\n');
    const dir = classOf({ 'Z D_501_assignsubmission_file/game.ts': WRONG }, Buffer.from(roster, 'latin1'));
    expect(kata('grade hangman class.zip --roster r.csv -o out', dir).status).toBe(0);
    const text = fs.readFileSync(path.join(dir, 'out/upload.csv'), 'latin1');
    const rows = parse(text, { delimiter: ';', record_delimiter: '\r\n', from_line: 2 });
    expect(rows.map((row) => row.slice(1, 5))).toEqual([
      ['Zoë Doe', 'Abgegeben', '3,33', '10,00'],
      ["'=1+1", 'Keine Abgabe', '0', '10,00'],
    ]);
    expect(rows[0][8]).toMatch(/^<pre>[ -~]*1 of 3 points[ -~]*<\/pre>$/);
  });

  test('is refused without a roster, or in the column of ids', () => {
    expect(kata('grade hangman class.zip --format upload', classOf(CANVAS))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs --roster FILE'),
    });
    expect(upload(CANVAS, canvas(), '--column', 'ID')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"ID" says who the students are'),
    });
  });
});

test('the upload leaves a student excused', () => {
  const head = 'Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)';
  const { stdout } = upload(
    { 'doejan_102_9003_game.ts': RIGHT },
    lines(head, 'Jan Doe,102,,,A,', 'Ann Roe,104,,,A,EX'),
  );
  expect(stdout).toBe(lines(head, 'Jan Doe,102,,,A,3', 'Ann Roe,104,,,A,EX'));
});

test('without a header, a first column that is the same for all names nobody', () => {
  const list = ['ada', 'bo', 'cy'].map((name) => `F26,${name}@u.edu,Oak,${name}\n`).join('');
  const { enrolled } = readRoster(path.join(folder({ 'list.csv': list }), 'list.csv'));
  expect(enrolled.map(({ name }) => name)).toEqual(['ada@u.edu', 'bo@u.edu', 'cy@u.edu']);
});
