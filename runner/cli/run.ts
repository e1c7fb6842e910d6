import { KataError } from '../core/fault';
import { replayKata } from '../core/replay/replay';
import { firstFailure, publicSteps } from '../core/replay/result';
import { narrowed, stepNamed } from '../core/replay/selection';
import { jsonText } from '../core/text/json';
import { FORMAT_NAMES } from '../grade/reports/formats';
import { refuseOutputs } from '../grade/reports/overwriting';
import { writeReport } from '../grade/reports/write';
import { gradebookOf, headerOf } from '../grade/results';
import { inputsOfKata, inputsOfSolution } from '../kit/inputs';
import { locateSolution, readSolution } from '../kit/locate';
import { emit } from '../system/output';
import { withKata } from './choice';
import { command } from './command';
import { KATA_OR_FILE, KIT, OUTPUT, OVERRIDES, SOLUTION, flag, text } from './options';
import { tellRun } from './run-report';
import { loadTarget, noteWarnings } from './target';

async function awaitDebugger(port: string, isPossible: boolean): Promise<void> {
  if (!isPossible) throw new KataError('--inspect-brk needs a TypeScript or JavaScript solution and the node engine.');
  if (!/^\d{0,5}$/.test(port)) throw new KataError(`--inspect-brk takes a port number, not "${port}".`);
  const inspector = await import('node:inspector');
  if (!inspector.url()) inspector.open(port === '' ? 9229 : Number(port), '127.0.0.1', true);
}

export const run = command({
  usage: 'run [kata] [step]',
  describe: 'Replay a kata or a transcript file against a solution',
  positionals: { kata: KATA_OR_FILE, step: 'One step, or STEP:LINE for its start' },
  options: {
    ...SOLUTION,
    all: flag('Show every failure, not only the first'),
    trace: flag('List the lines that ran in the failing example'),
    'fail-fast': flag('Stop at the first failure'),
    repl: flag('Open a >>> prompt just before the first failure'),
    'inspect-brk': { type: 'string', describe: 'Wait for a debugger, on port 9229 or this one (node engine)' },
    'show-hidden': flag('Show the text of hidden steps'),
    format: {
      ...text('The kind of report'),
      choices: FORMAT_NAMES.filter((name) => name !== 'upload'),
      default: 'terminal' as const,
    },
    ...OUTPUT,
    ...OVERRIDES,
    ...KIT,
  },
  examples: [
    ['run hangman', 'Every step, against your solution'],
    ['run my.ts', 'The kata that my.ts is for'],
    ['run hangman banana -s my.ts', 'One step, against my.ts'],
    ['run hangman --trace', 'With what your code did, line by line'],
    ['run lesson.txt -s my.py', 'A transcript file, with no kit'],
  ],
  async run(given, host) {
    const args = withKata('run', given);
    if (args.trace && args.format !== 'terminal' && args.format !== 'json')
      throw new KataError(`--trace goes with the formats terminal and json, and not with ${args.format}.`);
    if (args.trace && args['inspect-brk'] !== undefined)
      throw new KataError('--trace runs your solution a second time, so it does not go with --inspect-brk.');
    const kata = narrowed(loadTarget(args), args.step);
    noteWarnings(kata);
    const solution = readSolution(kata, locateSolution(kata, args.solution));
    if (args.output !== undefined)
      refuseOutputs({ files: [args.output] }, [...inputsOfSolution(kata, solution), ...inputsOfKata(kata)]);
    const port = args['inspect-brk'];
    const engine = args.engine ?? (port === undefined ? undefined : 'node');
    if (port !== undefined) await awaitDebugger(port, engine === 'node' && solution.language !== 'python');
    const whole = await replayKata(host, kata, solution, {
      engine,
      failFast: args['fail-fast'],
      pauses: port !== undefined,
      traces: args.trace,
    });
    const result = args['show-hidden'] ? whole : { ...whole, steps: publicSteps(whole.steps) };
    if (args.format === 'terminal') await tellRun(result, kata, solution, { ...args, engine });
    else if (args.format === 'json') await emit(jsonText(result), args.output);
    else
      await writeReport(gradebookOf(headerOf(kata), [{ student: result.solution, ...result }]), {
        format: args.format,
        file: args.output,
      });
    const { step, example } = firstFailure(result) ?? {};
    if (args.repl && step && example && example.reason !== 'load-error') {
      const { repl } = await import('../student/repl');
      await repl(host, kata, solution, { engine, place: { step: stepNamed(kata, step.id), line: example.line } });
    }
    return result.status === 'passed' ? 0 : 1;
  },
});
