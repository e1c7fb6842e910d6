import { eventsOf, textOf } from '../../../core/session/outcome';
import { type PageLine, promptOf } from './pieces';
import type { Reference, Subject } from './reference';

/** A log, with what was typed told from what was printed. */
export interface Dialogue {
  answers: string[];
  lines: string[];
}

interface Followed extends Dialogue {
  /** What the reference asked that the log does not have. */
  unanswered?: string;
  /** Each answer had a prompt to find it by, and no marked one was passed over. */
  isSure: boolean;
  /** The reference threw, or ran into a limit. */
  isBroken: boolean;
}

/** Each answer takes a run from the start. */
const MAX_ANSWERS = 500;

/** A log as its marks have it. An earlier question that stands alone got an empty answer. */
export function asMarked(log: PageLine[]): Dialogue {
  const prompts = new Set<string>();
  const dialogue: Dialogue = { answers: [], lines: [] };
  for (const line of log) {
    const { text, unmarked = text, answer } = line;
    if (answer !== undefined && promptOf(line)) prompts.add(promptOf(line));
    if (answer !== undefined || prompts.has(text.trimEnd())) dialogue.answers.push(answer ?? '');
    dialogue.lines.push(answer === undefined ? text : unmarked);
  }
  return dialogue;
}

/**
 * Finds the answers of a log by running the reference, again with one more each time that it asks.
 * `takesMarks` says whether stars or tags around an answer are marks, or were typed.
 */
export async function followed(
  reference: Reference,
  subject: Subject,
  log: PageLine[],
  takesMarks: boolean,
): Promise<Followed> {
  const answers: string[] = [];
  const typed = new Map<number, string>();
  const textAt = (index: number): string => (takesMarks ? log[index].unmarked : undefined) ?? log[index].text;
  let [cursor, linesShown, hasPrompts] = [0, 0, true];
  for (;;) {
    const { events, ending } = await reference.run(subject, { answers, mode: 'live' });
    const end = events.findIndex(({ kind }) => kind === 'unanswered');
    const printed = textOf(end < 0 ? events : events.slice(0, end)).split('\n');
    const prompt = printed[printed.length - 1].trimEnd();
    const fits = (index: number): boolean => index >= cursor && index < log.length && textAt(index).startsWith(prompt);
    const due = cursor + printed.length - 1 - linesShown;
    const at = fits(due) ? due : log.findIndex((_, index) => prompt !== '' && fits(index));
    if (end < 0 || at < 0 || answers.length === MAX_ANSWERS || eventsOf('answer', events).length < answers.length) {
      const known = new Set(printed.map((line) => line.trimEnd()));
      const isPrinted = (text?: string): boolean => text !== undefined && known.has(text.trimEnd());
      return {
        answers,
        lines: log.map(
          ({ text, unmarked = text }, index) =>
            typed.get(index) ?? (!isPrinted(text) && isPrinted(unmarked) ? unmarked : text),
        ),
        unanswered: end < 0 ? undefined : prompt,
        isBroken: end < 0 && ['exception', 'limit', 'gap'].includes(ending.kind),
        isSure:
          hasPrompts &&
          log.every(
            ({ text, unmarked, answer }, index) =>
              answer === undefined || typed.has(index) || isPrinted(text) || isPrinted(unmarked),
          ),
      };
    }
    const rest = textAt(at).slice(prompt.length).trimEnd();
    const given = prompt ? rest.trimStart() : rest;
    // An answer with stars of its own, such as `*****` for a star, is not marked in any way that can be told.
    const answer = takesMarks && log[at].answer === undefined ? given.replace(/^\*\*(.+)\*\*$/, '$1') : given;
    answers.push(answer);
    typed.set(at, prompt + rest.slice(0, rest.length - given.length) + answer);
    [cursor, linesShown] = [at + 1, printed.length];
    hasPrompts &&= prompt !== '' || log[at].answer !== undefined;
  }
}
