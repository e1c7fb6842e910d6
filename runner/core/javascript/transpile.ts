import { transform } from 'sucrase';
import { messageOf } from '../fault';
import { isWellFormed } from './declarations';
import { takeExports } from './exports';
import { orderFields } from './fields';
import { markCatches, markStatements, markThrows } from './places';
import { Source } from './source';
import { hoistImports, keepLineBreaksMeaning, separateStatements } from './statements';
import { TokenType, isTopLevelDeclaration } from './tokens';

export type Lack = { lacks: string; advice: string; line: number };
export type Transpiled = { code: string; lines: number } | { syntaxError: string; line: number } | Lack;

const STRICT = '"use strict";';

export const isTypeScript = (file: string): boolean => /\.[cm]?ts$/i.test(file);

/** What to say of a file that an engine's parser refuses and that is right all the same. */
export const syntaxLack = (line: number): Lack => ({ lacks: 'This syntax', advice: 'Write it another way', line });

const OPERATOR = /^([-+*/%]|\*\*)$/;

/** In `a + b as T * c` the sum goes first, which it would not without the type. */
function splitsArithmetic({ tokens, words }: Source, start: number): boolean {
  let next = start;
  while (tokens[next]?.isType) next++;
  if (!OPERATOR.test(words[next])) return false;
  for (let index = start - 1, depth = 0; index >= 0 && depth >= 0; index--) {
    depth += Number(/^[)\]}]$/.test(words[index])) - Number(/^([([]|\$?\{)$/.test(words[index]));
    if (depth === 0 && /^([;,=?:]|=>|return)$/.test(words[index])) break;
    if (depth === 0 && OPERATOR.test(words[index])) return /^[*/%]/.test(words[next]);
  }
  return false;
}

/** Finds what sucrase would drop or pass on in silence. */
function lackIn(source: Source): Lack | undefined {
  const { tokens, words } = source;
  const lack = (lacks: string, advice: string, index: number): Lack => ({ lacks, advice, line: source.lineOf(index) });
  for (let index = 0; index < tokens.length; index++) {
    const { type, isType } = tokens[index];
    const word = words[index];
    if (type === TokenType.at) return lack('A decorator', 'Call the function directly', index);
    if (word === 'accessor' && /^[#\w$]/.test(words[index + 1]) && source.text[tokens[index].end] === ' ')
      if (!/^(in|of|as|instanceof|satisfies|from|extends)$/.test(words[index + 1]))
        return lack('An `accessor`', 'Use a plain field', index);
    if (isType && /^(as|satisfies)$/.test(word) && !tokens[index - 1].isType && splitsArithmetic(source, index))
      return lack(`\`${word}\` between two operators`, 'Put brackets round it', index);
    if (!isType || (word !== 'namespace' && word !== 'module') || words[index - 1] === 'declare') continue;
    if (/^[\w$]+$/.test(words[index + 1]) && /^[{.]$/.test(words[index + 2]))
      return lack('A `namespace`', 'Move its members to the top level of the file', index);
  }
  return undefined;
}

const metasIn = (source: Source): number[] =>
  source.placesOf('import').filter((index) => source.words[index + 1] === '.' && source.words[index + 2] === 'meta');

/** Gives `import.meta` a name that a function can have, and moves a module's own `require` out of sucrase's way. */
function rename(source: Source): void {
  const { words } = source;
  for (const index of metasIn(source))
    ['__meta', '', ''].forEach((part, offset) => source.replace(index + offset, part));
  for (const name of ['require', 'exports'])
    for (const index of source.placesOf(name))
      if (words[index - 1] !== '.' && words[index + 1] !== ':' && source.values.has(name))
        source.replace(index, `__${name}`);
}

/** A function is hoisted, so it takes a mark to tell whether loading has got as far as its declaration. */
function markFunctions(source: Source): string[] {
  const { tokens, words } = source;
  const names = new Set<string>();
  for (const index of source.placesOf('function')) {
    if (tokens[index].isType) continue;
    const name = index + (words[index + 1] === '*' ? 2 : 1);
    if (!tokens[name] || !isTopLevelDeclaration(tokens[name]) || tokens[index].scopeDepth > 0) continue;
    let start = index;
    for (const prefix of ['async', 'default', 'export']) if (words[start - 1] === prefix) start--;
    source.prepend(start, `;delete __module.__unreached.${words[name]};`);
    names.add(words[name]);
  }
  return [...names];
}

/** A file as an expression for an engine's loader, with its lines where they were. */
export function transpile(text: string, file: string, isEntry: boolean): Transpiled {
  const typescript = isTypeScript(file);
  const source = new Source(text.replace(/^#!.*/, ''), typescript);
  const { tokens, words } = source;
  const lack = lackIn(source);
  if (lack) return lack;
  const isModule =
    typescript ||
    metasIn(source).length > 0 ||
    tokens.some(
      ({ type }, index) => type === TokenType._export || (type === TokenType._import && words[index + 1] !== '('),
    );
  if (isModule) rename(source);
  markThrows(source);
  markCatches(source);
  markStatements(source);
  if (typescript) separateStatements(source);
  if (typescript) keepLineBreaksMeaning(source);
  if (typescript) orderFields(source);
  let head = isModule || /^(['"])use strict\1$/.test(words[0]) ? STRICT : '';
  if (isModule) head += takeExports(source);
  if (isEntry) {
    const unreached = markFunctions(source).map((name) => `${name}: true`);
    // Through `__peek`, names that are not exported can be found, even if the file does not get to its end.
    head += `__module.__unreached = { ${unreached.join(', ')} }; __module.__peek = (__code) => eval(__code);`;
  }
  let code = (isModule ? hoistImports(source) : '') + source.changed();
  try {
    if (isModule || tokens.length === 0 || tokens.some(({ type }) => type === TokenType._import))
      code = transform(code, {
        transforms: typescript ? ['typescript', 'imports'] : ['imports'],
        disableESTransforms: true,
      }).code.replace(STRICT, '');
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line ?? 1;
    if (isWellFormed(source.text, typescript)) return syntaxLack(line);
    const message = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
    const { pos = 0 } = error as { pos?: number };
    const endsTooSoon = message === 'Unexpectedly reached the end of input.' || pos >= code.trimEnd().length;
    return { syntaxError: endsTooSoon ? 'the file ends too soon: a bracket is not closed' : message, line };
  }
  const awaits = isEntry && source.placesOf('await').some((index) => tokens[index].type === TokenType.name);
  const body = `${awaits ? 'async ' : ''}function () {${head}${code}\n}`;
  return {
    code: `((exports, require, module, __filename, __dirname, __meta, __Throw, __module = module) => ${body})`,
    lines: code.split('\n').length,
  };
}
