import { type Solution, sourceOf } from '../../core/replay/solution';
import { firstFew } from '../../core/text/phrases';
import { didYouMean } from '../../core/text/suggest';
import { TOOLING, entryCandidates, readerOf } from '../../kit/entry';
import { languageOfEntry } from '../../kit/solution';
import type { Submission } from '../results';
import {
  type Claim,
  type Exercise,
  type Holdings,
  type LongShot,
  claimsIn,
  holdingsOf,
  isUntouchedCode,
  readableCode,
} from './own-work';
import { NOTHING_HANDED_IN, type NoSolution, forPerson, solutionAt, treeOf } from './place';
import { type Rival, type Search, rivalsOf, withOtherParts } from './rivals';
import type { DeliveredFile, Delivery } from './unpack';

/** Other katas' files, to be tried before a kata of a week gets 0. */
export type LongShots = (Pick<Rival, 'label' | 'open'> & Pick<LongShot, 'mustPass'>)[];

interface Unanswered extends NoSolution {
  longShots?: LongShots;
}

export interface Choice {
  solution: Solution;
  rivals: Rival[];
  longShots?: LongShots;
  /** For a file that may be another kata's: why it cannot have these marks. */
  objection?(marks: Pick<Submission, 'status' | 'score'>): NoSolution | undefined;
}

export const NAME_IT = 'Name the one to grade in the "file" column of overrides.csv.';
/** Work in a form that is not read. */
export const UNREAD_FORM = /\.(rar|7z|tar|gz|tgz|java|c|cpp|rb|pyc|tsx|jsx|(py|ts|js|ipynb)\.\w+)$/i;

/** A file's name without the ending that an editor has added, as in `sum.py.txt`. */
export const sourceNameOf = (file: string): string => file.replace(/(?<=\.(py|ts|js|ipynb))\.txt$/i, '');

export const unclearAmong = (cause: string): NoSolution =>
  forPerson(`It is not clear which file is the solution: ${cause}. ${NAME_IT}`);

const listed = ({ files }: Delivery, names: string[]): string =>
  firstFew(names.map((file) => files.get(file)?.label ?? file));

/** The files that a name fits: by the whole of a path, or else by its end. */
export function filesNamed(files: Delivery['files'], name: string): string[] {
  const fitting = (fits: (path: string) => boolean): string[] =>
    [...files].filter(([inner, { label, twinOf }]) => fits(twinOf ?? inner) || fits(label)).map(([inner]) => inner);
  const exact = fitting((each) => each === name);
  return exact.length ? exact : fitting((each) => each.endsWith(`/${name}`) || name.endsWith(`/${each}`));
}

function namedChoice(search: Search, chosen: string): Choice | NoSolution {
  const { delivery, kata } = search;
  const named = filesNamed(delivery.files, chosen);
  if (named.length === 0) {
    const meant = didYouMean(chosen, delivery.files.keys());
    return forPerson(`The overrides name the file ${chosen}, which is not in the submission.${meant}`);
  }
  if (named.length > 1) return unclearAmong(listed(delivery, named));
  const [file] = named;
  const main = sourceNameOf(file);
  if (!languageOfEntry(main))
    return forPerson(
      `The overrides name ${chosen}, whose name does not tell its language. Name a copy that ends in .py, .ts, .js or .ipynb.`,
    );
  const files = new Map(delivery.files).set(main, delivery.files.get(file) as DeliveredFile);
  const solution = solutionAt(files, main, kata);
  return 'isEmpty' in solution
    ? solution
    : { solution, rivals: main === file ? withOtherParts(search, file, false) : [] };
}

function notAttempted(delivery: Delivery, starters: string[], others: Map<string, Claim>): NoSolution {
  const causes = [
    ...starters.map((file) => `${listed(delivery, [file])} is the untouched starter`),
    ...[...others].map(
      ([file, { kata, lacksNames }]) =>
        `${listed(delivery, [file])} ${lacksNames ? 'defines none of the names that the examples use' : `belongs to the kata ${kata}`}`,
    ),
  ];
  return { problem: `The exercise was not attempted: ${firstFew(causes)}.`, isEmpty: true };
}

