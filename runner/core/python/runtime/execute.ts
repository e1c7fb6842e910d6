import type { Ending } from '../../session/session';
import { type World, context } from '../bridge/world';
import type { Expr, Stmt } from '../syntax/syntax';
import { deleteAttribute } from './attributes';
import { describeThrown, raise, uncovered } from './errors';
import { assign, evaluate } from './evaluate';
import { inPlace } from './operators';
import { reprPiece, str } from './repr';
import { Scope, notFound, solutionValue } from './scope';
import { deleteItem, iterate } from './sequences';
import { isTruthy, special } from './values';

type Jump = 'break' | 'continue' | undefined;

/** What `import hangman` binds. */
class Module {}

function importNames({ module, name, alias }: Stmt & { is: 'import' }, scope: Scope): void {
  if (!context.world.moduleNames.includes(module)) uncovered(`Importing \`${module}\``);
  if (name === '*') return;
  if (name === undefined) {
    const find = (key: string | symbol): { value: unknown } | undefined =>
      typeof key === 'string' ? solutionValue(key) : undefined;
    const view = new Proxy(new Module(), {
      get: (target, key) => find(key)?.value ?? Reflect.get(target, key),
      ownKeys: () => context.world.names(),
      getOwnPropertyDescriptor: (_, key) => find(key) && { ...find(key), configurable: true },
    });
    scope.variables.set(alias, view);
    return;
  }
  const found = solutionValue(name);
  if (!found) throw notFound('ImportError', `cannot import name '${name}' from '${module}'`, name);
  scope.variables.set(alias, found.value);
}

function remove(target: Expr, scope: Scope): void {
  if (target.is === 'index') deleteItem(evaluate(target.of, scope), evaluate(target.key, scope));
  else if (target.is === 'attribute') deleteAttribute(evaluate(target.of, scope), target.name);
  else if (target.is === 'tuple' || target.is === 'list') target.items.forEach((item) => remove(item, scope));
  else if (target.is === 'name' && !scope.variables.delete(target.name))
    raise('NameError', `name '${target.name}' is not defined`);
}

function update({ target, op, value }: Stmt & { is: 'update' }, scope: Scope): void {
  // The owner and the key are evaluated once, for both the read and the write.
  const once = (part: Expr): Expr => ({ is: 'constant', value: evaluate(part, scope) as null });
  const place: Expr =
    target.is === 'index'
      ? { ...target, of: once(target.of), key: once(target.key) }
      : target.is === 'attribute'
        ? { ...target, of: once(target.of) }
        : target;
  assign(place, inPlace(op, evaluate(place, scope), evaluate(value, scope)), scope);
}

function echo(value: unknown, scope: Scope): void {
  if (value == null) return;
  const piece = reprPiece(value);
  piece.echo = typeof value === 'string' || special(value, '__repr__') ? str(value) : piece.text;
  context.world.write(piece);
  scope.variables.set('_', value);
}

function executeOne(node: Stmt, scope: Scope): Jump | void {
  switch (node.is) {
    case 'echo':
      return echo(evaluate(node.value, scope), scope);
    case 'discard':
      return void evaluate(node.value, scope);
    case 'assign': {
      const value = evaluate(node.value, scope);
      return node.targets.forEach((target) => assign(target, value, scope));
    }
    case 'update':
      return update(node, scope);
    case 'delete':
      return node.targets.forEach((target) => remove(target, scope));
    case 'assert':
      return isTruthy(evaluate(node.test, scope))
        ? undefined
        : raise('AssertionError', node.message ? str(evaluate(node.message, scope)) : '');
    case 'import':
      return importNames(node, scope);
    case 'if':
      return executeBlock(isTruthy(evaluate(node.test, scope)) ? node.body : node.otherwise, scope);
    case 'while':
      while (isTruthy(evaluate(node.test, scope))) if (executeBlock(node.body, scope) === 'break') return;
      return executeBlock(node.otherwise, scope);
    case 'for':
      for (const item of iterate(evaluate(node.iterable, scope))) {
        assign(node.target, item ?? null, scope);
        if (executeBlock(node.body, scope) === 'break') return;
      }
      return executeBlock(node.otherwise, scope);
    case 'break':
    case 'continue':
      return node.is;
  }
}

function executeBlock(block: Stmt[], scope: Scope): Jump {
  for (let index = 0; index < block.length; index++) {
    const jump = executeOne(block[index], scope);
    if (jump) return jump;
  }
  return undefined;
}

/** A fresh `>>>` prompt in some world: each call runs one statement. */
export function openPrompt(world: World): (statement: Stmt[]) => Ending {
  const scope = new Scope();
  context.world = world;
  context.touched = false;
  return (statement) => {
    let ending: Ending = { kind: 'done' };
    context.gap = undefined;
    try {
      executeBlock(statement, scope);
    } catch (error) {
      ending = { kind: 'exception', thrown: describeThrown(error) };
    }
    return context.gap ? { kind: 'gap', message: context.gap } : ending;
  };
}
