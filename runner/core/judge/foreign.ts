import { type Literal, parseLiteral } from './literal';
import { unwrapped } from './pretty';

/** The values of Python's that JavaScript has nothing for, by their `repr`. */
const FOREIGN: [pattern: RegExp, name: string][] = [
  [/^(b'.*'|b".*"|bytearray\(b.*\))$/, 'bytes'],
  [/^(-?[\d.]+(e[-+]\d+)?j|\(-?[\d.e+-]+[-+][\d.e+-]+j\))$/, 'a complex number'],
  [/^(defaultdict\(|OrderedDict\(|deque\(\[|mappingproxy\(\{|datetime\.\w+\()/, "a type of Python's library"],
];

const named = (text: string): string | undefined => FOREIGN.find(([pattern]) => pattern.test(text))?.[1];

function within(value: Literal): string | undefined {
  return 'text' in value ? named(value.text) : value.items.map(within).find(Boolean);
}

/** What the last line of some output holds that no JavaScript value is shown as. */
export function foreignValueIn(output: string): string | undefined {
  const line = unwrapped(output).trimEnd().split('\n').at(-1) ?? '';
  const parsed = parseLiteral(`[${line}]`, 0);
  return named(line) ?? (parsed && within(parsed.value));
}
