import { compiledWithInput } from '../../core/javascript/runtime/statement';
import type { StatementCompiler } from '../../core/python/compile';
import type { Statement } from '../../core/session/session';
import type { Machine } from './machine';
import type { Snapshot } from './snapshot';

/** Of the statements as JSON. Every step copies what is kept, so more would cost more than it saves. */
const MAX_LENGTH = 100_000;

/** A guest that has read the statements which a whole class runs, so that each is then sent as its number. */
export class HeadStart {
  readonly snapshot: Snapshot;
  private readonly commands = new Map<string, string>();

  constructor(
    readonly sources: string[],
    compiler: StatementCompiler,
    machine: Machine,
    fresh: Snapshot,
  ) {
    const known: string[] = [];
    let room = MAX_LENGTH;
    for (const source of sources) {
      const compiled = compiledWithInput(compiler, { source });
      if (typeof compiled !== 'string') continue;
      if ((room -= compiled.length) < 0) break;
      this.commands.set(source, `#${known.push(compiled) - 1}`);
    }
    machine.isLate = undefined;
    machine.restore(fresh);
    machine.send(fresh, `K[${known.join()}]`);
    const { statics, heap, ...addresses } = machine.save(fresh);
    this.snapshot = { ...addresses, statics: statics.slice(), heap: heap.slice() };
  }

  commandFor({ source, cell, input }: Statement): string | undefined {
    return cell || input ? undefined : this.commands.get(source);
  }
}
