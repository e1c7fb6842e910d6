import { firstFew } from '../../core/text/phrases';
import type { Student } from '../intake/students';
import { type Matching, matchRoster } from './matching';
import type { Enrolled, Roster } from './roster';

/** For a row without work, why that may not mean that the student handed in none. Only without a reason is it a 0. */
export function doubtReader(
  { owners, unknown, groups }: Matching<Student>,
  roster: Roster,
  standing: (row: Enrolled) => string | undefined,
): (row: Enrolled) => string | undefined {
  const namesOf = (students: Iterable<Student>): string =>
    firstFew([...new Set(Array.from(students, ({ name }) => name))]);
  const candidates = new Map([...unknown].flatMap(([{ name }, rows]) => rows.map((row) => [row, name] as const)));
  const inGroups = [...groups, ...[...owners.values()].flat().filter(({ isInGroup }) => isInGroup)];
  const mates = new Map([...owners.keys()].flatMap((row) => row.groups.map((group) => [group, row.name] as const)));
  const statuses = new Set(
    [...owners].filter(([, [{ numberedBy }]]) => numberedBy === roster.layout.platform).map(([{ status }]) => status),
  );
  const unmatched = namesOf(unknown.keys());
  const grouped = namesOf(inGroups);
  const cureFor = ({ groups: [group] }: Enrolled): string => {
    if (group !== undefined) return `None is named "${group}". If that group handed in nothing, set a score of 0`;
    return groups.length
      ? 'Name each student\'s group in a "group" column of the roster, or set a score'
      : 'If nobody handed in for them, set a score of 0';
  };
  return (row) => {
    const [cell, candidate] = [standing(row), candidates.get(row)];
    const group = row.groups.find((each) => mates.has(each));
    const reasons = [
      candidate !== undefined && `It is not clear whether the submission of "${candidate}" is this student's`,
      cell !== undefined && `The download has no work of theirs, so the roster's "${cell}" stays`,
      unknown.size > 0 &&
        `No work was found for this row, but it may be among what matches no row: ${unmatched}. Rename those submissions as the roster has them, or take them out`,
      inGroups.length > 0 &&
        `No work was found for this row, but there is work of groups: ${grouped}. ${cureFor(row)} in overrides.csv`,
      group !== undefined &&
        `No work was found for this row, but ${mates.get(group)} of the same group handed in. To share that work, name it "${group}"`,
      Boolean(row.status) &&
        statuses.has(row.status) &&
        `The roster says "${row.status}", but the download has no work of theirs`,
    ];
    return reasons.find((reason) => reason !== false);
  };
}

interface Enrolment {
  /** One for each student on the roster, and one for each submission that is not on it. */
  students: Student[];
  /** The names of the latter. */
  unknown: string[];
  /** Teachers who handed in. */
  staff: string[];
  /** Those whose work the platform calls a draft. */
  drafts: string[];
}

/** `standing` gives what a row came with in the column of the marks. */
export function withRoster(
  students: Student[],
  roster: Roster,
  standing: (row: Enrolled) => string | undefined,
): Enrolment {
  const matching = matchRoster(students, roster);
  const { owners, unknown } = matching;
  const doubtOf = doubtReader(matching, roster, standing);
  const rows = roster.enrolled
    .filter(({ isStaff }) => !isStaff)
    .map((row): Student => {
      const own = owners.get(row);
      const named = {
        name: row.name,
        aliases: row.keys,
        groups: row.groups.length ? row.groups : undefined,
        extension: row.extension,
      };
      if (!own) {
        // An override may yet bring in a file for them.
        const { submittedAt, late, hasLateMark } = row;
        const handIn = row.isUnrecorded ? {} : { submittedAt, late, hasLateMark };
        return { ...named, ...handIn, id: row.id, parts: [], doubt: doubtOf(row) };
      }
      const [first] = own;
      const isFromElsewhere = ({ numberedBy, hasLateMark, submittedAt }: Student): boolean =>
        numberedBy !== roster.layout.platform && !hasLateMark && submittedAt === undefined;
      return {
        ...named,
        id: row.id ?? first.id,
        submittedAt: first.submittedAt ?? row.submittedAt,
        late: first.late ?? row.late,
        upload: first.upload,
        hasLateMark: first.hasLateMark || row.hasLateMark,
        isUnrecorded: !first.hasLateMark && row.isUnrecorded,
        hasBorrowedTime: Boolean(row.hasLateMark || row.submittedAt) && own.some(isFromElsewhere),
        parts: own.flatMap(({ parts }) => parts),
        earlier: own.flatMap(({ earlier = [] }) => earlier),
      };
    });
  const withWork = (test: (row: Enrolled) => boolean | undefined): string[] =>
    [...owners.keys()].filter(test).map(({ name }) => name);
  return {
    students: [...rows, ...unknown.keys()],
    unknown: [...unknown.keys()].map(({ name }) => name),
    staff: withWork(({ isStaff }) => isStaff),
    drafts: withWork(({ status }) => status?.startsWith('Draft')),
  };
}
