import { matchAt } from '../text/match';

/** A value as `repr` writes it. An `atom` is a string, a name or any other text that is compared as it stands. */
export type Literal =
  | { type: 'int' | 'float' | 'atom'; text: string }
  /** With `isCut`, more items follow that are not shown. */
  | { type: 'list' | 'tuple' | 'set' | 'frozenset' | 'dict' | 'entry' | 'call'; items: Literal[]; isCut?: boolean };

export interface Parsed {
  value: Literal;
  end: number;
}

const MAX_NESTING = 200;
const NUMBER = /-?(?:\d+(\.\d*)?(e[-+]?\d+)?|(inf|nan))/y;
const STRING = /'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const BRACKETS = {
  '[': ['list', ']'],
  '(': ['tuple', ')'],
  '{': ['set', '}'],
  'frozenset({': ['frozenset', '})'],
} as const;

/** An item such as `Coin(5, 2004)`: all up to the comma, colon or bracket that ends it. */
function atom(text: string, start: number): Parsed | undefined {
  let end = start;
  for (let depth = 0; end < text.length && text[end] !== '\n'; end++) {
    if (depth === 0 && /^([,:] |,\)|[)\]}])/.test(text.slice(end, end + 2))) break;
    if (text[end] === "'" || text[end] === '"') end += (matchAt(STRING, text, end)?.[0].length ?? 1) - 1;
    else if ('([{<'.includes(text[end])) depth++;
    else if (')]}>'.includes(text[end])) depth = Math.max(0, depth - 1);
  }
  return end > start ? { value: { type: 'atom', text: text.slice(start, end) }, end } : undefined;
}

function container(text: string, start: number, opener: keyof typeof BRACKETS, depth: number): Parsed | undefined {
  const [type, closer] = BRACKETS[opener];
  const items: Literal[] = [];
  let position = start + opener.length;
  while (!text.startsWith(closer, position)) {
    if (type === 'tuple' && items.length === 1 && text.startsWith(',)', position))
      return { value: { type, items }, end: position + 2 };
    if (items.length && !text.startsWith(', ', position)) return undefined;
    const key = parseLiteral(text, position + (items.length ? 2 : 0), depth + 1);
    const value =
      key && type === 'set' && text.startsWith(': ', key.end) ? parseLiteral(text, key.end + 2, depth + 1) : undefined;
    if (!key) return undefined;
    items.push(value ? { type: 'entry', items: [key.value, value.value] } : key.value);
    position = (value ?? key).end;
  }
  if (type === 'tuple' && items.length === 1) return undefined;
  const isDict = type === 'set' && items.every((item) => item.type === 'entry');
  return { value: { type: isDict ? 'dict' : type, items }, end: position + closer.length };
}

/** Reads the value at a position. It takes only `repr`'s own spacing, so that `[1,2]` fails as it does in doctest. */
export function parseLiteral(text: string, start: number, depth: number = 0): Parsed | undefined {
  if (depth > MAX_NESTING) return undefined;
  const opener = text.startsWith('frozenset({', start) ? 'frozenset({' : text[start];
  if (opener in BRACKETS) return container(text, start, opener as keyof typeof BRACKETS, depth);
  const number = matchAt(NUMBER, text, start);
  const end = start + (number?.[0].length ?? 0);
  if (number && (depth === 0 || /[,:)\]}]/.test(text[end])))
    return { value: { type: number[1] || number[2] || number[3] ? 'float' : 'int', text: number[0] }, end };
  return depth > 0 ? atom(text, start) : undefined;
}
