import { type AnyNode, type Class, type Function as FunctionNode, type Pattern, parse } from 'acorn';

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

/**
 * Most of a class follows its constructor, and parsing that would slow the grading of a course by a tenth.
 * So this guesses where the constructor's body opens and closes the class there. A wrong guess does not parse.
 */
function leadingConstructor(source: string): JsParameter[] | null {
  const start = source.startsWith('class') ? source.indexOf('constructor') : -1;
  const opening = start < 0 ? null : /\)\s*\{/.exec(source.slice(start));
  const node = opening && expressionOf(`${source.slice(0, start + opening.index)}) {} }`);
  return node?.type === 'ClassExpression' ? constructorParameters(node) : null;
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
