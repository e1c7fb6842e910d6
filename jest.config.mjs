/** Jest loads an ES module only once it is transformed. A dot stands for the separator of either system. */
const ES_MODULES = '@dodona.dolos-core|@exodus.bytes|stream-chain|stream-json';

/** Their Python solutions run in the sandbox in the quick tier, and on the machine's own Python in the system tier. */
const IN_BOTH_TIERS = [
  'api',
  'cases',
  'culprit',
  'every-engine',
  'fairness',
  'hidden-steps',
  'notebook-solutions',
  'programs',
  'prompt-habits',
  'prompt-state',
  'python',
  'python-terminal',
  'python-trace',
  'slips/slips',
  'twin-parity',
  'windows-habits',
];

const shared = {
  testEnvironment: '<rootDir>/test/warm/environment.ts',
  transform: { [`\\.ts$|node_modules.(${ES_MODULES})`]: '<rootDir>/test/transform.mjs' },
  transformIgnorePatterns: [`/node_modules/(?!${ES_MODULES})`],
};

export default {
  projects: [
    {
      ...shared,
      displayName: 'quick',
      roots: ['<rootDir>/runner', '<rootDir>/test'],
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/system/'],
    },
    {
      ...shared,
      displayName: 'system',
      roots: ['<rootDir>/test'],
      testMatch: ['system/**/*', ...IN_BOTH_TIERS].map((name) => `**/test/${name}.test.ts`),
      globalSetup: '<rootDir>/test/system/find-python.mjs',
    },
  ],
  // Jest would keep a core for its main process, which only waits.
  maxWorkers: '100%',
  testSequencer: '<rootDir>/test/longest-first.mjs',
  testTimeout: 120_000,
};
