import { counted, firstFew } from '../core/text/phrases';
import type { Account } from './downloads';
import type { Enrolled } from './roster';
import { type Student, folded } from './students';

function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** A spreadsheet drops an id's leading zeros. */
const loosely = (key: string): string => folded(key).replace(/^0+(?=\d+$)/, '');

/** Finds the rows that a name or an id means. `j.doe` is `jdoe` only where nobody is `j.doe`. */
function finderIn(roster: Enrolled[]): (key?: string) => Enrolled[] {
  const indexes = [(key: string): string => key.toLowerCase(), loosely].map((form) => {
    const rows = new Map<string, Enrolled[]>();
    for (const row of roster) for (const key of new Set(row.keys.map(form))) if (key) addTo(rows, key, row);
    return (key: string): Enrolled[] | undefined => rows.get(form(key));
  });
  return (key = '') => indexes[0](key) ?? indexes[1](key) ?? [];
}

export interface Matching<Owner> {
  owners: Map<Enrolled, Owner[]>;
  /** Those who match no row, each with the rows that may yet be theirs. */
  unknown: Map<Owner, Enrolled[]>;
}

/** Pairs accounts with a roster's rows. The surest evidence is used first, and nothing is guessed. */
export function matchRoster<Owner extends Account>(accounts: Owner[], roster: Enrolled[]): Matching<Owner> {
  const find = finderIn(roster);
  const numbered = ({ id, hasPrivateId }: Owner): Enrolled[] => (hasPrivateId ? [] : find(id));
  const aliased = ({ aliases = [] }: Owner): Enrolled[] => aliases.map(find).find((rows) => rows.length) ?? [];
  const named = ({ name }: Owner): Enrolled[] => find(name);
  const namedAnd = (other: (account: Owner) => Enrolled[]) => (account: Owner) =>
    other(account).filter((row) => named(account).includes(row));
  const rules = [
    namedAnd(numbered),
    namedAnd(aliased),
    (account: Owner): Enrolled[] => named(account).filter(({ name }) => name === account.name),
    named,
    numbered,
    aliased,
  ];
  const owners = new Map<Enrolled, Owner[]>();
  const unknown = new Map(accounts.map((account): [Owner, Enrolled[]] => [account, []]));
  const settled = new Set<Owner>();
  for (const rule of rules) {
    const claims = new Map<Enrolled, Owner[]>();
    for (const account of accounts.filter((each) => !settled.has(each))) {
      const rows = rule(account);
      if (rows.length) unknown.set(account, rows);
      if (rows.length !== 1) continue;
      addTo(claims, rows[0], account);
      settled.add(account);
    }
    for (const [row, claimants] of claims) {
      const all = [...(owners.get(row) ?? []), ...claimants];
      // Two accounts are two people, even where the roster has their name once.
      if (all.some(({ id }) => id !== all[0].id) || (rule === aliased && all.length > 1)) continue;
      owners.set(row, all);
      for (const account of claimants) unknown.delete(account);
    }
  }
  return { owners, unknown };
}

/** A guest and an absentee are everyday. More of both means that the names do not line up. */
function isMismatch(unknown: number, absent: number, submissions: number): boolean {
  const pairs = Math.min(unknown, absent);
  return pairs >= 3 || (pairs === 2 && unknown >= submissions / 4) || (pairs === 1 && unknown === submissions);
}

/** One entry for each student on the roster, and one for each submission that is not on it. */
export function withRoster(students: Student[], roster: Enrolled[]): { students: Student[]; unknown: string[] } {
  const { owners, unknown } = matchRoster(students, roster);
  const names = [...unknown.keys()].map(({ name }) => name);
  const mismatch = isMismatch(unknown.size, roster.length - owners.size, students.length)
    ? `No submission matches this row of the roster, which has no row for ${counted(names.length, 'submission')}: ${firstFew(names)}`
    : undefined;
  const doubts = new Map<Enrolled, string>();
  for (const [{ name }, rows] of unknown)
    for (const row of rows) doubts.set(row, `It is not clear whether the submission of "${name}" is this student's`);
  const rows = roster.map((row): Student => {
    const own = owners.get(row);
    const named = { name: row.name, aliases: row.keys };
    if (!own) return { ...named, id: row.id, parts: [], doubt: doubts.get(row) ?? mismatch };
    const { submittedAt = row.submittedAt, late = row.late, id } = own[0];
    return { ...own[0], ...named, id: row.id ?? id, submittedAt, late, parts: own.flatMap(({ parts }) => parts) };
  });
  return { students: [...rows, ...unknown.keys()], unknown: names };
}
