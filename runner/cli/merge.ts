import path from 'node:path';
import { KataError } from '../core/fault';
import { FORMATS } from '../grade/reports/formats';
import { isFolder, shown } from '../node/disk/read';
import { command } from './command';
import { type Destination, destinationsOf } from './destinations';
import { recordFolderOf, reportMarks } from './marks';
import { flag } from './options';
import { emit, note } from './output';
import { exitOnInterrupt } from './progress';
import { REPORTS } from './reports';

async function reportTotals(places: string[], destinations: Destination[]): Promise<number> {
  const { TOTALS_REPORTS, totalsOf } = await import('../grade/record/totals');
  const wanted: Destination[] = destinations.length ? destinations : [{ format: 'terminal' }];
  const reports = wanted.map(({ format, file }) => {
    const report = TOTALS_REPORTS[format];
    if (!report) throw new KataError(`--totals writes terminal, csv or json, not ${format}.`);
    return { report, file };
  });
  const totals = totalsOf(places);
  for (const { report, file } of reports) {
    await emit(report(totals), file);
    if (file !== undefined) note(`Wrote ${shown(file)}.`);
  }
  return 0;
}

export const merge = command({
  usage: 'merge <shards..>',
  describe: 'Join the shards of a class, or total a term',
  isForInstructors: true,
  positionals: { shards: 'The reports, or folders that hold them' },
  options: { ...REPORTS, totals: flag('Add up the folders of several katas, for a term') },
  examples: [
    ['merge 1.json 2.json -o report', 'The reports of a single run'],
    ['merge --totals week1 week2 -o term.csv', "Each student's total"],
  ],
  async run(args) {
    const [{ mergeShards, shardFiles }, { Marks }] = await Promise.all([
      import('../grade/merge'),
      import('../grade/record/marks'),
    ]);
    const files = shardFiles(args.shards, args.output?.[0]);
    const recorded = (args.totals ? args.shards.filter(isFolder) : []).flatMap((place) =>
      ['overrides.csv', ...Object.values(FORMATS).map(({ file }) => file)].map((file) => path.join(place, file)),
    );
    const destinations = destinationsOf(args, [...files, ...recorded]);
    const folder = recordFolderOf(args.output, destinations);
    if (args.totals) {
      if (folder !== undefined)
        throw new KataError('--totals writes one table. Give --output a file, such as term.csv.');
      if (args['min-score'] !== undefined) throw new KataError('--min-score does not go with --totals.');
      return reportTotals(args.shards, destinations);
    }
    exitOnInterrupt();
    return mergeShards(args.shards, folder, async (gradebook) => {
      const marks = new Marks(gradebook.header, { folder, rules: {}, isPartial: false, isStored: true, onNote: note });
      try {
        return await reportMarks(marks.ofStored(gradebook), marks, destinations, args['min-score']);
      } finally {
        marks.close();
      }
    });
  },
});
