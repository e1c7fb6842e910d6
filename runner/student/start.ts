import path from 'node:path';
import { KataError } from '../core/fault';
import { type Kata, accepts } from '../core/replay/kata';
import { isFile, readBytes, readText, statOf } from '../node/disk/read';
import { writeNew } from '../node/disk/write';
import { kitFiles, studentFolder } from '../node/kit/locate';
import { languageOf } from '../node/kit/solution';

/** Copies a starter to the student's folder, unless the file is there already. */
export function startSolution(
  kata: Kata,
  extension: string | undefined,
  name: string,
): { file: string; isNew: boolean } {
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(name) || name.toLowerCase() === 'reference') {
    throw new KataError(
      `--as takes a name of letters, digits and dashes, other than "reference", and "${name}" is none.`,
    );
  }
  const starters = kitFiles(kata, 'starter').filter((file) => accepts(kata, languageOf(file) ?? 'python'));
  const targetOf = (starter: string): string => path.join(studentFolder(kata), name + path.extname(starter));
  const fitting = starters.filter((file) => extension === undefined || path.extname(file) === `.${extension}`);
  const starter = fitting.find((file) => statOf(targetOf(file))) ?? fitting[0];
  if (!starter) {
    const offer = starters.length
      ? `Try --lang ${path.extname(starters[0]).slice(1)}.`
      : `Write your solution in solutions/${kata.name}/.`;
    throw new KataError(`The kata "${kata.name}" has no starter${extension ? `.${extension}` : ''}. ${offer}`);
  }
  const file = targetOf(starter);
  const isNew = !statOf(file);
  if (isNew) writeNew(file, readBytes(starter));
  return { file, isNew };
}

export function assignmentOf({ kit, name, config }: Kata): string {
  const file = path.join(kit?.root ?? '', 'kata', name, 'README.md');
  return isFile(file) ? readText(file).text : `# ${config.title}\n`;
}
