import { parse } from 'csv-parse/sync';
import { filesIn, filesWith, folder, kata, read } from './harness';

/** Of the kata's two points, `RIGHT` gets both and `HALF` the first. */
export const RIGHT = 'const double = (x) => x + x;\n';
export const HALF = 'const double = (x) => x * 2;\n';
export const RIGHT_PY = 'def double(x):\n    return x + x\n';

/** The files of a small kata with one public and one hidden step. */
export const twice = (name = 'twice', settings = {}) => ({
  [`kata/${name}/kata.json`]: JSON.stringify({
    formatVersion: 1,
    title: name[0].toUpperCase() + name.slice(1),
    steps: [{ id: 'open' }, { id: 'secret', hidden: true }],
    ...settings,
  }),
  [`kata/${name}/README.md`]: '# Twice\n\nWrite `double`, which doubles a number or a text.\n',
  [`transcripts/${name}/open.txt`]: '>>> double(2)\n4\n',
  [`transcripts/${name}/secret.txt`]: ">>> double('OKAPI')\n'OKAPIOKAPI'\n",
  [`solutions/${name}/reference.js`]: RIGHT,
});

/** A folder with the kata, with `submissions` under `class/`, and with `others` beside them. */
export const handedIn = (submissions, others = {}) =>
  folder({
    ...twice(),
    ...Object.fromEntries(Object.entries(submissions).map(([name, content]) => [`class/${name}`, content])),
    ...others,
  });

export const grade = (dir, ...flags) => kata(['grade', 'twice', 'class', '--output', 'out', ...flags], dir);

export const rowsIn = (dir, record = 'out') =>
  Object.fromEntries(JSON.parse(read(dir, record, 'results.json')).submissions.map((row) => [row.student, row]));

export const scoresIn = (dir, record = 'out') =>
  Object.fromEntries(
    Object.entries<{ score?: number; status: string }>(rowsIn(dir, record)).map(([name, row]) => [
      name,
      row.score ?? row.status,
    ]),
  );

export const columnIn = (dir, header, file = 'out/upload.csv') =>
  parse(read(dir, file), { columns: true, bom: true, relax_column_count: true }).map((row) => row[header]);

export const reportsWith = (text, dir) =>
  [...new Set(filesWith(text, `${dir}/out`).map((file) => file.split('/')[0]))].sort();

/** Flags for every report that holds a student's own words. */
export const FORMATS = ['feedback', 'gradescope', 'github', 'dodona', 'json', 'html', 'junit'].flatMap((name) => [
  '--format',
  name,
]);

/** Dodona's streams without the tabs that only staff see. */
export const dodonaForStudents = (dir) =>
  filesIn(`${dir}/out/dodona`)
    .map((file) => read(dir, 'out/dodona', file))
    .join('')
    .replace(/"permission":"staff"[^]*?"close-tab"/g, '');
