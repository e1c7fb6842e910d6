import path from 'node:path';
import { KataError } from '../../../core/fault';
import { byNaturalOrder } from '../../../core/text/paths';
import { foldersIn, isFile, isFolder, readBytes, shown } from '../../../system/disk/read';
import { hasCode } from '../program-pages/page';
import { type Chapter, type Exercise, type LeftOut, nameFrom } from './exercise';
import { MARKUP_PAGE, filesIn, pageOf, shelvedPageOf, solutionIn, testFoldersIn } from './layout';
import { type Outline, type Part, type Section, byLine, outlineOf } from './outline';
import { labelWithoutPoints, withoutPoints } from './points';

/** These head a part of an exercise, however often they occur. */
const PART_OF_ONE =
  /^((sample|example|expected) )?(input|output|example|sample|hint|note|constraint|explanation|task|assignment|description|solution)s?( \d+)?:?$/i;
const FRONT_PAGE = /^(readme|index)\./i;
const ABOUT_THE_FOLDER = /^(licen[cs]e|changelog|contributing|requirements)\./i;

const subfoldersOf = (folder: string): string[] =>
  foldersIn(folder)
    .filter((inner) => !/^(node_modules|__pycache__)$/.test(path.basename(inner)))
    .sort(byNaturalOrder);

/** Beside pages with markup, a text file is data unless it has a prompt, and a Python file is a solution. */
function pagesIn(folder: string): string[] {
  const files = filesIn(folder).filter((file) => !ABOUT_THE_FOLDER.test(path.basename(file)));
  const hasMarkup = files.some((file) => MARKUP_PAGE.test(file) && !FRONT_PAGE.test(path.basename(file)));
  const hasPrompt = (file: string): boolean => readBytes(file).includes('>>> ');
  const isPage = (file: string): boolean => {
    if (/\.txt$/i.test(file)) return !/\.(in|out|ans)\.txt$/i.test(file) && (!hasMarkup || hasPrompt(file));
    return MARKUP_PAGE.test(file) || (!hasMarkup && file.endsWith('.py') && hasPrompt(file));
  };
  return files.filter(isPage).sort(byNaturalOrder);
}

/** A page that cannot be read costs only itself. */
function outlinesOf(pages: string[], leftOut: LeftOut[]): Outline[] {
  return pages.flatMap((page) => {
    try {
      return outlineOf(page);
    } catch (error) {
      if (!(error instanceof KataError)) throw error;
      leftOut.push({ place: shown(page), why: error.message });
      return [];
    }
  });
}

const inFolder = (folder: string, page: string): Exercise => ({
  name: nameFrom(path.basename(path.resolve(folder))),
  page,
  line: 1,
  folder,
});

function exerciseFolders(parent: string, leftOut: LeftOut[]): Exercise[] {
  return subfoldersOf(parent).flatMap((folder): Exercise | Exercise[] => {
    const shelved = shelvedPageOf(folder);
    if (shelved) return inFolder(folder, shelved);
    const [page, pages] = [pageOf(folder), pagesIn(folder).filter((file) => MARKUP_PAGE.test(file))];
    const isChapter = outlinesOf(pages, []).flatMap(({ marked }) => marked).length > 1;
    const below: LeftOut[] = [];
    const inner = exerciseFolders(folder, below);
    if (page && !isChapter && inner.length < 2) return inFolder(folder, page);
    leftOut.push(...below);
    if (isChapter || (!page && pages.length))
      leftOut.push({ place: shown(folder), why: 'it is a chapter of its own. Add it by itself, with --many.' });
    else if (inner.length === 0 && solutionIn(folder) && testFoldersIn(folder).length)
      leftOut.push({ place: shown(folder), why: 'it has no page, such as a README.md.' });
    return inner;
  });
}

function nameOf({ label, title }: Partial<Part> = {}, otherwise: string = ''): string {
  if (label !== undefined) return nameFrom(labelWithoutPoints(label, title));
  return nameFrom(title === undefined ? otherwise : withoutPoints(title).toLowerCase());
}

function exerciseOf(page: string, part: Part, index: number): Exercise {
  const { line, title, excerpt } = part;
  return { name: nameOf(part, `${path.parse(page).name}-${index + 1}`), title, page, line, excerpt: excerpt() };
}

const LEVELS = [1, 2, 3, 4, 5, 6];
/** An exercise may have a second part with an example of its own, and seldom a third. */
const MIN_EXERCISES_ON_A_PAGE = 3;

const at = (level: number | undefined, { sections }: Outline): Section[] =>
  sections.filter((section) => section.level === level && !PART_OF_ONE.test(section.title ?? ''));

const repeatedLevel = (outlines: Outline[]): number | undefined =>
  LEVELS.find((level) => outlines.flatMap((outline) => at(level, outline)).length > 1);

