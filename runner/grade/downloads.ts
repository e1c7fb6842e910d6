import type { GradescopeSubmission } from './gradescope-metadata';

export interface Account {
  name: string;
  id?: string;
  /** The id is the platform's own, and is on no roster. */
  hasPrivateId?: true;
  /** What else a roster may call them, the likeliest first. */
  aliases?: string[];
}

/** What the name of a file or folder at the top of a download tells. */
export interface Origin {
  /** Several for a group, and none for a platform's test student. */
  owners: Account[];
  /** The name that the student gave the file. */
  file?: string;
  submittedAt?: string;
  late?: true;
  isReceipt?: boolean;
}

export interface Download {
  /** The names at its top. A folder's ends in a slash. */
  tops: string[];
  metadata: Map<string, GradescopeSubmission>;
}

type Reader = (top: string, isFolder: boolean) => Origin | undefined;

const MOODLE = /^(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)$/;
const BLACKBOARD = /^([^_]+_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|(\.txt))?$/;
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) - ((?:(?! - ).)*\d{4}.*?)(?: - (.+))?$/;
const CANVAS = /^([^_]+)_(late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/i;
const CANVAS_ANY_NAME = /^(.+?)_(late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/i;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:\d+_(.+)|((?:text|link)\.html))$/;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MAX_ALIASES = 8;

/** Whether a folder's name says that it is one student's. */
export const isAttemptFolder = (name: string): boolean =>
  [MOODLE, BLACKBOARD, BRIGHTSPACE].some((pattern) => pattern.test(name));

/** Canvas numbers a file that is handed in again. */
const unnumbered = (file: string): string => file.replace(/-\d+(?=\.\w+$)/, '');

/** Each start of a name that ends in the separator, the shortest first. */
function prefixesOf(name: string, separator: string): string[] {
  const words = name.split(separator).slice(0, -1).slice(0, MAX_ALIASES);
  return words.map((_, index) => words.slice(0, index + 1).join(separator) + separator);
}

/** For a name, what follows each prefix that most of the names have, the shortest first. */
function endingsAmong(names: string[], separator: string): (name: string) => string[] {
  const counts = new Map<string, number>();
  for (const prefix of names.flatMap((name) => prefixesOf(name, separator)))
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
  return (name) =>
    prefixesOf(name, separator)
      .filter((prefix) => (counts.get(prefix) ?? 0) > names.length / 2)
      .map((prefix) => name.slice(prefix.length))
      .reverse();
}

function moodle(top: string): Origin | undefined {
  const [, name, id, file] = MOODLE.exec(top) ?? [];
  return name ? { owners: [{ name, id }], file: unnumbered(file || top) } : undefined;
}

function blackboard({ tops }: Download): Reader {
  const stems = new Set(tops.flatMap((top) => BLACKBOARD.exec(top.replace(/\/$/, ''))?.[1] ?? []));
  // The title and the username may both hold underscores, and the title is what all have in common.
  const endingsOf = endingsAmong([...stems], '_');
  return (top) => {
    const [, stem, day, time, file, receipt] = BLACKBOARD.exec(top) ?? [];
    if (!stem) return undefined;
    const [name = stem.slice(stem.indexOf('_') + 1), ...aliases] = endingsOf(stem);
    const submittedAt = `${day}T${time.replaceAll('-', ':')}`;
    const owners = stem.endsWith('_previewuser') ? [] : [{ name, id: name, aliases }];
    return { owners, file, submittedAt, isReceipt: receipt !== undefined };
  };
}

/** Reads `Sep 24, 2026 926 PM` and `24 September 2026 21:26`. */
function brightspaceTime(written: string): string | undefined {
  const [, date = '', year, hour, minute, half] =
    /^(.+) (\d{4}),? (\d\d?)[:_.]?(\d\d)\s?(?:([AP])\.?M\.?)?$/i.exec(written) ?? [];
  const month = MONTHS.indexOf(/\p{L}{3}/u.exec(date)?.[0].toLowerCase() ?? '') + 1;
  const day = /\d\d?/.exec(date)?.[0];
  if (!month || !day) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const [mm, dd, hh] = [month, day, hours].map((part) => String(part).padStart(2, '0'));
  return `${year}-${mm}-${dd}T${hh}:${minute}:00`;
}

function brightspace(top: string): Origin | undefined {
  const [, id, name, time, file] = BRIGHTSPACE.exec(top) ?? [];
  if (!name) return undefined;
  return { owners: [{ name, id, hasPrivateId: true }], file, submittedAt: brightspaceTime(time) };
}

function gradescope({ metadata }: Download): Reader {
  return (top) => {
    const { submitters, createdAt = '' } = metadata.get(top) ?? {};
    if (!submitters?.length) return undefined;
    const [, day, time, zone = ''] =
      /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)[.\d]* ?(Z|[-+]\d\d:\d\d)?$/.exec(createdAt) ?? [];
    const owners = submitters.map(({ name, sid, email }) => ({
      name: name ?? email ?? sid ?? top,
      id: sid ?? email,
      aliases: email ? [email, email.replace(/@.*/, '')] : [],
    }));
    return { owners, submittedAt: day && `${day}T${time}${zone}` };
  };
}

function canvasOrigin(match: RegExpExecArray | null): Origin | undefined {
  if (!match) return undefined;
  const [, name, late, id, fileId, file, page] = match;
  // In `team_1_103_9004_game.js`, the first number may also be the end of the name.
  const aliases = /^\d+_/.test(file ?? '') ? [`${name}_${id}`, fileId] : [];
  const owners = name === 'studenttest' ? [] : [{ name, id, aliases }];
  return { owners, file: unnumbered(file ?? page), late: late ? true : undefined };
}

function anonymousCanvas(top: string): Origin | undefined {
  const [, late, id, file, page] = CANVAS_ANONYMOUS.exec(top) ?? [];
  if (!id) return undefined;
  return { owners: [{ name: `anon_${id}`, id }], file: unnumbered(file ?? page), late: late ? true : undefined };
}

/** Files such as `lab_one_2026_10_ann.py` look alike, but all have the same first number. */
function canvasWithUnderscores({ tops }: Download): Reader {
  const ids = tops.flatMap((top) => CANVAS_ANY_NAME.exec(top)?.[3] ?? []);
  const isCanvas = ids.length === 1 || new Set(ids).size > 1;
  return (top, isFolder) => (isCanvas && !isFolder ? canvasOrigin(CANVAS_ANY_NAME.exec(top)) : undefined);
}

function classroom({ tops }: Download): Reader {
  const endingsOf = endingsAmong(
    tops.filter((top) => top.endsWith('/') && top.includes('-')),
    '-',
  );
  return (name, isFolder) => {
    const aliases = isFolder ? endingsOf(name).reverse() : [];
    return aliases.length ? { owners: [{ name, aliases }] } : undefined;
  };
}

/** The first that knows a name reads it. */
const PLATFORMS: Record<string, (download: Download) => Reader> = {
  moodle: () => moodle,
  blackboard,
  brightspace: () => brightspace,
  gradescope,
  canvas: () => (top) => canvasOrigin(CANVAS.exec(top)),
  anonymousCanvas: () => anonymousCanvas,
  canvasWithUnderscores,
  classroom,
};

export function originReader(download: Download): Reader {
  const readers = Object.values(PLATFORMS).map((readerFor) => readerFor(download));
  return (top, isFolder) =>
    readers.reduce<Origin | undefined>((found, read) => found ?? read(top, isFolder), undefined);
}
