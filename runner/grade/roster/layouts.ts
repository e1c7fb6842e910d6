import { folded } from '../names';

export interface GradeColumn {
  index: number;
  /** Without what the platform adds to it. */
  title: string;
  /** What the assignment is out of, as written. */
  points?: string;
  /** Why the platform would drop or misread a number in it, with the cure. */
  refusal?: string;
}

/** What a roster tells of a student's handing in, and the download does not. */
export interface HandIn {
  submittedAt?: string;
  late?: true;
  extension?: string;
  hasLateMark?: boolean;
  /** It knows of no work, so it says nothing of the lateness of any. */
  isUnrecorded?: boolean;
  /** The platform's words for whether there is work. */
  status?: string;
}

/** What is peculiar to one platform's roster. */
export interface Layout {
  /** Absent for a list that is no gradebook. */
  platform?: 'Canvas' | 'Moodle' | 'Blackboard' | 'Brightspace';
  grades: GradeColumn[];
  feedback?: number;
  /** The column of names, for a header in a language that is not known. */
  names?: number;
  /** Ids start with `#`, which elsewhere starts a comment. */
  hasMarkedIds?: true;
  /** The row that states each column's points. */
  pointsRow?: string[];
  /** Where a new grade column goes, if not last, and what its header must end in. */
  added?: { index?: number; suffix: string };
  /** Why no column can be added, with the cure. */
  closure?: string;
  /** It is the sheet of one assignment, to which work was handed in. */
  hasSubmissions?: boolean;
  isNobody?(row: string[]): boolean;
  /** The number that the platform's download gives a student. */
  numberOf?(row: string[]): string;
  handInOf?(row: string[]): HandIn;
}

type Recognizer = (header: string[], body: string[][]) => Layout | undefined;

/** The headers that match, whose groups are the title and the points. */
function columnsLike(pattern: RegExp, header: string[]): GradeColumn[] {
  return header.flatMap((cell, index) => {
    const [, title, points] = pattern.exec(cell) ?? [];
    return title ? [{ index, title, points }] : [];
  });
}

const canvas: Recognizer = (header, body) => {
  const id = header.indexOf('ID');
  if (id < 1 || !header.some((cell) => /^(SIS (User|Login) ID|Section)$/.test(cell))) return undefined;
  const pointsRow = body
    .slice(0, 3)
    .find((row) => !row[id] && row[0] && row.some((cell) => /^\d+[.,]\d+$|^\(.*\)$|^Points Possible$/.test(cell)));
  return {
    platform: 'Canvas',
    grades: columnsLike(/^(.+) \(\d+\)$/, header).map((column) => ({ ...column, points: pointsRow?.[column.index] })),
    pointsRow,
    numberOf: (row) => row[id],
    isNobody: (row) => row === pointsRow || /^(studenttest|teststudent)$/.test(folded(row.slice(0, id).join(''))),
  };
};

/** Reads a text that ends as `Thursday, 24 September 2026, 9:26 PM`. */
function moodleTime(text: string = ''): string | undefined {
  const written = /\d\d? [A-Z][a-z]+ \d{4}, \d\d?:\d\d( [AP]M)?$/.exec(text);
  const time = written ? Date.parse(`${written[0]} UTC`) : NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 19);
}

/** Lateness is known from an English worksheet. */
function moodleHandIn(header: string[], row: string[]): HandIn {
  const status = row[header.findIndex((cell) => /^(Status|Statut|Estado|Stato)$/.test(cell))];
  return {
    submittedAt: moodleTime(row[header.indexOf('Last modified (submission)')]),
    extension: moodleTime(status?.split(' - ').find((part) => part.startsWith('Extension granted until'))),
    late: / late\b/.test(status ?? '') || undefined,
    // Of a draft, Moodle says only how long the deadline has passed.
    hasLateMark: header.includes('Grade') && status !== undefined && !/overdue/.test(status),
    isUnrecorded: /^(No submission|Reopened)/.test(status ?? ''),
    status: status?.split(' - ')[0],
  };
}

const NUMBER = /^\d+([.,]\d+)?$/;
const NO_MAXIMUM =
  'The worksheet has no maximum grade, as when the assignment is graded with a scale, and Moodle drops a number that is no word of its scale. In Moodle, set the grade\'s type to "Point" and download the worksheet again.';

