import { type Token, TokenType, tokensOf } from './tokens';

export interface JsParameter {
  /** Absent for a destructured one. */
  name?: string;
  rest: boolean;
  /** Its default shows that it is no options object. */
  primitive: boolean;
}

const OPENERS = new Set([TokenType.parenL, TokenType.bracketL, TokenType.braceL, TokenType.dollarBraceL]);
const CLOSERS = new Set([TokenType.parenR, TokenType.bracketR, TokenType.braceR]);

/**
 * The parameters of a function or class, from its source text.
 * Null for a class that inherits its constructor, and for a function whose source is hidden.
 */
export function parametersOf(functionSource: string): JsParameter[] | null {
  const isClass = /^class[\s{]/.test(functionSource);
  let code = `(${functionSource})`;
  let tokens = tokensOf(code)?.slice(1);
  if (!tokens) tokens = tokensOf((code = `({${functionSource}})`))?.slice(2);
  if (!tokens) return null;
  const text = (token: Token | undefined): string => (token ? code.slice(token.start, token.end) : '');
  if (tokens[1]?.type === TokenType.arrow) return [{ name: text(tokens[0]), rest: false, primitive: false }];

  let depth = 0;
  let groups: Token[][] | undefined;
  for (const [index, token] of tokens.entries()) {
    if (CLOSERS.has(token.type)) depth--;
    const listDepth = isClass ? 1 : 0;
    if (groups && depth === listDepth) break;
    if (groups && depth === listDepth + 1 && token.type === TokenType.comma) groups.push([]);
    else groups?.[groups.length - 1].push(token);
    const named = !isClass || (text(tokens[index - 1]) === 'constructor' && text(tokens[index - 2]) !== '.');
    if (!groups && token.type === TokenType.parenL && depth === listDepth && named) groups = [[]];
    if (OPENERS.has(token.type)) depth++;
  }
  if (!groups) return null;
  return groups
    .filter((group) => group.length > 0)
    .map(([first, second, third]) => ({
      name: OPENERS.has(first.type) || first.type === TokenType.ellipsis ? undefined : text(first),
      rest: first.type === TokenType.ellipsis,
      primitive: text(second) === '=' && /^([-\d'"`]|true$|false$)/.test(text(third)),
    }));
}
