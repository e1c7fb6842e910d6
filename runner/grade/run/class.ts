import os from 'node:os';
import path from 'node:path';
import { KataError } from '../../core/fault';
import { checkerOf } from '../../core/replay/checks';
import type { Host } from '../../core/replay/host';
import type { Kata } from '../../core/replay/kata';
import type { EngineName } from '../../core/session/session';
import { counted, firstFew } from '../../core/text/phrases';
import { didYouMean } from '../../core/text/suggest';
import { starterTexts } from '../../kit/locate';
import { causeOf, noSuchFile, shown, statOf } from '../../system/disk/read';
import { hashOf } from '../../system/hash';
import type { Offering, Thread } from '../../system/threads';
import { type Item, LIMITS, type Listing, listFile, listFolder, listZip } from '../intake/listing';
import { withoutReports } from '../intake/report-folders';
import { type Sorted, type Student, studentsOf, withDistinctNames } from '../intake/students';
import { type Delivery, whoAndWhen } from '../intake/unpack';
import { folded } from '../names';
import { type ClassHeader, type Gradebook, headerOf } from '../results';
import type { Roster } from '../roster/roster';
import { Spool } from '../spool';
import { weekHeader } from '../week';
import { gradingHost } from './grader';
import { type Work, forEachStudent } from './pool';
import { Proofs } from './proof';
import type { Graded, GradingService } from './service';

export interface ClassOptions {
  /** The name of the week, where the katas are one. */
  group?: string;
  roster?: Roster;
  /** The roster's column for the marks. */
  column?: string;
  /** The roster is to be written back with the marks. */
  uploads?: boolean;
  /** Only the student of this name or number. */
  student?: string;
  /** Only the students of these very names. */
  among?: string[];
  /** The path is one student's submission. */
  single?: boolean;
  shard?: { index: number; count: number };
  jobs?: number;
  noSandbox?: boolean;
  engine?: EngineName;
  /** Every report is a terse one. */
  isTerse?: boolean;
  /** No report names a line of a solution. */
  showsNoLines?: boolean;
  /** Where reports go: no submission, and not for solutions to read. */
  outputs?: string[];
  /** Is shown the whole class before any grading, and may change what a student's solution is. */
  enrol?(students: Student[], platform?: string): Student[];
  onNote?(text: string): void;
  onProgress?(done: number, count: number): void;
}

async function list(place: string, excluded: string[]): Promise<Listing> {
  const stats = statOf(place);
  if (!stats) throw noSuchFile(place);
  try {
    if (stats.isDirectory()) return listFolder(place, excluded);
    return /\.zip$/i.test(place) ? await listZip(place, LIMITS.classEntries) : listFile(place);
  } catch (error) {
    throw new KataError(`${shown(place)} cannot be read: ${causeOf(error)}.`);
  }
}

/** What the roster's column is for: the kata, or the whole week. */
function columnHeaderOf(katas: Kata[], { group }: ClassOptions): ClassHeader {
  const headers = katas.map(headerOf);
  return group === undefined ? headers[0] : weekHeader(group, headers);
}

async function enrolled(students: Student[], katas: Kata[], roster: Roster, options: ClassOptions): Promise<Student[]> {
  const { single, column, uploads, onNote } = options;
  const [{ withRoster }, { standingIn, targetOf }] = await Promise.all([
    import('../roster/enrolment'),
    import('../roster/column'),
  ]);
  const header = columnHeaderOf(katas, options);
  const plan = uploads && (await import('../reports/upload')).uploadPlan(roster, header, column);
  if (plan) onNote?.(plan);
  const target = targetOf(roster, header, column);
  const enrolment = withRoster(students, roster, (row) => standingIn(roster, target, row));
  const { unknown, staff, drafts } = enrolment;
  if (unknown.length) onNote?.(`Not on the roster, and graded all the same: ${firstFew(unknown)}`);
  if (single) return staff.length ? students : enrolment.students.filter(({ parts }) => parts.length);
  if (staff.length) onNote?.(`Left out the work of staff: ${firstFew(staff)}`);
  if (drafts.length) onNote?.(`Graded, though Moodle has their work as a draft: ${firstFew(drafts)}`);
  const doubted = enrolment.students.filter(({ doubt }) => doubt).map(({ name }) => name);
  if (doubted.length) onNote?.(`Without work in this download, and not given 0: ${firstFew(doubted)}`);
  return enrolment.students;
}

async function downloaded(
  items: Item[],
  place: string,
  katas: Kata[],
  { single, group, onNote }: ClassOptions,
): Promise<Sorted> {
  const { name } = path.parse(path.resolve(place));
  if (single) return { students: [{ name, parts: items.map((item) => [item.path, item]) }], strays: [] };
  const handedIn = await withoutReports(items);
  if (handedIn.folders.length) onNote?.(`Left out the reports in ${firstFew(handedIn.folders)}`);
  const sorted = await studentsOf(handedIn.items, name, katas, group);
  const { platform, students, strays } = sorted;
  if (students.length)
    onNote?.(platform ? `The download is from ${platform}.` : 'Each file or folder is named after its student.');
  if (strays.length) onNote?.(`Left out ${counted(strays.length, 'file')} of no student: ${firstFew(strays)}`);
  if (students.length === 0)
    throw new KataError(`${shown(place)} has no submissions: no .ts, .js, .py, .ipynb or .zip files, and no folders.`);
  return sorted;
}

