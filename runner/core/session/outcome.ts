import { endedLine } from '../text/phrases';
import type { Answer } from '../transcript/write';
import type { Frame } from './frame';
import type { Trace } from './trace';

/** What JavaScript cannot tell: int from float, list from tuple, a set's order, and an object's key `1` from `'1'`, in it (`keys`) or out of it (`digits`). */
export type Looseness = 'numbers' | 'arrays' | 'sets' | 'keys' | 'digits';

export interface Printed {
  kind: 'printed';
  text: string;
  loose?: Looseness[];
}

/** What a statement shows. An echo's `text` is the value's `repr`, without the line feed that follows it. */
export type Shown =
  | Printed
  /** `raw` is the value as `print` would show it. `isOwnRepr` marks a cell's result that IPython would not lay out. */
  | { kind: 'echoed'; text: string; raw: string; loose?: Looseness[]; isOwnRepr?: boolean };

export type RunEvent =
  | Shown
  | { kind: 'stderr'; text: string }
  /** A typed answer was read, by this line of the solution. Piped ones leave no event. */
  | { kind: 'answer'; text: string; frame?: Frame }
  /** `input()`, `question()` or `prompt()` found no answer left or, with live input, any read did. It has no text. */
  | { kind: 'unanswered'; text: ''; frame?: Frame };

export interface Thrown {
  name: string;
  message: string;
  /** The module of a library's exception class. The solution's own and the built-in ones have none. */
  module?: string;
  /** For a class of the solution's own, the classes that it inherits from. */
  bases?: { name: string; module?: string }[];
  /** The solution's own frames, innermost first. */
  frames: Frame[];
  cause?: 'input' | 'recursion' | 'not-an-error' | 'statement-syntax' | 'python-2' | 'missing-arguments';
  /** A name that was not found, and the names that were there instead. */
  missing?: { name: string; known: string[] };
  /** What stopped the cell of a notebook that would have defined the name that was not found. */
  cellError?: Thrown;
}

export type Ending =
  | { kind: 'done' }
  | { kind: 'exception'; thrown: Thrown }
  /** With `isAsleep`, most of the time went to sleeping, and the frames are those of the latest sleep. */
  | { kind: 'limit'; limit: 'time' | 'memory' | 'output'; frames?: Frame[]; isAsleep?: true }
  | { kind: 'exited'; how: string; status?: number; frames?: Frame[] }
  /** The engine cannot run this. It is never the solution's fault. `construct` is the part of a statement that is not covered. */
  | { kind: 'gap'; message: string; construct?: string; frames?: Frame[] };

export interface Outcome {
  events: RunEvent[];
  ending: Ending;
  /** The solution drew a random number. */
  isRandom?: boolean;
  /** Set on a load that the solution's own code stopped, where what it had defined by then can still be used. */
  isPartial?: boolean;
  trace?: Trace;
}

/** After such an ending, only `load` makes the session usable again. */
export function isFatal(ending: Ending): boolean {
  if (ending.kind === 'exited') return ending.status === undefined;
  return ending.kind !== 'done' && ending.kind !== 'exception';
}

/** Whether statements can follow a load. */
export const isUsable = ({ ending, isPartial }: Outcome): boolean => ending.kind === 'done' || Boolean(isPartial);

export function framesIn(ending: Ending): Frame[] {
  if (ending.kind === 'done') return [];
  return ending.kind === 'exception' ? ending.thrown.frames : (ending.frames ?? []);
}

/** A frame's place, as people read it. */
export const placeOfFrame = ({ file, cell, line }: Frame): string =>
  cell === undefined ? `${file}:${line}` : `${file}, cell ${cell}, line ${line}`;

export function silent(ending: Ending): Outcome {
  return { events: [], ending };
}

export const shownIn = (events: RunEvent[]): Shown[] =>
  events.flatMap((event): Shown[] => {
    if (event.kind === 'answer') return [{ kind: 'printed', text: `${event.text}\n` }];
    return event.kind === 'printed' || event.kind === 'echoed' ? [event] : [];
  });

export function eventsOf<Kind extends RunEvent['kind']>(kind: Kind, events: RunEvent[]): (RunEvent & { kind: Kind })[] {
  return events.filter((event): event is RunEvent & { kind: Kind } => event.kind === kind);
}

/** The text of one kind of event. */
export function textOfKind(kind: 'printed' | 'stderr', events: RunEvent[]): string {
  return eventsOf(kind, events)
    .map(({ text }) => text)
    .join('');
}

/** What the prompt would show, without standard error. */
export function textOf(events: RunEvent[]): string {
  let text = '';
  for (const event of events)
    if (event.kind !== 'stderr')
      text += event.kind === 'echoed' || event.kind === 'answer' ? `${event.text}\n` : event.text;
  return text;
}

/** The same events, with each echoed value printed instead. */
export function withEchoesPrinted(events: RunEvent[]): RunEvent[] {
  return events.map((event) => (event.kind === 'echoed' ? { kind: 'printed', text: `${event.raw}\n` } : event));
}

/** The last line of a traceback, as Python writes it. */
export function exceptionLine({ module, name, message }: Pick<Thrown, 'module' | 'name' | 'message'>): string {
  return `${module ? `${module}.` : ''}${name}${message ? `: ${message}` : ''}\n`;
}

/** An outcome as the text under a prompt has it. */
export function answerOf({ events, ending }: Outcome): Answer {
  return {
    printed: endedLine(textOf(events)),
    exception: ending.kind === 'exception' ? exceptionLine(ending.thrown) : undefined,
  };
}
