/* Shares a student's files out among the katas of a week. Each kata then chooses among its own as it does alone. */
import { accepts } from '../../core/replay/kata';
import { languageOfEntry } from '../../kit/solution';
import { NAME_IT, filesNamed } from './choose';
import type { Claim, Holdings, LongShot } from './own-work';
import type { Delivery } from './unpack';
import { type Part, type WeekFile, weekFilesOf } from './week-files';

/** What one kata is graded on. Without `holdings`, all of the delivery is meant for it. */
export interface Share {
  delivery: Delivery;
  holdings?: Holdings;
}

const pathsOf = (files: WeekFile[]): string[] => files.map(({ path }) => path);
const firstWithAny = (...lists: WeekFile[][]): WeekFile[] => lists.find(({ length }) => length) ?? [];
const answersOf = (file: WeekFile, part: Part): string[] => file.answers.get(part) ?? [];
const isFor = ({ katas }: WeekFile, { name }: Part): boolean => katas.includes(name);
const isOnlyFor = (file: WeekFile, part: Part): boolean => file.katas.length === 1 && isFor(file, part);
const isUnclaimed = ({ katas, answers, isHelper }: WeekFile): boolean =>
  katas.length === 0 && answers.size === 0 && !isHelper;

/** How the names that a file has of a kata's compare with those that it has of the other katas that it is named for. */
function overlapOf(file: WeekFile, part: Part): 'same' | 'fewer' | 'own' {
  const ours = answersOf(file, part);
  const covering = file.katas
    .filter((kata) => kata !== part.name)
    .map((kata) => file.defined.filter((name) => part.namesCalledBy(kata).has(name)))
    .filter((theirs) => ours.every((name) => theirs.includes(name)));
  if (covering.length === 0) return 'own';
  return covering.some(({ length }) => length === ours.length) ? 'same' : 'fewer';
}

/** It has the very name of another kata, and defines nothing for this one that the other does not want. */
const isLookalike = (file: WeekFile, part: Part): boolean =>
  file.isExact && !isFor(file, part) && file.answers.has(part) && overlapOf(file, part) === 'same';

/** The files that answer a kata by what they define: its own before nobody's, and those before another kata's. */
function definersFor(work: WeekFile[], part: Part): WeekFile[] {
  const all = work.filter((file) => file.answers.has(part) && !isLookalike(file, part));
  const nearest = firstWithAny(
    all.filter((file) => isFor(file, part)),
    all.filter(({ katas }) => katas.length === 0),
    all.filter((file) => overlapOf(file, part) === 'own'),
    all,
  );
  const most = Math.max(...nearest.map((file) => answersOf(file, part).length));
  const fullest = nearest.filter((file) => file.answers.size === 1 || answersOf(file, part).length === most);
  const hasNoMore = ({ answers }: WeekFile): boolean =>
    [...answers.values()].flat().every((name) => part.wanted.has(name));
  return firstWithAny(fullest.filter(hasNoMore), fullest);
}

/** The files whose path or definitions speak for a kata. A `doubted` one may as well be another's. */
interface Found {
  sure: WeekFile[];
  doubted: WeekFile[];
}

function foundIn(work: WeekFile[], parts: Part[]): Found[] {
  const named = parts.map((part) => work.filter((file) => isOnlyFor(file, part)));
  const isAnswered = parts.map((part, index) =>
    named[index].some(({ reaches, isHelper }) => reaches.has(part) || (part.isProgram && !isHelper)),
  );
  const definers = parts.map((part, index) => (isAnswered[index] ? [] : definersFor(work, part)));
  return parts.map((part, index) => {
    if (isAnswered[index]) {
      const isVersion = ({ katas, answers, isHelper }: WeekFile): boolean =>
        katas.length === 0 && !isHelper && answers.size === 1 && answers.has(part);
      return { sure: [...named[index], ...work.filter(isVersion)], doubted: [] };
    }
    const isContested = (file: WeekFile): boolean =>
      overlapOf(file, part) !== 'own' ||
      parts.some(
        (other, at) =>
          at !== index && definers[at].includes(file) && answersOf(file, other).join() === answersOf(file, part).join(),
      );
    const sure = [...new Set([...named[index], ...definers[index].filter((file) => !isContested(file))])];
    const disputed = work.filter((file) => isFor(file, part));
    return { sure, doubted: sure.length ? [] : [...new Set([...definers[index], ...disputed])] };
  });
}

/** Other katas' files that could pass a step of a kata which has none of its own. */
function longShotsFor(files: WeekFile[], part: Part): LongShot[] {
  return files
    .filter(({ path }) => accepts(part.kata, languageOfEntry(path) ?? 'python'))
    .flatMap((file) => {
      const isTwin = isLookalike(file, part) || (file.isExact && file.scriptOf.includes(part.name));
      if (isTwin) return { file: file.path, mustPass: true };
      const mayAnswer = !file.isExact || isFor(file, part) || file.mentions(part);
      return mayAnswer && (!file.isIdle || part.isProgram) ? { file: file.path, mustPass: false } : [];
    });
}

