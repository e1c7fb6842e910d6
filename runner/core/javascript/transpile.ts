import { transform } from 'sucrase';
import { messageOf } from '../fault';
import { TokenType, tokensOf } from './tokens';

type Lack = { lacks: string; advice: string; line: number };
export type Transpiled = { code: string; lines: number } | { syntaxError: string; line: number } | Lack;

/** What is added to the foot of the solution's file, so that names which it does not export can be found. */
const PEEK_FOOTER = '\n;module.__peek = (__code) => eval(__code);\n';
const MODULE_SYNTAX = /\b(import|export)\b/;
const PARAMETER_PROPERTY = /\bconstructor\s*\([^{]*\b(private|protected|public|readonly)\s/;
const NEEDS_A_LOOK = /\b(namespace|module)\s+[\w$]|^\s*@|\bimport\s*\.\s*meta\b/m;

/** Finds what sucrase would drop or pass on in silence, and gives `import.meta` a name that a function can have. */
function vetted(source: string, typescript: boolean): { code: string } | Lack {
  const tokens = NEEDS_A_LOOK.test(source) ? (tokensOf(source, typescript) ?? []) : [];
  const words = tokens.map(({ start, end }) => source.slice(start, end));
  let code = source;
  for (const [index, { type, start, isType }] of [...tokens.entries()].reverse()) {
    const line = (): number => source.slice(0, start).split('\n').length;
    if (type === TokenType.at) return { lacks: 'A decorator', advice: 'Call the function directly', line: line() };
    const opensBlock = /^[\w$]+$/.test(words[index + 1]) && /^[{.]$/.test(words[index + 2]);
    if (isType && /^(namespace|module)$/.test(words[index]) && opensBlock && words[index - 1] !== 'declare') {
      return { lacks: 'A `namespace`', advice: 'Move its members to the top level of the file', line: line() };
    }
    if (words[index] === 'import' && words[index + 1] === '.')
      code = `${code.slice(0, start)}__meta${code.slice(tokens[index + 2].end)}`;
  }
  return { code };
}

/** A file as an expression for QuickJS, with its lines where they were. */
export function transpile(text: string, file: string, isEntry: boolean): Transpiled {
  const typescript = /\.[cm]?ts$/i.test(file);
  const checked = vetted(text.replace(/^#!.*/, ''), typescript);
  if (!('code' in checked)) return checked;
  let { code } = checked;
  // A plain script is left alone, since sucrase would make it strict.
  if (typescript || MODULE_SYNTAX.test(code)) {
    try {
      // Native fields are set before parameter properties, which their initialisers may read.
      const disableESTransforms = !(typescript && PARAMETER_PROPERTY.test(code));
      const isModule =
        typescript ||
        (tokensOf(code) ?? []).some(({ type }) => type === TokenType._import || type === TokenType._export);
      if (isModule)
        code = transform(code, {
          transforms: typescript ? ['typescript', 'imports'] : ['imports'],
          disableESTransforms,
        }).code;
    } catch (error) {
      const { loc } = error as { loc?: { line: number } };
      return { syntaxError: messageOf(error).replace(/ \(\d+:\d+\)$/, ''), line: loc?.line ?? 1 };
    }
  }
  const kind = isEntry && /\bawait\b/.test(code) ? 'async function' : 'function';
  return {
    code: `((exports, require, module, __filename, __dirname, __meta) => ${kind} () {${code}${isEntry ? PEEK_FOOTER : '\n'}})`,
    lines: code.split('\n').length,
  };
}
