import path from 'node:path';
import { type Kata, accepts } from '../core/replay/kata';
import type { Solution } from '../core/replay/solution';
import { firstFew } from '../core/text/phrases';
import { entryCandidates } from '../node/kit/entry';
import { type Tree, gatherSolution } from '../node/kit/solution';
import type { Delivery } from './unpack';

/** Why there is nothing to run. With `isEmpty` that is the student's doing, and else a person must look. */
export interface NoSolution {
  problem: string;
  isEmpty: boolean;
}

/** A student may have zipped the whole kit. */
const KIT_PART = /(^|\/)(kata\/[^/]+\/(starter\.\w+$|(checks|play)\.ts$|files\/)|transcripts\/|reference\.[^/]*$)/;

function treeOf(files: Delivery['files'], folder: string): Tree {
  const names = [...files.keys()]
    .filter((name) => name.startsWith(folder) && !KIT_PART.test(name))
    .map((name) => name.slice(folder.length));
  const known = new Set(names);
  const read = (file: string): Uint8Array => files.get(folder + file)?.bytes ?? new Uint8Array();
  return { read, list: () => names, sizeOf: (file) => (known.has(file) ? read(file).length : undefined) };
}

/** Leaves out the other katas of a zipped kit: their folders, and the solutions to them. */
function forThisKata(names: string[], all: string[], kata: string): string[] {
  const foreign = all.flatMap((file) => {
    const [, root = '', name] = /^(.*\/)?kata\/([^/]+)\/kata\.json$/.exec(file) ?? [];
    return name ? [`${root}kata/${name}/`, ...(name === kata ? [] : [`${root}solutions/${name}/`])] : [];
  });
  return names.filter((name) => !foreign.some((folder) => name.startsWith(folder)));
}

export function chooseSolution(
  { files, unread, isMissing }: Delivery,
  kata: Kata,
  starters: string[],
): Solution | NoSolution {
  if (isMissing) return { problem: 'Nothing was handed in.', isEmpty: true };
  const whole = treeOf(files, '');

  const candidates = entryCandidates(whole, forThisKata(whole.list(), [...files.keys()], kata.name), kata, starters);
  const labelOf = (file: string): string => files.get(file)?.label ?? file;
  const listed = (names: string[]): string => firstFew(names.map(labelOf));
  if (candidates.length > 1)
    return { problem: `It is not clear which file is the solution: ${listed(candidates)}.`, isEmpty: false };
  if (candidates.length === 0) {
    if (unread.length) return { problem: `${unread[0]}.`, isEmpty: false };
    if (files.size === 0) return { problem: 'The submission is empty.', isEmpty: true };
    return {
      problem: `There is no solution in a .ts, .js or .py file, only ${listed([...files.keys()])}.`,
      isEmpty: false,
    };
  }

  // Python imports from the main file's folder. JavaScript may reach up into the rest of the submission.
  const [main] = candidates;
  const climbs = /['"]\.\.\//.test(Buffer.from(whole.read(main)).toString('latin1')) && !main.endsWith('.py');
  const folder = climbs || !main.includes('/') ? '' : `${path.posix.dirname(main)}/`;
  const solution = gatherSolution(treeOf(files, folder), main.slice(folder.length), labelOf(main), kata);
  if (!accepts(kata, solution.language))
    return { problem: `${solution.label} is in ${solution.language}, which this kata does not take.`, isEmpty: false };
  return solution;
}
