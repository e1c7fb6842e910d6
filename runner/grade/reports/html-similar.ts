import { oncePer } from '../../core/maps';
import { escaped } from '../../core/render/markup';
import { counted, firstFew } from '../../core/text/phrases';
import type { Gradebook } from '../results';
import type { Source } from '../run/excerpts';
import { wordsOf } from '../similar/fingerprints';
import { type Pair, type Side, type Similarity, sharedWords, similarityOf } from '../similar/pairs';
import { excerptHtml } from './html-code';
import { nameHtml } from './html-marks';

const SHOWN_PAIRS = 20;

/** A work's code, with the lines marked that have a word of a shared run. */
function sideHtml(work: Side, other: Side, source: Source): string {
  const shared = sharedWords(work, other);
  const starts = source.parts.map(() => new Set<number>());
  for (const [index, { part, at }] of (wordsOf(source) ?? []).entries()) if (shared[index]) starts[part].add(at);
  const figures = source.parts.map((part, index) => {
    const marked = new Set<number>();
    for (let at = 0, line = 1; at < part.text.length; at++) {
      if (starts[index].has(at)) marked.add(line);
      if (part.text[at] === '\n') line++;
    }
    return excerptHtml({ ...part, line: 1 }, (line) => marked.has(line));
  });
  const label = escaped(`The code of ${firstFew(work.students)}`);
  return `<div><p>${work.students.map(nameHtml).join(' ')}</p><div class="source" tabindex="0" role="group" aria-label="${label}">${figures.join('')}</div></div>`;
}

function pairHtml({ sides, share }: Pair, sources: Map<string, Source>): string {
  const codes = sides.map((work, index) => {
    const source = sources.get(work.students[0]);
    return source ? sideHtml(work, sides[1 - index], source) : '';
  });
  const names = sides.map(({ students }) => escaped(firstFew(students))).join(' and ');
  return `<details><summary>${names}: ${Math.round(100 * share)}% alike</summary><div class="beside">${codes.join('')}</div></details>\n`;
}

function limitsOf({ header }: Gradebook, { pairs, tooShort, unparsed, unkept }: Similarity): string {
  const sentences = [
    pairs.length > 0 && 'The marked lines are in both. That is a reason to look, and no proof. It changes no mark.',
    pairs.length > SHOWN_PAIRS &&
      `These are the closest ${SHOWN_PAIRS} of ${pairs.length} pairs, which similar.csv lists.`,
    'The starter does not count, nor does code that many students have.',
    tooShort > 0 && `That leaves too little to tell for ${counted(tooShort, 'student')}.`,
    unparsed > 0 && `The code of ${counted(unparsed, 'student')} does not parse, and was not compared.`,
    unkept > 0 &&
      `The results lack the code of ${counted(unkept, 'student')}. To compare it, grade the whole class again.`,
    (header.shard?.count ?? 1) > 1 && 'This is one shard. To compare the whole class, merge the shards.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** A section with the closest pairs of one kata side by side. A class of one has none. */
export const similarHtml = oncePer((gradebook: Gradebook): string => {
  if (gradebook.count < 2) return '';
  const similarity = similarityOf(gradebook);
  const shown = similarity.pairs.slice(0, SHOWN_PAIRS);
  const wanted = new Set(shown.flatMap(({ sides }) => sides.map(({ students }) => students[0])));
  const sources = new Map<string, Source>();
  for (const { student, source } of wanted.size ? gradebook.submissions : [])
    if (source && wanted.has(student)) sources.set(student, source);
  const pairs = shown.map((pair) => pairHtml(pair, sources)).join('') || '<p>No pair was found.</p>';
  return `<section class="similar"><h2>Work that is alike</h2>${pairs}<p class="quiet">${limitsOf(gradebook, similarity)}</p></section>`;
});
