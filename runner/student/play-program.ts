import { KataError } from '../core/fault';
import { uncoloured } from '../core/judge/judged';
import { troubleOf } from '../core/render/outcome';
import { refuseFault } from '../core/replay/example';
import type { Kata } from '../core/replay/kata';
import { LiveProgram } from '../core/replay/live-program';
import type { Solution } from '../core/replay/solution';
import { isFatal } from '../core/session/outcome';
import type { Session } from '../core/session/session';
import { endedLine } from '../core/text/phrases';
import { printable, printableWithTabs } from '../core/text/printable';
import { readShellLine } from '../core/transcript/shell';
import type { CommandLine } from '../core/transcript/transcript';
import { withKeyboard } from './keyboard';
import { silenceNote } from './silence';

/** How `play` runs a kata's program, if the kata is one. `given` replaces its arguments. */
export function commandToPlay({ steps, config }: Kata, given: string | undefined): CommandLine | undefined {
  const examples = steps.filter(({ hidden }) => !hidden).flatMap(({ transcript }) => transcript.examples);
  const command = examples.find((example) => example.command)?.command;
  const typed = given === undefined ? undefined : readShellLine(given);
  if (command && typed?.trouble) throw new KataError(`--with: ${typed.trouble}.`);
  return command && { ...command, args: typed?.words ?? config.play ?? command.args };
}

/** Lets a person answer a program. Resolves to false if it broke down. */
export function playProgram(kata: Kata, solution: Solution, session: Session, command: CommandLine): Promise<boolean> {
  const program = new LiveProgram(session, command, kata.seed);
  return withKeyboard(session, async (keyboard) => {
    let hasShown = false;
    for (let turn = await program.start(); ;) {
      const { outcome, isWaiting } = turn;
      refuseFault(outcome, solution);
      const text = printableWithTabs(
        uncoloured({ want: '' }, outcome)
          .events.map((event) => event.text)
          .join(''),
      );
      hasShown ||= text.trim() !== '';
      if (!isWaiting) {
        const { ending } = outcome;
        const status = ending.kind === 'exited' ? ending.status : undefined;
        const trouble =
          status === undefined
            ? await troubleOf(outcome, kata, solution)
            : `The program ended with exit status ${status}.\n`;
        process.stdout.write(endedLine(text) + printable(trouble));
        if (!hasShown && ending.kind === 'done')
          process.stdout.write(printable(silenceNote(kata, solution, outcome, { kind: 'program' }) ?? ''));
        return ending.kind === 'done';
      }
      const lineStart = text.lastIndexOf('\n') + 1;
      process.stdout.write(text.slice(0, lineStart));
      const answer = await keyboard.ask(text.slice(lineStart));
      // A pipe is shown a prompt only with its answer, and this one is the program's own output.
      if (answer === undefined && !keyboard.isTerminal) process.stdout.write(endedLine(text.slice(lineStart)));
      turn = await program.answer(answer);
      // Leaving a game with Ctrl-D is no breakdown.
      const { ending } = turn.outcome;
      if (answer === undefined && (ending.kind === 'exception' ? ending.thrown.cause === 'input' : isFatal(ending)))
        return true;
    }
  });
}
