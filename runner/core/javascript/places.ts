import type { Source } from './source';
import { TokenType } from './tokens';

/**
 * Has each `throw` tell a `ThrowLog` where it is. An assignment needs no closing bracket, and keeps the value.
 * With `new` and an index, `MemberReader` takes none of it for the solution's use of a dict.
 */
export function markThrows(source: Source): void {
  const { tokens, words, text } = source;
  tokens.forEach(({ type, start, isType }, index) => {
    if (type !== TokenType._throw || isType) return;
    // What follows on another line is a syntax error, and must stay one.
    if (words[index + 1] === ';' || text.slice(start, tokens[index + 1].start).includes('\n')) return;
    const column = start - text.lastIndexOf('\n', start);
    source.replace(index, `throw new __Throw(${source.lineOf(index)}, ${column})['value'] =`);
  });
}

/** Whether a statement is neither part nor body of another, so that one more can go before it. */
function standsAlone({ words }: Source, start: number): boolean {
  let index = start - 1;
  if (words[index] !== ')') return !/^(export|declare|as|else|do|[(:])$/.test(words[index]);
  for (let depth = 1; depth > 0 && index > 0;) depth += Number(words[--index] === ')') - Number(words[index] === '(');
  return !/^(if|for|await|while|with)$/.test(words[index - 1]);
}

/** QuickJS notes no place for a pattern, and would blame the statement before. So an empty one is put on its line. */
export function markPatterns(source: Source): void {
  const { tokens, words } = source;
  tokens.forEach(({ type, isType }, index) => {
    if ((type !== TokenType._const && type !== TokenType._let) || isType || !/^[[{]$/.test(words[index + 1])) return;
    const start = words[index - 1] === '(' && words[index - 2] === 'for' ? index - 2 : index;
    if (standsAlone(source, start)) source.prepend(start, ';0;');
  });
}
