import path from 'node:path';
import { KataError } from '../../../core/fault';
import type { Kit } from '../../../core/replay/kata';
import { loadAssignment } from '../../../kit/kata';
import { listedKatas } from '../../../kit/listing';
import { refuseBadName, unusedName } from '../../../system/disk/names';
import { isFile, isInside, shown } from '../../../system/disk/read';
import { parsedPage } from '../drafts';
import type { Exercise } from './exercise';
import { readReceipt } from './receipt';
import type { Placed } from './wanted';

/** Whether a kata has any example of an exercise's page, with the same output. */
function hasExamplesOf(kit: Kit, name: string, { page, excerpt }: Exercise): boolean {
  const parsed = parsedPage(page, excerpt);
  const examples = loadAssignment(kit, name).steps.flatMap(({ transcript }) => transcript.examples);
  const known = new Set(examples.flatMap(({ source, want }) => (want ? `${source}\n${want}` : [])));
  return !(parsed instanceof KataError) && parsed.examples.some(({ source, want }) => known.has(`${source}\n${want}`));
}

/** Gives each exercise its kata's name and its order. `gone` names the katas that these pages once gave, and give no more. */
export function placesFor(
  kit: Kit,
  group: string,
  source: string,
  exercises: Exercise[],
): { placed: Placed[]; gone: string[] } {
  refuseBadName('group', group);
  const katas = listedKatas(kit).map((kata) => ({ ...kata, receipt: readReceipt(kit, kata.name) }));
  if (katas.some(({ name }) => name === group))
    throw new KataError(`"${group}" is the name of a kata, so it cannot name a group. Choose another.`);
  const ours = katas.filter(({ receipt, group: present }) => {
    if (!receipt) return present === group;
    const page = path.resolve(kit.root, receipt.page);
    // Pages that have moved are still the same exercises.
    return [receipt.settings.group, present].includes(group) && (isInside(page, path.resolve(source)) || !isFile(page));
  });
  // To some file systems, names that differ in case are one.
  const foreign = new Set(
    [group, ...katas.flatMap((kata) => [kata.group ?? group, ...(ours.includes(kata) ? [] : [kata.name])])].map(
      (name) => name.toLowerCase(),
    ),
  );
  for (const exercise of exercises) {
    const twin = katas.find((kata) => kata.name === exercise.name && kata.group === group && !ours.includes(kata));
    if (
      twin?.receipt &&
      !ours.some(({ name }) => name === `${group}-${twin.name}`) &&
      hasExamplesOf(kit, twin.name, exercise)
    )
      throw new KataError(
        `${shown(exercise.page)}:${exercise.line}: ${group} has this exercise already, from ${twin.receipt.page}. To follow the new page, delete or move the old one. To have it twice, give it another heading.`,
      );
  }
  const used = new Set<string>();
  const names = exercises.map(({ name }) => {
    const prefixed = `${group}-${name}`;
    const wasPrefixed = ours.some((kata) => kata.name === prefixed) && !ours.some((kata) => kata.name === name);
    const stem = wasPrefixed || foreign.has(name.toLowerCase()) ? prefixed : name;
    const free = unusedName(stem, (each) => used.has(each.toLowerCase()) || foreign.has(each.toLowerCase()));
    used.add(free.toLowerCase());
    return free;
  });
  const earlier = ours.filter(
    ({ name, receipt }) =>
      receipt && (names.includes(name) || isInside(path.resolve(kit.root, receipt.page), path.resolve(source))),
  );
  const orders = earlier.flatMap(({ receipt }) => receipt?.settings.order ?? []);
  const first = orders.length
    ? Math.min(...orders)
    : Math.floor(Math.max(0, ...katas.map(({ order }) => order ?? 0))) + 1;
  return {
    placed: exercises.map((exercise, index) => ({ ...exercise, kata: names[index], group, order: first + index })),
    gone: earlier.map(({ name }) => name).filter((name) => !names.includes(name)),
  };
}