/** Whether a page among others is a list of exercises under its title, and not one exercise in several parts. */
function isListOf(page: string, sections: Section[], references: Set<string>): boolean {
  const named = sections.filter((section) => references.has(nameOf(section)));
  const sampled = sections.filter(({ excerpt }) => hasCode(page, excerpt()));
  return named.length > 0 || sampled.length >= MIN_EXERCISES_ON_A_PAGE;
}

/** The sections under the highest level of heading that occurs more than once. A page with fewer than two is one exercise. */
function sectionsOf(outlines: Outline[], references: Set<string>): Exercise[] {
  const top = repeatedLevel(outlines);
  return outlines.flatMap((outline): Exercise | Exercise[] => {
    const { page, sections, captioned } = outline;
    const [highest, below] = [at(top, outline), at(repeatedLevel([outline]), outline)];
    const isOne = references.has(nameOf(highest.at(0)));
    const levelled = highest.length < 2 && !isOne && isListOf(page, below, references) ? below : highest;
    const isBelow = captioned.length > 1 && !isOne && captioned.some((section) => !levelled.includes(section));
    const own = isBelow ? captioned : levelled;
    if (own.length > 1) return own.map((section, index) => exerciseOf(page, withItsParts(section, sections), index));
    const head = own.at(0) ?? sections.slice(0, 1).find(({ title }) => !PART_OF_ONE.test(title ?? ''));
    return { name: nameOf(head, path.parse(page).name), title: head?.title, page, line: 1 };
  });
}

/** An "Example" that is headed as high as its exercise still belongs to it. */
function withItsParts(section: Section, sections: Section[]): Part {
  const later = sections.slice(sections.indexOf(section) + 1).filter(({ level }) => level <= section.level);
  const end = later.findIndex(({ level, title }) => level < section.level || !PART_OF_ONE.test(title ?? ''));
  const join = (text: string, part: Part): string => text.replace(/\n\n?$/, '\n') + part.excerpt().slice(part.line - 1);
  return { ...section, excerpt: () => later.slice(0, end < 0 ? undefined : end).reduce(join, section.excerpt()) };
}

/** Where some exercises are marked, a heading that calls its section one is a mark too. */
function markedIn(outlines: Outline[]): Exercise[] {
  if (outlines.every(({ marked }) => marked.length === 0)) return [];
  return outlines.flatMap(({ page, marked, captioned, sections }) =>
    [...marked, ...captioned.map((section) => withItsParts(section, sections))]
      .sort(byLine)
      .map((part, index) => exerciseOf(page, part, index)),
  );
}

/** The exercises that have a folder, an element or a directive to themselves, or else the pages to look in. */
function setApartIn(place: string): Chapter & { outlines: Outline[] } {
  const leftOut: LeftOut[] = [];
  if (isFile(place)) {
    const outline = outlineOf(place);
    return { exercises: markedIn([outline]), leftOut, outlines: [outline] };
  }
  const shelved = shelvedPageOf(place);
  if (shelved) return { exercises: [inFolder(place, shelved)], leftOut, outlines: [] };
  const folders = exerciseFolders(place, leftOut);
  const all = outlinesOf(pagesIn(place), leftOut);
  const outlines = all.filter(
    ({ page, marked }) => marked.length || !FRONT_PAGE.test(path.basename(page)) || all.length + folders.length === 1,
  );
  const exercises = folders.length ? folders : markedIn(outlines);
  const why = folders.length
    ? 'the exercises here are the folders. Add this page by itself.'
    : 'it marks no exercise, as the other pages do.';
  for (const outline of all) {
    const place = shown(outline.page);
    if (!outlines.includes(outline)) leftOut.push({ place, why: "it is taken for the folder's front page." });
    else if (exercises.length && !exercises.some(({ page }) => page === outline.page)) leftOut.push({ place, why });
  }
  return { exercises, leftOut, outlines };
}

/** The exercises of a page, or of a folder of pages or of exercise folders, in their order. */
export function chapterIn(place: string, referenceFiles: string[]): Chapter & { notes: string[] } {
  const references = new Set(referenceFiles.map((file) => nameFrom(path.parse(file).name)));
  const { exercises, leftOut, outlines } = setApartIn(place);
  const found = exercises.length ? exercises : sectionsOf(outlines, references);
  const notes = outlines.flatMap(({ page, firstProse }) => {
    const first = found.find((exercise) => exercise.page === page);
    return first && firstProse !== undefined && firstProse < first.line
      ? `${shown(page)}:${firstProse}: the text above the first exercise is in no kata. If students need it, move it into an exercise.`
      : [];
  });
  return { exercises: found, leftOut, notes };
}

/** Several exercises would make one kata that no solution passes. */
export function refuseChapter(name: string, place: string): void {
  const { length } = setApartIn(place).exercises;
  if (length < 2) return;
  throw new KataError(
    `${shown(place)}${isFolder(place) ? '/' : ''} has ${length} exercises. Add --many to make a kata of each, in the group "${name}".`,
  );
}