function holdingsIn(delivery: Delivery, parts: Part[], chosen: Map<string, string>): Holdings[] {
  const { sources, misfitsOf } = weekFilesOf(delivery, parts, chosen);
  const touched = sources.filter(({ starterOf }) => starterOf.length === 0);
  const work = touched.filter(({ isIdle }) => !isIdle);
  const unclaimed = work.filter(isUnclaimed);
  const found = foundIn(work, parts);
  const open = parts.filter((_, index) => found[index].sure.length + found[index].doubted.length === 0);
  return parts.map((part, index): Holdings => {
    const claimsOn = (files: WeekFile[]): Map<string, Claim> =>
      new Map(
        files.map(({ path, katas, answers, starterOf, defined }) => {
          const others = [...katas, ...[...starterOf, ...answers.keys()].map(({ name }) => name)];
          const kata = others.find((other) => other !== part.name);
          const isUnnamed = katas.length + starterOf.length === 0 && !part.isProgram;
          const lacksNames = isUnnamed && !defined.some((name) => part.wanted.has(name));
          return [path, { kata, lacksNames, isGiven: false, isExact: false, isShared: true }];
        }),
      );
    const isOnlyTaker =
      open.includes(part) && open.every((other) => other === part || (part.isProgram && !other.isProgram));
    const { doubted } = found[index];
    const starters = pathsOf(sources.filter(({ starterOf }) => starterOf.includes(part)));
    const misfits = found[index].sure.length ? [] : misfitsOf(part, starters.length > 0);
    // To try a stray file must not hide work that cannot be run.
    const mayBeProgram = !part.isProgram && open.some(({ isProgram }) => isProgram);
    const strays = misfits.length ? [] : unclaimed.filter((file) => !mayBeProgram || file.mentions(part));
    const own = isOnlyTaker ? strays : found[index].sure;
    const spare = work.filter((file) => isFor(file, part) || (file.katas.length === 0 && file.answers.has(part)));
    const unclear = [...(own.length ? spare : doubted), ...strays].filter((file) => !own.includes(file));
    const contenders = found[index].sure.length || misfits.length ? [] : work.filter((file) => !file.inherits(part));
    const holdings = {
      own: pathsOf(own),
      starters,
      unclear: claimsOn(unclear),
      foreign: new Map<string, Claim>(),
      contenders: pathsOf(contenders),
    };
    if (own.length) return holdings;
    const rest = sources.filter((file) => !unclear.includes(file));
    const foreign = [...claimsOn(starters.length ? [] : rest)].filter(([, { kata }]) => kata !== undefined);
    return {
      ...holdings,
      // As for one kata, blank files and tests count where they are all there is.
      own: starters.length + foreign.length + unclear.length + misfits.length ? [] : pathsOf(touched),
      foreign: new Map(foreign),
      misfits,
      longShots: longShotsFor(
        rest.filter((file) => touched.includes(file)),
        part,
      ),
    };
  });
}

/** Where a platform keeps each upload, an exercise that the last one lacks is taken from the latest that has it. */
function latestWithWork([last, ...earlier]: Required<Share>[]): Share {
  const mayHoldWork = ({ delivery: { unread, doubt }, holdings }: Required<Share>): boolean =>
    holdings.own.length + holdings.unclear.size + unread.length + (holdings.misfits?.length ?? 0) > 0 ||
    doubt !== undefined;
  const [first = last, ...older] = [last, ...earlier].filter(mayHoldWork);
  const answered = older.find(({ holdings }) => holdings.own.length);
  if (first.holdings.own.length || first.delivery.doubt !== undefined || !answered) return first;
  const label = answered.delivery.files.get(answered.holdings.own[0])?.label;
  const doubt = `It is not clear whether a later attempt takes the place of ${label}. ${NAME_IT.slice(0, -1)}`;
  return { delivery: { ...first.delivery, doubt } };
}

/** A share for each kata, in order. */
export function shareOut(handedIn: Delivery, parts: Part[]): Share[] {
  const attempts = [handedIn, ...(handedIn.earlier ?? [])];
  const chosenIn = ({ files }: Delivery): Map<string, string> =>
    new Map(
      [...(handedIn.byKata ?? [])].flatMap(([kata, { chosen }]) =>
        chosen === undefined ? [] : filesNamed(files, chosen).map((file) => [file, kata] as const),
      ),
    );
  const holdings = attempts.map((attempt) => holdingsIn(attempt, parts, chosenIn(attempt)));
  return parts.map(({ name }, index) => {
    const own = handedIn.byKata?.get(name);
    const chosen = (own ?? handedIn).chosen;
    if (chosen !== undefined) {
      const isLabel = ({ files }: Delivery): boolean => [...files.values()].some(({ label }) => label === chosen);
      const holder = attempts.find(isLabel) ?? attempts.find(({ files }) => filesNamed(files, chosen).length);
      return { delivery: { ...(holder ?? handedIn), chosen } };
    }
    if (own) return { delivery: own };
    return latestWithWork(attempts.map((delivery, at) => ({ delivery, holdings: holdings[at][index] })));
  });
}
