import { tidy } from '../judge/text';
import { NO_BREAK_SPACE } from '../transcript/example';

/** The two texts to compare, with the differences that do not count taken out. */
export function comparedTexts({ want, got }: { want: string; got: string }): [want: string, got: string] {
  const withoutFrames = want.replace(/^(Traceback \(.*\n)(?:[^\p{L}\p{N}_].*\n)+/mu, '$1');
  return [
    tidy(withoutFrames)
      .replace(/^<BLANKLINE>$/gm, '')
      .replace(NO_BREAK_SPACE, ' '),
    tidy(got),
  ];
}
