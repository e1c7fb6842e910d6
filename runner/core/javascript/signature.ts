import { type AnyNode, type Class, type Function as FunctionNode, type Pattern, parse } from 'acorn';
import { Source } from './source';
import { TokenType } from './tokens';

export interface JsParameter {
  /** Absent for a destructured one. */
  name?: string;
  rest: boolean;
  /** Its default shows that it is no options object. */
  primitive: boolean;
}

export interface Signature {
  /** A `constructor` is a plain function that uses its own `this` or `new.target`. */
  kind: 'class' | 'constructor' | 'function';
  /** Null for a class that inherits its constructor. */
  parameters: JsParameter[] | null;
}

const HAS_OWN_THIS = new Set(['FunctionExpression', 'FunctionDeclaration', 'ClassBody']);
const PRIMITIVES = new Set(['TemplateLiteral', 'UnaryExpression', 'BinaryExpression']);

function usesThis(root: object): boolean {
  const pending: unknown[] = Object.values(root);
  while (pending.length) {
    const part = pending.pop();
    if (typeof part !== 'object' || part === null) continue;
    const node = part as AnyNode;
    if (node.type === 'ThisExpression' || (node.type === 'MetaProperty' && node.meta.name === 'new')) return true;
    if (!HAS_OWN_THIS.has(node.type)) for (const child of Object.values(node)) pending.push(child);
  }
  return false;
}

function parameterOf(pattern: Pattern): JsParameter {
  const [target, fallback] = pattern.type === 'AssignmentPattern' ? [pattern.left, pattern.right] : [pattern];
  return {
    name: target.type === 'Identifier' ? target.name : undefined,
    rest: target.type === 'RestElement',
    primitive:
      fallback?.type === 'Literal' ? typeof fallback.value !== 'object' : PRIMITIVES.has(fallback?.type ?? 'none'),
  };
}

/** Parses an expression that was cut out of its file, and may use what only its surroundings allow. */
function expressionOf(code: string): AnyNode | undefined {
  try {
    const [wrapper] = parse(`function _() { (${code}\n) }`, {
      ecmaVersion: 'latest',
      allowSuperOutsideMethod: true,
      allowImportExportEverywhere: true,
      checkPrivateFields: false,
    }).body;
    const statement = wrapper.type === 'FunctionDeclaration' ? wrapper.body.body[0] : undefined;
    return statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  } catch {
    return undefined;
  }
}

function methodOf(source: string): FunctionNode | undefined {
  const literal = expressionOf(`{${source}}`);
  // Only a class can hold a private method, and only an object literal one that is not strict.
  const holder = literal ?? expressionOf(`class {${source}}`);
  let member: AnyNode | undefined;
  if (holder?.type === 'ObjectExpression') member = holder.properties[0];
  if (holder?.type === 'ClassExpression') member = holder.body.body[0];
  if (member?.type !== 'Property' && member?.type !== 'MethodDefinition') return undefined;
  return member.value.type === 'FunctionExpression' ? member.value : undefined;
}

function constructorParameters({ body }: Class): JsParameter[] | null {
  for (const member of body.body)
    if (member.type === 'MethodDefinition' && member.kind === 'constructor')
      return member.value.params.map(parameterOf);
  return null;
}

const PLAIN_DEFAULTS = new Set([TokenType.num, TokenType.string, TokenType._true, TokenType._false]);

/** The parameters in the tokens after an opening bracket, if each is a name with at most a literal for its default. */
function plainParameters({ tokens, words }: Source, first: number): JsParameter[] | undefined {
  const parameters: JsParameter[] = [];
  for (let index = first; words[index] !== ')'; index += Number(words[index] === ',')) {
    const primitive = words[index + 1] === '=';
    if (tokens[index].type !== TokenType.name || words[index].includes('\\')) return undefined;
    if (primitive && !PLAIN_DEFAULTS.has(tokens[index + 2].type)) return undefined;
    parameters.push({ name: words[index], rest: false, primitive });
    index += primitive ? 3 : 1;
    if (words[index] !== ',' && words[index] !== ')') return undefined;
  }
  return parameters;
}

/**
 * A second parser would slow the grading of a course by a tenth, so the usual constructor is read from its tokens.
 * This guesses where its body opens, and closes the class there. A wrong guess does not parse.
 */
function leadingConstructor(text: string): JsParameter[] | undefined {
  const start = /^class\s/.test(text) ? text.indexOf('constructor') : -1;
  const opening = start < 0 ? null : /\)\s*\{/.exec(text.slice(start));
  if (!opening) return undefined;
  const source = new Source(`(${text.slice(0, start + opening.index)}) {} })`, false);
  const { tokens, words } = source;
  const name = tokens.findIndex((token) => token.start === start + 1);
  const isOwn = name > 0 && tokens[name].contextId === tokens[1].contextId;
  const isConstructor = isOwn && words[name] === 'constructor' && words[name + 1] === '(';
  return isConstructor && /^[{};]$/.test(words[name - 1]) ? plainParameters(source, name + 2) : undefined;
}

/** Reads the source text of a function, method or class. Null where the source is hidden, as a bound function's is. */
export function signatureOf(source: string): Signature | null {
  const parameters = leadingConstructor(source);
  if (parameters) return { kind: 'class', parameters };
  const node = expressionOf(source);
  if (node?.type === 'ClassExpression') return { kind: 'class', parameters: constructorParameters(node) };
  if (node?.type === 'FunctionExpression') {
    const constructs = !node.async && !node.generator && usesThis(node);
    return { kind: constructs ? 'constructor' : 'function', parameters: node.params.map(parameterOf) };
  }
  const callable = node?.type === 'ArrowFunctionExpression' ? node : methodOf(source);
  return callable ? { kind: 'function', parameters: callable.params.map(parameterOf) } : null;
}
