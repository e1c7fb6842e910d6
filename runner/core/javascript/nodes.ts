import type { AnyNode, Class, Pattern } from 'acorn';

export const isNode = (value: unknown): value is AnyNode =>
  typeof (value as Partial<AnyNode> | null)?.type === 'string';

/** Without the names of members, which are no variables. */
export function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  const hasPlainName = 'computed' in node && !node.computed;
  for (const key in node) {
    const part: unknown = node[key as keyof AnyNode];
    if (typeof part !== 'object' || (hasPlainName && (key === 'key' || key === 'property'))) continue;
    if (isNode(part)) children.push(part);
    else if (Array.isArray(part)) for (const item of part) if (isNode(item)) children.push(item);
  }
  return children;
}

export function namesBoundBy(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return namesBoundBy(pattern.left);
    case 'RestElement':
      return namesBoundBy(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesBoundBy);
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesBoundBy(each.type === 'Property' ? each.value : each));
    default:
      return [];
  }
}

/** The name that a node gives to a function or a class that is its child. */
export function nameGivenBy(node: AnyNode | undefined): string | undefined {
  switch (node?.type) {
    case 'Identifier':
      return node.name;
    case 'PrivateIdentifier':
      return `#${node.name}`;
    case 'VariableDeclarator':
      return nameGivenBy(node.id);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return nameGivenBy(node.left.type === 'MemberExpression' ? node.left.property : node.left);
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return node.computed ? undefined : nameGivenBy(node.key);
    default:
      return undefined;
  }
}

export const privateFieldsOf = ({ body }: Class): string[] =>
  body.body.flatMap((member) =>
    member.type === 'PropertyDefinition' && member.key.type === 'PrivateIdentifier' && !member.static
      ? `#${member.key.name}`
      : [],
  );
