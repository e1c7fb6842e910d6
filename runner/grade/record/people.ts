import { folded } from '../students';

export interface Person {
  name: string;
  id?: string;
}

/** Moodle's worksheet has `Participant 501` where its download has `501`. */
const idOf = ({ id }: Person): string | undefined => id && folded(id).replace(/^participant/, '');

type Key = (person: Person) => string | undefined;

const nameOf: Key = ({ name }) => name;
const both: Key = (person) => `${person.name}\0${idOf(person)}`;

export function indexesBy(people: Person[], keyOf: Key): Map<string | undefined, number[]> {
  const found = new Map<string | undefined, number[]>();
  people.forEach((person, index) => {
    const key = keyOf(person);
    if (key && !found.get(key)?.push(index)) found.set(key, [index]);
  });
  return found;
}

/**
 * For each of `people`, their index among `known`, if they are there. A roster changes how a student is named, so the
 * number counts too. With `idsLast`, one name with two numbers is two people.
 */
export function paired(people: Person[], known: Person[], idsLast: boolean): (number | undefined)[] {
  const pairs: (number | undefined)[] = people.map(() => undefined);
  const taken = new Set<number>();
  const pairBy = (ours: Key, theirs: Key, mayDiffer: boolean): void => {
    const candidates = indexesBy(known, theirs);
    for (const [key, [index, rival]] of indexesBy(people, ours)) {
      const [match, other] = candidates.get(key) ?? [];
      if (match === undefined || (rival ?? other ?? pairs[index]) !== undefined || taken.has(match)) continue;
      const ids = [idOf(people[index]), idOf(known[match])];
      if (!mayDiffer && ids.every(Boolean) && ids[0] !== ids[1]) continue;
      pairs[index] = match;
      taken.add(match);
    }
  };
  pairBy(both, both, true);
  pairBy(idOf, idOf, true);
  pairBy(nameOf, nameOf, !idsLast);
  pairBy(({ name }) => folded(name), idOf, false);
  pairBy(idOf, ({ name }) => folded(name), false);
  return pairs;
}
