import path from 'node:path';
import { TestEnvironment } from 'jest-environment-node';
import { WarmRunner } from './client';

const { PATH, KATA_PYTHON } = process.env;

/** The quick tier finds no program, so that it is the same on every machine, whether or not that has a Python. */
const PROGRAMS = {
  quick: { PATH: path.join(__dirname, 'no-programs') },
  system: { PATH, ...(KATA_PYTHON && { KATA_PYTHON }) },
};

const runners: Record<string, WarmRunner> = {};

/** Jest loads this once in each worker, and a test's imports anew for each file. So a worker's files of a tier share a runner. */
export default class extends TestEnvironment {
  constructor(config, context) {
    const tier = config.projectConfig.displayName.name;
    delete process.env.KATA_PYTHON;
    Object.assign(process.env, PROGRAMS[tier]);
    super(config, context);
    this.global.tier = tier;
    this.global.warmRunner = (env, timeout) => (runners[tier] ??= new WarmRunner(env, timeout));
  }
}
