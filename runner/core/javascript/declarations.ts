import { type AnyNode, type Program, parse } from 'acorn';
import { transform } from 'sucrase';

function programOf(source: string): Program | undefined {
  try {
    const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true });
    // As a script that may import and export, so that neither a module nor sloppy code is refused.
    return parse(code, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    });
  } catch {
    return undefined;
  }
}

function namesDeclaredBy(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return node.declaration?.type === 'Identifier' ? [] : namesDeclaredBy(node.declaration);
    case 'VariableDeclaration':
      return node.declarations.flatMap(namesDeclaredBy);
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return namesDeclaredBy(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap((part) => namesDeclaredBy(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return node.elements.flatMap(namesDeclaredBy);
    case 'AssignmentPattern':
      return namesDeclaredBy(node.left);
    case 'RestElement':
      return namesDeclaredBy(node.argument);
    case 'Identifier':
      return [node.name];
    default:
      return [];
  }
}

/** The values that a JavaScript or TypeScript file declares at its top level. None if it does not parse. */
export function declaredNames(source: string): string[] {
  return programOf(source)?.body.flatMap(namesDeclaredBy) ?? [];
}

/** Whether a file is right by the newest standard, whatever the parser of an engine makes of it. */
export function isWellFormed(source: string, typescript: boolean): boolean {
  const parsesAs = (sourceType: 'module' | 'commonjs'): boolean => {
    try {
      const code = typescript
        ? transform(source, { transforms: ['typescript'], disableESTransforms: true }).code
        : source;
      parse(code, { ecmaVersion: 'latest', sourceType });
      return true;
    } catch {
      return false;
    }
  };
  return parsesAs('module') || (!typescript && parsesAs('commonjs'));
}
