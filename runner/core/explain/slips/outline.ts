import { type Syntax, around, childOf, statementsOf } from './tree';

/* What a solution defines and mentions, in the same terms for both languages. */

type Use = 'read' | 'write' | 'update' | 'call';

export interface Class {
  name: string;
  node: Syntax;
  /** It inherits or is decorated, so it may have members that its text does not show. */
  isOpen: boolean;
  methods: Routine[];
  /** The fields that its body or, in TypeScript, its constructor's parameters declare. */
  fields: { name: string; node: Syntax; hasValue: boolean }[];
}

export interface Routine {
  name: string;
  node: Syntax;
  body: Syntax;
  params: string[];
  owner?: Class;
  /** The function that it is defined in. */
  outer?: Routine;
  isConstructor: boolean;
  isStatic: boolean;
  /** A getter, a setter, or decorated in a way that may make it one. */
  isProperty: boolean;
  /** Its `return` and `yield` that give a value. */
  returns: Syntax[];
  prints: Syntax[];
}

/** A variable, or with `object` an attribute. */
export interface Mention {
  name: string;
  node: Syntax;
  use: Use;
  routine?: Routine;
  object?: Syntax;
}

export interface Outline {
  nodes: Syntax[];
  classes: Class[];
  routines: Routine[];
  variables: Mention[];
  members: Mention[];
  /** The nodes whose name matches, in the order of the text. */
  nodesNamed(name: RegExp): Syntax[];
  /** The named function that a node is in. */
  routineOf(node: Syntax): Routine | undefined;
}

const FUNCTION =
  /^(FunctionDefinition|FunctionDeclaration|MethodDeclaration|ArrowFunction|FunctionExpression|LambdaExpression)$/;
const NAMES = ['VariableName', 'VariableDefinition', 'PropertyDefinition', 'PrivatePropertyDefinition'];

export const isOwn = ({ object }: Mention): boolean => object?.text === 'self' || object?.text === 'this';

function isPythonTarget(node: Syntax): boolean {
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  switch (node.parent?.name) {
    case 'AssignStatement':
    case 'NamedExpression':
      return index === 0 || siblings.slice(index).some(({ name }) => name === 'AssignOp');
    case 'TupleExpression':
    case 'ArrayExpression':
      return isPythonTarget(node.parent);
    case 'ImportStatement':
    case 'ScopeStatement':
      return true;
    case 'ParamList':
      return siblings[index - 1]?.name !== 'AssignOp';
  }
  let before = index - 1;
  while (/^(,|VariableName)$/.test(siblings[before]?.name)) before--;
  return /^(for|as|def|class)$/.test(siblings[before]?.name);
}

function useOf(node: Syntax): Use {
  const { parent } = node;
  if (!parent) return 'read';
  if (node.name === 'VariableDefinition' || isPythonTarget(node)) return 'write';
  const [first, second] = parent.children;
  if (parent.name === 'NewExpression' || (parent.name === 'CallExpression' && first === node)) return 'call';
  if (/^(AssignmentExpression|UpdateStatement)$/.test(parent.name) && first === node)
    return second?.text === '=' ? 'write' : 'update';
  return parent.children.length === 2 && parent.children.some(({ text }) => text === '++' || text === '--')
    ? 'update'
    : 'read';
}

function classOf(node: Syntax): Class {
  const declarations = statementsOf(childOf(node, 'Body', 'ClassBody')).filter(
    (each) => /^(AssignStatement|PropertyDeclaration)$/.test(each.name) && !childOf(each, 'ArrowFunction'),
  );
  const bases = childOf(node, 'ArgList')?.text.replace(/[\s()]|\bobject\b/g, '');
  return {
    name: childOf(node, ...NAMES)?.text ?? '',
    node,
    isOpen: Boolean(bases || childOf(node, 'extends')) || node.parent?.name === 'DecoratedStatement',
    methods: [],
    fields: declarations.map((each) => ({
      name: childOf(each, ...NAMES)?.text ?? '',
      node: each,
      hasValue: childOf(each, 'AssignOp', 'Equals') !== undefined,
    })),
  };
}

