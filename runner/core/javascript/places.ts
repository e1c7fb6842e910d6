import type { Source } from './source';
import { TokenType } from './tokens';

/**
 * Has each `throw` tell a `ThrowLog` where it is. An assignment needs no closing bracket, and keeps the value.
 * With `new` and an index, `MemberReader` takes none of it for the solution's use of a dict.
 */
export function markThrows(source: Source): void {
  const { tokens, words, text } = source;
  source.placesOf('throw').forEach((index) => {
    const { type, start, isType } = tokens[index];
    if (type !== TokenType._throw || isType) return;
    // What follows on another line is a syntax error, and must stay one.
    if (words[index + 1] === ';' || text.slice(start, tokens[index + 1].start).includes('\n')) return;
    const column = start - text.lastIndexOf('\n', start);
    source.replace(index, `throw new __Throw(${source.lineOf(index)}, ${column})['value'] =`);
  });
}

const OPENERS = new Set([TokenType.parenL, TokenType.braceL, TokenType.dollarBraceL]);
const CLOSERS = new Set([TokenType.parenR, TokenType.braceR]);

/** Has each `catch` show the engine what it has caught, before the solution looks at it. */
export function markCatches(source: Source): void {
  const { tokens, words } = source;
  source.placesOf('catch').forEach((index) => {
    if (tokens[index].type !== TokenType._catch || words[index + 1] !== '(') return;
    let closing = index + 1;
    for (let depth = 1; depth > 0;)
      depth += Number(OPENERS.has(tokens[++closing].type)) - Number(CLOSERS.has(tokens[closing].type));
    const binding = tokens
      .slice(index + 2, closing)
      .flatMap(({ isType }, offset) => (isType ? [] : index + 2 + offset));
    if (binding.length === 1) return source.replace(closing + 1, `{__Throw['caught'] = ${words[binding[0]]};`);
    const pattern = binding.map((each) => words[each]).join(' ');
    binding.forEach((each, offset) => source.replace(each, offset ? '' : '__error'));
    source.replace(closing + 1, `{let ${pattern} = __Throw['caught'] = __error;`);
  });
}

function wordBeforeOpening({ tokens, words }: Source, closing: number): string {
  let index = closing;
  for (let depth = 1; depth > 0 && index > 0;)
    depth += Number(CLOSERS.has(tokens[--index].type)) - Number(OPENERS.has(tokens[index].type));
  return words[index - 1];
}

/** Whether a statement is neither part nor body of another, so that one more can go before it. */
function standsAlone(source: Source, start: number): boolean {
  const { words } = source;
  if (words[start - 1] === ')') return !/^(if|for|await|while|with)$/.test(wordBeforeOpening(source, start - 1));
  if (words[start] === 'while' && words[start - 1] === '}') return wordBeforeOpening(source, start - 1) !== 'do';
  return !/^(export|declare|as|else|do|[(:])$/.test(words[start - 1]);
}

/**
 * QuickJS blames the statement before for a pattern that fails, and for a loop in which the time runs out. So one that
 * does nothing, and that is not optimised away, is put on their line.
 */
export function markStatements(source: Source): void {
  const { tokens, words } = source;
  // After a `do` without braces, any `while` may be its end.
  const hasBareDo = source
    .placesOf('do')
    .some((index) => tokens[index].type === TokenType._do && words[index + 1] !== '{');
  tokens.forEach(({ type, isType }, index) => {
    const isPattern = (type === TokenType._const || type === TokenType._let) && /^[[{]$/.test(words[index + 1]);
    const isLoop = type === TokenType._for || type === TokenType._do || (type === TokenType._while && !hasBareDo);
    if ((isPattern || isLoop) && !isType && standsAlone(source, index)) source.prepend(index, ';~0;');
  });
}
