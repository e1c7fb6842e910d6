import path from 'node:path';
import { KataError } from '../../core/fault';
import { total } from '../../core/replay/result';
import { firstFew } from '../../core/text/phrases';
import { unusedName } from '../../system/disk/names';
import { isFolder, shown } from '../../system/disk/read';
import { inOrder } from '../intake/students';
import { folded } from '../names';
import { FORMATS } from '../reports/formats';
import type { Totals } from '../reports/totals';
import type { ClassHeader } from '../results';
import { type Mark, markOf } from '../roster/placement';
import { overridesOfFolder } from './folder';
import { readOverrides } from './overrides';
import { type Person, PARTICIPANT, idOf, indexesBy, looseName, paired } from './people';
import { hashOfOverrides } from './rules';
import { readResults } from './stored';

interface Row extends Person {
  score?: number;
  isForNothing: boolean;
  /** Their number is Moodle's, which counts anew for each assignment. */
  isParticipant: boolean;
}

type Scored = Person & { scores: Map<string, number | null>; isForNothing: boolean };

/** Where a name is shared or withheld, only the number is left. It counts if the others have kept theirs. */
function pairedInTerm(rows: Row[], people: Person[]): (number | undefined)[] {
  const pairs = paired(rows, people, 'term');
  const [ours, theirs] = [rows, people].map((each) => indexesBy<Person>(each, ({ name }) => looseName(name)));
  const isNamed = ({ name }: Person): boolean =>
    !PARTICIPANT.test(folded(name)) && [ours, theirs].every((each) => (each.get(looseName(name))?.length ?? 0) < 2);
  const witnesses = pairs.flatMap((known, index) =>
    known !== undefined && isNamed(rows[index]) && rows[index].isParticipant
      ? idOf(rows[index]) === idOf(people[known])
      : [],
  );
  const numbersHold = witnesses.length > 0 && witnesses.every(Boolean);
  return pairs.map((known, index) =>
    numbersHold || !rows[index].isParticipant || isNamed(rows[index]) ? known : undefined,
  );
}

/** Those who have a name like another's, and no kata in which both have a row. They may be one person. */
function inDoubt(people: Scored[]): Set<Scored> {
  const groups = indexesBy(people, ({ name }) => (PARTICIPANT.test(folded(name)) ? ' ' : looseName(name)));
  const areApart = (one: Scored, other: Scored): boolean =>
    [...one.scores.keys()].every((key) => !other.scores.has(key));
  return new Set(
    [...groups.values()]
      .map((indexes) => indexes.map((index) => people[index]))
      .flatMap((group) => group.filter((one) => group.some((other) => areApart(one, other)))),
  );
}

function refuseUnappliedOverrides(place: string, header: ClassHeader): void {
  const file = overridesOfFolder(place);
  if (file === undefined || hashOfOverrides(readOverrides(file, header)) === header.rules?.overrides) return;
  throw new KataError(
    `${shown(file)} has changed since the marks in ${shown(place)} were made. Grade into that folder again, so that it counts.`,
  );
}

export interface Term {
  totals: Totals;
  /** The same totals, for a roster. */
  marks: Mark[];
  /** The numbers that Moodle gave the students in the assignments that are added up. */
  participants: Set<string | undefined>;
}

export function totalsOf(places: string[], onNote: (text: string) => void): Term {
  const participants: Term['participants'] = new Set();
  const katas: Totals['katas'] = [];
  const people: Scored[] = [];
  const seen = new Set<string>();
  for (const place of places) {
    const file = isFolder(place) ? path.join(place, FORMATS.json.file) : place;
    const rows: Row[] = [];
    const header = readResults(file, (row, index) => {
      const { student, id, score, solution = '' } = row;
      const isParticipant = PARTICIPANT.test(folded(id ?? '')) || solution.includes(`_${id}_assignsubmission_`);
      if (isParticipant) participants.add(idOf({ name: student, id }));
      rows[index] = { name: student, id, score, isParticipant, isForNothing: markOf(row).isForNothing };
    });
    const { kata, maxScore, shard, katas: parts = [] } = header;
    if (isFolder(place)) refuseUnappliedOverrides(place, header);
    for (const each of [file, ...parts.map((part) => path.join(file, '..', part.kata, FORMATS.json.file))]) {
      if (seen.has(path.resolve(each))) throw new KataError(`${shown(each)} is given twice, alone or within its week.`);
      seen.add(path.resolve(each));
    }
    if (shard && shard.count > 1)
      throw new KataError(`${shown(file)} is one shard of a class. Merge the shards first.`);
    const column = unusedName(kata, (name) => katas.some((each) => each.kata === name));
    katas.push({ kata: column, maxScore });
    pairedInTerm(rows, people).forEach((known, index) => {
      const { name, id, score = null, isForNothing } = rows[index];
      const person = people[known ?? people.push({ name, scores: new Map(), isForNothing }) - 1];
      person.id ??= id;
      person.isForNothing &&= isForNothing;
      person.scores.set(column, score);
    });
  }
  const doubted = inDoubt(people);
  if (doubted.size)
    onNote(
      `It is not clear which of these rows are one student's, so they have no total. Add them up by hand: ${firstFew([...doubted].map(({ name }) => name))}`,
    );
  const holders = new Map<string | undefined, number>();
  for (const { id } of people) holders.set(id, (holders.get(id) ?? 0) + 1);
  const sorted = inOrder(people, ({ name }) => name);
  const students = sorted.map((person) => {
    const { name, id, scores } = person;
    const points = [...scores.values()].filter((score) => score !== null);
    return {
      student: name,
      // A number that two downloads gave to two people would send an import astray.
      id: holders.get(id) === 1 ? id : undefined,
      scores: Object.fromEntries(scores),
      total: points.length < scores.size || doubted.has(person) ? null : total(points),
    };
  });
  const marks = students.map(({ student, id, total: sum }, index) => ({
    ...markOf({ student, id, score: sum ?? undefined }),
    isForNothing: sorted[index].isForNothing,
  }));
  return {
    totals: { formatVersion: 1, katas, maxScore: total(katas.map(({ maxScore }) => maxScore)), students },
    marks,
    participants,
  };
}
