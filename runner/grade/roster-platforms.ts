import { folded } from './students';

export interface GradeColumn {
  index: number;
  /** Without what the platform adds to it. */
  title: string;
  /** What the assignment is out of, as written. */
  points?: string;
}

/** When a student handed in, where the roster tells it and the download does not. */
export interface Timing {
  submittedAt?: string;
  late?: true;
}

/** What is peculiar to one platform's roster. */
export interface Layout {
  grades: GradeColumn[];
  feedback?: number;
  /** The column of names, for a header in a language that is not known. */
  names?: number;
  /** The first column is an id that ends in the number of the download's folder. */
  hasParticipants?: true;
  /** Ids start with `#`, which elsewhere starts a comment. */
  hasMarkedIds?: true;
  /** The row that states each column's points. */
  pointsRow?: string[];
  /** Where a new grade column goes, if not last, and what its header must end in. */
  added?: { index?: number; suffix: string };
  isNobody?(row: string[]): boolean;
  timingOf?(row: string[]): Timing;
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
    grades: columnsLike(/^(.+) \(\d+\)$/, header).map((column) => ({ ...column, points: pointsRow?.[column.index] })),
    pointsRow,
    isNobody: (row) => row === pointsRow || /^(studenttest|teststudent)$/.test(folded(row.slice(0, id).join(''))),
  };
};

/** From an English worksheet, whose times read `Thursday, 24 September 2026, 9:26 PM`. */
function moodleTiming(header: string[], row: string[]): Timing {
  const written = /\d\d? [A-Z][a-z]+ \d{4}, \d\d?:\d\d( [AP]M)?$/.exec(
    row[header.indexOf('Last modified (submission)')] ?? '',
  );
  const time = written ? Date.parse(`${written[0]} UTC`) : NaN;
  return {
    submittedAt: Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 19),
    late: / late\b/.test(row[header.indexOf('Status')] ?? '') || undefined,
  };
}

/** Its headers are in the site's language, so it is known by its shape. */
const moodle: Recognizer = (header, body) => {
  const words = new Set(body.map(([identifier]) => /^(\D{3,})\d+$/.exec(identifier)?.[1]));
  const [word] = words;
  if (words.size !== 1 || !word || /\d/.test(header[0])) return undefined;
  const maximum = body[0].findLastIndex(
    (cell, index) => index > 2 && /^\d+[.,]\d\d$/.test(cell) && body.every((row) => row[index] === cell),
  );
  const named = header.findIndex((cell) => /^(Grade|Bewertung|Cijfer|Calificación)$/.test(cell));
  if (!/^(Particip|Teilnehmer|Deelnemer)/.test(word) && (maximum < 0 || header.length < maximum + 4)) return undefined;
  const index = named < 0 ? maximum - 1 : named;
  const last = header.length - 1;
  const hasFeedback =
    /feedback|comment|kommentar|comentario/i.test(header[last]) ||
    (maximum > 0 && last > maximum + 3 && body.every((row) => !row[last]));
  return {
    grades: index < 0 ? [] : [{ index, title: header[index], points: maximum > index ? body[0][maximum] : undefined }],
    feedback: hasFeedback ? last : undefined,
    // An anonymous worksheet has the status there, and the grade right after it.
    names: index > 2 ? 1 : undefined,
    hasParticipants: true,
    timingOf: (row) => moodleTiming(header, row),
  };
};

const blackboard: Recognizer = (header) => {
  const columns = columnsLike(/^([^[]+|.+?) \[Total Pts: (?:up to )?([\d.,]+)[^\]]*\] ?\|\d+$/, header);
  if (columns.length === 0 && !(header.includes('Username') && header.includes('Last Access'))) return undefined;
  return {
    grades: columns.filter(({ title }) => !/^(Weighted Total|Total|Overall Grade)$/.test(title)),
    isNobody: (row) => row.some((cell) => cell.endsWith('_previewuser')),
  };
};

const brightspace: Recognizer = (header) => {
  const end = header.indexOf('End-of-Line Indicator');
  if (end < 0 && !header.includes('OrgDefinedId')) return undefined;
  return {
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
