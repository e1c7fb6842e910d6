import { type AnyNode, type Class, type Function as FunctionNode, type Program, parse } from 'acorn';
import { transform } from 'sucrase';
import { isNode } from '../javascript/nodes';
import { isTypeScript, transpile } from '../javascript/transpile';
import { addTo } from '../maps';
import {
  EXPORTS,
  type Name,
  Notes,
  OWN,
  PLAIN,
  type Part,
  type Reading,
  type Scope,
  type Term,
  UNKNOWN,
  bindingsOf,
} from './reading';

type NodeOf<Type> = Extract<AnyNode, { type: Type }>;

const MAIN_GUARD =
  /^(require\.main===?module|module===?require\.main|!module\.parent|import\.meta\.main|(?=.*import\.meta\.(url|filename)|.*__filename)(?!.*!=).*process\.argv\[1\].*)$/;
/** The methods that the language, or a `>>>` line's operator, calls without naming them. */
const IMPLICIT = /^(constructor|toString|toJSON|valueOf|next|then|length|size|return|__.*__)$/;
const ROUTINE = /^(Arrow)?(Function|Class)(Declaration|Expression)$/;

const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 1;

function textIn(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0].value.raw;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

function keyOf(key: AnyNode, isComputed: boolean = false): string | undefined {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' && !isComputed ? key.name : textIn(key);
}

class ScriptReader {
  private readonly notes: Notes;
  private readonly assigned: { name: Name; value: Term; part: Part }[] = [];
  /** What `this` and `super` stand for. */
  private self = EXPORTS;
  private base = UNKNOWN;
  private className?: string;

  constructor(
    file: string,
    private readonly code: string,
    private readonly isMain: boolean,
  ) {
    this.notes = new Notes(file);
    this.notes.isUnordered = true;
  }

  topStatement(node: AnyNode): void {
    const { notes } = this;
    if (node.type === 'ImportDeclaration') return this.imports(node);
    if (node.type === 'ExportNamedDeclaration')
      return node.declaration ? this.topStatement(node.declaration) : this.exportList(node);
    if (node.type === 'ExportDefaultDeclaration') return this.exportWhole(node.declaration);
    if (node.type === 'VariableDeclaration')
      return node.declarations.forEach((each) => this.apart(each.init, () => this.declarator(each, notes.top)));
    if (node.type === 'IfStatement' && this.isGuard(node.test)) {
      notes.inPart('demo', () => this.visit(node.consequent));
      return void (node.alternate && this.topStatement(node.alternate));
    }
    const expression = node.type === 'ExpressionStatement' ? node.expression : node;
    if (expression.type === 'LogicalExpression' && expression.operator === '&&' && this.isGuard(expression.left))
      return notes.inPart('demo', () => this.visit(expression.right));
    if (expression.type !== 'AssignmentExpression') return this.apart(expression, () => this.visit(node));
    if (this.textOf(expression.left) === 'module.exports') return this.exportWhole(expression.right);
    notes.inPart('statement', () => this.visit(node));
  }

  /** Only now are all declarations known. An assignment without one makes a global variable. */
  finished(): Reading {
    const { reading } = this.notes;
    for (const { name, value, part } of this.assigned) {
      const bindings = bindingsOf(name);
      if (bindings) bindings.push({ value, order: 0, part });
      else addTo(reading.bindings, name.name, { value, order: 0, part });
      part.changes.push({ term: name });
    }
    return reading;
  }

  private textOf({ start, end }: AnyNode): string {
    return this.code.slice(start, end).replace(/\s/g, '');
  }

  private isGuard(test: AnyNode): boolean {
    if (test.type !== 'LogicalExpression') return !this.isMain && MAIN_GUARD.test(this.textOf(test));
    return test.operator === '&&' && (this.isGuard(test.left) || this.isGuard(test.right));
  }

