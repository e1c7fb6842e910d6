import type { Line } from '../../core/transcript/transcript';
import { commandOn, labelOf } from './labels';
import { type Piece, dedented, indentOf, isBlank, leastIndent, trimmed, withMarks } from './pieces';

const UNDERLINE = /^(={3,}|-{3,}|~{3,})\s*$/;

/** The pieces of plain text, in which a block is indented or starts with a command. */
export function plainPieces(given: Line[]): Piece[] {
  const lines = dedented(given.map(withMarks), leastIndent(given));
  const pieces: Piece[] = [];
  const isLabel = (index: number): boolean => labelOf(lines[index].text)?.rest === '';
  for (let from = 0, to = 0; from < lines.length; from = to) {
    to = from + 1;
    if (isBlank(lines[from])) continue;
    const { number: line, text } = lines[from];
    const extend = (goesOn: (index: number) => boolean): void => {
      while (to < lines.length && goesOn(to)) to++;
    };
    const isSetIn = (index: number, margin: number): boolean =>
      isBlank(lines[index]) || indentOf(lines[index].text) >= margin;
    if (commandOn(lines[from])) {
      extend(
        (index) =>
          isSetIn(index, indentOf(text)) &&
          !(isBlank(lines[index - 1]) && labelOf(lines[index].text)?.isSample && isLabel(index)),
      );
      pieces.push({ is: 'code', line, lines: dedented(trimmed(lines.slice(from, to))) });
    } else if (
      isLabel(from) ||
      (UNDERLINE.test(lines[to]?.text ?? '') &&
        lines[to].text.length === text.length &&
        pieces.at(-1)?.is !== 'code' &&
        !labelOf(pieces.at(-1)?.lines[0].text ?? ''))
    ) {
      pieces.push({ is: 'prose', line, lines: [lines[from]], isHeading: !isLabel(from) });
      if (UNDERLINE.test(lines[to]?.text ?? '') && !text.includes(':') && lines[to].text.length >= text.length) to++;
    } else {
      extend((index) => isSetIn(index, 2) && !isLabel(index));
      if (indentOf(text) >= 2 && (to === lines.length || isBlank(lines[to - 1]) || isLabel(to))) {
        pieces.push({ is: 'code', line, lines: dedented(trimmed(lines.slice(from, to))) });
        continue;
      }
      to = from + 1;
      extend((index) => !isBlank(lines[index]) && !commandOn(lines[index]) && !isLabel(index));
      pieces.push({ is: 'prose', line, lines: lines.slice(from, to) });
    }
  }
  return pieces;
}
