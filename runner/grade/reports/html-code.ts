import { escaped } from '../../core/render/markup';
import type { Frame } from '../../core/session/frame';
import { placeOfFrame } from '../../core/session/outcome';
import { counted } from '../../core/text/phrases';
import type { Submission } from '../results';
import type { Excerpt } from '../run/excerpts';

/** The line behind each failure. */
function failingPlaces({ steps, fault }: Submission): Set<string> {
  const frames: Frame[] = steps.flatMap(({ examples }) => examples.flatMap((example) => example.frames?.[0] ?? []));
  if (fault?.file !== undefined && fault.line !== undefined) frames.push({ file: fault.file, line: fault.line });
  return new Set(frames.map(placeOfFrame));
}

export function excerptHtml(
  { file, cell, line: first, text, more }: Excerpt,
  isMarked: (line: number) => boolean,
): string {
  const lines = text.split('\n').map((code, index) => {
    const line = first + index;
    const tag = isMarked(line) ? 'mark' : 'span';
    return `<${tag} data-line="${escaped(line)}">${code.split('\t').map(escaped).join('\t')}</${tag}>`;
  });
  const gap = (count: number = 0): string =>
    count > 0 ? `<span class="gap">⋮ ${escaped(counted(count, 'line'))} not kept</span>` : '';
  return `<figure><figcaption>${escaped(cell === undefined ? file : `${file}, cell ${cell}`)}</figcaption><pre>${gap(first - 1)}${lines.join('')}${gap(more)}</pre></figure>`;
}

/** A student's code with numbered lines, where their row has kept it. */
export function codeHtml(submission: Submission): string {
  const failing = failingPlaces(submission);
  const excerpts = (submission.code ?? [])
    .map((excerpt) =>
      excerptHtml(excerpt, (line) => failing.has(placeOfFrame({ file: excerpt.file, cell: excerpt.cell, line }))),
    )
    .join('');
  return excerpts && `<div class="source" tabindex="0" role="group" aria-label="Their code">${excerpts}</div>`;
}
