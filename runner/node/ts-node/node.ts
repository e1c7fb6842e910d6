import fs from 'node:fs';
import inspector from 'node:inspector';
import os from 'node:os';
import path from 'node:path';
import type { Service } from 'ts-node';
import { declaredNames } from '../../core/javascript/declarations';
import { StatementCompiler } from '../../core/python/syntax/compile';
import { type Outcome, isFatal, silent } from '../../core/session/outcome';
import { type Engine, type Program, type Session, type SessionOptions, loadedAndRun } from '../../core/session/session';
import { decode } from '../../core/text/decode';
import { compileProgram, startTsNode } from './compile';
import type { NodeJob } from './realm';
import { type Runner, childRunner, debuggedRunner } from './runners';

function workingFolderWith(files: Program['files']): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'kata-')));
  for (const [file, bytes] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), bytes);
  }
  return folder;
}

function openNode(
  program: Program,
  { limitsPerCall = false, pauses = false }: SessionOptions,
  compiler: StatementCompiler,
  tsNode: () => Service,
): Session {
  const { entry, moduleNames, seed, limits, files, folder = process.cwd() } = program;
  const compiled = compileProgram(program, folder, tsNode);
  const declared = declaredNames(decode(files.get(entry) ?? new Uint8Array())?.text ?? '');
  let step: { runner: Runner; workingFolder: string } | undefined;
  let isClosed = false;
  const endStep = (): void => {
    step?.runner.end();
    if (step) fs.rmSync(step.workingFolder, { recursive: true, force: true, maxRetries: 5 });
    step = undefined;
  };
  const ask = async (message: NodeJob | string): Promise<Outcome> => {
    const outcome = isClosed ? undefined : await step?.runner.ask(message);
    if (outcome && !isClosed) return outcome;
    endStep();
    throw new Error('The session is closed.');
  };

  const session: Session = {
    engine: { name: 'node', version: process.versions.node, isolation: 'none' },
    async load(statements) {
      if ('thrown' in compiled) return [silent({ kind: 'exception', thrown: compiled.thrown })];
      endStep();
      const job = {
        entry,
        moduleNames,
        seed,
        limits,
        ...compiled,
        declared,
        folder,
        workingFolder: workingFolderWith(files),
        limitsPerCall,
        pauses,
      };
      pauses = false;
      step = {
        runner: inspector.url() ? debuggedRunner(job) : await childRunner(job),
        workingFolder: job.workingFolder,
      };
      return loadedAndRun(session, await ask(job), statements);
    },
    async execute(statements) {
      const outcomes: Outcome[] = [];
      for (const statement of statements.map((each) => compiler.compile(each))) {
        outcomes.push(typeof statement === 'string' ? await ask(statement) : silent(statement));
        if (isFatal(outcomes[outcomes.length - 1].ending)) break;
      }
      return outcomes;
    },
    async close() {
      isClosed = true;
      endStep();
    },
  };
  return session;
}

/** Node itself, with types checked by ts-node. It has npm packages and a debugger, and no isolation. */
export class NodeEngine implements Engine {
  private readonly compiler = new StatementCompiler();
  private service?: Service;

  async open(program: Program, options: SessionOptions): Promise<Session> {
    return openNode(program, options, this.compiler, () => (this.service ??= startTsNode()));
  }
}
