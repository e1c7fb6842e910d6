/* Tells whose kata a file is from its path alone. */
import path from 'node:path';

interface Owners {
  /** The kata whose folder it lies in, the innermost first. */
  folder?: string;
  /** The kata that it is named after, but for the number of a copy. */
  name?: string;
  /** The katas whose names are in its name. One that is only part of another of these is left out. */
  mentioned: string[];
}

const COPY_NUMBER = /( ?\(\d+\)|[- ]+copy( \d+)?)+$/i;
/** Where `start` puts a student's work, and where a kit has its own files. */
const KIT_FOLDER = /^(solutions|kata)$/;

const wordsOf = (name: string): string[] =>
  name
    .normalize()
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu) ?? [];

/** Only numbers stay apart, since `ex1-1` is not `ex11`. */
const joined = (words: string[]): string => words.join(' ').replace(/(?<!\p{N}) | (?!\p{N})/gu, '');

const MAX_SPELLINGS = 1000;
/** Every file of a class is held against the same few names. */
const spellings = new Map<string, string>();

function spellingOf(name: string): string {
  if (spellings.size > MAX_SPELLINGS) spellings.clear();
  if (!spellings.has(name)) spellings.set(name, joined(wordsOf(name)));
  return spellings.get(name) as string;
}

/** Whether a name stands in a text as whole words: `game` is in `oldGame_2`, and not in `games`. */
export function holdsName(text: string, name: string): boolean {
  const wanted = spellingOf(name);
  if (!spellingOf(text).includes(wanted)) return false;
  const words = wordsOf(text);
  return words.some(
    (first, start) =>
      wanted.startsWith(first) &&
      words.some((_, end) => end >= start && joined(words.slice(start, end + 1)) === wanted),
  );
}

function kataCalled(name: string, katas: string[]): string | undefined {
  if (katas.includes(name)) return name;
  const alike = (each: string): string | undefined => katas.find((kata) => spellingOf(kata) === spellingOf(each));
  const original = name.replace(COPY_NUMBER, '');
  return alike(original) ?? alike(original.replace(/-\d+$/, ''));
}

export function ownersOf(file: string, katas: string[]): Owners {
  const { dir, name: stem } = path.posix.parse(file);
  const folders = dir.split('/').map((each) => each.replace(/\.zip$/i, ''));
  const named = folders.map((each) => kataCalled(each, katas));
  // There, a file of any name is that kata's.
  const [given] = named.filter((kata, index) => kata && KIT_FOLDER.test(folders[index - 1] ?? '')).reverse();
  if (given) return { folder: given, mentioned: [] };
  const held = katas.filter((kata) => holdsName(stem, kata));
  return {
    folder: named.filter(Boolean).at(-1),
    name: kataCalled(stem, katas),
    mentioned: held.filter((kata) => !held.some((other) => other.length > kata.length && holdsName(other, kata))),
  };
}

/** The katas that a copy of a kit or of a student's workspace shows. The kit that grades may lack them. */
export function katasShownBy(files: string[], kata: string): string[] {
  const found = files.flatMap((file) => {
    const [, root = '', name, rest] = /^(.*\/)?(?:solutions|kata)\/([^/]+)\/(.+)$/.exec(file) ?? [];
    return name ? { root, name, isKata: name === kata || /^(kata\.json|student\.\w+)$/.test(rest) } : [];
  });
  const roots = new Set(found.filter(({ isKata }) => isKata).map(({ root }) => root));
  return [...new Set(found.filter(({ root }) => roots.has(root)).map(({ name }) => name))];
}
