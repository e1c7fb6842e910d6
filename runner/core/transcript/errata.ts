import { faultAt } from '../fault';
import { type Line, NO_BREAK_SPACE } from '../page/lines';
import type { Erratum, Example, Transcript } from './transcript';

const plain = (text: string): string => text.replace(NO_BREAK_SPACE, ' ');

function staleErratum(file: string, lines: Line[], { line, was }: Erratum): Error {
  const places = lines.filter(({ text }) => plain(text).includes(plain(was))).map(({ number }) => number);
  const others = places.sort((a, b) => Math.abs(a - line) - Math.abs(b - line) || b - a);
  const also = others.length > 1 ? ` (it also stands on line ${others.slice(1, 6).join(', ')})` : '';
  const advice = others.length
    ? `It has moved to line ${others[0]}${also}: update the erratum's "line" in kata.json.`
    : 'It is nowhere in the file: remove the erratum from kata.json.';
  return faultAt(file, line, `an erratum is stale: "${was}" is not on this line. ${advice}`);
}

/** The lines with their corrections. A correction may hold several lines, which all keep the one number. */
export function corrected(file: string, lines: Line[], errata: Erratum[]): Line[] {
  if (errata.length === 0) return lines;
  const result = [...lines];
  for (const erratum of errata) {
    const text = plain(result[erratum.line - 1]?.text ?? '');
    if (!text.includes(plain(erratum.was))) throw staleErratum(file, lines, erratum);
    result[erratum.line - 1] = { number: erratum.line, text: text.replace(plain(erratum.was), () => erratum.now) };
  }
  return result.flatMap(({ number, text }) => text.split('\n').map((part) => ({ number, text: part })));
}

/** A setup runs first, wherever it stands. */
export const inFileOrder = (examples: Example[]): Example[] => [...examples].sort((a, b) => a.line - b.line);

/** Tells each example which errata changed it. */
export function attachErrata({ file, examples }: Transcript, errata: Erratum[]): void {
  const inOrder = errata.length ? inFileOrder(examples) : [];
  for (const erratum of errata) {
    const example = inOrder.findLast(({ line }) => line <= erratum.line) ?? inOrder[0];
    if (example.place && (erratum.line < example.line || erratum.line > example.place.endLine)) {
      throw faultAt(
        file,
        erratum.line,
        'an erratum is stale: this line belongs to no example. Update its "line" in kata.json.',
      );
    }
    (example.errata ??= []).push(erratum);
  }
}
