import { KataError } from '../core/fault';
import { replyTo } from '../core/render/outcome';
import { runsNote, shownSource } from '../core/render/statement';
import { Conversation } from '../core/replay/conversation';
import { demoNote } from '../core/replay/demo';
import { refuseFault } from '../core/replay/example';
import type { Host } from '../core/replay/host';
import { type Kata, type Step, withFilesOf } from '../core/replay/kata';
import { isStatement } from '../core/replay/outcomes';
import { replayKata } from '../core/replay/replay';
import { narrowed } from '../core/replay/selection';
import type { Solution } from '../core/replay/solution';
import { type Outcome, isUsable } from '../core/session/outcome';
import type { SessionOptions } from '../core/session/session';
import { counted, endedLine } from '../core/text/phrases';
import { printableWithTabs } from '../core/text/printable';
import { blankedPython, isBlock, isLeaving, isUnfinished } from '../core/transcript/statement';
import { promptLines } from '../core/transcript/write';
import { shown } from '../system/disk/read';
import { writeNew } from '../system/disk/write';
import { Keyboard } from './keyboard';

interface ReplOptions extends SessionOptions {
  /** Replay this step first: up to the example on `line`, or all of it. */
  place?: { step: Step; line?: number };
  /** Save the session there when it ends. */
  save?: string;
}

const HELP = 'Type Python lines. :save FILE keeps the session as a transcript, and quit or Ctrl-D leaves.';

const say = (text: string): void => void process.stdout.write(endedLine(printableWithTabs(text)));

function save(conversation: Conversation, file: string): void {
  if (conversation.transcript === '') throw new KataError('There is nothing to save yet.');
  writeNew(file, conversation.transcript);
  say(`Saved ${shown(file)}.`);
  say(conversation.doubt ?? '');
}

function obey(line: string, conversation: Conversation): void {
  const file = /^[:.]save\s+(.+)$/.exec(line)?.[1];
  try {
    if (file) save(conversation, file);
    else say(HELP);
  } catch (error) {
    if (!(error instanceof KataError)) throw error;
    say(error.message);
  }
}

async function converse(
  conversation: Conversation,
  history: string[],
  show: (outcome: Outcome, source: string) => Promise<void>,
): Promise<void> {
  const keyboard = new Keyboard({ history });
  let pending: string[] = [];
  let state: 'typing' | 'running' | 'interrupted' = 'typing';
  keyboard.onInterrupt = () => {
    pending = [];
    if (!keyboard.isTerminal) keyboard.close();
    if (state === 'typing') return keyboard.discardLine('>>> ');
    state = 'interrupted';
    void conversation.close();
  };
  try {
    for (let line; (line = await keyboard.ask(pending.length ? '... ' : '>>> ')) !== undefined || pending.length;) {
      if (pending.length === 0 && isLeaving(line ?? '')) return;
      if (pending.length === 0 && /^(:|\.[a-z]+( |$)|help$)/.test(line?.trim() ?? '')) {
        obey(line?.trim() ?? '', conversation);
        continue;
      }
      // A line may be pasted with its prompt.
      pending.push(pending.length ? (line ?? '') : (line ?? '').trim().replace(/^>>> /, ''));
      const source = pending.join('\n');
      if (line !== undefined && (isUnfinished(source) || (isBlock(source) && line.trim() !== ''))) continue;
      pending = [];
      if (blankedPython(source).trim() === '') continue;
      state = 'running';
      try {
        const outcome = await conversation.say({ source: source.trimEnd() });
        await show(outcome, source.trimEnd());
      } catch (error) {
        if (state === 'running') throw error;
        say('Interrupted. All is as it was before that line.');
        await conversation.restore();
      }
      state = 'typing';
    }
  } finally {
    keyboard.close();
  }
}

/** Where the example on a line is repeated and fails, how many of its runs come before the one that shows it. */
async function runsBeforeFailure(
  host: Host,
  kata: Kata,
  solution: Solution,
  { place, engine }: ReplOptions,
): Promise<number> {
  if (!place?.step.transcript.examples.some(({ line, repeat }) => line === place.line && repeat)) return 0;
  const { steps } = await replayKata(host, narrowed(kata, `${place.step.id}:${place.line}`), solution, { engine });
  return steps[0].examples.at(-1)?.earlierRuns ?? 0;
}

/** A `>>>` prompt on a solution. Resolves to false if the solution does not load. */
export async function repl(
  host: Host,
  kata: Kata,
  solution: Solution,
  { place, save: file, ...options }: ReplOptions,
): Promise<boolean> {
  const conversation = new Conversation(host, place ? withFilesOf(kata, place.step) : kata, solution, options);
  const show = async (outcome: Outcome, source?: string): Promise<void> =>
    say(await replyTo(source, outcome, conversation));
  if (solution.problem) {
    say(solution.problem);
    return false;
  }
  try {
    const loaded = await conversation.restore();
    refuseFault(loaded, solution);
    if (!isUsable(loaded)) {
      say(`${solution.label} does not load:`);
      await show(loaded);
      return false;
    }
    if (loaded.isPartial) say(demoNote(loaded, solution));
    const examples = place?.step.transcript.examples.filter(isStatement) ?? [];
    const runs = await runsBeforeFailure(host, kata, solution, { ...options, place });
    const replayed = place ? await conversation.replay(place.step, place.line, runs) : 0;

    const next = examples[replayed];
    say(
      `${solution.label} is loaded${place ? `, and ${counted(replayed, 'example')} of ${place.step.id} replayed` : ''}.\n${HELP}`,
    );
    if (runs) say(runsNote(runs));
    if (next)
      say(
        `Next is line ${next.line}, which the up arrow brings back:\n${promptLines(shownSource(next)).join('\n').replace(/^/gm, '  ')}`,
      );
    const history = examples.slice(0, replayed + 1).flatMap((example) => shownSource(example).split('\n'));
    await converse(conversation, history.reverse(), show);
    if (file !== undefined) save(conversation, file);
    return true;
  } finally {
    await conversation.close();
  }
}