/** Its headers are in the site's language, so it is known by its shape. */
const moodle: Recognizer = (header, body) => {
  const words = new Set(body.map(([identifier]) => /^(\D{3,})\d+$/.exec(identifier)?.[1]));
  const [word] = words;
  if (words.size !== 1 || !word || /\d/.test(header[0])) return undefined;
  const isMaximum = (at: number): boolean =>
    NUMBER.test(body[0][at] ?? '') && body.every((row) => row[at] === body[0][at] && /^[\d.,-]*$/.test(row[at - 1]));
  const named = header.findIndex((cell) => /^(Grade|Bewertung|Cijfer|Calificación)$/.test(cell));
  const index = named < 0 ? header.findLastIndex((_, at) => at > 1 && isMaximum(at + 1)) : named;
  const points = index >= 0 && NUMBER.test(body[0][index + 1] ?? '') ? body[0][index + 1] : undefined;
  const isShaped = points !== undefined && isMaximum(index + 1) && header.length > index + 4;
  if (!isShaped && !/^(Particip|Teilnehmer|Deelnemer)/.test(word)) return undefined;
  const last = header.length - 1;
  const hasFeedback =
    /feedback|comment|kommentar|comentario/i.test(header[last]) || (isShaped && body.every((row) => !row[last]));
  // A scale's words stand where the maximum would. If that column was deleted, a time or nothing does.
  const hasScale = index < 0 || (points === undefined && !/^(|-|.*\d:\d\d.*)$/.test(body[0][index + 1] ?? ''));
  const refusal = hasScale ? NO_MAXIMUM : undefined;
  // In every language, the time of handing in stands between the grade and the time of grading.
  const showsWork = (row: string[]): boolean =>
    /^(Submitted|Draft|Reopened)/.test(moodleHandIn(header, row).status ?? '') ||
    row.slice(index + 1, hasFeedback ? last - 1 : last).some((cell) => /\d:\d\d/.test(cell));
  return {
    platform: 'Moodle',
    grades: index < 0 ? [] : [{ index, title: header[index], points, refusal }],
    feedback: hasFeedback ? last : undefined,
    // An anonymous worksheet has the status there, and the grade right after it.
    names: index > 2 ? 1 : undefined,
    closure: refusal ?? `Moodle reads marks only from the column "${header[index]}", so leave out --column.`,
    hasSubmissions: body.some(showsWork),
    numberOf: ([identifier]) => identifier.replace(/^\D+/, ''),
    handInOf: (row) => moodleHandIn(header, row),
  };
};

const blackboard: Recognizer = (header) => {
  const columns = columnsLike(/^([^[]+|.+?) \[Total Pts: (?:up to )?([\d.,]+)[^\]]*\] ?\|\d+$/, header);
  if (columns.length === 0 && !(header.includes('Username') && header.includes('Last Access'))) return undefined;
  const refusalOf = ({ index, title }: GradeColumn): string | undefined => {
    const display = / (Text|Letter|Percentage|Complete\/Incomplete)\] ?\|\d+$/.exec(header[index])?.[1];
    return (
      display &&
      `Blackboard shows "${title}" as ${display}, and may not read a number in it as points. Set its primary display to Score, and download the Grade Center again.`
    );
  };
  return {
    platform: 'Blackboard',
    grades: columns
      .filter(({ title }) => !/^(Weighted Total|Total|Overall Grade)$/.test(title))
      .map((column) => ({ ...column, refusal: refusalOf(column) })),
    closure:
      'Blackboard imports a new column as text, worth 0 points. Make the column in Blackboard and download the Grade Center again.',
    isNobody: (row) => row.some((cell) => cell.endsWith('_previewuser')),
  };
};

const brightspace: Recognizer = (header) => {
  const end = header.indexOf('End-of-Line Indicator');
  if (end < 0 && !header.includes('OrgDefinedId')) return undefined;
  return {
    platform: 'Brightspace',
    grades: columnsLike(/^(.+) Points Grade(?: <Numeric MaxPoints:([\d.,]+).*| <.*)?$/, header),
    hasMarkedIds: true,
    added: { index: end < 0 ? undefined : end, suffix: ' Points Grade' },
  };
};

const PLATFORMS: Recognizer[] = [canvas, blackboard, brightspace, moodle];

/** Nothing for a list that is no platform's export. */
export function layoutOf(header: string[], body: string[][]): Layout | undefined {
  return PLATFORMS.map((recognize) => recognize(header, body)).find(Boolean);
}
