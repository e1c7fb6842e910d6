import path from 'node:path';
import { KataError } from '../../core/fault';
import { descriptorOf } from '../../system/disk/identity';
import { isFile, isFolder, statOf } from '../../system/disk/read';
import { FORMATS, FORMAT_NAMES, type Format, type FormatName } from './formats';
import { refuseOutputs } from './overwriting';

export interface Destination {
  format: FormatName;
  /** Absent for standard output. */
  file?: string;
  isFolder?: boolean;
  /** The index of the kata that it is about, where it is in that kata's folder of a week. */
  part?: number;
}

export const formatOf = (name: FormatName): Format => FORMATS[name];

const isStream = (output: string): boolean => descriptorOf(output) !== undefined || statOf(output)?.isFile() === false;

/** Where a report goes in a folder that takes them all. */
export function destinationIn(folder: string, format: FormatName): Destination {
  const { file } = formatOf(format);
  const perStudent = 'ofStudent' in formatOf(format);
  return { format, file: path.join(folder, perStudent ? path.parse(file).name : file), isFolder: perStudent };
}

const isFolderFor = (formats: FormatName[], output: string): boolean =>
  isFolder(output) ||
  /[\\/]$/.test(output) ||
  (path.extname(output) === '' && !isStream(output) && (formats.length !== 1 || formats[0] === 'feedback'));

/** The folder that takes all reports, if one was given. */
export function marksFolderOf({
  format = [],
  output = [],
}: {
  format?: FormatName[];
  output?: string[];
}): string | undefined {
  return output.length === 1 && isFolderFor(format, output[0]) ? output[0] : undefined;
}

/** Whether a folder gets this report when no format is named. */
export const isUsual = (name: FormatName, roster: string | undefined): boolean =>
  name === 'upload' ? roster !== undefined : Boolean(formatOf(name).isUsual);

/** The report that has this name in a folder, or else the first with this extension. */
function formatShownBy(output: string): FormatName | undefined {
  const { base, ext } = path.parse(output.toLowerCase());
  return (
    FORMAT_NAMES.find((name) => formatOf(name).file === base) ??
    FORMAT_NAMES.find((name) => path.extname(formatOf(name).file) === ext)
  );
}

function paired(formats: FormatName[], outputs: string[], roster?: string): Destination[] {
  const folder = marksFolderOf({ format: formats, output: outputs });
  const inferred = formats.length || folder !== undefined ? formats : outputs.map(formatShownBy);
  if (inferred.includes('upload') && roster === undefined)
    throw new KataError('The upload report is the roster with the marks, so it needs --roster FILE.');
  const usual = FORMAT_NAMES.filter((name) => isUsual(name, roster));
  if (folder !== undefined) return (formats.length ? formats : usual).map((format) => destinationIn(folder, format));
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
    isFolder: index < outputs.length && 'ofStudent' in formatOf(format) && isFolderFor(formats, outputs[index]),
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
