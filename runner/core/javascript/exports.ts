import type { Source } from './source';
import { TokenType, isDeclaration } from './tokens';

/*
 * Sucrase exports a variable by rewriting each assignment to it. That loses all but the first name of a declaration,
 * misses destructuring, and turns `n++` into a bracket that continues the line above. So variables and functions are
 * exported here, by getters, which are also as live and as early as a module's own bindings.
 */

type Binding = [exported: string, local: string];

const OPENING = new Set([TokenType.braceL, TokenType.bracketL]);
const CLOSING = new Set([TokenType.braceR, TokenType.bracketR]);

/** The names in `a = 1, { b, c = 2 } = d`. */
function variablesFrom({ tokens, words }: Source, first: number): string[] {
  const names: string[] = [];
  for (let index = first; ; index++) {
    let depth = 0;
    do {
      const token = tokens[index];
      if (isDeclaration(token)) names.push(words[index]);
      depth += Number(OPENING.has(token.type)) - Number(CLOSING.has(token.type));
      index = token.rhsEndIndex ?? index + 1;
    } while (depth > 0);
    while (tokens[index].isType && words[index] !== 'export') index++;
    index = tokens[index].rhsEndIndex ?? index;
    if (tokens[index].type !== TokenType.comma) return names;
  }
}

/** Takes the file's own values out of `{ a, b as c }`. Types and what is imported are left to sucrase. */
function takeListed(source: Source, first: number): Binding[] {
  const { words, tokens } = source;
  const end = words.indexOf('}', first);
  if (words[end + 1] === 'from' && tokens[end + 2].type === TokenType.string) return [];
  const bindings: Binding[] = [];
  for (let start = first, next = first; start < end; start = ++next) {
    while (next < end && words[next] !== ',') next++;
    if (!source.values.has(words[start]) || (next - start) % 2 === 0) continue;
    bindings.push([words[next - 1].replace(/^['"]|['"]$/g, ''), words[start]]);
    for (let index = start; index <= Math.min(next, end - 1); index++) source.replace(index, '');
  }
  return bindings;
}

function takeExport(source: Source, index: number): Binding[] {
  const { words } = source;
  if (words[index + 1] === '{') return takeListed(source, index + 2);
  const keyword = index + (words[index + 1] === 'async' ? 2 : 1);
  let names: string[];
  if (words[keyword] === 'function') names = [words[keyword + (words[keyword + 1] === '*' ? 2 : 1)]];
  else if (/^(const|let|var)$/.test(words[keyword]) && words[keyword + 1] !== 'enum')
    names = variablesFrom(source, keyword + 1);
  else return [];
  source.replace(index, '');
  return names.map((name) => [name, name]);
}

/** Takes exports out of a file, and gives the code that makes them, for its head. */
export function takeExports(source: Source): string {
  const bindings = source.placesOf('export').flatMap((index) => {
    const { type, isType, scopeDepth } = source.tokens[index];
    return type === TokenType._export && !isType && scopeDepth === 0 ? takeExport(source, index) : [];
  });
  if (bindings.length === 0) return '';
  const getters = bindings.map(([name, local]) => `${JSON.stringify(name)}: { enumerable: true, get: () => ${local} }`);
  return `({}).constructor.defineProperties(__module.exports, { __esModule: { value: true }, ${getters.join(', ')} });`;
}