  private apart(value: AnyNode | null | undefined, read: () => void): void {
    const isImport = value && /^(await)?(require|import)\(/.test(this.textOf(value));
    const kind = isImport ? 'import' : 'statement';
    this.notes.inPart(value && ROUTINE.test(value.type) ? 'routine' : kind, read);
  }

  private imports({ source, specifiers }: NodeOf<'ImportDeclaration'>): void {
    const { notes } = this;
    const module = (): Term => notes.module(String(source.value), lineOf(source));
    if (specifiers.length === 0) notes.inPart('import', module);
    for (const each of specifiers)
      notes.inPart('import', () => {
        const name = each.type === 'ImportSpecifier' ? keyOf(each.imported) : undefined;
        notes.bind(each.local.name, name && name !== 'default' ? notes.member(module(), name, lineOf(each)) : module());
      });
  }

  private exportList({ source, specifiers }: NodeOf<'ExportNamedDeclaration'>): void {
    const { notes } = this;
    for (const { local, exported } of specifiers)
      notes.inPart('routine', () => {
        const module = source && notes.module(String(source.value), lineOf(source));
        const value = module ? notes.member(module, keyOf(local) ?? '', lineOf(local)) : this.visit(local);
        notes.offer(keyOf(exported) ?? '', value);
      });
  }

  private exportWhole(value: AnyNode): void {
    const { notes } = this;
    if (value.type !== 'ObjectExpression') return this.apart(value, () => notes.offer('default', this.visit(value)));
    for (const each of value.properties) {
      const key = each.type === 'Property' ? keyOf(each.key, each.computed) : undefined;
      const own = each.type === 'Property' ? each.value : each;
      this.apart(own, () => notes.offer(key ?? 'default', this.visit(own)));
    }
  }

  /** A function is known by the `name` that it is being given. */
  private visit(node: AnyNode, name?: string): Term {
    const { notes } = this;
    switch (node.type) {
      case 'Identifier':
        return node.name === 'exports' ? EXPORTS : notes.mention(notes.name(node.name), lineOf(node));
      case 'ThisExpression':
        return this.self;
      case 'Super':
        return { kind: 'call', of: this.base };
      case 'Literal':
        if (typeof node.value === 'string') notes.addWords(node.value);
        return node.raw === 'null' ? UNKNOWN : PLAIN;
      case 'ChainExpression':
        return this.visit(node.expression);
      case 'AwaitExpression':
        return this.visit(node.argument);
      case 'MemberExpression':
        return this.access(node);
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node);
      case 'ImportExpression':
        return this.required(node.source);
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.routine(node, name);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.class(node);
      case 'ExportAllDeclaration':
        notes.reading.stars.push({ module: this.required(node.source), part: notes.part });
        break;
      case 'ExpressionStatement':
        if (node.expression.type === 'CallExpression') this.call(node.expression, true);
        else this.visit(node.expression);
        break;
      case 'VariableDeclaration':
        for (const each of node.declarations) this.declarator(each, node.kind === 'var' ? this.home() : notes.scope);
        break;
      case 'Property':
        this.property(node);
        break;
      case 'CatchClause':
        notes.inScope('block', () => {
          if (node.param) this.assign(node.param, UNKNOWN, notes.scope);
          this.visit(node.body);
        });
        break;
      case 'ForInStatement':
      case 'ForOfStatement':
        notes.inScope('block', () => {
          if (node.left.type === 'VariableDeclaration') this.visit(node.left);
          else this.assign(node.left, UNKNOWN);
          for (const each of [node.right, node.body]) this.visit(each);
        });
        break;
      case 'BlockStatement':
      case 'ForStatement':
      case 'SwitchStatement':
      case 'StaticBlock':
        notes.inScope('block', () => this.children(node));
        break;
      case 'LabeledStatement':
        return this.visit(node.body);
      case 'BreakStatement':
      case 'ContinueStatement':
      case 'MetaProperty':
        break;
      default:
        this.children(node);
    }
    if (node.type === 'ObjectExpression') return OWN;
    return node.type === 'ArrayExpression' || node.type === 'TemplateLiteral' ? PLAIN : UNKNOWN;
  }

  private children(node: AnyNode): void {
    for (const child of Object.values(node).flat()) if (isNode(child)) this.visit(child);
  }

  /** The scope of a `var`. */
  private home(): Scope {
    let { scope } = this.notes;
    while (scope.kind === 'block' && scope.parent) scope = scope.parent;
    return scope;
  }

  private required(source: AnyNode): Term {
    const name = textIn(source);
    if (name !== undefined) return this.notes.module(name, lineOf(source));
    this.visit(source);
    return UNKNOWN;
  }

  private access(node: NodeOf<'MemberExpression'>): Term {
    const { object, property, computed } = node;
    const name = keyOf(property, computed);
    if (name === 'exports' && this.textOf(object) === 'module') return EXPORTS;
    const of = this.visit(object);
    if (name !== undefined) {
      if (/^(call|apply|bind)$/.test(name)) this.notes.call(of);
      return this.notes.member(of, name, lineOf(property));
    }
    this.visit(property);
    if (of === OWN || of === EXPORTS) this.notes.part.isDynamic = true;
    return UNKNOWN;
  }

  private call({ callee, arguments: given }: NodeOf<'CallExpression' | 'NewExpression'>, isDropped?: boolean): Term {
    const of = this.visit(callee);
    if (given.length === 1 && 'name' in of && /^(require|getBuiltinModule)$/.test(of.name))
      return this.required(given[0]);
    const terms = given.map((each) => this.visit(each));
    const isPrinting = of.kind === 'member' && of.of.kind === 'name' && of.of.name === 'console';
    if (isDropped && !isPrinting) for (const term of terms) this.notes.part.changes.push({ term, isHanded: true });
    return this.notes.call(of, terms);
  }