async function classOf({ items }: Listing, place: string, katas: Kata[], options: ClassOptions): Promise<Student[]> {
  const { roster, enrol } = options;
  const { students, platform } = await downloaded(items, place, katas, options);
  const all = roster === undefined ? students : await enrolled(students, katas, roster, options);
  const named = withDistinctNames(all);
  return enrol?.(named, platform) ?? named;
}

function only(students: Student[], wanted: string, place: string, roster?: Roster): Student[] {
  const exact = students.filter(({ name, id }) => name === wanted.normalize() || id === wanted);
  const matches = exact.length
    ? exact
    : students.filter(({ name, aliases = [], readings = [] }) =>
        [name, name.replace(/ \(.*\)$/, ''), ...aliases, ...readings.map((each) => each.name)].some(
          (each) => folded(each) === folded(wanted),
        ),
      );
  if (matches.length > 1)
    throw new KataError(`"${wanted}" can mean ${matches.map(({ name }) => `"${name}"`).join(' or ')}.`);
  if (matches.length === 0)
    throw new KataError(
      `${shown(place)} has no work of "${wanted}"${roster ? `, and ${shown(roster.file)} does not list them` : ''}.${didYouMean(
        wanted,
        students.map(({ name }) => name),
      )}`,
    );
  return matches;
}

/** Finds the students of a class, and has each one's submission worked on. Resolves to the shard, if one was asked for. */
export async function workOnClass<Service extends GradingService & Offering<Service>, Result>(
  host: Host,
  katas: Kata[],
  place: string,
  options: ClassOptions,
  work: Work<Service, Result>,
): Promise<ClassHeader['shard']> {
  const {
    student,
    shard,
    single,
    roster,
    outputs = [],
    jobs = os.availableParallelism(),
    noSandbox = false,
    onProgress,
  } = options;
  const among = options.among && new Set(options.among);
  const others = [...outputs, ...(roster === undefined ? [] : [roster.file])].map((each) => path.resolve(each));
  // A broken check is the kit's fault, and is better told once than for every student.
  for (const kata of katas) await checkerOf(host, kata);
  const listing = await list(place, others);
  try {
    const all = await classOf(listing, place, katas, options);
    const students =
      student !== undefined
        ? only(all, student, place, roster)
        : all.filter(
            ({ name }, index) => (!shard || index % shard.count === shard.index - 1) && (!among || among.has(name)),
          );
    const secrets = [...new Set(katas.flatMap((kata) => kata.secrets)), path.resolve(place), ...others];
    const briefs = katas.map((kata) => ({
      kata: { ...kata, secrets },
      starters: starterTexts(kata),
      noSandbox,
      engine: options.engine,
      isTerse: options.isTerse,
      showsNoLines: options.showsNoLines,
    }));
    let done = 0;
    const onResult = (index: number, result: Result): void => {
      work.onResult(index, result);
      onProgress?.(++done, students.length);
    };
    onProgress?.(0, students.length);
    await forEachStudent(students, single && statOf(place)?.isDirectory() ? `${shown(place)}/` : '', briefs, jobs, {
      ...work,
      onResult,
    });
    return shard && student === undefined ? { ...shard, class: hashOf(all.map(({ name }) => name)) } : undefined;
  } finally {
    listing.close();
  }
}

function brokenRow(delivery: Delivery, { maxScore }: ClassHeader, cause: string): Graded {
  const problem = `The grader broke down on this submission: ${cause}`;
  return { row: JSON.stringify({ ...whoAndWhen(delivery), status: 'ungraded', maxScore, steps: [], problem }) };
}

/** Grades a class, and lends the results to `use`: a gradebook for each kata, all with the same students in order. */
export async function gradeClass<T>(
  host: Host,
  katas: Kata[],
  place: string,
  options: ClassOptions,
  use: (gradebooks: Gradebook[]) => Promise<T> | T,
): Promise<T> {
  const headers = katas.map((kata) => ({ ...headerOf(kata), starters: starterTexts(kata) }));
  const spool = new Spool();
  const proofs = new Proofs(gradingHost(host, options), katas);
  const warned = new Set<string>();
  const all = [...katas.keys()];
  const gradeOn = (thread: Thread<GradingService>, delivery: Delivery, indexes: number[]): Promise<Graded[]> =>
    proofs.withDoubts(
      [delivery, ...(delivery.earlier ?? []), ...(delivery.byKata?.values() ?? [])].flatMap(({ files }) => [
        ...files.keys(),
      ]),
      indexes,
      (asked) => thread.call('grade', delivery, asked),
    );
  const placesOf = katas.map((): number[] => []);
  try {
    const shard = await workOnClass<GradingService, Graded[]>(host, katas, place, options, {
      role: 'grader',
      ask: (thread, delivery) => gradeOn(thread, delivery, all),
      onResult(student, rows) {
        for (const [index, { row, warning }] of rows.entries()) {
          placesOf[index][student] = student * katas.length + index;
          spool.add(placesOf[index][student], row);
          if (warning === undefined || warned.has(warning)) continue;
          warned.add(warning);
          options.onNote?.(`WARNING: ${warning}`);
        }
      },
      async onCrash(delivery, cause, alone) {
        if (katas.length === 1) return [brokenRow(delivery, headers[0], cause)];
        // One exercise must not cost the marks of the others.
        const rows: Graded[] = [];
        for (const index of all) {
          const onCrash = (own: string): Graded[] => [brokenRow(delivery, headers[index], own)];
          rows.push(...(await alone((thread) => gradeOn(thread, delivery, [index]), onCrash)));
        }
        return rows;
      },
    });
    return await use(headers.map((header, index) => spool.gradebook({ ...header, shard }, placesOf[index])));
  } finally {
    spool.close();
  }
}
