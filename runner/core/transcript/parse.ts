import { NoExamples } from '../fault';
import { type Line, numbered } from '../page/lines';
import { splitLines } from '../text/decode';
import { extensionOf, stemOf } from '../text/paths';
import { type ConsoleOptions, readConsole, refuseStrayCat } from './console';
import { readDocstrings } from './docstrings';
import { attachErrata, corrected, inFileOrder } from './errata';
import { readNotebook } from './notebook';
import { readOkTest } from './ok';
import { readHtml, readMarkdown, readRst } from './page';
import { PythonFile } from './python-file';
import type { Erratum, StepRules, Transcript } from './transcript';
import { warnOfUnread } from './unread';

interface ParseOptions {
  /** The name of a Python file's module, where that is not the file's own. */
  module?: string;
  rules?: StepRules;
}

/** One that gives lines has only those searched for examples that it left unread. */
type Reader = (transcript: Transcript, lines: Line[], options: ParseOptions & ConsoleOptions) => Line[] | void;

function readPython(transcript: Transcript, lines: Line[], { module = stemOf(transcript.file) }: ParseOptions): Line[] {
  const python = new PythonFile(lines);
  readDocstrings(transcript, python, module);
  return transcript.examples.length === 0 && readOkTest(transcript, python, module) ? [] : lines;
}

/** The input formats, by file extension. Any other file is read as plain text. */
const READERS: Record<string, Reader> = {
  '.txt': readConsole,
  '.md': readMarkdown,
  '.markdown': readMarkdown,
  '.myst': readMarkdown,
  '.html': readHtml,
  '.htm': readHtml,
  '.rst': readRst,
  '.rest': readRst,
  '.ipynb': (transcript, lines) => {
    readNotebook(transcript, lines);
    return [];
  },
  '.py': readPython,
};

function noExamples(file: string, lines: Line[]): NoExamples {
  const near = lines.find(({ text }) => /^\s*(>>\s|&gt;|> > >|»|›››)/.test(text));
  const advice = near ? ` Line ${near.number} comes close: ${near.text.trim().slice(0, 60)}` : '';
  return new NoExamples(
    `${file}: no examples found. An example is a line that starts with ">>> ", or one like "$ python x.py".${advice}`,
  );
}

/** An example with commentary among its lines cannot be rewritten in place. */
function forgetPlacesAround(ignored: Line[], { examples }: Transcript): void {
  let next = 0;
  for (const example of ignored.length ? inFileOrder(examples) : []) {
    while (ignored[next]?.number < example.line) next++;
    if (example.place && ignored[next]?.number < example.place.endLine) example.place = undefined;
  }
}

/** Parses a transcript. The extension of `file` picks the format. */
export function parseTranscript(
  text: string,
  file: string,
  errata: Erratum[] = [],
  options: ParseOptions = {},
): Transcript {
  const lines = numbered(splitLines(text));
  const { rules } = options;
  const commentary = rules?.ignore === undefined ? undefined : new RegExp(rules.ignore);
  const isIgnored = ({ text: content }: Line): boolean => Boolean(commentary?.test(content));
  const kept = corrected(file, lines, errata).filter((line) => !isIgnored(line));
  const reader = READERS[extensionOf(file).toLowerCase()] ?? READERS['.txt'];
  const read = (isLog: boolean): Transcript => {
    const found: Transcript = { file, examples: [], warnings: [], unknownDirectives: new Set(), rules };
    warnOfUnread(found, reader(found, kept, { ...options, isLog }) ?? kept);
    return found;
  };
  let transcript = read(false);
  if (transcript.examples.every(({ command }) => command)) transcript = read(true);
  if (transcript.examples.length === 0) throw noExamples(file, lines);
  refuseStrayCat(transcript);
  attachErrata(transcript, errata);
  forgetPlacesAround(lines.filter(isIgnored), transcript);
  return transcript;
}
