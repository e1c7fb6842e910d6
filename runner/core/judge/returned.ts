/* At a prompt, a value that is printed looks like one that is returned. The events tell them apart. */

import type { Outcome } from '../session/outcome';
import type { Example } from '../transcript/transcript';
import { judge } from './judge';

/** How a line ends that shows a number, a string, a collection or an object of the usual kind. */
const VALUE_END = /([\d'")\]}>]|(\d|inf|nan)j|True|False|inf|nan|Ellipsis|NotImplemented)\s*$/m;
const ONLY_PRINTS = /^print\([^;\n]*\)\s*$/;

/** Whether an example may expect a returned value. With `hasOwnReprs`, a value may look like any text. */
export function mayExpectValue(example: Example, hasOwnReprs: boolean): boolean {
  const { source, wantOutput, flags, command, check } = example;
  if (command || check !== undefined || wantOutput === '' || ONLY_PRINTS.test(source)) return false;
  return hasOwnReprs || VALUE_END.test(wantOutput) || (flags.includes('ELLIPSIS') && wantOutput.includes('...'));
}

export const onlyPrints = ({ events }: Outcome): boolean =>
  events.every(({ kind }) => kind !== 'echoed') && events.some(({ kind, text }) => kind === 'printed' && text !== '');

/** Whether an outcome that passes does so by a returned value, and would fail without it. */
export function passesByValue(example: Example, outcome: Outcome, tolerance: number | undefined): boolean {
  const events = outcome.events.filter(({ kind }) => kind !== 'echoed');
  return judge(example, { ...outcome, events }, tolerance).status === 'failed';
}
