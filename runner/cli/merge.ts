import { command } from './command';
import { destinationsOf } from './destinations';
import { exitOnInterrupt } from './progress';
import { REPORTS, reportClass } from './reports';

export const merge = command({
  usage: 'merge <shards..>',
  describe: 'Join the JSON reports of all shards of a class',
  isForInstructors: true,
  positionals: { shards: 'The reports, or folders that hold them' },
  options: REPORTS,
  examples: [['merge 1.json 2.json -o report', 'The reports of a single run']],
  async run(args) {
    const { mergeShards, shardFiles } = await import('../grade/merge');
    const destinations = destinationsOf(args, shardFiles(args.shards));
    exitOnInterrupt();
    return mergeShards(args.shards, (gradebook) => reportClass(gradebook, destinations, args['min-score']));
  },
});
