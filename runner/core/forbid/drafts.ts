/* A definition that a later one of its name replaces is a draft, as notebooks often have. */
import { oncePer } from '../maps';
import type { Binding, Name, Scope } from './reading';

const isDefinition = ({ part, order }: Binding): boolean => part.kind === 'routine' && order >= 0;

const finalIn = oncePer((bindings: Binding[]): Binding | undefined => bindings.findLast(isDefinition));

/** The bindings of one variable that can hold once its file has loaded. */
export const withoutDrafts = oncePer((bindings: Binding[]): Binding[] => {
  const kept = bindings.filter((binding) => !isDefinition(binding) || binding === finalIn(bindings));
  return kept.length === bindings.length ? bindings : kept;
});

const isInFunction = (scope: Scope | undefined): boolean =>
  scope !== undefined && (scope.kind === 'function' || isInFunction(scope.parent));

/** Of a variable's bindings, those that a mention of it may get. */
export function seenBy({ scope, order }: Name, bindings: Binding[]): Binding[] {
  const isEarly = !isInFunction(scope) && order <= (finalIn(bindings)?.order ?? -1);
  return isEarly ? bindings : withoutDrafts(bindings);
}
