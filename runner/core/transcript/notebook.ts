import { type Node, findNodeAtLocation, getNodeValue } from 'jsonc-parser';
import { NoExamples, faultAt } from '../fault';
import type { Line } from '../page/lines';
import { jsonTree } from '../text/json';
import { type Cell, MagicEffects, addCell, noteOn, withoutColours } from './cell';
import type { Transcript } from './transcript';

type Multiline = string | string[];

interface Output {
  output_type?: string;
  name?: string;
  text?: Multiline;
  data?: Record<string, Multiline>;
  ename?: string;
  evalue?: string;
}

interface StoredCell {
  cell_type?: string;
  execution_count?: number | null;
  source?: Multiline;
  outputs?: Output[];
  metadata?: { tags?: unknown };
}

const joined = (text: Multiline = ''): string => [text].flat().join('').replace(/\r\n/g, '\n');

const isText = (value: unknown): boolean =>
  value === undefined || [value].flat().every((part) => typeof part === 'string');

/** The first field that should hold text and does not. */
function malformedField(source: unknown, outputs: Output[], tags: unknown): string | undefined {
  const fields = [
    { source, tags: Array.isArray(tags) ? tags.filter((tag) => typeof tag === 'object') : undefined },
    ...outputs.map(({ text, data, ename, evalue }) => ({ text, 'text/plain': data?.['text/plain'], ename, evalue })),
  ];
  return fields.flatMap((each) => Object.entries(each)).find(([, value]) => !isText(value ?? undefined))?.[0];
}

function readOutput(
  transcript: Transcript,
  cell: Cell,
  { output_type: type, name, text, data = {}, ename, evalue = '' }: Output,
): void {
  const isImage = Object.keys(data ?? {}).some((kind) => kind.startsWith('image/'));
  if (type === 'stream') cell.printed += name === 'stderr' ? '' : joined(text);
  else if (type === 'error')
    cell.error = withoutColours(
      `${ename}: ${ename === 'SyntaxError' ? String(evalue).replace(/ \(.*, line \d+\)$/, '') : evalue}`,
    );
  else if (type === 'execute_result' && !isImage && data?.['text/plain'] !== undefined)
    cell.result = joined(data['text/plain']);
  else {
    noteOn(transcript, cell, `shows ${isImage ? 'an image' : 'rich output'}, which is skipped`);
    // Its last value is a drawing's, and not an answer.
    cell.isUnjudged ||= type === 'execute_result';
  }
}

/** Reads the code cells of a Jupyter notebook, with their stored outputs. */
export function readNotebook(transcript: Transcript, lines: Line[]): void {
  const { file } = transcript;
  const tree = jsonTree(lines.map(({ text }) => text).join('\n'), file);
  const version: unknown = findNodeAtLocation(tree, ['nbformat'])?.value;
  const cells = findNodeAtLocation(tree, ['cells']);
  if (version !== 4 || cells?.type !== 'array')
    throw faultAt(file, 1, 'this is no notebook of nbformat 4. Open it in Jupyter and save it again.');
  const language: unknown = findNodeAtLocation(tree, ['metadata', 'kernelspec', 'language'])?.value;
  if (typeof language === 'string' && !/^python/i.test(language))
    throw faultAt(file, 1, `this notebook is in ${language}, and transcripts are in Python.`);

  let [index, start] = [0, 0];
  const lineOf = ({ offset }: Node): number => {
    while (start + lines[index].text.length < offset) start += lines[index++].text.length + 1;
    return lines[index].number;
  };
  const effects = new MagicEffects();
  let [number, executed] = [0, 0];
  for (const node of cells.children ?? []) {
    const {
      cell_type: type,
      execution_count: count,
      source,
      outputs = [],
      metadata,
    } = Object(getNodeValue(node)) as StoredCell;
    if (type !== 'code') continue;
    const sourceNode = findNodeAtLocation(node, ['source']) ?? node;
    const line = lineOf(sourceNode.type === 'array' ? (sourceNode.children?.[0] ?? sourceNode) : sourceNode);
    number++;
    if (!Array.isArray(outputs)) throw faultAt(file, line, `the "outputs" of cell ${number} must be a list.`);
    const stored = outputs.map((output) => Object(output) as Output);
    const malformed = malformedField(source, stored, metadata?.tags);
    if (malformed) throw faultAt(file, line, `the "${malformed}" of cell ${number} must be text.`);
    const cell: Cell = {
      number,
      line,
      source: joined(source),
      printed: '',
      tags: Array.isArray(metadata?.tags) ? metadata.tags.map(String) : [],
    };
    if (cell.source.trim() === '') continue;
    for (const output of stored) readOutput(transcript, cell, output);
    if (count === null && outputs.length === 0) {
      cell.isUnjudged = true;
      noteOn(transcript, cell, 'was never run, so what it prints is not judged');
    } else executed++;
    addCell(transcript, cell, effects);
  }
  if (transcript.examples.length && !executed)
    throw new NoExamples(
      `${file}: no examples found, since no cell has been run. Run all cells and save the notebook.`,
    );
}
