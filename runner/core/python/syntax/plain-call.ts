import type { Expr, Stmt } from './syntax';

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const CALL = /^(?:(\w+) = )?(\w+)(?:\.(\w+))?\((.{0,200})\)$/;
const LITERAL = /^('[\w .?!-]*'|0|[1-9]\d{0,8})$/;

const isName = (word: string): boolean => /^[A-Za-z_]\w*$/.test(word) && !KEYWORDS.has(word);

function argumentOf(text: string): Expr {
  if (isName(text)) return { is: 'name', name: text };
  return { is: 'constant', value: text[0] === "'" ? text.slice(1, -1) : Number(text) };
}

/**
 * What `parseStatements` makes of a line such as `game.guess('a', 2)` or `game = Game()`, and nothing for any other.
 * Many steps have no other lines, and are spared the start of the parser.
 */
export function plainCall(source: string): Stmt[] | undefined {
  const [, target, name, method, list] = CALL.exec(source) ?? [];
  if (!name || ![target, name, method].every((word) => word === undefined || isName(word))) return undefined;
  const words = list ? list.split(', ') : [];
  if (!words.every((word) => isName(word) || LITERAL.test(word))) return undefined;
  const first: Expr = { is: 'name', name };
  const callee: Expr = method ? { is: 'attribute', of: first, name: method } : first;
  const value: Expr = { is: 'call', callee, args: words.map(argumentOf), keywords: [] };
  return [target ? { is: 'assign', targets: [{ is: 'name', name: target }], value } : { is: 'echo', value }];
}
