import { faultAt } from '../fault';
import { didYouMean } from '../text/suggest';
import { codeOf, mapCode, stringsAndComments } from './statement';
import type { Example, Flag, Transcript } from './transcript';

const FLAGS: Flag[] = ['ELLIPSIS', 'NORMALIZE_WHITESPACE', 'SKIP', 'IGNORE_EXCEPTION_DETAIL', 'DONT_ACCEPT_BLANKLINE'];
const FLAGS_WITHOUT_EFFECT = /^(REPORT_\w+|FAIL_FAST|DONT_ACCEPT_TRUE_FOR_1)$/;
const TRACEBACK = /^Traceback\s\((?:most\srecent\scall\slast|innermost\slast)\):\s*$/;
const MAX_REPEAT = 100_000;

export const TRACEBACK_HEADER = 'Traceback (most recent call last):\n';
export const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;

function applyDirective(example: Example, family: string, word: string, transcript: Transcript): void {
  const flag = FLAGS.find((known) => known === word.slice(1));
  const [, key, value] = /^(check|repeat)=(.*)$/.exec(word) ?? [];
  if (family === 'doctest' && flag && /^[+-]/.test(word)) {
    example.flags = [...example.flags.filter((other) => other !== flag), ...(word[0] === '+' ? [flag] : [])];
  } else if (family === 'kata' && key === 'check') {
    example.check = value;
  } else if (family === 'kata' && key === 'repeat') {
    example.repeat = Number(value);
    if (!/^\d+$/.test(value) || example.repeat < 1 || example.repeat > MAX_REPEAT) {
      throw faultAt(
        transcript.file,
        example.line,
        `repeat= takes a whole number from 1 to ${MAX_REPEAT}, not "${value}".`,
      );
    }
  } else if (!FLAGS_WITHOUT_EFFECT.test(word.slice(1))) {
    const known = family === 'kata' ? ['check=', 'repeat='] : FLAGS.map((name) => `+${name}`);
    transcript.warnings.push(
      `${transcript.file}:${example.line}: unknown directive ${word} is ignored.${didYouMean(word.replace(/=.*/, '='), known)}`,
    );
  }
}

function readDirectives(example: Example, transcript: Transcript): void {
  if (!example.source.includes('#')) return;
  for (const [text] of stringsAndComments(example.source)) {
    if (text[0] !== '#') continue;
    for (const [, family, words] of text.matchAll(/#\s*(doctest|kata):([^#]*)/g)) {
      for (const word of words.split(/[\s,]+/).filter(Boolean)) applyDirective(example, family, word, transcript);
    }
  }
}

function readTraceback(example: Example, file: string): void {
  if (!example.want.includes('Traceback')) return;
  const lines = example.want.split(/(?<=\n)/);
  const header = lines.findIndex((line) => TRACEBACK.test(line));
  if (header < 0) return;
  // In a chain of exceptions, the last is the one that was thrown.
  const lastHeader = lines.findLastIndex((line) => TRACEBACK.test(line));
  const name = lines.findIndex((line, index) => index > lastHeader && /^[\p{L}\p{N}_]/u.test(line));
  if (name < 0)
    throw faultAt(
      file,
      example.line,
      'the traceback under this example does not end in an exception, such as "ValueError: message".',
    );
  example.wantOutput = lines.slice(0, header).join('');
  example.wantException = lines.slice(name).join('');
}

/** Undoes what a web page did to the spaces of a statement. Those in its strings may be meant, if no others are hit. */
function withPlainSpaces(source: string, pasted: boolean): string {
  const plain = (text: string): string => text.replace(NO_BREAK_SPACE, ' ');
  if (plain(source) === source) return source;
  return pasted || mapCode(source, plain) !== source ? plain(source) : source;
}

function refuseCurlyQuotes({ source, line }: Example, file: string): void {
  const curly = /[‘’“”„]/;
  const quote = curly.test(source) && curly.exec(codeOf(source))?.[0];
  if (!quote) return;
  const straight = '‘’'.includes(quote) ? "'" : '"';
  throw faultAt(
    file,
    line,
    `the statement has a curly quote (${quote}), as word processors write them. Python needs a straight one (${straight}): ${source}`,
  );
}

/** Completes what a reader found, and adds it to the transcript. One with no code is dropped, as in doctest. */
export function addExample(
  transcript: Transcript,
  found: Omit<Example, 'flags' | 'wantOutput'>,
  pasted: boolean = false,
): void {
  const source = withPlainSpaces(found.source, pasted).trimEnd();
  if (/^\s*(#|$)/.test(source) && codeOf(source).trim() === '') return;
  const example: Example = {
    ...found,
    source,
    wantOutput: found.want,
    flags: found.isUnjudged ? ['ELLIPSIS', 'NORMALIZE_WHITESPACE'] : [],
  };
  refuseCurlyQuotes(example, transcript.file);
  readDirectives(example, transcript);
  readTraceback(example, transcript.file);
  transcript.examples.push(example);
}
