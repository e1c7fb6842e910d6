import { matchAt } from '../text/match';

/** TeX in a text, and how long it is there with its marks. */
interface Formula {
  tex: string;
  isDisplayed: boolean;
  length: number;
}

/** A `$` hugs its formula. The one in `US$5` opens none, and the second in `$5-$6` or `$HOME/$USER` closes none. */
const DOLLARS = /(?<![\w$\\])\$(?![\s$])((?:\\[^]|[^\\$`])+?)(?<!\s)\$(?![\d$])(?<![/:-]\$)/y;
/** "$5, or 6$" */
const PRICE = /^\d[^\\]*\s[a-z]{2,}\s[^\\]*$/i;
const INLINE = [/\$\$\$([^$`]+)\$\$\$/y, /\$`([^`]+)`\$/y, /\{math\}`([^`]+)`/y, /\\\(((?:(?!\\\()[^`])+?)\\\)/y];
/** In Markdown `\[1, 2\]` is a list with its brackets escaped, so those need a sign of TeX. */
const DISPLAYED = [
  /(?<![$\\])\$\$(?!\$)((?:\\[^]|[^\\$`])+)\$\$/y,
  /\\\[(?=\s|(?:(?!\\[[\]])[^])*?(?:\\[a-z]{2}|\^))((?:(?!\\\[)[^`])+?)\\\]/y,
];

const FORMULA_START = /\$|\\[([]|\{math\}/g;

export function formulaAt(text: string, index: number): Formula | undefined {
  for (const pattern of [...INLINE, ...DISPLAYED, DOLLARS]) {
    const [written, tex] = matchAt(pattern, text, index) ?? [];
    if (written && !(pattern === DOLLARS && PRICE.test(tex)))
      return { tex: tex.trim(), isDisplayed: DISPLAYED.includes(pattern), length: written.length };
  }
  return undefined;
}

/** Changes a text, all but its formulas. */
export function besideFormulas(text: string, change: (part: string) => string): string {
  let [result, at] = ['', 0];
  for (const { index } of text.matchAll(FORMULA_START)) {
    const formula = index < at ? undefined : formulaAt(text, index);
    if (!formula) continue;
    result += change(text.slice(at, index)) + text.slice(index, index + formula.length);
    at = index + formula.length;
  }
  return result + change(text.slice(at));
}
