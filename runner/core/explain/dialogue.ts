import { unreadAnswers } from '../judge/dialogue';
import { collapsed } from '../judge/text';
import type { Frame, Mark } from '../session/frame';
import { type Outcome, eventsOf, isFatal, textOf } from '../session/outcome';
import { clipped, counted, endedLine, firstFew } from '../text/phrases';
import { quoted } from '../text/python-string';
import type { Example } from '../transcript/transcript';

export interface Slip {
  hint?: string;
  /** The solution's own line at fault, and then those that led there. */
  frames?: Mark[];
}

const lineOf = ({ line, cell }: Frame): string => `line ${line}${cell === undefined ? '' : ` of cell ${cell}`}`;

function askedTooOften(example: Example, { events, ending }: Outcome, who: string): Slip | undefined {
  const [first] = eventsOf('unanswered', events);
  if (!first) return undefined;
  // A program may well ask until the input ends. Then it is in trouble only if all went well until that question.
  const [said, wanted] = [textOf(events.slice(0, events.indexOf(first))), collapsed(example.wantOutput)];
  const hasPrompt = endedLine(said) !== said;
  const isShown = example.input?.mode === 'typed' && hasPrompt && wanted.startsWith(collapsed(said));
  const saysMore = (): boolean => collapsed(textOf(events)).startsWith(`${wanted} `);
  const isUnhandled = ending.kind === 'exception' ? ending.thrown.cause === 'input' : isFatal(ending) || saysMore();
  if (!isUnhandled) return undefined;
  const count = example.input?.answers.length ?? 0;
  const asker = first.frame ? lineOf(first.frame) : 'it';
  const cure = isShown
    ? 'The example shows that question too, and then the input ends: handle the end of the file there.'
    : 'Check when it should stop asking.';
  const swallows =
    eventsOf('unanswered', events).length > 50
      ? ' It asks again and again, so look for a loop that takes the end of the input for a bad answer.'
      : '';
  return {
    hint: `${who} asks once too often: the example has ${counted(count, 'answer')}, and ${asker} asks for another. ${cure}${swallows}`,
    frames: first.frame && [first.frame],
  };
}

function leftUnread(example: Example, { events, ending }: Outcome, who: string): Slip | undefined {
  const unread = unreadAnswers(example, events);
  if (unread.length === 0 || ending.kind === 'exception' || isFatal(ending)) return undefined;
  const last = eventsOf('answer', events).at(-1);
  const since = last
    ? `It last asked${last.frame ? ` on ${lineOf(last.frame)}` : ''}, and was told ${quoted(last.text)}.`
    : 'It never asks for input.';
  return {
    hint: `${who} ends with ${counted(unread.length, 'answer')} unread: ${firstFew(unread.map((answer) => quoted(clipped(answer, 40))))}. ${since}`,
    frames: last?.frame && [last.frame],
  };
}

/** Where a failure comes with more questions or fewer than there are answers. */
export function slipInDialogue(example: Example, outcome: Outcome): Slip | undefined {
  const who = example.command ? 'Your program' : 'Your code';
  return example.input && (askedTooOften(example, outcome, who) ?? leftUnread(example, outcome, who));
}
