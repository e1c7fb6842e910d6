const EXTENSIONS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json', '/index.ts', '/index.js'];

/** The files that a relative import of JavaScript may mean, in order. TypeScript writes `./a.js` for `a.ts`. */
export function importCandidates(path: string): string[] {
  return [
    ...EXTENSIONS.map((extension) => (path + extension).replace(/^\/index/, 'index')),
    path.replace(/\.([cm]?)js$/, '.$1ts'),
  ];
}
