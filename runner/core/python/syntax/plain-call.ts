import type { Stmt } from './syntax';

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);
const CALL = /^(?:(\w+) = )?(\w+)(?:\.(\w+))?\((.{0,200})\)$/;
const LITERAL = /^('[\w .?!-]*'|0|[1-9]\d{0,8})$/;

const isName = (word: string): boolean => /^[A-Za-z_]\w*$/.test(word) && !KEYWORDS.has(word);

function argumentOf(text: string): string | number | [string] {
  if (isName(text)) return [text];
  return text[0] === "'" ? text.slice(1, -1) : Number(text);
}

/**
 * A line such as `game.guess('a', 2)` or `game = Game()`, and nothing for any other. Most lines are such. They are spared
 * the parser, and a sandbox is spared a tree that takes longer to read than to run.
 */
export function plainCall(source: string): Stmt[] | undefined {
  const [, target = '', name, method = '', list] = CALL.exec(source) ?? [];
  if (!name || ![target, name, method].filter(Boolean).every(isName)) return undefined;
  const words = list ? list.split(', ') : [];
  if (!words.every((word) => isName(word) || LITERAL.test(word))) return undefined;
  return [{ is: 'plain', call: [target, name, method, ...words.map(argumentOf)] }];
}
