import { KataError } from '../core/fault';
import type { Language, Program, Session, SessionOptions } from '../core/session/session';

interface Engine {
  languages: Language[];
  open(program: Program, options: SessionOptions): Promise<Session>;
}

/** The first that knows a language is its default. Each is loaded only when it is used. */
const ENGINES = {
  sandbox: {
    languages: ['typescript', 'javascript'],
    open: async (...args) => (await import('../core/sandbox/sandbox')).openSandbox(...args),
  },
  python: { languages: ['python'], open: async (...args) => (await import('./cpython/python')).openPython(...args) },
  node: {
    languages: ['typescript', 'javascript'],
    open: async (...args) => (await import('./ts-node/node')).openNode(...args),
  },
} satisfies Record<string, Engine>;

export type EngineName = keyof typeof ENGINES;
export const ENGINE_NAMES = Object.keys(ENGINES) as EngineName[];

export function openSession(
  program: Program,
  language: Language,
  options: SessionOptions & { engine?: EngineName },
): Promise<Session> {
  const table: Record<string, Engine> = ENGINES;
  const fitting = ENGINE_NAMES.filter((name) => table[name].languages.includes(language));
  const { engine = fitting[0], ...rest } = options;
  if (!fitting.includes(engine))
    throw new KataError(
      `The ${engine} engine cannot run ${program.entry}. Leave out --engine, or use --engine ${fitting[0]}.`,
    );
  return table[engine].open(program, rest);
}
