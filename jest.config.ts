import type { Config } from 'jest';

const config: Config = {
  roots: ['<rootDir>/runner', '<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // Jest would keep a core for its main process, which only waits.
  maxWorkers: '100%',
  testSequencer: '<rootDir>/test/longest-first.mjs',
  globalSetup: '<rootDir>/test/find-python.ts',
  testTimeout: 120_000,
  transform: { '\\.ts$': ['ts-jest', { tsconfig: { module: 'commonjs', moduleResolution: 'node10' } }] },
};

export default config;
