import path from 'node:path';
import { type EngineName, openSession } from '../../node/engines';
import type { Kata } from '../../node/kit/kata';
import type { Solution } from '../../node/kit/solution';
import type { Session, SessionOptions, Statement } from '../session/session';
import type { Example } from '../transcript/transcript';

export interface OpenOptions extends SessionOptions {
  engine?: EngineName;
}

/** Opens a session on a solution. This is where the expected output stays behind. */
export function openSolution(kata: Kata, solution: Solution, options: OpenOptions = {}): Promise<Session> {
  const { entry, folder, language } = solution;
  const files = new Map([...solution.files, ...[...kata.files].filter(([name]) => name !== entry)]);
  const { name, dir } = path.posix.parse(entry);
  const ownName = name === '__init__' || name === 'index' ? path.basename(dir || (folder ?? name)) : name;
  const moduleNames = [...new Set([ownName, kata.name.replaceAll('-', '_')])];
  return openSession(
    {
      entry,
      folder,
      files,
      moduleNames,
      inModule: kata.steps[0].transcript.examples[0].section !== undefined,
      limits: kata.limits,
      seed: kata.seed,
      secrets: kata.secrets,
    },
    language,
    options,
  );
}

export function statementOf({ source, cell }: Example): Statement {
  return cell === undefined ? { source } : { source, cell: true };
}
