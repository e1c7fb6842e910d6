// Sucrase exports no tokenizer, so its inner modules are used here alone, and its version is pinned.
import { parse } from 'sucrase/dist/parser';
import type { Token } from 'sucrase/dist/types/parser/tokenizer';

export { TokenType } from 'sucrase/dist/parser/tokenizer/types';
export { IdentifierRole, isDeclaration, isTopLevelDeclaration } from 'sucrase/dist/parser/tokenizer';
export type { Token };

/** The tokens of some JavaScript or TypeScript, or nothing if it does not parse. */
export function tokensOf(code: string, typescript: boolean = false): Token[] | undefined {
  try {
    return parse(code, false, typescript, false).tokens;
  } catch {
    return undefined;
  }
}
