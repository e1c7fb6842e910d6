import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { faultAt } from '../fault';
import { splitLines } from './decode';

const MAX_NESTING = 200;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;

/** JSON as we write it for people and their programs. */
export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const lineAt = (text: string, offset: number): number => splitLines(text.slice(0, offset)).length;

function refuseDeepNesting(text: string, file: string): void {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(new RegExp(`${STRING.source}|[[\\]{}]`, 'g'))) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (depth > MAX_NESTING)
      throw faultAt(file, lineAt(text, index), `the JSON is nested more than ${MAX_NESTING} deep.`);
  }
}

/** Parses JSON as people edit it, with comments, trailing commas and no-break spaces, into a tree that has positions. */
export function jsonTree(text: string, file: string): Node {
  refuseDeepNesting(text, file);
  const spaced = text.replace(new RegExp(`${STRING.source}|[\\u00a0\\u202f\\u200b\\ufeff]`, 'g'), (token) =>
    token.length > 1 ? token : ' ',
  );
  const errors: ParseError[] = [];
  const tree = parseTree(spaced, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return tree;
  if (text.trim() === '') throw faultAt(file, 1, 'the file is empty.');
  const { error, offset } = errors[0];
  const cause = /[“”‘’]/.test(text[offset] ?? '')
    ? `a curly quote (${text[offset]}) stands where JSON needs a straight one (")`
    : printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
  throw faultAt(file, lineAt(text, offset), `this is not valid JSON: ${cause}.`);
}
