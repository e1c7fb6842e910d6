import { addTo } from '../maps';
import { byNaturalOrder } from '../text/paths';

/** A kata, as far as its place among the others goes. */
export interface Listed {
  name: string;
  order?: number;
  group?: string;
}

/** A group, or katas in a row that have none. A kata's number is its place here, from 1. */
export interface Section<Entry> {
  group?: string;
  katas: Entry[];
}

const placeOf = ({ order }: Listed): number => order ?? Number.MAX_SAFE_INTEGER;

/** Each group may count from 1, and then the groups' names say more than those of their first katas. */
const byPlace = (a: Listed, b: Listed): number =>
  placeOf(a) - placeOf(b) ||
  (a.group === b.group ? byNaturalOrder(a.name, b.name) : byNaturalOrder(a.group ?? a.name, b.group ?? b.name));

/** By their `order`. Those without one come last, and equals go by name. A group stays together, where its first kata is. */
export function inOrder<Entry extends Listed>(katas: Entry[]): Entry[] {
  const runs = new Map<string | Entry, Entry[]>();
  for (const kata of [...katas].sort(byPlace)) addTo(runs, kata.group ?? kata, kata);
  return [...runs.values()].flat();
}

export function sectionsOf<Entry extends Listed>(ordered: Entry[]): Section<Entry>[] {
  const sections: Section<Entry>[] = [];
  for (const kata of ordered) {
    const last = sections.at(-1);
    if (last && last.group === kata.group) last.katas.push(kata);
    else sections.push({ group: kata.group, katas: [kata] });
  }
  return sections;
}

/** What stands above a section. A course without groups needs nothing there. */
export function headingOf({ group }: Section<Listed>, all: Section<Listed>[]): string | undefined {
  return group ?? (all.length > 1 ? 'Other katas' : undefined);
}

export function kataAfter<Entry extends Listed>(katas: Entry[], name: string): Entry | undefined {
  return inOrder(katas).find((_, index, ordered) => ordered[index - 1]?.name === name);
}
