import { type Shown, textOf } from '../session/outcome';
import type { Flag } from '../transcript/transcript';
import { isPrettyForm, parsePretty, parseRepr, unwrapped, withoutAddresses } from './pretty';
import { expectedText, textMatches, tidy } from './text';
import { literalsMatch, valuesMatch } from './values';

type Echo = Shown & { kind: 'echoed' };

function resultMatches(want: string, echo: Echo, flags: Flag[], tolerance: number): boolean {
  if (textMatches(`${want}\n`, echo.text, flags)) return true;
  const got = tidy(echo.text).trimEnd();
  if (echo.isOwnRepr) return withoutAddresses(want) === withoutAddresses(got);
  const [pretty, repr] = [parsePretty(want), parseRepr(got)];
  if (!pretty || !repr) return unwrapped(want) === got;
  return literalsMatch(pretty, repr, { tolerance, anyOrder: true, loose: echo.loose ?? [], isSame: isPrettyForm });
}

/** Compares a cell's output, whose result is expected as IPython shows it. */
export function cellMatches(wantText: string, output: Shown[], flags: Flag[], tolerance: number): boolean {
  const echo = output.at(-1);
  const want = expectedText(wantText, flags).trimEnd();
  // A first line of dots stands for all that is printed, which may be nothing.
  if (flags.includes('ELLIPSIS') && /^\.\.\.(\n|$)/.test(want))
    return echo?.kind === 'echoed' && resultMatches(want.slice(4), echo, flags, tolerance);
  if (echo?.kind !== 'echoed') return false;
  const before = output.slice(0, -1);
  const printed = textOf(before);
  const lines = printed.split('\n');
  const start = want
    .split('\n', lines.length - 1)
    .reduce((sum, line) => sum + line.length + 1, lines[lines.length - 1].length);
  const wantPrinted = want.slice(0, start);
  return (
    (tidy(wantPrinted) === tidy(printed) || valuesMatch(wantPrinted, before, flags, tolerance)) &&
    resultMatches(want.slice(start), echo, flags, tolerance)
  );
}
