import path from 'node:path';
import schema from '../../../../kata/kata.schema.json';
import { KataError, revealed } from '../../../core/fault';
import { languageOf } from '../../../core/languages';
import type { Host } from '../../../core/replay/host';
import type { Kit } from '../../../core/replay/kata';
import { total } from '../../../core/replay/result';
import { counted } from '../../../core/text/phrases';
import { loadAssignment, loadKata } from '../../../kit/kata';
import { kitFiles, pythonReference, readSolution } from '../../../kit/locate';
import { withProvenNeeds } from '../../../kit/needs';
import { json } from '../../../release/files';
import { isFolder, noSuchFile, shown, statOf } from '../../../system/disk/read';
import { writeNew } from '../../../system/disk/write';
import { note } from '../../../system/output';
import { offerErrata } from '../offer-errata';
import type { AddOptions } from '../plan';
import { unpassed } from '../trial';
import { chapterIn } from './find';
import { placesFor } from './places';
import { referenceFinder, referencesIn } from './references';
import type { Row } from './table';
import { unusedReferences } from './unused';
import { Update } from './update';
import { type Placed, wantedOf } from './wanted';

type ManyOptions = AddOptions & { 'accept-errata'?: boolean };

/** Tries a kata's reference, offers errata where it fails, and says how it stands after that. */
async function standingOf(host: Host, kit: Kit, exercise: Placed, acceptsErrata: boolean): Promise<string> {
  const { kata: name, page, excerpt } = exercise;
  const loaded = loadKata(kit, name);
  const reference = pythonReference(loaded) ?? kitFiles(loaded, 'reference').at(0);
  if (!reference) return 'no reference';
  const solution = readSolution(loaded, reference);
  if ((await unpassed(host, loaded, solution))?.size === 0) return 'the reference passes';
  const kata = await withProvenNeeds(host, loaded);
  await offerErrata(host, kit, kata, reference, acceptsErrata, { page, excerpt, isFollowed: true });
  const failing = await unpassed(host, { ...kata, steps: loadKata(kit, name).steps }, solution);
  if (!failing) return 'the reference cannot be run';
  return failing.size ? `the reference fails ${counted(failing.size, 'example')}` : 'the reference passes';
}

async function addOne(host: Host, kit: Kit, exercise: Placed, options: ManyOptions, pages: Set<string>): Promise<Row> {
  const { kata: name, page, line } = exercise;
  const row: Row = { name, change: 'left out', steps: '', remark: '' };
  try {
    const wanted = await wantedOf(host, kit, exercise, options, pages);
    const update = new Update(kit, name);
    update.apply(wanted);
    row.change = update.change;
    const [cause, ...details] = wanted.whyNoSteps?.split('\n') ?? [];
    const isPlain = /: no examples found\b/.test(cause ?? '');
    const reasons = cause === undefined || isPlain ? details : [cause, ...details];
    for (const text of new Set([...reasons, ...wanted.warnings, ...update.notes])) note(`note: ${name}: ${text}`);
    const { steps } = loadAssignment(kit, name);
    const hidden = steps.filter((step) => step.hidden).length;
    row.steps = steps.length ? counted(steps.length, 'step') + (hidden ? `, ${hidden} hidden` : '') : 'to be read';
    if (steps.length && wanted.points !== undefined)
      row.steps += `, ${counted(total(steps.map(({ points }) => points)), 'point')}`;
    row.remark = steps.length
      ? await standingOf(host, kit, exercise, Boolean(options['accept-errata']))
      : (reasons[0] ?? `${shown(page)}:${line}: it has no example`);
  } catch (error) {
    if (!(error instanceof KataError)) throw error;
    Object.assign(row, { remark: revealed(error).message, isFault: true });
  }
  return row;
}

/** Makes or updates a kata for each exercise of a chapter. One that fails costs only itself. */
export async function addMany(
  host: Host,
  kit: Kit,
  group: string,
  place: string,
  options: ManyOptions,
): Promise<Row[]> {
  const flag = (['only', 'starter', 'hidden'] as const).find((key) => options[key]);
  if (flag) throw new KataError(`--${flag} is for one kata, and does not go with --many.`);
  for (const given of [place, options.reference, options.files]) if (given && !statOf(given)) throw noSuchFile(given);
  if (options.reference !== undefined && !isFolder(options.reference) && !languageOf(options.reference))
    throw new KataError(`${shown(options.reference)}: a reference must be a .ts, .js or .py file.`);
  const files = referencesIn(options.reference);
  const { exercises, leftOut, notes } = chapterIn(place, files);
  if (exercises.length === 0) {
    const causes = leftOut.map((each) => `${each.place}: ${each.why}`);
    throw new KataError([`${shown(place)} has no pages, and no folders with a page.`, ...causes].join('\n'));
  }
  const { placed, gone } = placesFor(kit, group, place, exercises);
  const pages = new Set(exercises.map(({ page }) => path.resolve(page)));
  const rows: Row[] = [];
  const matchOf = referenceFinder(host, kit, placed, options.reference);
  const references = new Map<string, string | undefined>();
  for (const text of notes) note(`note: ${text}`);
  for (const exercise of placed) {
    const { reference, doubt } = await matchOf(exercise);
    if (doubt) note(`note: ${exercise.kata}: ${doubt}`);
    references.set(exercise.kata, reference);
    rows.push(await addOne(host, kit, exercise, { ...options, reference }, pages));
  }
  const schemaFile = path.join(kit.root, 'kata', 'kata.schema.json');
  if (isFolder(path.dirname(schemaFile)) && !statOf(schemaFile)) writeNew(schemaFile, json(schema));
  const remark = 'it is no longer in these pages. Delete its folders if it is to go.';
  return [
    ...rows,
    ...gone.map((name): Row => ({ name, change: 'kept', steps: '', remark })),
    ...leftOut.map(({ place: name, why }): Row => ({ name, change: 'left out', steps: '', remark: why })),
    ...unusedReferences(kit, placed, references, files),
  ];
}
