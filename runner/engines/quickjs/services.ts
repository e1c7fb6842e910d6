import { Culprits, isVague } from '../../core/javascript/culprit';
import { declaredNames, isWellFormed } from '../../core/javascript/declarations';
import { importedFile, isJson } from '../../core/javascript/imports';
import { MemberReader } from '../../core/javascript/member-uses';
import { type ParameterTypes, mayDeclareBigInt, parameterTypesOf } from '../../core/javascript/parameter-types';
import { type Signature, signatureOf } from '../../core/javascript/signature';
import { type Lack, type Transpiled, isTypeScript, syntaxLack, transpile } from '../../core/javascript/transpile';
import type { Collector } from '../../core/session/collector';
import type { Frame } from '../../core/session/frame';
import type { Ending } from '../../core/session/outcome';
import type { Program } from '../../core/session/session';
import { eventFrom } from '../../core/session/wire';
import { decodeAnyway, withLineFeeds } from '../../core/text/decode';
import { BORROWED } from './borrowed';
import type { Services } from './machine';
import { nodeHas } from './node-members';
import { type Changes, type Requests, type TextRequest, WORKING_FOLDER, ofPresentCommand } from './protocol';
import type { Tracer } from './tracer';

/** Thrown through the WebAssembly stack, which no handler inside it can stop. */
export class Stop extends Error {
  constructor(readonly ending: Ending) {
    super(ending.kind);
  }
}

/** What the guest has said about the command that it is running. */
export interface Signals {
  needsTurn: boolean;
  isPartial: boolean;
  /** The solution has exited, so what its leftover promises print is not shown. */
  isMuted: boolean;
  changes?: Changes;
  /** A TypeScript file that did not parse, which may be the transpiler's fault. */
  unread?: { text: string; gap: Ending };
}

function gapAt(file: string, { lacks, advice, line }: Lack): Ending {
  const message = `${lacks} is not available in the sandbox. ${advice}, or run with --engine node.`;
  return { kind: 'gap', message, frames: [{ file, line }] };
}

function stopAt(file: string, lack: Lack): never {
  throw new Stop(gapAt(file, lack));
}

const FRAME = new RegExp(`^ *at (?:(.*) \\()?${WORKING_FOLDER}/(.*?):(\\d+)(?::(\\d+))?\\)?$`, 'm');

export const framesOf: Requests['framesOf'] = (stack) => {
  const frames: Frame[] = [];
  for (const text of ofPresentCommand(stack).split('\n')) {
    // `FRAME` is slow to give up on the lines of the guest, which are most.
    const found = text.includes(WORKING_FOLDER) && FRAME.exec(text);
    if (found)
      frames.push({ file: found[2], line: Number(found[3]), name: found[1]?.startsWith('<') ? undefined : found[1] });
  }
  return frames;
};

/** A solution's hidden steps and its second run have sessions of their own, which are given the very same bytes. */
const transpilations = new WeakMap<Uint8Array, { file: string; isEntry: boolean; result: Transpiled }>();

function transpileOnce(bytes: Uint8Array, file: string, isEntry: boolean): Transpiled {
  const known = transpilations.get(bytes);
  if (known?.file === file && known.isEntry === isEntry) return known.result;
  const result = transpile(withLineFeeds(decodeAnyway(bytes)), file, isEntry);
  transpilations.set(bytes, { file, isEntry, result });
  return result;
}

export interface SolutionServices extends Services {
  /** Transpiles the main file before the guest asks for it, while another core may still be compiling QuickJS. */
  foresee(): void;
}

