import { KataError } from '../fault';
import { type Script, scriptFault } from './host';

type Module = Pick<Script, 'exports'>;

/** How a host runs a kit's scripts. */
interface ScriptRunner {
  labelOf(file: string): string;
  nameInStack(file: string): string;
  /** Runs a file as CommonJS. */
  run(file: string, module: Module): void;
}

/** Loads a script and those that it imports, each once. */
export class ScriptLoader {
  private readonly modules = new Map<string, Module>();

  constructor(private readonly runner: ScriptRunner) {}

  load(file: string): Script {
    return { ...this.placeOf(file), exports: this.exportsOf(file) };
  }

  exportsOf(file: string): Script['exports'] {
    const known = this.modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    try {
      this.runner.run(file, module);
    } catch (error) {
      throw error instanceof KataError ? error : scriptFault(this.placeOf(file), 'the file does not load', error);
    }
    return module.exports;
  }

  private placeOf(file: string): Omit<Script, 'exports'> {
    const lineOf = (error: unknown): number => {
      const { stack = '', loc } = Object(error) as { stack?: string; loc?: { line: number } };
      return loc?.line ?? Number(/^:(\d+)/.exec(stack.split(this.runner.nameInStack(file))[1] ?? '')?.[1] ?? 1);
    };
    return { label: this.runner.labelOf(file), lineOf };
  }
}
