import fs from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { KataError, messageOf } from '../../core/fault';
import { decode } from '../../core/text/decode';
import { isFile, readBytes, shown } from '../../node/disk/read';
import type { ClassHeader, Submission } from '../results';
import { upgraded } from '../upgrade';

const MAX_REPORT_BYTES = 500e6;

type Report = ClassHeader & { submissions: Submission[] };

const isRow = (row: Submission | null): boolean =>
  typeof row?.student === 'string' &&
  Array.isArray(row.steps) &&
  row.steps.every((step) => Array.isArray(step?.examples));

const isReport = ({ formatVersion, steps, submissions }: Partial<Report>): boolean =>
  formatVersion === 1 && Array.isArray(steps) && Array.isArray(submissions) && submissions.every(isRow);

/** A file's bytes, a piece at a time. Each piece is overwritten by the next. */
export function* piecesOf(file: string): Generator<Buffer> {
  const descriptor = fs.openSync(file, 'r');
  const buffer = Buffer.allocUnsafe(1 << 16);
  try {
    for (let length; (length = fs.readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

function* linesOf(file: string): Generator<string> {
  const decoder = new StringDecoder();
  let pending = '';
  for (const piece of piecesOf(file)) {
    const lines = decoder.write(piece).split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    yield* lines;
  }
  if (pending) yield pending;
}

/** Reads a report that is laid out as we write it, a submission a line. Gives up on any other. */
function readByLine(file: string, onRow: (row: Submission, index: number) => void): Report | undefined {
  let report: Report | undefined;
  let index = 0;
  let isClosed = false;
  for (const line of linesOf(file)) {
    if (isClosed) return undefined;
    isClosed = line === ']}';
    if (isClosed) continue;
    let value: unknown;
    try {
      value = JSON.parse(report ? line.replace(/,$/, '') : `${line}]}`);
    } catch {
      return undefined;
    }
    if (report ? !isRow(value as Submission) : !isReport(value as Report) || !line.endsWith('[')) return undefined;
    if (report) onRow(upgraded(value as Submission), index++);
    else report = value as Report;
  }
  return isClosed ? report : undefined;
}

function readWhole(file: string): Report {
  const text = decode(readBytes(file, MAX_REPORT_BYTES))?.text ?? '';
  let report: Report;
  try {
    report = Object(JSON.parse(text)) as Report;
  } catch (error) {
    throw new KataError(`${shown(file)}: this is not valid JSON: ${messageOf(error)}.`);
  }
  if (!isReport(report)) throw new KataError(`${shown(file)}: this is no JSON report of "kata grade".`);
  return report;
}

function isReadable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.R_OK);
    return isFile(file);
  } catch {
    return false;
  }
}

/** Reads the JSON report of a class. `onRow` may be given an index twice, where the file was laid out anew. */
export function readResults(file: string, onRow: (row: Submission, index: number) => void): ClassHeader {
  const { submissions, ...header } = (isReadable(file) && readByLine(file, onRow)) || readWhole(file);
  submissions.forEach((row, index) => onRow(upgraded(row), index));
  return header;
}
