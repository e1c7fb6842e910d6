import path from 'node:path';
import { languageOf } from '../../core/languages';
import { holdsName } from '../../kit/owner';
import { folded } from '../names';
import { dodona, gradescope } from './exports';
import { type Download, type Entry, type Origin, type Reader, withLocalPart } from './origin';

// Each pattern takes the shortest prefix that it can, so what follows, which a student chose, changes nothing.
const MOODLE = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$/s;
const BLACKBOARD = /^([^_]+_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|(\.txt))?$/s;
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) - ((?:(?! - ).)*\d{4}.*?)(?: - (.+))?$/s;
const CANVAS = /^([^\s@\p{Lu}]+?)_(LATE_|late_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/su;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
const AUTOLAB = /^([^\s@]+@[^\s_]+)_(\d+)_(.+)$/s;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MAX_PREFIX_WORDS = 12;

/** What a download holds beside the students' work. */
export const FIXTURE = /^(reference\.|index\.html$|submission_metadata\.yml$|info\.csv$)/i;
/** Files other than source that a student may have meant as their work. */
export const ATTEMPT = /\.(zip|rar|7z|tar|tar\.gz|tgz|ipynb|java|c|cpp|rb|pyc|tsx|jsx|(py|ts|js)\.txt)$/i;

/** Whether a folder's name says that it is one student's. */
export const isAttemptFolder = (name: string): boolean =>
  [MOODLE, BLACKBOARD, BRIGHTSPACE, AUTOLAB].some((pattern) => pattern.test(name));

const topsOf = (entries: Entry[]): string[] => [...new Set(entries.map(({ top }) => top))];

/** Canvas numbers a file that is handed in again. The number in `part-2.py` may be a kata's own. */
function unnumbered(file: string, katas: Download['katas']): string {
  const bare = file.replace(/-\d+(?=\.\w+$)/, '');
  return bare !== file && katas.some(({ name }) => holdsName(file, name) && !holdsName(bare, name)) ? file : bare;
}

/** Each start of a name that ends in the separator, the shortest first. */
function prefixesOf(name: string, separator: string): string[] {
  const words = name.split(separator).slice(0, -1).slice(0, MAX_PREFIX_WORDS);
  return words.map((_, index) => words.slice(0, index + 1).join(separator) + separator);
}

/** For a name, what follows each prefix that most of the names have, the longest first. */
function endingsAmong(names: string[], separator: string): (name: string) => string[] {
  const counts = new Map<string, number>();
  for (const prefix of names.flatMap((name) => prefixesOf(name, separator)))
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
  return (name) =>
    prefixesOf(name, separator)
      .filter((prefix) => (counts.get(prefix) ?? 0) > names.length / 2)
      .map((prefix) => name.slice(prefix.length));
}

function moodle({ top, below }: Entry): Origin | undefined {
  const [, name, id, file] = MOODLE.exec(top) ?? [];
  return name ? { owners: [{ name, id, numberedBy: 'Moodle' }], file: below ?? (file || top) } : undefined;
}

function blackboard({ entries }: Download): Reader {
  const stems = new Set(topsOf(entries).flatMap((top) => BLACKBOARD.exec(top)?.[1] ?? []));
  // The title and the username may both hold underscores, and the title is what all have in common.
  const endingsOf = endingsAmong([...stems], '_');
  return ({ top, below }) => {
    const [, stem, day, time, file, receipt] = BLACKBOARD.exec(top) ?? [];
    if (!stem) return undefined;
    const readings = endingsOf(stem).map((name) => ({ name, id: name }));
    const name = readings.at(-1)?.name ?? stem.slice(stem.indexOf('_') + 1);
    return {
      owners: stem.endsWith('_previewuser') ? [] : [{ name, id: name, readings }],
      file: below ?? file ?? top,
      submittedAt: `${day}T${time.replaceAll('-', ':')}`,
      isReceipt: receipt !== undefined,
    };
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

function brightspace({ top, below }: Entry): Origin | undefined {
  const [, id, name, time, file] = BRIGHTSPACE.exec(top) ?? [];
  if (!name) return undefined;
  const owners = [{ name, id, numberedBy: 'Brightspace' }];
  return { owners, file: below ?? file ?? top, submittedAt: brightspaceTime(time) };
}

function anonymousCanvas({ top, below }: Entry, katas: Download['katas']): Origin | undefined {
  const [, late, id, fileId, file, page] = CANVAS_ANONYMOUS.exec(top) ?? [];
  if (!id) return undefined;
  return {
    owners: [{ name: `anon_${id}`, id }],
    file: below ?? unnumbered(file ?? page, katas),
    isLate: Boolean(late),
    upload: Number(fileId),
  };
}

function namedCanvas({ top, below }: Entry, katas: Download['katas']): Origin | undefined {
  const [, name, late, id, fileId, file, page] = CANVAS.exec(top) ?? [];
  if (!name) return undefined;
  const owner = { name, id, numberedBy: 'Canvas' };
  // In `team_1_103_9004_game.js`, the first number may also be the end of the name.
  const readings = !late && /^\d+_/.test(file ?? '') ? [owner, { ...owner, name: `${name}_${id}`, id: fileId }] : [];
  const owners = name === 'studenttest' ? [] : [{ ...owner, readings }];
  return { owners, file: below ?? unnumbered(file ?? page, katas), isLate: Boolean(late), upload: Number(fileId) };
}

/** Files such as `lab_one_2026_10_ann.py` look alike, but all have the same first number. */
function canvas({ entries, katas }: Download): Reader | undefined {
  const matches = topsOf(entries).flatMap((top) => [CANVAS.exec(top) ?? []].filter(({ length }) => length));
  const count = (group: number): number => new Set(matches.map((match) => match[group])).size;
  const isLookalike = matches.length > 1 && count(3) === 1 && (count(4) === 1 || matches[0][1].includes('_'));
  return isLookalike ? undefined : (entry) => anonymousCanvas(entry, katas) ?? namedCanvas(entry, katas);
}

function autolab({ top, below }: Entry): Origin | undefined {
  const [, email, version, file] = AUTOLAB.exec(top) ?? [];
  if (!email) return undefined;
  const owners = [{ name: email, id: email, aliases: withLocalPart(email) }];
  return { owners, file: below ?? file, attempt: Number(version) };
}

function classroom({ entries, titles }: Download): Reader {
  const folders = topsOf(entries.filter(({ top, below }) => below !== undefined && /^[\w.]+-[\w.-]+$/.test(top)));
  const endingsOf = endingsAmong(folders, '-');
  const usernames = new Map(
    folders.map((name) => {
      const endings = endingsOf(name);
      // After the kata's name all is the username, whatever hyphens a student put in it.
      const known = endings.find((ending) =>
        titles.some((title) => folded(name.slice(0, -ending.length)).endsWith(folded(title))),
      );
      const isLone = folders.length === 1 && known === undefined && endings.length === 1;
      return [name, isLone ? [] : endings.slice(0, known === undefined ? undefined : endings.indexOf(known) + 1)];
    }),
  );
  return ({ top: name, below }) => {
    const readings = (usernames.get(name) ?? []).map((username) => ({ name: username, id: username }));
    if (below === undefined || readings.length === 0) return undefined;
    return { owners: [{ name, readings: [{ name }, ...readings] }], file: below };
  };
}

/** A file or folder that is simply named after its student. */
function plain({ top, below, item }: Entry): Origin | undefined {
  if (below !== undefined)
    return /^(|\.\.|[A-Za-z]:)$/.test(top) ? undefined : { owners: [{ name: top }], file: below };
  if (FIXTURE.test(top) || !(languageOf(top) || ATTEMPT.test(top) || item.refusal !== undefined)) return undefined;
  return { owners: [{ name: ATTEMPT.test(top) ? top.replace(ATTEMPT, '') : path.posix.parse(top).name }], file: top };
}

/** A week's files or repositories that most students have one of for each kata, as `top-ada/` and `ada_top.py`. */
function byKata({ katas }: Download, firsts: Entry[]): Reader | undefined {
  const names = katas.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const read: Reader = (entry) => {
    const origin = plain(entry);
    const stem = origin?.owners[0].name ?? '';
    for (const kata of names) {
      const isKata = (part: string): boolean => part.toLowerCase() === kata.toLowerCase();
      const [head, tail] = [stem.slice(0, kata.length), stem.slice(-kata.length)];
      const name =
        (isKata(head) && /^[-_](.+)/.exec(stem.slice(kata.length))?.[1]) ||
        (isKata(tail) && /(.+)[-_]$/.exec(stem.slice(0, -kata.length))?.[1]);
      if (origin && name) return { owners: [{ name }], file: `${kata}/${origin.file}` };
    }
    return undefined;
  };
  return katas.length > 1 && firsts.filter(read).length > firsts.filter(plain).length / 2 ? read : undefined;
}

const PLATFORMS: Record<string, (download: Download) => Promise<Reader | undefined> | Reader | undefined> = {
  Gradescope: gradescope,
  Moodle: () => moodle,
  Blackboard: blackboard,
  Brightspace: () => brightspace,
  Canvas: canvas,
  Autolab: () => autolab,
  Dodona: dodona,
  'GitHub Classroom or Classroom 50': classroom,
};

interface Platform {
  /** Absent where files and folders are simply named after their students. */
  name?: string;
  originOf: Reader;
}

/**
 * The platform that accounts for the most names, and at least half. It gave every name its prefix, whereas a student can
 * make only their own look like another's. Of two that read all, the one whose prefix ends first is the real one.
 */
export async function platformOf(download: Download): Promise<Platform> {
  const firsts = [...new Map(download.entries.map((entry) => [entry.top, entry])).values()];
  const files = firsts.filter(({ below }) => below === undefined);
  let best: { name: string; read: Reader; count: number; chosen: number } | undefined;
  for (const [name, readerFor] of Object.entries(PLATFORMS)) {
    const read = await readerFor(download);
    if (!read) continue;
    const count = firsts.filter(read).length;
    if (count === 0 || count < firsts.filter((entry) => !read(entry) && plain(entry)).length) continue;
    const chosen = files.reduce((sum, entry) => sum + (read(entry)?.file.length ?? 0), 0);
    if (!best || count > best.count || (count === best.count && chosen > best.chosen))
      best = { name, read, count, chosen };
  }
  const ofKata = !best || PLATFORMS[best.name] === classroom ? byKata(download, firsts) : undefined;
  // What the platform did not name, the instructor added.
  return { name: best?.name, originOf: (entry) => ofKata?.(entry) ?? best?.read(entry) ?? plain(entry) };
}