  private declarator({ id, init }: NodeOf<'VariableDeclarator'>, scope: Scope): void {
    this.assign(id, init ? this.visit(init, keyOf(id)) : UNKNOWN, scope);
  }

  private assignment({ left, right }: NodeOf<'AssignmentExpression'>): Term {
    const value = this.visit(right);
    this.assign(left, value);
    return value;
  }

  /** With a scope it declares the names. */
  private assign(target: AnyNode, value: Term, scope?: Scope): void {
    const { notes } = this;
    switch (target.type) {
      case 'Identifier':
        if (scope) return notes.bind(target.name, value, scope);
        return void this.assigned.push({ name: notes.name(target.name), value, part: notes.part });
      case 'AssignmentPattern':
        this.visit(target.right);
        return this.assign(target.left, value, scope);
      case 'RestElement':
        return this.assign(target.argument, PLAIN, scope);
      case 'ArrayPattern':
        return target.elements.forEach((each) => each && this.assign(each, UNKNOWN, scope));
      case 'ObjectPattern':
        return target.properties.forEach((each) => {
          if (each.type === 'RestElement') return this.assign(each.argument, UNKNOWN, scope);
          const key = keyOf(each.key, each.computed);
          if (key === undefined) this.visit(each.key);
          this.assign(each.value, key === undefined ? UNKNOWN : notes.member(value, key, lineOf(each)), scope);
        });
      case 'MemberExpression':
        return this.assignMember(target, value);
    }
  }

  private assignMember(target: NodeOf<'MemberExpression'>, value: Term): void {
    const { notes } = this;
    const name = keyOf(target.property, target.computed);
    if (name === undefined) this.visit(target.property);
    if (this.textOf(target) === 'module.exports') return notes.offer('default', value);
    if (name && /^((module\.)?exports|global(This)?)$/.test(this.textOf(target.object)))
      return notes.offer(name, value);
    notes.part.changes.push({ term: this.visit(target.object) });
    if (name) notes.part.members.push({ name, value });
  }

  private property({ key, computed, value }: NodeOf<'Property' | 'MethodDefinition' | 'PropertyDefinition'>): void {
    const name = keyOf(key, computed);
    if (name === undefined) this.visit(key);
    const term = value ? this.visit(value, name === 'constructor' ? this.className : name) : undefined;
    if (name !== undefined) this.notes.part.members.push({ name, value: term ?? UNKNOWN });
  }

  private routine({ type, id, params, body }: FunctionNode, callee: string | undefined = id?.name): Term {
    const { notes } = this;
    const isDeclared = id && type === 'FunctionDeclaration';
    if (isDeclared) notes.bind(id.name, UNKNOWN, this.home());
    notes.inScope('function', () => {
      if (id && !isDeclared) notes.bind(id.name, UNKNOWN);
      for (const [index, each] of params.entries())
        this.assign(each, callee ? { kind: 'parameter', callee, index } : UNKNOWN, notes.scope);
      this.visit(body);
    });
    return UNKNOWN;
  }

  private class({ type, id, superClass, body }: Class): Term {
    const { notes, self, base, className } = this;
    const isAtTop = notes.scope === notes.top;
    if (id && type === 'ClassDeclaration') notes.bind(id.name, OWN);
    [this.base, this.self, this.className] = [superClass ? this.visit(superClass) : UNKNOWN, OWN, id?.name];
    notes.inScope('block', () => {
      if (id && type === 'ClassExpression') notes.bind(id.name, OWN);
      for (const each of body.body) {
        const method = each.type === 'MethodDefinition' ? keyOf(each.key, each.computed) : undefined;
        const read = (): void => void (each.type === 'StaticBlock' ? this.visit(each) : this.property(each));
        if (isAtTop && method && !IMPLICIT.test(method)) notes.inPart('routine', read, method);
        else read();
      }
    });
    [this.self, this.base, this.className] = [self, base, className];
    return OWN;
  }
}

function programOf(code: string): Program {
  const options = { ecmaVersion: 'latest', locations: true, allowReturnOutsideFunction: true } as const;
  try {
    return parse(code, { ...options, sourceType: 'module' });
  } catch {
    return parse(code, { ...options, allowImportExportEverywhere: true, allowAwaitOutsideFunction: true });
  }
}

/** Nothing if it does not parse. The main program's guard is no demo. */
export function readScript(file: string, source: string, isMain: boolean): Reading | undefined {
  let code = source;
  let program: Program;
  try {
    // Sucrase would drop a namespace with all that is in it.
    if (/\b(namespace|module)\s+\w/.test(source) && 'lacks' in transpile(source, file, false)) return undefined;
    if (isTypeScript(file))
      code = transform(source, { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true }).code;
    program = programOf(code);
  } catch {
    return undefined;
  }
  const reader = new ScriptReader(file, code, isMain);
  for (const statement of program.body) reader.topStatement(statement);
  return reader.finished();
}
