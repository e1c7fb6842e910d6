import { matchAt } from '../text/match';
import type { Literal, Parsed } from './literal';

/** IPython shows no more items of a collection than this. */
const MAX_ITEMS = 1000;
const MAX_NESTING = 200;
/** What IPython lays out itself. Anything else is shown by its own `repr`. */
const OPENER =
  /[[({]|(?:\w+\.)*(defaultdict|Counter|OrderedDict|deque|UserList|frozenset|mappingproxy|namespace|\w*(?:Error|Exception))\(/y;
const CLOSERS: Record<string, string> = { '[': ']', '{': '}' };
const SEPARATOR = /,(?: |\n *)/y;
const KEYWORD = /\w+=/y;
const ITEM_END = /,[ \n)]|: |[)\]}]/y;
const STRING = /(?<!\w)[br]?(?:'[^'\\\n]*(?:\\.[^'\\\n]*)*'|"[^"\\\n]*(?:\\.[^"\\\n]*)*")/y;

const textAt = (pattern: RegExp, text: string, position: number): string => matchAt(pattern, text, position)?.[0] ?? '';

function scalar(text: string): Literal {
  if (/^-?\d+$/.test(text)) return { type: 'int', text };
  return { type: /^-?\d+(\.\d*)?(e[-+]?\d+)?$/.test(text) ? 'float' : 'atom', text };
}

function call(name: string, items: Literal[]): Literal {
  const [first] = items;
  if (name === 'frozenset' && first?.type === 'set') return { ...first, type: 'frozenset' };
  if (name === 'UserList' && first?.type === 'list') return first;
  // Its order counts, and Python writes it as pairs or as a dict, depending on the version.
  if (name === 'OrderedDict' && first?.type === 'dict')
    return call(name, [{ ...first, type: 'list', items: first.items.map(asPair) }]);
  return { type: 'call', items: [{ type: 'atom', text: name }, ...items] };
}

const asPair = (entry: Literal): Literal => ('items' in entry ? { ...entry, type: 'tuple' } : entry);

/** Reads a value as `repr` writes it or, with `isPretty`, as IPython does. */
class ValueReader {
  constructor(
    private readonly text: string,
    private readonly isPretty: boolean,
  ) {}

  value(start: number, indent: number, depth: number): Parsed | undefined {
    const opener = textAt(OPENER, this.text, start);
    if (depth > MAX_NESTING) return undefined;
    return opener ? this.container(start, opener, indent + opener.length, depth + 1) : this.atom(start, indent);
  }

  private atom(start: number, indent: number): Parsed | undefined {
    const { text } = this;
    let end = start;
    for (let depth = 0; end < text.length && (depth > 0 || !textAt(ITEM_END, text, end));) {
      if ('([{<'.includes(text[end])) depth++;
      else if (')]}>'.includes(text[end]) && !text.startsWith('->', end - 1)) depth = Math.max(0, depth - 1);
      end += textAt(STRING, text, end).length || 1;
    }
    const own = text.slice(start, end);
    // IPython indents the lines of an item's own `repr`.
    const isIndented = this.isPretty && own.includes('\n');
    const value = scalar(isIndented ? own.replace(new RegExp(`\n {0,${indent}}`, 'g'), '\n') : own);
    return own ? { value, end } : undefined;
  }

  private item(start: number, opener: string, indent: number, depth: number): Parsed | undefined {
    const keyword = opener.length > 1 ? textAt(KEYWORD, this.text, start) : '';
    const first = this.value(start + keyword.length, indent + keyword.length, depth);
    if (first && keyword) return { value: { type: 'entry', items: [scalar(keyword), first.value] }, end: first.end };
    if (!first || !this.text.startsWith(': ', first.end)) return first;
    const second = this.item(first.end + 2, '', indent, depth + 1);
    return second && { value: { type: 'entry', items: [first.value, second.value] }, end: second.end };
  }

  private container(start: number, opener: string, indent: number, depth: number): Parsed | undefined {
    const { text } = this;
    const items: Literal[] = [];
    let end = start + opener.length;
    while (text[end] !== (CLOSERS[opener] ?? ')')) {
      if (opener === '(' && items.length === 1 && text.startsWith(',)', end))
        return { value: { type: 'tuple', items }, end: end + 2 };
      const separator = items.length ? textAt(SEPARATOR, text, end) : '';
      if (items.length && (this.isPretty ? !separator : separator !== ', ')) return undefined;
      const item = this.item(end + separator.length, opener, indent, depth);
      if (!item) return undefined;
      items.push(item.value);
      end = item.end;
    }
    const isCut = this.isPretty && items.length === MAX_ITEMS + 1 && text.endsWith(' ...', end);
    if (isCut) items.pop();
    end++;
    if (opener === '[') return { value: { type: 'list', items, isCut }, end };
    if (opener === '{')
      return { value: { type: items.every(({ type }) => type === 'entry') ? 'dict' : 'set', items, isCut }, end };
    if (opener === '(' && items.length !== 1) return { value: { type: 'tuple', items, isCut }, end };
    return { value: call(opener.slice(opener.lastIndexOf('.') + 1, -1), items), end };
  }
}

function whole(text: string, isPretty: boolean): Literal | undefined {
  if (!textAt(OPENER, text, 0)) return scalar(text);
  const parsed = new ValueReader(text, isPretty).value(0, 0, 0);
  return parsed?.end === text.length ? parsed.value : undefined;
}

export const parsePretty = (text: string): Literal | undefined => whole(text, true);
export const parseRepr = (text: string): Literal | undefined => whole(text, false);

/** For a collection that cannot be parsed, because of its items' own `repr`. */
export const unwrapped = (text: string): string => text.replace(/,\n +/g, ', ');

export const withoutAddresses = (text: string): string => text.replace(/ at 0x[\da-f]+(?=[>;])/gi, '');

const lastName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** A function, a plain object or a pattern, without what only IPython or only `repr` shows of it. */
function essence(text: string): string {
  const name = /^<(?:function|built-in function|built-in method) ((?:[\w.]|<\w+>)*)/.exec(text)?.[1];
  if (name !== undefined) return `<function ${lastName(name) || '<lambda>'}>`;
  if (text.startsWith('re.compile('))
    return text.replace(/(?<=^re\.compile\()r|(,\s+|\|)re\.UNICODE/g, '').replaceAll('\\\\', '\\');
  return text.replace(
    /<((?:[\w.]|<locals>)+)(?: object(?: at 0x[\da-f]+)?| at 0x[\da-f]+)>/gi,
    (_, type: string) => `<${lastName(type)} object>`,
  );
}

/** Whether IPython shows as `pretty` a value that has this `repr`. A module's name depends on the file's, so it does not count. */
export function isPrettyForm(pretty: string, repr: string): boolean {
  if (/^b?['"]/.test(repr)) return false;
  const type = /^<class '(.+)'>$/.exec(repr)?.[1];
  if (type !== undefined)
    return pretty === type || (/^[\p{L}_][\p{L}\d_.<>-]*$/u.test(pretty) && pretty.endsWith(`.${lastName(type)}`));
  // An exception has its module in front, and a subclass of `defaultdict` has its factory's bare name.
  if (/^[a-z_][\w.]*\.[A-Z]\w*\(/.test(pretty) && unwrapped(pretty).replace(/^[\w.]*\./, '') === repr) return true;
  if (/^\w+\(<class '/.test(repr) && unwrapped(pretty) === repr.replace(/<class '(.+?)'>/, '$1')) return true;
  return withoutAddresses(essence(pretty)) === withoutAddresses(essence(repr));
}
