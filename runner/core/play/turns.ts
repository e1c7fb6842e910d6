import { observed } from '../judge/check';
import { troubleOf } from '../render/outcome';
import { demoNote } from '../replay/demo';
import { refuseFault } from '../replay/example';
import { type Outcome, isFatal, isUsable } from '../session/outcome';
import { endedLine } from '../text/phrases';
import { printable, printableWithTabs } from '../text/printable';
import type { Game, GameSetting } from './game';
import { type Occasion, silenceNote } from './silence';
import type { Sitting } from './sitting';

function shownBy(game: Game, outcome: Outcome): string {
  const [run] = observed('', [outcome]).runs;
  return endedLine(game.show?.(run) ?? run.printed + run.values.join('\n'));
}

/** Lets a person play a kata against a solution. Resolves to false if the solution broke down. */
export async function playGame(sitting: Sitting, game: Game, setting: GameSetting): Promise<boolean> {
  const { kata, solution, session, player } = sitting;
  const tell = async (outcome: Outcome, text: string, source?: string): Promise<void> => {
    refuseFault(outcome, solution);
    const { ending } = outcome;
    // An assertion is the game's own way to refuse a move.
    const isRefusal = ending.kind === 'exception' && ending.thrown.name === 'AssertionError';
    const trouble = isRefusal ? `${ending.thrown.message}\n` : await troubleOf(outcome, kata, solution, source);
    player.show(printableWithTabs(text) + printable(trouble));
  };

  let isExplained = false;
  const explainSilence = (outcome: Outcome, text: string, occasion: Occasion): void => {
    if (isExplained || text.trim() !== '' || outcome.ending.kind !== 'done') return;
    const note = silenceNote(sitting, outcome, occasion);
    isExplained = note !== undefined;
    player.show(printable(note ?? ''));
  };

  let [outcome] = await session.load();
  if (!isUsable(outcome)) {
    await tell(outcome, '');
    return false;
  }
  if (outcome.isPartial) player.show(`${printable(demoNote(outcome, solution))}\n`);
  const start = game.start(setting);
  [outcome] = await session.execute([{ source: start, cell: true }]);
  const opening = shownBy(game, outcome);
  await tell(outcome, opening, start);
  explainSilence(outcome, opening, { kind: 'start' });
  if (outcome.ending.kind !== 'done') return false;
  for (;;) {
    const typed = await player.ask(`${game.prompt} `);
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
}
