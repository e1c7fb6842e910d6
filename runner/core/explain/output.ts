import { expectedText, textMatches, tidy } from '../judge/text';
import { LANGUAGES } from '../languages';
import { eventsOf, textOf, textOfKind, withEchoesPrinted } from '../session/outcome';
import { quoted } from '../text/python-string';
import type { Failure } from './failure';

/* Hints for output that differs. */

export function nearMissHint(want: string, got: string): string | undefined {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  if (want === got) return undefined;
  if (want.toLowerCase() === got.toLowerCase()) return 'Only upper and lower case differ.';
  if (squeezed(want) === squeezed(got)) return 'Only the spacing differs.';
  return squeezed(want).toLowerCase() === squeezed(got).toLowerCase() ? 'Only case and spacing differ.' : undefined;
}

type MixUp = 'shows-twice' | 'returns-too' | 'returns' | 'prints' | 'prints-and-shows-nothing';

/** Where the text is right, and was printed instead of returned, or the other way round. */
function mixUpOf({ example, outcome: { events } }: Failure): MixUp | undefined {
  const matches = (text: string): boolean => textMatches(example.wantOutput, text, example.flags);
  const got = tidy(textOf(events));
  if (eventsOf('echoed', events).length) {
    if (matches(textOfKind('printed', events)))
      return matches(textOf(eventsOf('echoed', events))) ? 'shows-twice' : 'returns-too';
    if (matches(textOf(withEchoesPrinted(events)))) return 'returns';
  } else if (got && matches(quoted(got.replace(/\n$/, '')))) return 'prints';
  return example.wantOutput && matches(got.replace(/(None|undefined)\n$/, '')) ? 'prints-and-shows-nothing' : undefined;
}

export function outputHint(failure: Failure): string | undefined {
  const { example, language } = failure;
  const { events, ending } = failure.outcome;
  const { print } = LANGUAGES[language].words;
  const want = expectedText(example.wantOutput, example.flags);
  const got = tidy(textOf(events));
  const matches = (text: string): boolean => textMatches(example.wantOutput, text, example.flags);
  const printed = textOfKind('printed', events);

  if (ending.kind === 'exception')
    return got && !want ? 'The exception is right, but nothing may be printed before it.' : nearMissHint(want, got);
  if (
    example.afterBlank &&
    got.startsWith(`${want}\n`) &&
    got.slice(want.length).trimStart().startsWith(example.afterBlank.trimStart())
  ) {
    return 'In a transcript, a blank line ends the expected output. If the text below it is output too, the transcript must have <BLANKLINE> on that line.';
  }
  const mixUp = mixUpOf(failure);
  if (mixUp)
    return {
      'shows-twice': `Your code prints this and also returns it, so the prompt shows it twice. Keep the return, and take out the ${print}.`,
      'returns-too': `Your code ${printed ? 'prints the right text, but also ' : ''}returns a value, which the prompt shows. Return nothing here.`,
      returns: /^(True|False|-?[\d.]+|\[.*\])\n$/.test(want)
        ? `Your code returns text, and the example shows ${want.trim()} without quotes. Return the value itself, not a string of it, or else use ${print}.`
        : `Your code returns this text, but the example expects it to be printed. Use ${print} instead of return.`,
      prints: `Your code prints this text, but the example expects it to be returned. Use return instead of ${print}.`,
      'prints-and-shows-nothing': `The text is right, but it is printed where it should be returned, which leaves nothing to show. Use return instead of ${print}.`,
    }[mixUp];
  if (/<(Promise|coroutine) object/.test(got) && !want.includes(' object'))
    return 'Your function is async, and the example expects its answer at once.';
  if (got.includes('[object Object]') && !want.includes('[object Object]'))
    return 'An object was turned into text, which gives [object Object]. Show one of its fields, or give its class a toString() method. An argument that the example passes by name arrives in an object, unless the parameter has that name.';
  if (want && !got && matches(textOfKind('stderr', events)))
    return `Your code writes this to standard error, which is not judged. Use ${print}.`;
  if (want && !got) return 'Nothing was printed or returned.';
  return nearMissHint(want, got);
}
