import path from 'node:path';
import { KataError } from '../core/fault';
import { FORMATS, FORMAT_NAMES, type Format, type FormatName } from '../grade/reports/formats';
import { descriptorOf } from '../node/disk/identity';
import { isFile, isFolder, statOf } from '../node/disk/read';
import { refuseOutputs } from './overwriting';

export interface Destination {
  format: FormatName;
  /** Absent for standard output. */
  file?: string;
  isFolder?: boolean;
}

export const formatOf = (name: FormatName): Format => FORMATS[name];

const isStream = (output: string): boolean => descriptorOf(output) !== undefined || statOf(output)?.isFile() === false;

/** Where a report goes in a folder that takes them all. */
export function destinationIn(folder: string, format: FormatName): Destination {
  const { file } = formatOf(format);
  const perStudent = 'ofStudent' in formatOf(format);
  return { format, file: path.join(folder, perStudent ? path.parse(file).name : file), isFolder: perStudent };
}

function paired(formats: FormatName[], outputs: string[], roster?: string): Destination[] {
  if (formats.includes('upload') && roster === undefined)
    throw new KataError('The upload report is the roster with the marks, so it needs "kata grade --roster FILE".');
  const isUsual = (name: FormatName): boolean | undefined =>
    name === 'upload' ? roster !== undefined : formatOf(name).isUsual;
  const isDirectory = (output: string): boolean =>
    isFolder(output) ||
    /[\\/]$/.test(output) ||
    (path.extname(output) === '' && !isStream(output) && (formats.length !== 1 || formats[0] === 'feedback'));
  if (outputs.length === 1 && isDirectory(outputs[0]))
    return (formats.length ? formats : FORMAT_NAMES.filter(isUsual)).map((format) => destinationIn(outputs[0], format));
  const inferred = formats.length
    ? formats
    : outputs.map((output) =>
        FORMAT_NAMES.find((name) => path.extname(formatOf(name).file) === path.extname(output).toLowerCase()),
      );
  if (inferred.includes(undefined))
    throw new KataError(`Say with --format what to write to ${outputs[inferred.indexOf(undefined)]}.`);
  const unwritten = inferred.length - outputs.length;
  if (unwritten < 0 || unwritten > 1)
    throw new KataError(
      'Give each --format its own --output, or one folder for all. Only the last format can go to standard output.',
    );
  return (inferred as FormatName[]).map((format, index) => ({
    format,
    file: outputs[index],
    isFolder: index < outputs.length && 'ofStudent' in formatOf(format) && isDirectory(outputs[index]),
  }));
}

/** Pairs formats with outputs, and checks those. This is done before grading, so that a slip costs no run. */
export function destinationsOf(
  {
    format: formats = [],
    output: outputs = [],
    single,
    roster,
  }: { format?: FormatName[]; output?: string[]; single?: boolean; roster?: string },
  inputs: (string | undefined)[],
): Destination[] {
  const given = inputs.flatMap((input) => input ?? []);
  // That an output is an input matters more than that its format is unknown.
  refuseOutputs({ files: outputs.filter(isFile) }, given, single);
  const destinations = paired(formats, outputs, roster);
  const places = (areFolders: boolean): string[] =>
    destinations.flatMap(({ file, isFolder: isMany = false }) => (isMany === areFolders ? (file ?? []) : []));
  refuseOutputs({ files: places(false), folders: places(true), named: outputs.filter(isFolder) }, given, single);
  return destinations;
}
