import { observed } from '../core/judge/check';
import { troubleOf } from '../core/render/outcome';
import { demoNote } from '../core/replay/demo';
import { refuseFault } from '../core/replay/example';
import type { Kata } from '../core/replay/kata';
import type { Solution } from '../core/replay/solution';
import { type Outcome, isFatal, isUsable } from '../core/session/outcome';
import type { Session } from '../core/session/session';
import { endedLine } from '../core/text/phrases';
import { printable, printableWithTabs } from '../core/text/printable';
import type { Game, GameSetting } from './game';
import { withKeyboard } from './keyboard';
import { type Occasion, silenceNote } from './silence';

function shownBy(game: Game, outcome: Outcome): string {
  const [run] = observed('', [outcome]).runs;
  return endedLine(game.show?.(run) ?? run.printed + run.values.join('\n'));
}

/** Lets a person play a kata against a solution. Resolves to false if the solution broke down. */
export function play(
  kata: Kata,
  solution: Solution,
  session: Session,
  game: Game,
  setting: GameSetting,
): Promise<boolean> {
  const tell = async (outcome: Outcome, text: string, source?: string): Promise<void> => {
    refuseFault(outcome, solution);
    const { ending } = outcome;
    // An assertion is the game's own way to refuse a move.
    const isRefusal = ending.kind === 'exception' && ending.thrown.name === 'AssertionError';
    const trouble = isRefusal ? `${ending.thrown.message}\n` : await troubleOf(outcome, kata, solution, source);
    process.stdout.write(printableWithTabs(text) + printable(trouble));
  };

  let isExplained = false;
  const explainSilence = (outcome: Outcome, text: string, occasion: Occasion): void => {
    if (isExplained || text.trim() !== '' || outcome.ending.kind !== 'done') return;
    const note = silenceNote(kata, solution, outcome, occasion);
    isExplained = note !== undefined;
    process.stdout.write(printable(note ?? ''));
  };

  return withKeyboard(session, async (keyboard) => {
    let [outcome] = await session.load();
    if (!isUsable(outcome)) return (await tell(outcome, ''), false);
    if (outcome.isPartial) process.stdout.write(`${printable(demoNote(outcome, solution))}\n`);
    const start = game.start(setting);
    [outcome] = await session.execute([{ source: start, cell: true }]);
    const opening = shownBy(game, outcome);
    await tell(outcome, opening, start);
    explainSilence(outcome, opening, { kind: 'start' });
    if (outcome.ending.kind !== 'done') return false;
    for (;;) {
      const typed = await keyboard.ask(`${game.prompt} `);
      // A pipe is shown a prompt only with its answer.
      if (typed === undefined && !keyboard.isTerminal) process.stdout.write(`${game.prompt} \n`);
      if (typed === undefined || /^quit(\(\))?$/.test(typed.trim())) break;
      const source = game.turn(typed.trim(), setting);
      [outcome] = await session.execute([{ source }]);
      const text = shownBy(game, outcome);
      await tell(outcome, text, source);
      explainSilence(outcome, text, { kind: 'turn', source });
      if (isFatal(outcome.ending)) return false;
      if (game.isOver?.(text)) break;
    }
    return true;
  });
}
