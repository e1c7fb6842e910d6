import { isCoveredBuiltIn } from '../core/python/covered';
import { type Expr, Unparsable } from '../core/python/syntax/syntax';
import { nodesIn, syntaxOf } from '../core/python/syntax/walk';
import type { Example } from '../core/transcript/transcript';

type Kind = 'str' | 'int' | 'float' | 'bool' | 'list' | 'object';

interface Callable {
  /** By name. One that is only passed by position is called after its place. */
  parameters: Map<string, { kind: Kind; uses: number }>;
  calls: number;
  returns: boolean;
}

interface Usage {
  functions: Map<string, Callable>;
  classes: Map<string, { methods: Map<string, Callable>; attributes: Set<string> }>;
}

const TYPESCRIPT: Record<Kind, string> = {
  str: 'string',
  int: 'number',
  float: 'number',
  bool: 'boolean',
  list: 'unknown[]',
  object: 'unknown',
};

function kindOf(value: Expr): Kind {
  if (value.is !== 'constant') return value.is === 'float' || value.is === 'list' ? value.is : 'object';
  return typeof value.value === 'string'
    ? 'str'
    : typeof value.value === 'number'
      ? 'int'
      : typeof value.value === 'boolean'
        ? 'bool'
        : 'object';
}

function noteCall(
  table: Map<string, Callable>,
  name: string,
  { args, keywords }: Expr & { is: 'call' },
  returns: boolean,
): void {
  const callable: Callable = table.get(name) ?? { parameters: new Map(), calls: 0, returns };
  table.set(name, { ...callable, calls: callable.calls + 1, returns: callable.returns || returns });
  const names = [...callable.parameters.keys()];
  for (const [key, value] of [
    ...args.map((arg, index): [string, Expr] => [names[index] ?? `arg${index + 1}`, arg]),
    ...keywords,
  ]) {
    const known = callable.parameters.get(key ?? '');
    if (key)
      callable.parameters.set(key, {
        kind: known && known.kind !== kindOf(value) ? 'object' : kindOf(value),
        uses: (known?.uses ?? 0) + 1,
      });
  }
}

function usageOf(examples: Example[]): Usage {
  const usage: Usage = { functions: new Map(), classes: new Map() };
  const variables = new Map<string, string | undefined>();
  const classOf = (value: Expr): string | undefined =>
    value.is === 'name'
      ? variables.get(value.name)
      : value.is === 'call' && value.callee.is === 'name' && /^\p{Lu}/u.test(value.callee.name)
        ? value.callee.name
        : undefined;
  const membersOf = (name: string): { methods: Map<string, Callable>; attributes: Set<string> } => {
    const members = usage.classes.get(name) ?? { methods: new Map(), attributes: new Set<string>() };
    return (usage.classes.set(name, members), members);
  };
  for (const { source, want } of examples.filter(({ command }) => !command)) {
    const syntax = syntaxOf(source);
    for (const node of syntax instanceof Unparsable ? [] : nodesIn(syntax)) {
      if (node.is === 'assign')
        for (const target of node.targets) if (target.is === 'name') variables.set(target.name, classOf(node.value));
      if (node.is === 'import' && node.name) variables.delete(node.alias);
      const owner = node.is === 'attribute' && classOf(node.of);
      if (owner) membersOf(owner).attributes.add(node.name);
      if (node.is !== 'call') continue;
      const { callee, args } = node;
      const returns =
        /^(['[({\d-]|True|False)/.test(want) || !source.trim().endsWith(')') || /^\w+ ?=|^print/.test(source);
      const receiver = callee.is === 'attribute' && classOf(callee.of);
      const shown = callee.is === 'name' && /^(print|str)$/.test(callee.name) && args[0] && classOf(args[0]);
      if (receiver) noteCall(membersOf(receiver).methods, callee.name, node, returns);
      else if (shown) noteCall(membersOf(shown).methods, '__str__', { ...node, args: [], keywords: [] }, true);
      else if (callee.is !== 'name' || isCoveredBuiltIn(callee.name) || variables.has(callee.name)) continue;
      else if (classOf(node)) noteCall(membersOf(callee.name).methods, '__init__', node, false);
      else noteCall(usage.functions, callee.name, node, returns);
    }
  }
  return usage;
}

/** Once a parameter has been left out, all after it must be optional too. */
function parametersOf({ parameters, calls }: Callable): [name: string, kind: Kind, isOptional: boolean][] {
  let isOptional = false;
  return Array.from(parameters, ([name, { kind, uses }]) => [name, kind, (isOptional ||= uses < calls)]);
}

const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);

function typescriptStarter({ functions, classes }: Usage, exceptions: string[]): string {
  const define = (name: string, callable: Callable): string => {
    if (name === '__str__') return "toString(): string {\n  return '';\n}\n";
    const parameters = parametersOf(callable)
      .map(([key, kind, isOptional]) => `${key}${isOptional ? '?' : ''}: ${TYPESCRIPT[kind]}`)
      .join(', ');
    if (name === '__init__') return `constructor(${parameters}) {\n  // Your code.\n}\n`;
    return `${name}(${parameters}): ${callable.returns ? 'unknown' : 'void'} {\n  // Your code.\n${callable.returns ? '  return null;\n' : ''}}\n`;
  };
  return [
    ...exceptions.map((name) => `export class ${name} extends Error {}\n`),
    ...Array.from(classes, ([name, { methods, attributes }]) => {
      const fields = [...attributes].filter((key) => !methods.has(key)).map((key) => `${key}: unknown = null;\n`);
      return `export class ${name} {\n${indented([...fields, ...Array.from(methods, (method) => define(...method))].join('\n'), '  ')}}\n`;
    }),
    ...Array.from(functions, (each) => `export function ${define(...each)}`),
  ].join('\n');
}

function pythonStarter({ functions, classes }: Usage): string {
  const define = (name: string, callable: Callable, self: string[] = []): string => {
    const parameters = parametersOf(callable).map(([key, , isOptional]) => (isOptional ? `${key}=None` : key));
    return `def ${name}(${[...self, ...parameters].join(', ')}):\n    # Your code.\n    ${name === '__str__' ? "return ''" : 'pass'}\n`;
  };
  return [
    ...Array.from(
      classes,
      ([name, { methods }]) =>
        `class ${name}:\n${indented(Array.from(methods, (method) => define(...method, ['self'])).join('\n') || 'pass\n', '    ')}`,
    ),
    ...Array.from(functions, (each) => define(...each)),
  ].join('\n\n');
}

/** Starters with the classes, methods and functions that some examples call. */
export function draftStarters(examples: Example[]): Record<'ts' | 'py', string> {
  const usage = usageOf(examples);
  const exceptions = examples.flatMap(({ wantException }) => /(\w+)(?::|$)/m.exec(wantException ?? '')?.[1] ?? []);
  const own = [...new Set(exceptions)].filter(
    (name) => !/^(Type|Range|Syntax|)Error$/.test(name) && !usage.classes.has(name),
  );
  return { ts: typescriptStarter(usage, own), py: pythonStarter(usage) };
}