/** The host's side of a sandbox: all that a solution can reach. */
export function servicesFor(
  { files, entry }: Program,
  collector: Collector,
  signals: Signals,
  tracer?: Tracer,
): SolutionServices {
  const transpiled = new Map<string, Transpiled>();
  const signatures = new Map<string, Signature | null>();
  const culprits = new Map<string, Culprits>();
  let parameterTypes: ParameterTypes | undefined;
  let mayHaveBigInt: boolean | undefined;
  let members: MemberReader | undefined;
  let prepared = { code: '', filename: '' };
  const textOf = (file: string): string | null => {
    const bytes = files.get(file);
    return bytes ? decodeAnyway(bytes) : null;
  };
  const transpiledOf = (file: string): Transpiled => {
    const result = transpiled.get(file) ?? transpileOnce(files.get(file) ?? new Uint8Array(), file, file === entry);
    transpiled.set(file, result);
    return result;
  };

  const instrumented = (file: string, code: string): string | undefined =>
    tracer?.instrumented(file, code, textOf(file) ?? '');

  const noteUnread = (file: string, line: number): void => {
    if (isTypeScript(file)) signals.unread = { text: textOf(file) ?? '', gap: gapAt(file, syntaxLack(line)) };
  };

  const requests: Requests = {
    nodeHas,
    wake: () => void (signals.needsTurn = true),
    loadedInPart: () => void (signals.isPartial = true),
    leave: (changes) => void (signals.changes = changes),
    refusedSyntax(file, line) {
      if (isWellFormed(textOf(file) ?? '', isTypeScript(file))) stopAt(file, syntaxLack(line));
      noteUnread(file, line);
    },
    stop(ending) {
      throw new Stop(ending);
    },
    write(event) {
      if (signals.isMuted) return;
      const checked = eventFrom(event);
      if (checked.kind === 'printed') tracer?.recorder?.print(checked.text);
      if (!collector.add(checked)) throw new Stop({ kind: 'limit', limit: 'output' });
    },
    print: (text) => requests.write({ kind: 'printed', text }),
    resolve(path) {
      const file = importedFile(path, (each) => files.has(each), requests.fileNames);
      return file === undefined ? null : { file, json: isJson(file) ? (textOf(file) ?? '') : undefined };
    },
    prepare(file) {
      const result = transpiledOf(file);
      if ('code' in result) {
        const code = instrumented(file, result.code);
        prepared = { code: code ?? result.code, filename: `${WORKING_FOLDER}/${file}` };
        return { lines: result.lines, takesProbe: code !== undefined };
      }
      const frame = { file, line: result.line };
      if (!('syntaxError' in result)) return stopAt(file, result);
      noteUnread(file, result.line);
      return { syntaxError: result.syntaxError, frame };
    },
    refusedProbe: (file) => tracer?.giveUpOn(file),
    trace: (message) => void (signals.isMuted || tracer?.recorder?.take(message)),
    variablesAt: (site) => tracer?.sites[site].variables() ?? [],
    parameterTypes: () => (parameterTypes ??= parameterTypesOf(files)),
    mayDeclareBigInt: () => (mayHaveBigInt ??= mayDeclareBigInt(files)),
    memberUses(called) {
      members ??= new MemberReader(
        [...transpiled.values()].flatMap((result) => ('code' in result ? [result.code] : [])),
      );
      return members.usesFrom(called ?? undefined);
    },
    signatureOf(source) {
      if (!signatures.has(source)) signatures.set(source, signatureOf(source));
      return signatures.get(source) ?? null;
    },
    framesOf,
    clarify(message, innermost) {
      const [, , file, line, column] = FRAME.exec(innermost) ?? [];
      const result = file === undefined ? undefined : transpiled.get(file);
      if (!file || !column || !result || !('code' in result) || !isVague(message)) return {};
      const known =
        culprits.get(file) ?? new Culprits(instrumented(file, result.code) ?? result.code, textOf(file) ?? '');
      culprits.set(file, known);
      return known.clarify(message, Number(line), Number(column));
    },
    drewRandom: () => void (collector.isRandom = true),
    declaredNames: () => declaredNames(textOf(entry) ?? ''),
    fileNames: () => [...files.keys()],
    readFile: textOf,
    ...BORROWED,
  };

  return {
    foresee: () => void transpiledOf(entry),
    prepared: () => prepared,
    ask(request) {
      if (request[0] !== '[') {
        const colon = request.indexOf(':');
        return JSON.stringify(requests[request.slice(0, colon) as TextRequest](request.slice(colon + 1))) ?? '';
      }
      const [name, ...args] = JSON.parse(request) as [keyof Requests, ...never[]];
      return JSON.stringify((requests[name] as (...given: never[]) => unknown)(...args)) ?? '';
    },
  };
}
