import { KataError } from '../../../core/fault';
import { numbered } from '../../../core/page/lines';
import { splitLines } from '../../../core/text/decode';
import { clipped } from '../../../core/text/phrases';
import type { Example } from '../../../core/transcript/transcript';
import { programText } from '../../../core/transcript/write';
import { isFolder, readText, shown } from '../../../system/disk/read';
import type { Bench } from '../trial';
import { callColumnOf } from './claims';
import { samplesInFolder } from './folder';
import { piecesOf } from './page';
import type { Code, Piece } from './pieces';
import { Reference } from './reference';
import type { Found, Mention, Sample } from './found';
import { samplesIn } from './samples';
import { chosen } from './readings';
import { settled } from './settle';
import { PYTHON, Snippets, codeOf } from './snippets';
import { TEST_FILE, samplesInTestFile } from './test-file';
import { withFile, writersOf } from './written-files';

/** What a page shows being run: the program, or code that uses the solution. */
export interface Run {
  line: number;
  title?: string;
  /** The run as it is stored. */
  text: string;
}

interface Runs {
  runs: Run[];
  warnings: string[];
}

const piecesIn = (page: string, excerpt?: string, snippets?: Snippets): Piece[] =>
  piecesOf(
    shown(page),
    numbered(splitLines(excerpt ?? readText(page).text)),
    (row) => snippets !== undefined && callColumnOf(row, snippets) >= 0,
  );

const isProse = (page: string): boolean => !isFolder(page) && !/\.(py|ipynb)$/i.test(page);

/** A page's blocks of Python, which tell under what name the solution is imported. */
export function codeOnPage(page: string, excerpt?: string): Example[] {
  return (isProse(page) ? piecesIn(page, excerpt) : []).flatMap((piece) =>
    piece.is === 'code' && PYTHON.test(piece.language ?? '') && !/^\s*>>>/m.test(codeOf(piece))
      ? { line: piece.line, source: codeOf(piece), want: '', wantOutput: '', flags: [] }
      : [],
  );
}

/** Where a sample is a file that the last runs wrote, makes one step of them all. */
async function joinFile(sample: Sample, runs: Run[], bench: Bench): Promise<boolean> {
  const { fileNames = [], shown: content, text, line, title } = sample;
  // A program that prints nothing has no run on its page.
  const silent = programText({ command: { script: bench.script, args: [] }, flags: [] }, '');
  const texts = runs.length ? runs.map((run) => run.text) : [silent];
  for (const name of fileNames) {
    const count = (await writersOf(name, content, texts, bench)) || Number(text !== undefined && runs.length > 0);
    if (count === 0) continue;
    const [first = { line, title }] = runs.splice(-count);
    runs.push({ ...first, text: withFile(texts.slice(-count), name, content) });
    return true;
  }
  return false;
}

/** Names the code that uses the solution and is in none of these examples. */
function unread(mentions: Mention[], examples: string[]): string[] {
  const squeezed = (text: string): string => text.replace(/^(>>>|\.\.\.)|\s/gm, '').replaceAll('"', "'");
  const all = examples.map(squeezed).join('\n');
  return mentions
    .filter(({ code }) => !all.includes(squeezed(code)))
    .map(
      ({ file, line, code, note }) =>
        `${file}:${line}: ${note ?? `the call ${clipped(code, 60)} is in no example. If it is meant as one, write it after >>>, with its result below.`}`,
    );
}

async function runsOf(
  { samples, warnings, mentions = [] }: Found,
  bench: Bench,
  known: string[] = [],
): Promise<Runs & { needsReference: boolean }> {
  const runs: Run[] = [];
  const passedOver: string[] = [];
  let needsReference = false;
  const reference =
    samples.length && bench.reference ? await Reference.open(bench.host, bench.kata, bench.reference) : undefined;
  try {
    for (const sample of samples) {
      const { file, line, title, fileNames = [], isFile } = sample;
      if (await joinFile(sample, runs, bench)) continue;
      const result = isFile ? {} : await chosen(sample, bench, () => settled(sample, bench.script, reference));
      const isRepeat = sample.readings && runs.some(({ text }) => text === result.text);
      if (result.text !== undefined && !isRepeat) runs.push({ line, title, text: result.text });
      const name = fileNames.find((each) => !bench.kata.files.has(each));
      if (result.note) warnings.push(`${file}:${line}: ${result.note}`);
      else if (result.text === undefined && name && (isFile || runs.length > 0)) {
        const cause = reference
          ? 'The reference does not write it so'
          : 'Only --reference can tell if the program writes it';
        warnings.push(`${file}:${line}: this may be the file ${name}. ${cause}, so it is left out.`);
      } else if (result.text === undefined && !sample.isOpenEnded && sample.shown.length > 0 && !name)
        passedOver.push(
          `${file}:${line}: this block is left out. If it is a run, start it with "$ python ${bench.script}".`,
        );
      needsReference ||= Boolean(result.needsReference);
    }
  } finally {
    await reference?.close();
  }
  // Beside examples, a block that nothing calls a sample is most likely none.
  if (runs.length + known.length === 0) warnings.push(...passedOver);
  const open = mentions.filter(({ line, note }) => !note || !runs.some((run) => run.line === line));
  warnings.push(...unread(open, [...known, ...runs.map(({ text }) => text)]));
  return { runs, warnings, needsReference };
}

function foundIn(page: string, bench: Bench): Found {
  if (isFolder(page)) return samplesInFolder(page);
  if (TEST_FILE.test(page)) return samplesInTestFile(page);
  const snippets = new Snippets(bench);
  return samplesIn(piecesIn(page, bench.excerpt, snippets), shown(page), snippets);
}

/** The runs that a page shows, that a folder has as pairs of files, or that a file of tests asserts. */
export async function programRuns(page: string, bench: Bench): Promise<Runs> {
  const { runs, warnings, needsReference } = await runsOf(foundIn(page, bench), bench);
  if (runs.length === 0 && needsReference) throw new KataError(warnings.join('\n'));
  return { runs, warnings };
}

/** What a page has beside these `>>>` examples: code with its output is taken, and a run of a program is named. */
export async function runsBeside(examples: Example[], page: string, bench: Bench): Promise<Runs> {
  if (!isProse(page)) return { runs: [], warnings: [] };
  const starts = new Set(examples.map(({ line }) => line));
  const snippets = new Snippets(bench);
  const isRead = ({ line, lines }: Code): boolean => starts.has(line) || lines.some(({ number }) => starts.has(number));
  // A block that is read stays as an empty piece of code, so that those around it do not pair up.
  const pieces = piecesIn(page, bench.excerpt, snippets).map((piece): Piece =>
    piece.is === 'code' && isRead(piece) ? { ...piece, lines: [], language: 'python' } : piece,
  );
  const { samples, mentions } = samplesIn(pieces, shown(page), snippets);
  const warnings = samples
    .filter(
      ({ snippet, readings, command, isFile, doubt, isOpenEnded }) =>
        !snippet && !readings && !command && !isFile && !doubt && !isOpenEnded,
    )
    .map(
      ({ file, line }) =>
        `${file}:${line}: this may be a run of a program. Beside >>> examples it is left out, unless it starts with a line such as "$ python x.py  # kata:".`,
    );
  return runsOf(
    { samples: samples.filter(({ snippet, readings }) => snippet ?? readings), warnings, mentions },
    bench,
    examples.map(({ source }) => source),
  );
}
