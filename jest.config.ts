import type { Config } from 'jest';

const config: Config = {
  roots: ['<rootDir>/runner', '<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 120_000,
  transform: { '\\.ts$': ['ts-jest', { tsconfig: { module: 'commonjs', moduleResolution: 'node10' } }] },
};

export default config;
