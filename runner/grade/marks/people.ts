import { addTo } from '../../core/maps';
import { folded } from '../names';

export interface Person {
  name: string;
  id?: string;
}

/** Moodle's worksheet has `Participant 501`, in the site's language, where its download has `501`. */
export const PARTICIPANT = /^(particip|teilnehmer|deelnemer)\D*(?=\d*$)/;

export const idOf = ({ id }: Person): string | undefined => id && folded(id).replace(PARTICIPANT, '');

/** The words of a name in one order, without the number that tells namesakes apart. */
const wordsOf = (name: string): string[] =>
  name
    .replace(/ \(.*\)$/, '')
    .split(/[\s,]+/)
    .map(folded)
    .sort();

export const looseName = (name: string): string => wordsOf(name).join('');

type Key = (person: Person) => string | undefined;

export function indexesBy<Each extends Person>(
  people: Each[],
  keyOf: (person: Each) => string | undefined,
): Map<string | undefined, number[]> {
  const found = new Map<string | undefined, number[]>();
  people.forEach((person, index) => {
    const key = keyOf(person);
    if (key) addTo(found, key, index);
  });
  return found;
}

/** Two are one person if they alone have the key, and fit. */
interface Evidence {
  ours: Key;
  theirs?: Key;
  fits?(one: Person, other: Person): boolean;
}

const mayShareId = (one: Person, other: Person): boolean => !idOf(one) || !idOf(other) || idOf(one) === idOf(other);

/** `doejane` is `Jane Doe`, and so is `Doe, Jane M.` */
function mayShareName(one: Person, other: Person): boolean {
  const [fewer, more] = [wordsOf(one.name), wordsOf(other.name)].sort((a, b) => a.length - b.length);
  const letters = (words: string[]): string => [...words.join('')].sort().join('');
  if (fewer.length === 1) return letters(fewer) === letters(more) && more.every((word) => fewer[0].includes(word));
  return fewer.every((word) => more.includes(word));
}

const nameOf: Key = ({ name }) => name;
const loginOf: Key = ({ id = '' }) => (/@|^\D+$/.test(id) ? id.toLowerCase() : undefined);

/** A roster changes how a student is named, but a number alone may be another student's in another download. */
const SURE: Evidence[] = [
  { ours: (person) => `${person.name}\0${idOf(person)}` },
  { ours: loginOf },
  { ours: idOf, fits: mayShareName },
];

/** A file that is named after the id which the roster has. */
function namedById(isEnough: (id: string) => boolean): Evidence[] {
  const name: Key = (person) => folded(person.name);
  const id: Key = (person) => [folded(person.id ?? '')].find(isEnough);
  return [
    { ours: name, theirs: id, fits: mayShareId },
    { ours: id, theirs: name, fits: mayShareId },
  ];
}

const OF_ONE_KATA: Evidence[] = [
  ...namedById(() => true),
  { ours: ({ name }) => looseName(name), fits: mayShareId },
  { ours: ({ name }) => folded(name), fits: mayShareId },
];

/** In a part of the class, one name with two numbers is two people. Moodle numbers a student anew for each kata. */
const EVIDENCE = {
  class: [...SURE, { ours: nameOf }, ...OF_ONE_KATA],
  part: [...SURE, { ours: nameOf, fits: mayShareId }, ...OF_ONE_KATA],
  term: [...SURE, { ours: nameOf }, ...namedById((id) => /\D/.test(id))],
} satisfies Record<string, Evidence[]>;

/** For each of `people`, their index among `known`, if they are there. */
export function paired(people: Person[], known: Person[], within: keyof typeof EVIDENCE): (number | undefined)[] {
  const pairs: (number | undefined)[] = people.map(() => undefined);
  const taken = new Set<number>();
  for (const { ours, theirs = ours, fits } of EVIDENCE[within] as Evidence[]) {
    const candidates = indexesBy(known, theirs);
    for (const [key, [index, rival]] of indexesBy(people, ours)) {
      const [match, other] = candidates.get(key) ?? [];
      if (match === undefined || (rival ?? other ?? pairs[index]) !== undefined || taken.has(match)) continue;
      if (fits && !fits(people[index], known[match])) continue;
      pairs[index] = match;
      taken.add(match);
    }
  }
  return pairs;
}
