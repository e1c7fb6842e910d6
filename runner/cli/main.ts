import { setImmediate } from 'node:timers/promises';
import yargs, { type Argv } from 'yargs';
import { HiddenFault, KataError, messageOf } from '../core/fault';
import type { Host } from '../core/replay/host';
import { didYouMean } from '../core/text/suggest';
import { VERSION } from '../node/disk/package';
import { causeOf, isDiskFault, shown } from '../node/disk/read';
import { add } from './add';
import { check } from './check';
import type { Command } from './command';
import { completions, nameOf } from './completion';
import { grade } from './grade';
import { hint } from './hint';
import { hunt } from './hunt';
import { list } from './list';
import { merge } from './merge';
import { emit, nextCommand, note } from './output';
import { play } from './play';
import { record } from './record';
import { release } from './release';
import { repl } from './repl';
import { run } from './run';
import { start } from './start';
import { watch } from './watch';
import { web } from './web';
import { skipHelpLayout } from './yargs-internals';

const COMMANDS: Command[] = [
  list,
  start,
  watch,
  run,
  hint,
  repl,
  play,
  web,
  add,
  record,
  check,
  hunt,
  release,
  grade,
  merge,
];

const welcome = (): string => `kata replays the >>> examples of an exercise against your solution.

  ${nextCommand(['list']).padEnd(24)}see the katas
  ${`${nextCommand(['start'])} KATA`.padEnd(24)}get a starter file and the assignment
  ${nextCommand(['watch']).padEnd(24)}see what differs, on every save
  ${nextCommand(['--help']).padEnd(24)}all commands, for instructors too
`;

function declare(parser: Argv, { positionals, options, examples }: Command): Argv {
  for (const [name, describe] of Object.entries(positionals)) parser.positional(name, { type: 'string', describe });
  return parser.options(options).example(examples.map(([words, meaning]) => [`$0 ${words}`, meaning]));
}

function usageError(message: string, words: string[]): KataError {
  const command = COMMANDS.find((each) => nameOf(each) === words[0]);
  if (!command && !words[0].startsWith('-')) {
    return new KataError(
      `There is no command "${words[0]}".${didYouMean(words[0], COMMANDS.map(nameOf))} "kata --help" lists them.`,
    );
  }
  const unknown = /^Unknown arguments?: ([^,]+)/.exec(message)?.[1];
  const suggestion = unknown
    ? didYouMean(
        `--${unknown}`,
        Object.keys(command?.options ?? {}).map((name) => `--${name}`),
      )
    : '';
  const problem = message.startsWith('Not enough non-option')
    ? `An argument is missing: kata ${command?.usage}`
    : message.replace(/\s*\n\s*/g, ' ');
  return new KataError(
    `${problem.replace(/\.$/, '')}.${suggestion} See "kata ${command ? `${nameOf(command)} ` : ''}--help".`,
  );
}

async function dispatch(words: string[], host: Host): Promise<number> {
  if (words.length === 0) return (await emit(welcome()), 0);
  let chosen = async (): Promise<number> => 0;
  const parser = yargs(words)
    .scriptName('kata')
    .locale('en')
    .parserConfiguration({
      'greedy-arrays': false,
      'camel-case-expansion': false,
      'boolean-negation': false,
      'dot-notation': false,
    })
    .version(VERSION)
    .alias('help', 'h')
    // yargs prints its completion script, and would then find that command unknown.
    .strict(words[0] !== 'completion')
    .exitProcess(false)
    .fail((message, error) => {
      throw usageError(message ?? messageOf(error), words);
    });
  const named = COMMANDS.filter((each) => nameOf(each) === words[0]);
  for (const each of named.length ? named : COMMANDS) {
    parser.command(
      each.usage,
      each.describe,
      (inner) => declare(inner, each),
      (args) => {
        for (const [name, { array }] of Object.entries(each.options)) {
          if (!array && Array.isArray(args[name])) args[name] = args[name].at(-1);
        }
        if (args.engine === 'node' && each !== grade)
          note('The node engine is no sandbox: the solution runs with your rights.');
        const reveals = each.isForInstructors || args['show-hidden'];
        chosen = () =>
          each
            .run(args as never, host)
            .catch((error) => Promise.reject(reveals && error instanceof HiddenFault ? error.reveal() : error));
      },
    );
  }
  skipHelpLayout(parser);
  await parser
    .completion('completion', 'Print a script that completes names in bash or zsh', () =>
      completions(COMMANDS, words.slice(1)),
    )
    .parse();
  return chosen();
}

function complaintAbout(error: unknown): string {
  if (error instanceof KataError) return error.message;
  const { path: file, syscall } = Object(error) as NodeJS.ErrnoException;
  if (syscall && file && !syscall.startsWith('spawn')) return `${shown(file)}: ${causeOf(error)}.`;
  if (isDiskFault(error)) return `A file cannot be written: ${causeOf(error)}.`;
  return `internal error, not your solution's fault: ${messageOf(error)}`;
}

/** A reader that leaves early, such as `head`, is no error. */
const READER_LEFT = ['EPIPE', 'ECONNRESET', 'EOF'];

function complain(error: unknown): number {
  note(`kata: ${complaintAbout(error)}`);
  if (process.env.KATA_DEBUG) console.error(error);
  return 2;
}

/** Runs the command line, and resolves to the exit code. */
export async function main(words: string[], host: Host): Promise<number> {
  let lost: Error | undefined;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (!READER_LEFT.includes(error.code ?? '')) lost ??= error;
  });
  // A note that cannot be shown must not cost the report.
  process.stderr.on('error', () => undefined);
  process.on('uncaughtException', (error) => process.exit(complain(error)));
  try {
    const code = await dispatch(words, host);
    // A stream tells of a failed write a moment later.
    await setImmediate();
    if (lost) throw new KataError(`Standard output cannot be written: ${causeOf(lost)}.`);
    return code;
  } catch (error) {
    return complain(error);
  }
}
