import path from 'node:path';
import { KataError } from '../../core/fault';
import { descriptorOf, identityOf, realPlace } from '../../system/disk/identity';
import { filesBelow, isFile, isFolder, isInside, namesIn, shown, statOf } from '../../system/disk/read';
import { refuseUnwritable } from '../../system/disk/write';
import { isWork } from '../intake/report-folders';
import { FORMATS } from './formats';

interface Outputs {
  files: string[];
  /** Each gets a file for every student. */
  folders?: string[];
  /** The folders that the user named, which are left out of the class. */
  named?: string[];
}

const REPORT_FILES = Object.values(FORMATS).map(({ file }) => file);
const REPORT_NAMES = REPORT_FILES.flatMap((file) => [file, path.parse(file).name]);
/** A platform's download has the student's number in each file's name. */
const NUMBERED = /^[^_]+_(late_)?\d{3,}_(\d{3,}_|text\.|link\.|assignsubmission)/i;

const holdsOnlyReports = (folder: string): boolean =>
  !filesBelow(folder).some(isWork) &&
  (namesIn(folder).length === 0 || namesIn(folder).some((name) => REPORT_NAMES.includes(name)));

/** Whether a file in a folder of submissions was handed in, and is no report of an earlier run. */
function isHandedIn(file: string, submissions: string, isSingle: boolean): boolean {
  const name = path.basename(file);
  if (isWork(name) || NUMBERED.test(name)) return true;
  if (path.dirname(file) !== submissions) return !holdsOnlyReports(path.dirname(file));
  if (isSingle) return !REPORT_FILES.includes(name);
  return !REPORT_FILES.some((report) => path.extname(report) === path.extname(name));
}

function refuseInput(output: string, input: string): never {
  const alias = path.resolve(output) === path.resolve(input) ? '' : ` (${shown(input)})`;
  throw new KataError(`${output} is an input of this command${alias}, so the report is not written over it.`);
}

function refuseReplacing(file: string, inputs: string[], isSingle: boolean): void {
  const stats = statOf(file);
  if (!stats?.isFile()) return;
  const identity = identityOf(file);
  const real = realPlace(file);
  for (const input of inputs) {
    if (identityOf(input) === identity) refuseInput(file, input);
    if (!isFolder(input)) continue;
    const root = realPlace(input);
    const names = stats.nlink > 1 ? filesBelow(root).map((name) => path.join(root, name)) : [real];
    const same = names.find(
      (name) => isInside(name, root) && identityOf(name) === identity && isHandedIn(name, root, isSingle),
    );
    // What the shell has opened for us is added to, and is most often a log.
    if (same !== undefined && (descriptorOf(file) === undefined || isWork(same))) refuseInput(file, same);
  }
}

function refuseFilling(folder: string, inputs: string[]): void {
  const real = realPlace(folder);
  const held = inputs.find((input) => [realPlace(input), path.dirname(realPlace(input))].includes(real));
  if (held !== undefined)
    throw new KataError(`${folder} holds an input of this command (${shown(held)}), so no reports are written there.`);
}

function refuseStudentFolder(folder: string, inputs: string[]): void {
  const real = realPlace(folder);
  const isAmongSubmissions = inputs.filter(isFolder).some((input) => isInside(path.dirname(real), realPlace(input)));
  if (isAmongSubmissions && isFolder(real) && !holdsOnlyReports(real))
    throw new KataError(`${folder} is a submission, so no reports are written there.`);
}

function refuseTwice(places: string[]): void {
  const replaced = places.filter((place) => !statOf(place) || (isFile(place) && descriptorOf(place) === undefined));
  const reals = replaced.map((place) => realPlace(place));
  const again = replaced.find((_, index) => reals.indexOf(reals[index]) < index);
  if (again !== undefined) throw new KataError(`Two reports would be written to ${again}. Give each its own --output.`);
}

/**
 * Refuses, before any work is done, outputs that would harm an input or that cannot be written.
 * An input that is a folder holds submissions: with `isSingle`, one student's.
 */
export function refuseOutputs(
  { files, folders = [], named = [] }: Outputs,
  inputs: string[],
  isSingle: boolean = false,
): void {
  for (const folder of named) refuseStudentFolder(folder, inputs);
  for (const file of files) refuseReplacing(file, inputs, isSingle);
  for (const folder of folders) {
    refuseFilling(folder, inputs);
    for (const file of namesIn(folder).map((name) => path.join(folder, name))) {
      const isLinked = realPlace(file) !== path.join(realPlace(folder), path.basename(file));
      if (isLinked || isWork(file)) refuseReplacing(file, inputs, isSingle);
    }
  }
  refuseTwice(files);
  for (const file of files) refuseUnwritable(file, 'file');
  for (const folder of folders) refuseUnwritable(folder, 'folder');
}
