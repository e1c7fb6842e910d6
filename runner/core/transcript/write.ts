import { TRACEBACK_HEADER } from './example';
import { parseTranscript } from './parse';
import { isBlock } from './statement';

export function promptLines(source: string): string[] {
  return source.split('\n').map((line, index) => `${index ? '...' : '>>>'} ${line}`.replace(/^\.\.\. $/, '...'));
}

/** Printed text as the lines under a prompt. */
export function wantLines(got: string): string[] {
  return got === ''
    ? []
    : got
        .replace(/\n$/, '')
        .split(/\r\n|\r|\n/)
        .map((line) => line.trimEnd() || '<BLANKLINE>');
}

function readsBack(text: string, want: string[], throws: boolean): boolean {
  try {
    const { examples } = parseTranscript(text, 'session.txt');
    return (
      examples.length === 1 &&
      examples[0].want === want.map((line) => `${line}\n`).join('') &&
      (examples[0].wantException !== undefined) === throws
    );
  } catch {
    return false;
  }
}

/** A statement and what it gave, as an example that passes when it gives that again. */
export function exampleText(source: string, got: string, throws: boolean): string {
  const build = (want: string[], directive: string = ''): string => {
    const closing = isBlock(source) && want[0] === '...' ? ['...'] : [];
    return [...promptLines(directive ? `${source}  # doctest: ${directive}` : source), ...closing, ...want, ''].join(
      '\n',
    );
  };
  // An object's address differs from run to run.
  const stable = got.replace(/(?<= at 0x)[\da-fA-F]+(?=>)/g, '...');
  const text = build(wantLines(stable), stable === got ? '' : '+ELLIPSIS');
  if (readsBack(text, wantLines(stable), throws)) return text;
  // Output that would read as a prompt or a traceback is put on one line, after a wildcard.
  const lastHeader = throws ? stable.lastIndexOf(TRACEBACK_HEADER) : stable.length;
  const [output, [header, ...exception]] = [stable.slice(0, lastHeader), wantLines(stable.slice(lastHeader))];
  const flat = (part: string): string => part.trim().replace(/\s+/g, ' ');
  return build(
    [...(output ? [` ...${flat(output)}`] : []), ...(throws ? [header, flat(exception.join(' '))] : [])],
    '+ELLIPSIS, +NORMALIZE_WHITESPACE',
  );
}
