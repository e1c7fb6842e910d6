import type { Source } from './source';
import { TokenType } from './tokens';

const ACCESS = new Set([TokenType._public, TokenType._private, TokenType._protected]);

/** Where there are no semicolons, a type or a modifier may be all that keeps two statements apart. */
export function separateStatements(source: Source): void {
  const { tokens, words } = source;
  words.forEach((word, index) => {
    const declaresType =
      tokens[index].isType &&
      tokens[index + 1]?.type === TokenType.name &&
      (word === 'interface' || (word === 'type' && /^[=<]$/.test(words[index + 2])));
    const startsMember = ACCESS.has(tokens[index].type);
    if (!declaresType && !(startsMember && /^[*[]$/.test(words[index + 1]))) return;
    let start = index;
    while (/^(export|default|declare)$/.test(words[start - 1])) start--;
    if (!/^(import|[{(,.;])$/.test(words[start - 1])) source.prepend(start, ';');
  });
}

/** Without its type, a line break after `return <T>` would end the statement, and one after `as T` would not. */
export function keepLineBreaksMeaning(source: Source): void {
  const { tokens, words, text } = source;
  for (let first = 1; first < tokens.length; first++) {
    if (!tokens[first].isType || tokens[first - 1].isType) continue;
    let next = first;
    while (tokens[next].isType && next < tokens.length - 1) next++;
    const breaksBefore = (index: number, from: number): boolean =>
      text.slice(tokens[from].end, tokens[index].start).includes('\n');
    const isOperand = /^(return|yield)$/.test(words[first - 1]) && words[first] === '<' && words[first - 2] !== '.';
    // An assignment needs no closing bracket.
    if (
      isOperand &&
      tokens[first - 1].type !== TokenType.name &&
      !breaksBefore(first, first - 1) &&
      breaksBefore(next, first)
    )
      source.prepend(first, ' [][0] = ');
    if (/^(as|satisfies)$/.test(words[first]) && /^[([`]$/.test(words[next]) && breaksBefore(next, next - 1))
      source.prepend(next, ';');
  }
}

/** Sucrase leaves an import where it stands. One whose names are used above it is moved to the top. */
export function hoistImports(source: Source): string {
  const { tokens, words } = source;
  const used = new Set<string>();
  let hoisted = '';
  const last = words.lastIndexOf('import');
  for (let index = 0; index <= last; index++) {
    if (tokens[index].type !== TokenType._import || /^[(.]$/.test(words[index + 1]) || tokens[index].isType) {
      if (tokens[index].type === TokenType.name && tokens[index].identifierRole !== null) used.add(words[index]);
      continue;
    }
    const start = index;
    while (tokens[index].type !== TokenType.string && words[index] !== '=') index++;
    const clause = words.slice(start, index + 1);
    const isPlain = words[index - 1] === 'from' && !/^(with|assert)$/.test(words[index + 1]);
    if (!isPlain || !clause.some((word) => used.has(word))) continue;
    hoisted += `${clause.join(' ')};`;
    clause.forEach((_, offset) => source.replace(start + offset, offset ? '' : ';'));
  }
  return hoisted;
}
