import { type AnyNode, type Class, type Function as FunctionNode, type VariableDeclaration, parse } from 'acorn';
import type { Frame } from '../../session/frame';
import { childrenOf, nameGivenBy, namesBoundBy, privateFieldsOf } from '../nodes';
import { Edits } from './edits';
import type { Readable } from './messages';
import { type Routine, Scope } from './scope';

/* Has a transpiled file report to a `Probe`. In each function, `__call` is that function's `Call`. */

export interface Site {
  frame: Frame;
  variables(): Readable[];
}

type Loop = Extract<AnyNode, { type: `${'For' | 'ForIn' | 'ForOf' | 'While' | 'DoWhile'}Statement` }>;
type Code = () => string;

interface Context {
  scope: Scope;
  /** Innermost first, each with the code that reports its head. */
  loops: { labels: string[]; again: Code }[];
  owner?: { name?: string; privateFields: string[] };
}

const ANONYMOUS = '(anonymous)';

/** The statements that `transpile` and sucrase add. */
const ADDED =
  /~0;|(delete |\(\{\}\)\.constructor\.defineProperties\()?__module\.|__Throw\[|Object\.defineProperty\(exports, "__esModule"|_create\w+\(|exports\.\s*[\w$]+ = [\w$]+;/y;
const ENUM_ARGUMENT = /\)\(([\w$]+) \|\| \((exports\.\1 = )?\1 = \{\}\)\)/y;
const REQUIRE = /(_interop\w+|require)\(/y;

class Instrumenter {
  private readonly assigned: [name: string, scope: Scope][] = [];

  constructor(
    private readonly edits: Edits,
    private readonly file: string,
    private readonly words: Set<string>,
    private readonly sites: Site[],
  ) {}

  topLevel(node: FunctionNode): void {
    const scope = new Scope({ mentions: new Set(), isSilent: false });
    this.body(node, { scope, loops: [] });
    // Outside strict mode, an assignment makes a variable.
    for (const [name, where] of this.assigned) if (!where.knows(name) && name !== 'exports') scope.declare(name, true);
  }

  private isAt(pattern: RegExp, place: number): boolean {
    pattern.lastIndex = place;
    return pattern.test(this.edits.code);
  }

  private site(place: number, scope: Scope, declaredBefore: number = place): number {
    const frame = { file: this.file, line: this.edits.lineAt(place), name: scope.routine.name };
    return this.sites.push({ frame, variables: () => scope.readableBefore(declaredBefore) }) - 1;
  }

  private report(method: 'enter' | 'line' | 'within', place: number, scope: Scope, declaredBefore?: number): Code {
    if (scope.routine.isSilent) return () => '0';
    const site = this.site(place, scope, declaredBefore);
    return () => `__call.${method}(${site},${scope.reader})`;
  }

  private around(node: AnyNode, opening: string | Code, closing: string | Code, visit: () => void): void {
    this.edits.insert(node.start, opening);
    visit();
    this.edits.insert(node.end, closing);
  }

  private function(node: FunctionNode & AnyNode, context: Context, parent?: AnyNode): void {
    const isMethod = parent?.type === 'MethodDefinition';
    const given = isMethod && parent.kind === 'constructor' ? context.owner?.name : nameGivenBy(parent);
    const name = node.id?.name ?? given;
    const isSilent = (/^#?_/.test(name ?? '') && !this.words.has(name ?? '')) || this.isAt(ENUM_ARGUMENT, node.end);
    const routine: Routine = { name: name ?? ANONYMOUS, mentions: new Set(), isSilent };
    const scope = new Scope(routine, context.scope, isSilent);
    const inner = { ...context, scope, loops: [] };
    if (isMethod && !parent.static) this.declareThis(inner);
    for (const parameter of node.params) {
      for (const each of namesBoundBy(parameter)) scope.declare(each, true);
      this.visit(parameter, context);
    }
    if (isSilent) this.visit(node.body, inner);
    else this.body(node, inner);
  }

  private declareThis({ scope, owner }: Context): void {
    if (scope.routine.name === undefined) return;
    scope.outermost.declare('this', true);
    for (const field of owner?.privateFields ?? []) scope.outermost.declare(`this.${field}`, true);
  }

  private body({ start, body }: FunctionNode, context: Context): void {
    const { scope } = context;
    const isTopLevel = scope.routine.name === undefined;
    const enter = this.report('enter', start, scope);
    const opening = (): string => `;const __call=__probe.call(${!isTopLevel});try{${scope.declaration}${enter()};`;
    const closing = '}catch(__thrown){__call.threw(__thrown);throw __thrown}finally{__call.leave()}';
    if (body.type !== 'BlockStatement') {
      const line = this.report('line', body.start, scope);
      const before = (): string => `{${opening()}${line()};return __call.gives((`;
      return this.around(body, before, `))${closing}}`, () => this.visit(body, context));
    }
    const first = body.body.find((each) => !('directive' in each && each.directive));
    this.edits.insert(first?.start ?? body.end - 1, opening);
    // In a block, strict mode lets no function be declared twice. The last one counts.
    const declared = body.body.filter((each) => each.type === 'FunctionDeclaration');
    const lasts = new Map(declared.map(({ id }) => [id.name, id]));
    for (const { id } of declared) if (lasts.get(id.name) !== id) this.edits.insert(id.end, `__${id.end}`);
    this.statements(body.body, context);
    this.edits.insert(body.end - 1, `;${isTopLevel ? '' : `__call.ends(${this.site(body.end - 1, scope)})`}${closing}`);
  }

  /** `reported` is the line that is known to have been reported last. One line is one moment. */
  private statements(list: AnyNode[], context: Context, reported?: number): void {
    let line = reported;
    for (const node of list) {
      if (node.type === 'EmptyStatement' || ('directive' in node && node.directive)) continue;
      if (node.type === 'ExpressionStatement' && this.isAt(ADDED, node.start)) continue;
      if (node.type === 'FunctionDeclaration') this.visit(node, context);
      else if (node.type === 'BlockStatement') this.block(node, context, line);
      else line = this.statement(node, context, line);
    }
  }

  private block(node: AnyNode & { body: AnyNode[] }, context: Context, reported?: number): void {
    const scope = new Scope(context.scope.routine, context.scope);
    this.edits.insert(node.body[0]?.start ?? node.end - 1, () => scope.declaration);
    this.statements(node.body, { ...context, scope }, reported);
  }

  /** The body of an `if` or a loop, which may lack braces. */
  private branch(node: AnyNode, context: Context, reported?: number): void {
    this.around(node, '{', '}', () => this.statements([node], context, reported));
  }

  private statement(whole: AnyNode, context: Context, reported?: number): number {
    const line = this.edits.lineAt(whole.start);
    const report = this.report(line === reported ? 'within' : 'line', whole.start, context.scope, whole.end);
    this.edits.insert(whole.start, () => `;${report()};`);
    const labels: string[] = [];
    let node = whole;
    for (; node.type === 'LabeledStatement'; node = node.body) labels.push(node.label.name);
    this.parts(node, context, line, labels);
    return line;
  }

  private parts(node: AnyNode, context: Context, line: number, labels: string[]): void {
    switch (node.type) {
      case 'IfStatement':
        this.visit(node.test, context);
        this.branch(node.consequent, context, line);
        return void (node.alternate && this.branch(node.alternate, context, line));
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return this.loop(node, context, labels);
      case 'ContinueStatement': {
        const loop = context.loops.find((each) => !node.label || each.labels.includes(node.label.name));
        // A statement under a label must stay one.
        return void (loop && labels.length === 0 && this.edits.insert(node.start, () => `${loop.again()};`));
      }
      case 'SwitchStatement': {
        this.visit(node.discriminant, context);
        const inner = { ...context, scope: new Scope(context.scope.routine, context.scope, true) };
        for (const { test, consequent } of node.cases) {
          if (test) this.visit(test, inner);
          this.statements(consequent, inner, line);
        }
        return;
      }
      case 'TryStatement':
        this.block(node.block, context, line);
        if (node.handler) this.visit(node.handler, context);
        return void (node.finalizer && this.block(node.finalizer, context));
      case 'ReturnStatement': {
        const { argument } = node;
        if (context.scope.routine.isSilent) return this.visit(node, context);
        if (!argument) return this.edits.insert(node.start + 'return'.length, ' __call.gives();');
        return this.around(argument, ' __call.gives((', '));', () => this.visit(argument, context));
      }
      default:
        return this.visit(node, context);
    }
  }

  /** The head is reported at the end of each round, so that it is the head that changes the loop's variable. */
  private loop(node: Loop, context: Context, labels: string[]): void {
    const { routine } = context.scope;
    const head = new Scope(routine, context.scope, true);
    const scope = new Scope(routine, head);
    const isDo = node.type === 'DoWhileStatement';
    const place = isDo ? node.test.start : node.start;
    const waits = node.type === 'ForOfStatement' && node.await;
    if ('left' in node) for (const name of namesBoundBy(node.left as never)) this.assigned.push([name, head]);
    for (const part of childrenOf(node)) {
      const visit = (): void => this.visit(part, { ...context, scope: head });
      if (node.type === 'ForStatement' && part === node.test) {
        const within = this.report('within', place, head, node.body.start);
        this.around(part, () => `(${within()},`, ')', visit);
      } else if (waits && part === node.right) this.around(part, ' __call.waits(', ')', visit);
      else if (part !== node.body) visit();
    }
    const report = this.report('line', place, scope, node.body.start);
    const again = (): string => report() + (waits ? ',__call.waits()' : '');
    const within = isDo || node.type === 'WhileStatement' ? undefined : this.report('within', place, scope, node.end);
    const inner = { ...context, scope, loops: [{ labels, again }, ...context.loops] };
    this.around(
      node.body,
      () => `{${scope.declaration}${within?.() ?? ''};`,
      () => `;${again()}}`,
      () => this.statements([node.body], inner, isDo ? undefined : this.edits.lineAt(place)),
    );
  }

  private declare({ kind, declarations }: VariableDeclaration, scope: Scope): void {
    for (const { id, init, start } of declarations)
      for (const name of namesBoundBy(id)) {
        const isShown = this.words.has(name) && !(init && this.isAt(REQUIRE, init.start));
        if (kind === 'var') scope.outermost.declare(name, isShown);
        else scope.declare(name, isShown, start);
      }
  }

  /** The fields are set as in a call of their own, which private fields between them report. */
  private class(node: Class, context: Context, parent?: AnyNode): void {
    const owner = { name: node.id?.name ?? nameGivenBy(parent), privateFields: privateFieldsOf(node) };
    if (node.superClass) this.visit(node.superClass, context);
    const routine: Routine = { name: owner.name ?? ANONYMOUS, mentions: new Set(), isSilent: false };
    const inner = { ...context, owner, scope: new Scope(routine, context.scope, true) };
    this.declareThis(inner);
    const fields: AnyNode[] = node.body.body.filter(
      (member) => member.type === 'PropertyDefinition' && member.value && !member.static,
    );
    for (const member of node.body.body) {
      if (!fields.includes(member)) {
        this.visit(member, { ...context, owner });
        continue;
      }
      const field =
        (key: string, report: Code): Code =>
        () =>
          `;#__${key}=this.#${report()};`;
      if (member === fields[0]) {
        this.edits.insert(member.start, ';#__call=__probe.call(false);');
        this.edits.insert(member.start, field('enter', this.report('enter', node.start, inner.scope)));
      }
      this.edits.insert(member.start, field(`${member.start}`, this.report('line', member.start, inner.scope)));
      for (const child of childrenOf(member)) this.visit(child, inner, member);
      if (member === fields.at(-1))
        this.edits.insert(
          member.end,
          field('leave', () => '__call.waits()'),
        );
    }
  }

  private visit(node: AnyNode, context: Context, parent?: AnyNode): void {
    const { scope } = context;
    if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration')
      scope.declare(node.id?.name ?? '', false);
    switch (node.type) {
      case 'Identifier':
        return void scope.routine.mentions.add(node.name);
      case 'ThisExpression':
        return this.declareThis(context);
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.function(node, context, parent);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.class(node, context, parent);
      case 'BlockStatement':
      case 'StaticBlock':
        return this.block(node, context);
      case 'WithStatement':
        this.visit(node.object, context);
        return this.branch(node.body, context);
      case 'CatchClause': {
        const own = new Scope(scope.routine, scope);
        for (const name of namesBoundBy(node.param ?? null)) own.declare(name, this.words.has(name));
        const line = this.report('line', node.start, own);
        this.edits.insert(node.body.start + 1, () => `${own.declaration}${line()};`);
        return this.statements(node.body.body, { ...context, scope: own }, this.edits.lineAt(node.start));
      }
      case 'AwaitExpression':
      case 'YieldExpression': {
        const { argument } = node;
        const pause = node.type === 'AwaitExpression' || node.delegate ? ' __call.waits(' : ' __call.yields(';
        return this.around(node, ' __call.goesOn(', ')', () => {
          if (argument) this.around(argument, pause, ')', () => this.visit(argument, context));
          else this.edits.insert(node.end, `${pause})`);
        });
      }
      case 'VariableDeclaration':
        this.declare(node, scope);
        break;
      case 'AssignmentExpression':
        for (const name of namesBoundBy(node.left)) this.assigned.push([name, scope]);
    }
    for (const child of childrenOf(node)) this.visit(child, context, node);
  }
}

/**
 * A function from a `Probe` to what `transpile` made of the `original`, with each line where it was. Its sites are added
 * to `sites`. Nothing where the code cannot be read.
 */
export function instrument(code: string, original: string, file: string, sites: Site[]): string | undefined {
  const edits = new Edits(code);
  try {
    let node: AnyNode = parse(code, { ecmaVersion: 'latest', preserveParens: true });
    while (node.type !== 'FunctionExpression') node = childrenOf(node).at(-1) as AnyNode;
    new Instrumenter(edits, file, new Set(original.match(/#?[\p{ID_Continue}$]+/gu)), sites).topLevel(node);
    return `(__probe => ${edits.applied()})`;
  } catch {
    return undefined;
  }
}
