import path from 'node:path';
import { KataError } from '../../../core/fault';
import { languageOf } from '../../../core/languages';
import { camelCase } from '../../../core/python/bridge/names';
import type { Host } from '../../../core/replay/host';
import type { Kata, Kit } from '../../../core/replay/kata';
import { moduleNamesOf } from '../../../core/replay/open';
import type { Example } from '../../../core/transcript/transcript';
import { firstFew } from '../../../core/text/phrases';
import { folded } from '../../../core/text/suggest';
import { steplessKata } from '../../../kit/kata';
import { listedKatas } from '../../../kit/listing';
import { kitFiles, readSolution } from '../../../kit/locate';
import { isFile, isFolder, pathFrom, shown } from '../../../system/disk/read';
import { parsedPage } from '../drafts';
import { codeOnPage } from '../program-pages/runs';
import { moduleNameIn } from '../sources';
import type { Declaration } from '../starters/outline';
import { declarationsFor } from '../starters/select';
import { declarationsOf } from '../starters/starters';
import { usesIn } from '../starters/uses';
import { nameFrom, titleFrom } from './exercise';
import { filesIn, solutionIn } from './layout';
import { withoutPoints } from './points';
import { readReceipt } from './receipt';
import type { Placed } from './wanted';

/** An exercise's reference, or what keeps a likely file from being it. */
export interface Match {
  reference?: string;
  doubt?: string;
}

export const foldedStemOf = (file: string): string => folded(path.parse(file).name);

/** The files that `--reference` names. */
export function referencesIn(place: string | undefined): string[] {
  if (place === undefined) return [];
  return isFolder(place) ? filesIn(place) : [place];
}

/** The file of an exercise's name or title in `--reference`, or else the solution in its own folder. */
function ownReference({ kata, name, folder, page, excerpt, title = '' }: Placed, place?: string): string | undefined {
  const ofPage = folder === undefined && excerpt === undefined ? [path.parse(page).name] : [];
  const titles = [withoutPoints(title), titleFrom(withoutPoints(title))];
  const ofTitle = titles.flatMap((each) => (each ? nameFrom(each.toLowerCase()) : []));
  const stems = [kata, name, ...ofPage, ...ofTitle].flatMap((stem) => [stem, stem.replaceAll('-', '_')]);
  const files = stems.flatMap((stem) => ['py', 'ts', 'js'].map((extension) => `${stem}.${extension}`));
  const given =
    place !== undefined && isFolder(place)
      ? files.map((file) => path.join(place, file)).find(isFile)
      : referencesIn(place).find((file) => files.includes(path.basename(file)));
  return given ?? (folder === undefined ? undefined : solutionIn(folder));
}

/** A file that may be the reference of several exercises. It is parsed once for them all. */
interface Candidate {
  file: string;
  declared?: Declaration[];
}

/** The names that some examples ask of a solution, by whether a file defines them. */
async function namesAskedOf(
  host: Host,
  kata: Kata,
  examples: Example[],
  candidate: Candidate,
): Promise<{ file: string; defined: string[]; lacking: string[] }> {
  const { file } = candidate;
  const reference = readSolution(kata, file);
  const module = await moduleNameIn(examples, [file], { host, kata, reference });
  const declared = (candidate.declared ??= declarationsOf(reference));
  const uses = usesIn(examples, [...moduleNamesOf(kata), module ?? kata.name]);
  const asked = declarationsFor(uses, declared).map(({ name }) => name);
  const defined = asked.filter((name) => declared.some((each) => [name, camelCase(name)].includes(each.name)));
  // An exception that an example expects may be Python's own.
  return { file, defined, lacking: asked.filter((name) => !defined.includes(name) && !uses.names.get(name)?.isRaised) };
}

/** Among files that are no exercise's own, the one that defines all that an exercise's examples use. */
async function sharedReference(host: Host, kit: Kit, exercise: Placed, files: Candidate[]): Promise<Match> {
  const { kata: name, group, page, excerpt } = exercise;
  if (files.length === 0) return {};
  const kata = { ...steplessKata(kit, name, { formatVersion: 1, title: name }), kit };
  const copied = readReceipt(kit, name)?.files ?? {};
  // The instructor has written one in the kit.
  if (kitFiles(kata, 'reference').some((file) => !(pathFrom(kit.root, file) in copied))) return {};
  const parsed = parsedPage(page, excerpt);
  const examples = (parsed instanceof KataError ? codeOnPage(page, excerpt) : parsed.examples).filter(
    ({ command, flags }) => !command && !flags.includes('SKIP'),
  );
  const tried = [];
  for (const file of files) tried.push(await namesAskedOf(host, kata, examples, file));
  const likely = tried.filter(({ defined }) => defined.length);
  const whole = likely.filter(({ lacking }) => lacking.length === 0).map(({ file }) => file);
  const reference =
    whole.find((file) => [folded(group), foldedStemOf(page)].includes(foldedStemOf(file))) ??
    whole.find((file) => whole.every((other) => foldedStemOf(other) === foldedStemOf(file)));
  if (reference !== undefined || likely.length === 0) return { reference };
  const doubt = whole.length
    ? `Each of ${firstFew(whole.map(shown))} could be its reference. Name the right one after the exercise or the group.`
    : `${shown(likely[0].file)} is not its reference, since it does not define ${firstFew(likely[0].lacking)}.`;
  return { doubt };
}

/** One folder may hold the references of a whole course, so a file may be named after another kata or group. */
export function namesOutside(kit: Kit, placed: Placed[]): string[] {
  return listedKatas(kit)
    .filter(({ name }) => !placed.some(({ kata }) => kata === name))
    .flatMap(({ name, group = name }) => (group === placed[0].group ? [name] : [name, group]))
    .map(folded);
}

/** What finds the reference of each of a chapter's exercises. */
export function referenceFinder(
  host: Host,
  kit: Kit,
  placed: Placed[],
  place?: string,
): (exercise: Placed) => Promise<Match> {
  const own = new Map(placed.map((exercise) => [exercise, ownReference(exercise, place)]));
  const taken = new Set([
    ...[...own.values()].flatMap((file) => (file === undefined ? [] : foldedStemOf(file))),
    ...namesOutside(kit, placed),
  ]);
  const free = referencesIn(place)
    .filter((file) => file === place || (languageOf(file) && !taken.has(foldedStemOf(file))))
    .map((file) => ({ file }));
  return async (exercise) => {
    const reference = own.get(exercise);
    if (reference !== undefined) return { reference };
    return sharedReference(host, kit, exercise, free).catch((error: unknown) => {
      if (!(error instanceof KataError)) throw error;
      return { doubt: error.message };
    });
  };
}