/** The node that gives a function its name: itself, or the declaration whose value it is. */
function declarationOf(node: Syntax): Syntax | undefined {
  if (!/^(Arrow|Lambda)|Expression$/.test(node.name)) return node;
  return /^(Variable|Property)Declaration$/.test(node.parent?.name ?? '') ? node.parent : undefined;
}

function routineFrom(node: Syntax, classes: Class[], outer: Routine | undefined): Routine | undefined {
  const declaration = declarationOf(node);
  const [name, body] = [childOf(declaration, ...NAMES)?.text, node.children.at(-1)];
  if (!declaration || !name || !body || body.text === ';') return undefined;
  const decorators = node.parent?.name === 'DecoratedStatement' ? node.parent.text.slice(0, -node.text.length) : '';
  const owner = classes.find((each) => each.node === (decorators ? node.parent : declaration)?.parent?.parent);
  const params = childOf(node, 'ParamList')?.children.filter((each) => NAMES.includes(each.name)) ?? [];
  const routine: Routine = {
    name,
    node,
    body,
    params: params.filter((param) => useOf(param) === 'write').map(({ text }) => text),
    owner,
    outer,
    isConstructor: owner !== undefined && name === (node.name === 'FunctionDefinition' ? '__init__' : 'constructor'),
    isStatic: /@(static|class)method/.test(decorators) || childOf(declaration, 'static') !== undefined,
    isProperty: /@(?!staticmethod|classmethod)/.test(decorators) || childOf(node, 'get', 'set') !== undefined,
    returns: body.name === 'Block' || body.name === 'Body' ? [] : [body],
    prints: [],
  };
  owner?.methods.push(routine);
  for (const param of params) {
    const before = param.parent?.children[param.parent.children.indexOf(param) - 1];
    if (/^(Privacy|readonly)$/.test(before?.name ?? ''))
      owner?.fields.push({ name: param.text, node: param, hasValue: true });
  }
  return routine;
}

const isKeywordArgument = ({ parent, to }: Syntax): boolean =>
  parent?.name === 'ArgList' && parent.children.find(({ from }) => from >= to)?.name === 'AssignOp';

export function outlineOf(nodes: Syntax[]): Outline {
  const defined = new Map<Syntax, Routine>();
  const routineOf = (node: Syntax): Routine | undefined => {
    for (let outer = node.parent; outer; outer = outer.parent) if (defined.has(outer)) return defined.get(outer);
    return undefined;
  };
  // Many rules ask for the same nodes, and ask again for each failure.
  const named = new Map<string, Syntax[]>();
  const names = [...new Set(nodes.map(({ name }) => name))];
  const nodesNamed = (pattern: RegExp): Syntax[] => {
    let found = named.get(pattern.source);
    if (!found) {
      const matching = new Set(names.filter((name) => pattern.test(name)));
      named.set(pattern.source, (found = nodes.filter(({ name }) => matching.has(name))));
    }
    return found;
  };
  const outline: Outline = { nodes, classes: [], routines: [], variables: [], members: [], nodesNamed, routineOf };
  for (const node of nodes) {
    const { name, children, text } = node;
    if (/^Class(Definition|Declaration)$/.test(name)) outline.classes.push(classOf(node));
    else if (FUNCTION.test(name)) {
      const routine = routineFrom(node, outline.classes, routineOf(node));
      if (routine) defined.set(node, routine);
    } else if (/^Variable(Name|Definition)$/.test(name) && !isKeywordArgument(node)) {
      const routine = routineOf(node);
      const isItsName = routine !== undefined && routine.node === node.parent && node !== routine.body;
      if (!(isItsName && routine.owner))
        outline.variables.push({ name: text, node, use: useOf(node), routine: isItsName ? routine.outer : routine });
    } else if (name === 'MemberExpression' && children[2]?.name.endsWith('PropertyName'))
      outline.members.push({
        name: children[2].text,
        node,
        use: useOf(node),
        routine: routineOf(node),
        object: children[0],
      });
    else if (name.startsWith('Yield') || (name === 'ReturnStatement' && !/^return\s*(None)?;?$/.test(text.trim())))
      defined.get(around(node, FUNCTION) ?? node)?.returns.push(node);
    else if (name === 'CallExpression' && /^(print|console\.log|\w+\.stdout\.write)$/.test(children[0].text))
      routineOf(node)?.prints.push(node);
  }
  outline.routines = [...defined.values()];
  return outline;
}
