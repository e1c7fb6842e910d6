import fs from 'node:fs';
import path from 'node:path';
import { kata, put, read } from './harness';
import { RIGHT, grade, handedIn } from './twice';

const HEADER =
  'Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n';
const OFFLINE = HEADER.replace('Last modified (submission),', '');
const TIME = '"Friday, 6 March 2026, 2:10 PM"';
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });

let dir;
beforeAll(() => {
  dir = handedIn({ 'Ada Oak_501_assignsubmission_file/twice.js': RIGHT });
  grade(dir);
});

function total(roster, flags = '') {
  fs.rmSync(path.join(dir, 'up.csv'), { force: true });
  put(dir, { 'roster.csv': roster });
  return kata(`merge --totals out --roster roster.csv -o up.csv ${flags}`, dir);
}

test.each([
  ['that is added up, from before any work came', `${HEADER}Participant 501,Ada Oak,No submission,,10.00,Yes,-,-,\n`],
  ['with submissions', `${HEADER}Participant 901,Ada Oak,Submitted for grading,,10.00,Yes,${TIME},-,\n`],
  [
    'with submissions, in German',
    'ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n' +
      'Teilnehmer/in901,Ada Oak,Zur Bewertung abgegeben,,"10,00",Ja,"Freitag, 6. März 2026, 14:10",-,\n',
  ],
])('totals never go into the worksheet of an assignment %s', (_, sheet) => {
  for (const flags of ['', '--column Exercises', '--column Grade'])
    expect(total(sheet, flags)).toMatchObject(refusal("give Moodle's gradebook"));
  expect(fs.existsSync(path.join(dir, 'up.csv'))).toBe(false);
});

test("an offline assignment's worksheet takes the totals, and its marks are replaced only when asked", () => {
  total(`${OFFLINE}Participant 901,Ada Oak,No submission,,10.00,Yes,-,\n`);
  expect(read(dir, 'up.csv')).toContain('Ada Oak,No submission,10,');
  const marked = `${OFFLINE}Participant 901,Ada Oak,No submission - Graded,4.00,10.00,Yes,${TIME},\n`;
  expect(total(marked)).toMatchObject(refusal('add --column "Grade"'));
  total(marked, '--column Grade');
  expect(read(dir, 'up.csv')).toContain('Graded,10,');
});

test.each([
  [
    "Moodle's gradebook",
    'First name,Last name,Email address,Assignment: Lab (Real)\nAda,Oak,a@example.edu,-\n',
    '-,2\n',
  ],
  ['Canvas', 'Student,ID,Section,Lab (9)\n    Points Possible,,,10.00\n"Oak, Ada",101,A,\n', 'A,,2\n'],
  [
    'Brightspace',
    'OrgDefinedId,Last Name,First Name,Lab Points Grade,End-of-Line Indicator\n#101,Oak,Ada,,#\n',
    'Ada,,2,#\n',
  ],
])("in %s, totals get a new column, and a week's is neither taken nor offered", (_, roster, ending) => {
  expect(total(roster).stderr).not.toContain('Lab');
  expect(read(dir, 'up.csv')).toContain(ending);
});

test("in Blackboard, which takes no new column, a week's is neither taken nor offered", () => {
  const run = total('Last Name,First Name,Username,Lab [Total Pts: 10 Score] |77\nOak,Ada,ao,\n');
  expect(run).toMatchObject(refusal('Make the column in Blackboard'));
  expect(run.stderr).not.toContain('Lab');
});

test('totals do not take the column of a kata that is itself named Term', () => {
  put(dir, { 'term.json': read(dir, 'out/results.json').replace('"kata":"twice"', '"kata":"term"') });
  put(dir, { 'list.csv': 'Name,Term\nAda Oak,1\n' });
  expect(kata('merge --totals term.json --roster list.csv', dir)).toMatchObject(refusal('with --column'));
});
