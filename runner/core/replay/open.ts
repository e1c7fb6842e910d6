import { LANGUAGES } from '../languages';
import type { Session, SessionOptions, Statement } from '../session/session';
import { folderOf, lastPart, stemOf } from '../text/paths';
import type { Example } from '../transcript/transcript';
import { type Host, pinnedEngine } from './host';
import type { Kata } from './kata';
import type { Solution } from './solution';

/** The dotted name of a Python module in a package. */
function nameInPackage({ entry, files, language }: Solution): string[] {
  const isMember = LANGUAGES[language].hasPackages && files.has(`${entry.split('/')[0]}/__init__.py`);
  return isMember ? [entry.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.')] : [];
}

/** The names by which a kata's transcripts may import any solution. */
export const moduleNamesOf = ({ name, config: { module } }: Kata): string[] => [
  name.replaceAll('-', '_'),
  ...(module ? [module] : []),
];

/** The session's part of a replay's options. Nothing else may go to an engine, which can be in another thread. */
export function sessionOptionsOf(options: Omit<SessionOptions, 'traces'>): SessionOptions {
  const { engine, interruptible, limitsPerCall, isolates, commonSources, skipsTypeCheck, pauses } = options;
  return { engine, interruptible, limitsPerCall, isolates, commonSources, skipsTypeCheck, pauses };
}

/** Opens a session on a solution. This is where the expected output stays behind. */
export function openSolution(
  host: Host,
  kata: Kata,
  solution: Solution,
  options: SessionOptions = {},
): Promise<Session> {
  const { entry, folder, language } = solution;
  const files = new Map([...solution.files, ...[...kata.files].filter(([name]) => name !== entry)]);
  const name = stemOf(entry);
  const home = entry.includes('/') ? folderOf(entry) : (folder?.replaceAll('\\', '/') ?? name);
  const ownName = name === '__init__' || name === 'index' ? lastPart(home) : name;
  const moduleNames = [...new Set([...nameInPackage(solution), ownName, ...moduleNamesOf(kata)])];
  return host.open(
    {
      entry,
      folder,
      files,
      moduleNames,
      inModule: kata.steps[0].transcript.examples[0].section !== undefined,
      limits: kata.limits,
      seed: kata.seed,
      startTime: kata.startTime,
      secrets: kata.secrets,
    },
    language,
    {
      ...options,
      isolates: options.isolates ?? host.policy?.isolates,
      engine: options.engine ?? pinnedEngine(host, language),
      prefersOwnPython: host.policy?.prefersOwnPython,
    },
  );
}

export type Opener = (host: Host, kata: Kata, solution: Solution, options: SessionOptions) => Promise<Session>;

export function statementOf({ source, cell, input, isScript }: Example): Statement {
  // A cell that ends in `pass` echoes nothing.
  if (isScript) return { source: `__name__ = '__main__'\n${source}\npass`, cell: true, ...(input && { input }) };
  return { source, ...(cell !== undefined && { cell: true }), ...(input && { input }) };
}
