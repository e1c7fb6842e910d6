import fs from 'node:fs';
import path from 'node:path';
import { folder, kata, read } from './harness';

const RIGHT = 'export const one = () => 1;\n';
const FILES = {
  'kata/one/kata.json': '{"formatVersion": 1, "title": "One"}',
  'transcripts/one/first.txt': '>>> one()\n1\n',
  'solutions/one/reference.js': RIGHT,
  'mine.js': "export { one } from './part.js';\n",
  'part.js': RIGHT,
  'class/ann.js': RIGHT,
  'class/bob/one.js': RIGHT,
  'class/bob/data.csv': '1\n',
  'out/gradebook.csv': 'name\nann\nbob\n',
};
const RUN = 'run one -s mine.js';
const GRADE = 'grade one class --jobs 1';
const students = (dir) =>
  JSON.parse(kata(`${GRADE} --format json`, dir).stdout).submissions.map(({ student }) => student);

describe('an output that is an input', () => {
  const dir = folder(FILES);
  fs.linkSync(path.join(dir, 'class/bob/one.js'), path.join(dir, 'hard.csv'));

  test.each([
    `${RUN} -o mine.js`,
    `${RUN} -o part.js`,
    `${RUN} -o kata/one/kata.json`,
    `${RUN} -o solutions/one/reference.js`,
    'check -o transcripts/one/first.txt',
    `${GRADE} -o class/ann.js`,
    `${GRADE} -o hard.csv`,
    `${GRADE} -o kata/one/kata.json`,
    `${GRADE} --roster out/gradebook.csv -o out`,
    'merge kata -o kata/one/kata.json',
  ])('is refused by %s', (line) => {
    expect(kata(line, dir)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('is an input of this') });
    for (const [file, content] of Object.entries(FILES)) expect(read(dir, file)).toBe(content);
  });

  test.each([
    [`${GRADE} -o class/bob`, 'class/bob is a submission, so no reports are written there.'],
    [`${GRADE} -o mine.js/a.csv`, 'mine.js/a.csv: cannot be written: mine.js is not a folder.'],
    [`${GRADE} -o a.csv -o ./a.csv`, 'Two reports would be written to ./a.csv. Give each its own --output.'],
    ['check -o class', 'class: cannot be written: it is a folder.'],
    ['release -o mine.js/handout', 'mine.js/handout: cannot be written: mine.js is not a folder.'],
  ])('or is of no use is explained by %s', (line, message) =>
    expect(kata(line, dir)).toEqual({ status: 2, stdout: '', stderr: `kata: ${message}\n` }),
  );
});

test('reports inside the class can be written again, and are no student in a later run', () => {
  const dir = folder({ ...FILES, 'class/cy/results.json': '{}' });
  for (const output of ['class/report', 'class/report', 'class/marks.csv', 'class/marks.csv', 'class'])
    expect(kata(`${GRADE} -o ${output}`, dir).status).toBe(0);
  expect(students(dir)).toEqual(['ann', 'bob', 'cy']);
});

test.each([
  ['source', { source: {} }],
  ['text', { outputs: [{ output_type: 'stream', text: [{}] }] }],
  ['evalue', { outputs: [{ output_type: 'error', ename: 'E', evalue: {} }] }],
  ['tags', { metadata: { tags: [{}] } }],
])('a notebook whose "%s" is no text is refused with its path', (field, cell) => {
  const notebook = JSON.stringify({ nbformat: 4, cells: [{ cell_type: 'code', source: 'one()', ...cell }] });
  expect(kata('run n.ipynb -s part.js', folder({ ...FILES, 'n.ipynb': notebook })).stderr).toBe(
    `kata: n.ipynb:1: the "${field}" of cell 1 must be text.\n`,
  );
});
