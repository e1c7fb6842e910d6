import { KataError } from '../fault';
import { splitLines } from '../text/decode';
import { extensionOf, stemOf } from '../text/paths';
import { readDocstrings } from './docstrings';
import { attachErrata, corrected } from './errata';
import { readPrompts } from './ipython';
import { readMarkdown } from './markdown';
import { readNotebook } from './notebook';
import type { Erratum, Line, Transcript } from './transcript';

export interface ParseOptions {
  /** The name of a Python file's module, where that is not the file's own. */
  module?: string;
}

type Reader = (transcript: Transcript, lines: Line[], options: ParseOptions) => void;

/** The input formats, by file extension. Any other file is read as plain text. */
const READERS: Record<string, Reader> = {
  '.txt': (transcript, lines) => readPrompts(transcript, lines),
  '.md': readMarkdown,
  '.markdown': readMarkdown,
  '.ipynb': readNotebook,
  '.py': (transcript, lines, { module }) => readDocstrings(transcript, lines, module ?? stemOf(transcript.file)),
};

function noExamples(file: string, lines: Line[]): KataError {
  const near = lines.find(({ text }) => /^\s*(>>\s|&gt;|> > >|»|›››)/.test(text));
  const advice = near ? ` Line ${near.number} comes close: ${near.text.trim().slice(0, 60)}` : '';
  return new KataError(`${file}: no examples found. An example is a line that starts with ">>> ".${advice}`);
}

/** Parses a transcript. The extension of `file` picks the format. */
export function parseTranscript(
  text: string,
  file: string,
  errata: Erratum[] = [],
  options: ParseOptions = {},
): Transcript {
  const lines = splitLines(text).map((content, index) => ({ number: index + 1, text: content }));
  const transcript: Transcript = { file, examples: [], warnings: [] };
  const read = READERS[extensionOf(file).toLowerCase()] ?? READERS['.txt'];
  read(transcript, corrected(file, lines, errata), options);
  if (transcript.examples.length === 0) throw noExamples(file, lines);
  attachErrata(transcript, errata);
  return transcript;
}
