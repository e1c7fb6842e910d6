import { stripVTControlCharacters } from 'node:util';
import type { Argv } from 'yargs';
import { columnsOf } from '../core/text/printable';

/* All that reaches into yargs to start faster. Its version is pinned for this. */

interface Internals {
  getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } };
}

/** After every command yargs lays out its help, in case the handler asks for it. None does, and it takes 20 ms. */
export function skipHelpLayout(parser: Argv): void {
  (parser as unknown as Internals).getInternalMethods().getUsageInstance().cacheHelpMessage = () => undefined;
}

/** The build puts this in the place of the package that yargs measures text with, which takes 30 ms to load. */
export default function stringWidth(text: string): number {
  return columnsOf(stripVTControlCharacters(text));
}
