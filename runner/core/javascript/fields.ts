import { addTo } from '../maps';
import type { Source } from './source';
import { TokenType } from './tokens';

/*
 * Native fields are set before a constructor's body, where sucrase sets parameter properties, and an initialiser may
 * read those. So in a class that has any, each initialiser becomes a private method that the constructor calls.
 */

const MODIFIERS = new Set(['private', 'protected', 'public', 'readonly', 'override']);

function closingOf({ words }: Source, opening: number): number {
  let index = opening;
  for (let depth = 1; depth > 0;) depth += Number(words[++index] === '(') - Number(words[index] === ')');
  return index;
}

function afterTypes({ tokens }: Source, first: number): number {
  let index = first;
  while (tokens[index].isType) index++;
  return index;
}

/** Returns the call that sets the field, or nothing for any other member. */
function deferField(source: Source, name: number): string {
  const { tokens, words } = source;
  const equals = afterTypes(source, name + 1);
  const end = tokens[equals].rhsEndIndex;
  const isPrivate = words[name - 1] === '#';
  let before = name - (isPrivate ? 2 : 1);
  while (MODIFIERS.has(words[before])) before--;
  if (!end || words[before] === 'static' || words[name] === ']') return '';
  const member = tokens[name].type === TokenType.name ? `.${isPrivate ? '#' : ''}${words[name]}` : `[${words[name]}]`;
  source.replace(equals, `; #__set${name}() { this${member} =`);
  source.prepend(end, '}');
  return `this.#__set${name}();`;
}

/** `members` are the braces of a class and the names in it. */
function orderClass(source: Source, members: number[], constructor: number): void {
  const { tokens, words } = source;
  const closing = closingOf(source, constructor + 1);
  const properties: string[] = [];
  for (let index = constructor + 2; index < closing; index++)
    if (MODIFIERS.has(words[index - 1]) && !tokens[index].isType && tokens[index].type === TokenType.name)
      properties.push(`${words[index]};`);
  if (properties.length === 0) return;
  const opening = members.find((index) => words[index] === '{') as number;
  const calls = members.map((index) => (/^[{}]$/.test(words[index]) ? '' : deferField(source, index))).join('');
  const body = afterTypes(source, closing + 1);
  const bodyEnd = members.find((index) => index > body) as number;
  let start = body;
  for (let index = body; index < bodyEnd && start === body; index++)
    if (words[index] === 'super' && words[index + 1] === '(') start = closingOf(source, index + 1);
  source.prepend(start + 1, `;${calls}`);
  source.prepend(opening + 1, properties.join(''));
}

/** Has the fields of TypeScript's classes set after their parameter properties, as its compiler does. */
export function orderFields(source: Source): void {
  const { tokens, words } = source;
  if (!words.includes('constructor')) return;
  const contexts = new Map<number, number[]>();
  tokens.forEach(({ contextId, isType }, index) => {
    if (contextId !== null && !isType) addTo(contexts, contextId, index);
  });
  for (const members of contexts.values()) {
    const constructor = members.find((index) => words[index] === 'constructor' && words[index + 1] === '(');
    if (constructor !== undefined) orderClass(source, members, constructor);
  }
}
