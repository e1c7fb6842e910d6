import { addTo } from '../../core/maps';
import type { Account } from '../intake/origin';
import { folded } from '../names';
import type { Enrolled, Roster } from './roster';

/** A spreadsheet drops an id's leading zeros. */
const loosely = (key: string): string => folded(key).replace(/^0+(?=\d+$)/, '');

/** Finds what a key means. `j.doe` is `jdoe` only where nothing is `j.doe`. */
function finderIn<Value>(values: Value[], keysOf: (value: Value) => string[]): (key?: string) => Value[] {
  const indexes = [(key: string): string => key.toLowerCase(), loosely].map((form) => {
    const found = new Map<string, Value[]>();
    for (const value of values) for (const key of new Set(keysOf(value).map(form))) if (key) addTo(found, key, value);
    return (key: string): Value[] | undefined => found.get(form(key));
  });
  return (key = '') => indexes[0](key) ?? indexes[1](key) ?? [];
}

/** Whether two names can be one person's: one has all the other's words, in full or cut short. */
function isAlike(one: string, other: string): boolean {
  const [few, many] = [one, other]
    .map((name) =>
      name
        .split(/[\s,_-]+/)
        .map(folded)
        .filter(Boolean),
    )
    .sort((a, b) => a.length - b.length);
  const starts = (word: string): boolean => many.some((each) => each.startsWith(word) || word.startsWith(each));
  return few.length > 1 && few.every(starts);
}

/** The rows that an account may mean. */
interface Claim {
  rows: Enrolled[];
  /** Absent where the evidence does not settle it. A lower rank is surer. */
  rank?: number;
  /** It is a group's work, whether or not `rows` has all its members. */
  isGroup?: boolean;
}

function claimReader({ enrolled, layout }: Pick<Roster, 'enrolled' | 'layout'>): (account: Account) => Claim {
  const find = finderIn(enrolled, ({ keys }) => keys);
  const findNumber = finderIn(enrolled, ({ number }) => (number === undefined ? [] : [number]));
  const members = new Map<string, Enrolled[]>();
  for (const row of enrolled) for (const group of new Set(row.groups)) addTo(members, group, row);
  const findGroups = finderIn([...members], ([group]) => [group]);

  const isOwnRoster = ({ numberedBy }: Account): boolean =>
    numberedBy !== undefined && numberedBy === layout.platform && layout.numberOf !== undefined;
  const numbered = (account: Account): Enrolled[] => {
    const { name, id, numberedBy } = account;
    if (numberedBy === 'Brightspace') return [];
    const rows = isOwnRoster(account) ? findNumber(id) : find(id);
    if (numberedBy === undefined || numberedBy === 'Canvas' || id === name) return rows;
    // Moodle numbers groups and participants alike, and anew for each assignment, so the name must fit too.
    return rows.filter((row) => isAlike(name, row.name) || [...find(name), ...find(`${name} ${id}`)].includes(row));
  };

  const claimOf = (account: Account): Claim => {
    const [byName, byNumber, groups] = [find(account.name), numbered(account), findGroups(account.name)];
    const byAlias = (account.aliases ?? []).map(find).find((rows) => rows.length) ?? [];
    const named = (rows: Enrolled[]): Enrolled[] => rows.filter((row) => byName.includes(row));
    // A username is both the name and the id, so there the two are no second witness.
    const isSurelyOne = named(byNumber).length === 1 && account.id !== account.name;
    if (groups.length && !isSurelyOne) {
      const rows = groups.flatMap(([, each]) => each);
      // The number in the name of a Moodle group's folder is no participant's.
      const rivals = [...(isOwnRoster(account) ? [] : byName), ...(account.numberedBy === 'Moodle' ? [] : byNumber)];
      const others = rivals.filter((row) => !rows.includes(row));
      const isClear = groups.length === 1 && others.length === 0;
      return { rows: [...rows, ...others], rank: isClear ? 0 : undefined, isGroup: true };
    }
    const isContradicted =
      byName.length > 0 && named(byNumber).length === 0 && (byNumber.length > 0 || isOwnRoster(account));
    if (isContradicted) return { rows: [...byName, ...byNumber] };
    const exact = byName.filter(({ name }) => name === account.name);
    const evidence = [named(byNumber), named(byAlias), exact, byName, byNumber, byAlias];
    const rank = evidence.findIndex((rows) => rows.length === 1);
    if (rank < 0) return { rows: evidence.find((rows) => rows.length) ?? [] };
    // Canvas gives a group's file the number of one member.
    return { rows: evidence[rank], rank, isGroup: account.numberedBy === 'Canvas' && byName.length === 0 };
  };

  return (account) => {
    const { readings = [] } = account;
    if (readings.length === 0) return claimOf(account);
    const known = readings.find(({ name }) => find(name).length || findGroups(name).length);
    const claims = (known ? [known] : readings).map(claimOf).filter(({ rows }) => rows.length);
    return claims.length === 1 ? claims[0] : { rows: claims.flatMap(({ rows }) => rows) };
  };
}

export interface Matching<Owner> {
  owners: Map<Enrolled, Owner[]>;
  /** Those who match no row, each with the rows that may yet be theirs. */
  unknown: Map<Owner, Enrolled[]>;
  /** Those that are a group's. */
  groups: Owner[];
}

/** Pairs accounts with a roster's rows. The surest evidence is used first, and nothing is guessed. */
export function matchRoster<Owner extends Account>(
  accounts: Owner[],
  roster: Pick<Roster, 'enrolled' | 'layout'>,
): Matching<Owner> {
  const claimOf = claimReader(roster);
  const claims = accounts.map((account) => ({ account, ...claimOf(account) }));
  const rivals = new Map<Enrolled, typeof claims>();
  for (const claim of claims) if (claim.rank !== undefined) for (const row of claim.rows) addTo(rivals, row, claim);
  const owners = new Map<Enrolled, Owner[]>();
  const unknown = new Map(claims.map(({ account, rows }): [Owner, Enrolled[]] => [account, rows]));
  for (const [row, all] of rivals) {
    const surest = all.reduce((least, { rank = least }) => Math.min(least, rank), Infinity);
    const [{ account: first }, ...tied] = all.filter(({ rank }) => rank === surest);
    // Two numbers are two people, even where the roster has their name once.
    if (tied.some(({ account }) => account.id !== first.id)) continue;
    const own = all
      .map(({ account }) => account)
      .filter(({ id }) => id === first.id || id === undefined || first.id === undefined);
    owners.set(row, own);
    for (const account of own) unknown.delete(account);
  }
  return { owners, unknown, groups: claims.filter(({ isGroup }) => isGroup).map(({ account }) => account) };
}
