import { total } from '../../../core/replay/result';

/* The points that a heading states, as in "Largest (4 points)". */

const NUMBER = String.raw`(?:\d*[.,]?\d+|\d* ?½)`;
const AMOUNT = String.raw`${NUMBER}(?: ?\+ ?${NUMBER})*`;
const UNIT =
  '(?:points?|pts?|pnt|ptn|pkt|marks?|mks?|punt(?:en|os?|s|[io])?|punkt(?:en?|y|ów)?|pontos?|po[eä]ng|pistettä|piste|p)';
const LEAD = String.raw`(?:(?:worth|total|max\.?|up to|out of):? )?`;
const PHRASE = String.raw`${LEAD}${AMOUNT}[ -]?(?:bonus |extra )?${UNIT}\.?(?: (?:in )?total)?|${UNIT}: ?${AMOUNT}`;
const SEPARATOR = String.raw`(?:[,;:] | ?[–—|·] ?| -+ | / )`;

/** They must stand apart from the other words, as those of "Distance between 2 points" do not. */
const PLACES = [
  String.raw`[*_]*[([{][*_ ]*(${PHRASE})[*_ ]*[)\]}][*_]*`,
  String.raw`(?<=[([])(${PHRASE})${SEPARATOR}`,
  String.raw`${SEPARATOR}[*_]*(${PHRASE})[*_]*(?=$|[)\]]|${SEPARATOR})`,
].map((place) => new RegExp(place, 'iu'));

const statementIn = (title: string): RegExpExecArray | undefined =>
  PLACES.flatMap((place) => [place.exec(title) ?? undefined]).find(Boolean);

export function pointsIn(title: string): number | undefined {
  const numbers = statementIn(title)?.[1].match(new RegExp(NUMBER, 'g'));
  return numbers ? total(numbers.map((each) => Number(each.replace(/ ?½/, '.5').replace(',', '.')))) : undefined;
}

export function withoutPoints(title: string): string {
  const found = statementIn(title);
  if (!found) return title;
  const [before, after] = [title.slice(0, found.index), title.slice(found.index + found[0].length)];
  return (before.trimEnd() + after).replace(/^[ :–—-]+|[ :–—-]+$/g, '') || title;
}

/** A site's generator makes a heading's `id` of all its words. */
export function labelWithoutPoints(label: string, title: string = ''): string {
  const words = statementIn(title)?.[1].match(/\p{L}+|\d+/gu);
  if (!words) return label;
  return (
    label.replace(new RegExp(`(^|[-_]+)${words.join('[-_.]*')}(?![^-_])`, 'iu'), '').replace(/^[-_]+/, '') || label
  );
}

/** Equal shares in hundredths. The last takes what is left, so that the sum is exact. */
export function sharesOf(points: number, count: number): number[] {
  const share = Math.floor(total([points * 100]) / count) / 100;
  return Array.from({ length: count }, (_, index) => (index < count - 1 ? share : total([points, -share * index])));
}
