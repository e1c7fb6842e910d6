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
  const tell = (outcome: Outcome, text: string): void => {
    refuseFault(outcome, solution);
    const { ending } = outcome;
    // An assertion is the game's own way to refuse a move.
    const isRefusal = ending.kind === 'exception' && ending.thrown.name === 'AssertionError';
    const trouble = isRefusal ? `${ending.thrown.message}\n` : troubleOf(outcome, kata, solution);
    process.stdout.write(printableWithTabs(text) + printable(trouble));
  };

  return withKeyboard(session, async (keyboard) => {
    let [outcome] = await session.load();
    if (!isUsable(outcome)) return (tell(outcome, ''), false);
    if (outcome.isPartial) process.stdout.write(`${printable(demoNote(outcome, solution))}\n`);
    [outcome] = await session.execute([{ source: game.start(setting), cell: true }]);
    tell(outcome, shownBy(game, outcome));
    if (outcome.ending.kind !== 'done') return false;
    for (let typed; (typed = await keyboard.ask(`${game.prompt} `)) !== undefined;) {
      [outcome] = await session.execute([{ source: game.turn(typed.trim(), setting) }]);
      const text = shownBy(game, outcome);
      tell(outcome, text);
      if (isFatal(outcome.ending)) return false;
      if (game.isOver?.(text)) break;
    }
    return true;
  });
}
