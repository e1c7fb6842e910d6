import type { Outcome, RunEvent } from '../session/outcome';
import type { Example } from '../transcript/transcript';
import { withPromptsAligned } from './dialogue';

const COLOUR = /\x1b\[[\d;:]*m/g;

/** An outcome without its colour codes, unless the example has some. */
export function uncoloured({ want }: Pick<Example, 'want'>, outcome: Outcome): Outcome {
  const { events, ending } = outcome;
  const message = ending.kind === 'exception' ? ending.thrown.message : '';
  const isColoured = message.includes('\x1b') || events.some(({ text }) => text.includes('\x1b'));
  if (!isColoured || want.includes('\x1b')) return outcome;
  const plain = (text: string): string => text.replace(COLOUR, '');
  return {
    ...outcome,
    events: events.map((event) =>
      event.kind === 'unanswered'
        ? event
        : { ...event, text: plain(event.text), ...('raw' in event && { raw: plain(event.raw) }) },
    ),
    ending: ending.kind === 'exception' ? { ...ending, thrown: { ...ending.thrown, message: plain(message) } } : ending,
  };
}

/** Blank lines at the end of a program's output do not count. */
function withoutBlankEnd(events: RunEvent[]): RunEvent[] {
  const last = events.findLastIndex((event) => event.kind !== 'stderr' && event.text.trim() !== '');
  return events.flatMap((event, index): RunEvent[] => {
    if (index < last) return [event];
    if (event.kind !== 'printed') return [event];
    const isOpenQuestion = events[index + 1]?.kind === 'unanswered' && !event.text.endsWith('\n');
    return index === last ? [{ ...event, text: event.text.trimEnd() + (isOpenQuestion ? '' : '\n') }] : [];
  });
}

/** An outcome without the differences from its example that do not count. */
export function asJudged(example: Example, outcome: Outcome): Outcome {
  const plain = uncoloured(example, outcome);
  if (!example.command && !example.input) return plain;
  const events = example.input?.mode === 'typed' ? withPromptsAligned(example, plain.events) : plain.events;
  return { ...plain, events: example.command ? withoutBlankEnd(events) : events };
}
