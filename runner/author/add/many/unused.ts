import path from 'node:path';
import type { Kit } from '../../../core/replay/kata';
import { folded, nearest } from '../../../core/text/suggest';
import { shown } from '../../../system/disk/read';
import { MARKUP_PAGE } from './layout';
import { readReceipt } from './receipt';
import { foldedStemOf, namesOutside } from './references';
import type { Row } from './table';
import type { Placed } from './wanted';

function nearestTo(stem: string, names: string[]): string | undefined {
  const overlaps = (name: string): boolean =>
    folded(stem).includes(folded(name)) || folded(name).includes(folded(stem));
  return names.find((name) => name === stem) ?? nearest(stem, names) ?? names.find(overlaps);
}

/** The files of `--reference` that no kata took, as its reference, as a module of that, or as data. */
export function unusedReferences(
  kit: Kit,
  placed: Placed[],
  references: Map<string, string | undefined>,
  files: string[],
): Row[] {
  const lacking = [...references.keys()].filter((name) => !references.get(name));
  const taken = new Set(
    placed
      .flatMap(({ kata, page }) => [page, references.get(kata) ?? [], Object.keys(readReceipt(kit, kata)?.files ?? {})])
      .flat()
      .filter((file) => !file.startsWith('transcripts/'))
      .map((file) => path.basename(file)),
  );
  const others = namesOutside(kit, placed);
  return files
    .filter((file) => !taken.has(path.basename(file)) && !MARKUP_PAGE.test(file))
    .filter((file) => !others.includes(foldedStemOf(file)))
    .map((file) => {
      const stem = path.parse(file).name;
      const near = nearestTo(stem, lacking) ?? nearestTo(stem, [...references.keys()]);
      const other = near && references.get(near);
      const offer = other ? `, which has ${shown(other)}` : '';
      const remark = `it is no exercise's reference.${near ? ` The nearest exercise is ${near}${offer}.` : ''}`;
      return { name: shown(file), change: 'not used', steps: '', remark };
    });
}
