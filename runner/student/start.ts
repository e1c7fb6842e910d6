import path from 'node:path';
import { KataError } from '../core/fault';
import { forbiddenNotice } from '../core/forbid/entries';
import { languageOf } from '../core/languages';
import { readdressed } from '../core/page/addresses';
import { elementsIn, isLocal } from '../core/page/element';
import { shownPage } from '../core/page/shown';
import { type Kata, accepts, whyStepless } from '../core/replay/kata';
import { kataFolder } from '../kit/kata';
import { kitFiles, studentFolder } from '../kit/locate';
import { isFile, pathFrom, readBytes, readText, shown, statOf } from '../system/disk/read';
import { writeNew } from '../system/disk/write';

export const DEFAULT_NAME = 'student';

export const startersOf = (kata: Kata): string[] =>
  kitFiles(kata, 'starter').filter((file) => accepts(kata, languageOf(file) ?? 'python'));

const startersIn = (kata: Kata, extension: string | undefined): string[] =>
  startersOf(kata).filter((file) => extension === undefined || path.extname(file) === `.${extension}`);

function noStarter(kata: Kata, extension: string | undefined): KataError {
  const [other] = startersOf(kata);
  const offer = other
    ? `Try --lang ${path.extname(other).slice(1)}.`
    : `Write your solution in solutions/${kata.name}/.`;
  return new KataError(`The kata "${kata.name}" has no starter${extension ? `.${extension}` : ''}. ${offer}`);
}

function readmeOf({ kit, name }: Kata): string | undefined {
  return kit && [path.join(kataFolder(kit, name), 'README.md')].find(isFile);
}

function withNotice(text: string, { config }: Kata): string {
  const notice = forbiddenNotice(config.forbid);
  return notice ? `${text.trimEnd()}\n\n${notice}` : text;
}

/** An assignment whose images and links lead to the same files from another folder. */
function seenFrom(folder: string, readme: string): string {
  const { text } = readText(readme);
  const way = pathFrom(folder, path.dirname(readme));
  const prefix = way.replace(/[ "#%'()<>?]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
  const addresses = new Set(elementsIn(shownPage(text)).map(({ href = '' }) => href));
  return [...addresses]
    .filter((href) => isLocal(href) && !href.startsWith('/'))
    .reduce((markdown, href) => readdressed(markdown, href, (written) => `${prefix}/${written}`), text);
}

/** The place of the student's copy of the assignment, unless another text has it. */
function copyAssignment(kata: Kata): string | undefined {
  const readme = readmeOf(kata);
  if (!readme) return undefined;
  const folder = studentFolder(kata);
  const [copy, content] = [path.join(folder, 'ASSIGNMENT.md'), Buffer.from(withNotice(seenFrom(folder, readme), kata))];
  if (!statOf(copy)) writeNew(copy, content);
  return statOf(copy)?.size === content.length && readBytes(copy).equals(content) ? copy : undefined;
}

export interface Started {
  file: string;
  isNew: boolean;
  /** The extension of a starter that is still to be had, where the file that was there chose the language. */
  other?: string;
  assignment?: string;
}

export function alreadyThere({ file, other }: Started): string {
  const offer = other ? ` For a ${path.parse(file).name}.${other} too, add --lang ${other}.` : '';
  return `${shown(file)} already exists, and is left as it is.${offer}`;
}

/** Copies a starter and the assignment to the student's folder, each unless it is there already. */
export function startSolution(kata: Kata, extension: string | undefined, name: string): Started {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(name) || name.toLowerCase() === 'reference') {
    throw new KataError(
      `--as takes a name of letters, digits and dashes, other than "reference", and "${name}" is none.`,
    );
  }
  const targetOf = (starter: string): string => path.join(studentFolder(kata), name + path.extname(starter));
  const fitting = startersIn(kata, extension);
  const starter = fitting.find((file) => statOf(targetOf(file))) ?? fitting[0];
  if (!starter) throw noStarter(kata, extension);
  const file = targetOf(starter);
  const isNew = !statOf(file);
  if (isNew) writeNew(file, readBytes(starter));
  // --lang has no js.
  const other = fitting
    .filter((each) => !isNew && !statOf(targetOf(each)))
    .map((each) => path.extname(each).slice(1))
    .find((each) => each !== 'js');
  return { file, isNew, other, assignment: copyAssignment(kata) };
}

/** Starts each kata that has a starter in the language, and says what became of each. */
export function startGroup(
  katas: Kata[],
  extension: string | undefined,
  name: string,
): { lines: string[]; first: { kata: Kata; file: string } } {
  const startable = katas.filter((kata) => startersIn(kata, extension).length > 0);
  if (startable.length === 0) throw noStarter(katas[0], extension);
  const started = new Map(startable.map((kata) => [kata, startSolution(kata, extension, name)]));
  const lines = katas.map((kata) => {
    const own = started.get(kata);
    if (own) return own.isNew ? `Wrote ${shown(own.file)}.` : alreadyThere(own);
    copyAssignment(kata);
    return kata.steps.length ? noStarter(kata, extension).message : whyStepless(kata);
  });
  const [[kata, { file }]] = started;
  return { lines: [...lines, "Each assignment is in its kata's folder, as ASSIGNMENT.md."], first: { kata, file } };
}

export function assignmentOf(kata: Kata): string {
  const file = readmeOf(kata);
  return withNotice(file ? readText(file).text : `# ${kata.config.title}\n`, kata);
}
