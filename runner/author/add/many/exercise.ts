import { counted } from '../../../core/text/phrases';
import { pointsIn, withoutPoints } from './points';

/** One exercise of a chapter, as it was found. */
export interface Exercise {
  /** Before any clash with another's is settled. */
  name: string;
  title?: string;
  page: string;
  line: number;
  /** Its part of the page, with each line at its number. Absent where it is all of the page. */
  excerpt?: string;
  /** The folder that is its alone. */
  folder?: string;
}

/** What looks like an exercise, or may hold some, and does not come in. */
export interface LeftOut {
  place: string;
  why: string;
}

export interface Chapter {
  exercises: Exercise[];
  leftOut: LeftOut[];
}

/** A name stays as its author wrote it, where a kata can have it. */
export function nameFrom(words: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(words)) return words;
  const slug = words
    .normalize()
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{N}_]+/gu, '-');
  return slug.slice(0, 60).replace(/^[-_]+|-$/g, '') || 'exercise';
}

const CAPTION = /^exercise(?: (\d[\w.]*)|(?! ?\w))[ :.–—-]*(?:\((.*)\)\.?|(.*))$/i;

/** Whether a title says that it is an exercise's, as "Exercise 3: Eggs" does. */
export const isCaption = (title: string = ''): boolean => CAPTION.test(title);

/** "Exercise 2.1 (Eggs)" and "Exercise 3: Eggs" are "Eggs", and a bare "Exercise" is no title. Points stay in it. */
export function titleFrom(caption: string): string | undefined {
  const bare = withoutPoints(caption);
  if (bare !== caption) {
    const title = titleFrom(bare) ?? bare;
    return title === bare ? caption : `${title} (${counted(pointsIn(caption) ?? 0, 'point')})`;
  }
  const [all, number, bracketed, rest] = CAPTION.exec(caption) ?? [];
  return (all === undefined ? caption : bracketed || rest || (number && caption)) || undefined;
}
