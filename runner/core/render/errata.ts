import type { ExampleResult } from '../replay/result';
import { splitLines } from '../text/decode';
import { oneLine } from '../text/printable';
import type { Erratum } from '../transcript/transcript';
import { type Style, wrapped } from './style';

const linesOf = (text: string): string[] => splitLines(text).map((line) => line.trim());

/** The errata of a failed example that bear on its failure: those in its statement, or in a line that the solution missed. */
export function errataAtFault({ errata = [], line, source, want, got, reason }: ExampleResult): Erratum[] {
  if (reason === 'load-error' || errata.length === 0) return [];
  const given = new Set(linesOf(got));
  const missed = linesOf(want).filter((each) => !given.has(each));
  return errata.filter(({ line: at, was, now }) => {
    if (at < line + source.split('\n').length) return true;
    const parts = linesOf(now).filter(Boolean);
    return parts.length ? parts.some((part) => missed.some((each) => each.includes(part))) : got.includes(was);
  });
}

export function errataLines(errata: Erratum[], { colors, columns }: Style, step?: string): string[] {
  const of = step === undefined ? '' : ` of ${oneLine(step)}`;
  return errata
    .flatMap(({ line, why }) => wrapped(`erratum applied on line ${line}${of}: ${oneLine(why)}`, columns - 4))
    .map(colors.dim);
}