/** The row of a submission in which no file can be the work. It is 0 only where nothing in it might be. */
function withoutWork(delivery: Delivery, exercise: Exercise, { starters, foreign, misfits }: Holdings): NoSolution {
  const { files, unread } = delivery;
  if (unread.length) return forPerson(unread[0].problem);
  if (files.size === 0) return { problem: 'The submission is empty.', isEmpty: true };
  const names = [...files.keys()];
  const inKit = names.filter((file) => `/${file}`.includes(`/kata/${exercise.kata.name}/starter.`));
  const edited = inKit.filter(
    (file) => !isUntouchedCode(sourceOf(files.get(file)?.bytes ?? new Uint8Array()), file, exercise.starters),
  );
  if (edited.length)
    return forPerson(`There is no solution, but the kit's own ${listed(delivery, edited)} differs from the starter.`);
  const claimOn = claimsIn(delivery, exercise);
  const unreadable = misfits ?? names.filter((file) => UNREAD_FORM.test(file) && !claimOn(file)?.isExact);
  if (unreadable.length === 0 && starters.length + inKit.length + foreign.size > 0)
    return notAttempted(delivery, starters.length ? starters : inKit, foreign);
  const only = firstFew(unreadable.length ? unreadable : names);
  return forPerson(`There is no solution in a .ts, .js or .py file or a notebook, only ${only}.`);
}

function objectionOf(delivery: Delivery, main: string, { starters, unclear }: Holdings): Choice['objection'] {
  const claim = unclear.get(main);
  if (!claim) return undefined;
  return ({ status, score }) => {
    if (claim.isShared && status === 'passed') return undefined;
    if (claim.isExact && starters.length) return notAttempted(delivery, starters, new Map([[main, claim]]));
    const cause = `It is not clear whether ${listed(delivery, [main])} is for this kata or for ${claim.kata ?? 'another'}.`;
    return score ? forPerson(`${cause} To grade it, name it in the "file" column of overrides.csv.`) : undefined;
  };
}

/** The files to pick the main one from. Tests, configuration and blank files count only where they are all there is. */
function workIn({ tree, kata, reader }: Search, { own, starters, unclear, foreign }: Holdings): string[] {
  if (starters.length + unclear.size + foreign.size === 0) return own;
  const isWork = (file: string): boolean =>
    TOOLING.test(file) ? reader.definedIn(file).length > 0 : readableCode(tree, file, kata)?.trim() !== '';
  return [own, [...unclear.keys()]].find((files) => files.some(isWork)) ?? [];
}

/** The files that could not be read, but for those that are clearly another kata's. */
function unreadFor(delivery: Delivery, exercise: Exercise): Delivery['unread'] {
  if (delivery.unread.length === 0) return [];
  const claimOn = claimsIn(delivery, exercise);
  return delivery.unread.filter(({ file }) => !claimOn(file)?.isExact || claimOn(file)?.isShared);
}

/** `share` is what a week gives this kata of the files. */
export function chooseSolution(handedIn: Delivery, exercise: Exercise, share?: Holdings): Choice | Unanswered {
  const { files, doubt, chosen, isMissing } = handedIn;
  const { kata, starters } = exercise;
  if (doubt) return forPerson(`${doubt}.`);
  const unread = unreadFor(handedIn, exercise);
  const mayBeWork = unread.filter(({ file }) => languageOfEntry(file) || /(\.zip|\/|^)$/i.test(file));
  const tree = treeOf(files, '');
  const search = { delivery: { ...handedIn, unread: mayBeWork }, kata, tree, reader: readerOf(tree, kata, starters) };
  if (chosen !== undefined) return namedChoice(search, chosen);
  if (isMissing) return NOTHING_HANDED_IN;

  const holdings = share ?? holdingsOf(handedIn, exercise, tree, search.reader);
  const candidates = entryCandidates(tree, workIn(search, holdings), kata, starters);
  const longShots = (holdings.longShots ?? []).map(({ file, mustPass }) => ({
    label: listed(handedIn, [file]),
    mustPass,
    open: () => solutionAt(files, file, kata),
  }));
  if (candidates.length === 0)
    return { ...withoutWork(files.size ? { ...handedIn, unread } : handedIn, exercise, holdings), longShots };
  const [main, ...tied] = candidates;
  // Files that define different things may each be a part of the solution, and fail alike.
  const definedIn = (file: string): string => [...search.reader.definedIn(file)].sort().join();
  if (tied.some((file) => definedIn(file) !== definedIn(main))) return unclearAmong(listed(handedIn, candidates));
  const solution = solutionAt(files, main, kata);
  if ('isEmpty' in solution) return solution;
  const rivals = rivalsOf(search, main, tied, holdings);
  return { solution, rivals, longShots, objection: objectionOf(handedIn, main, holdings) };
}
