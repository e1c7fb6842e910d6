const PYTHON = ['bridge/exports', 'bridge/sharing', 'bridge/thrown', 'runtime/errors', 'runtime/execute'];

/**
 * QuickJS's parser leaves holes in its memory, as large as the longest text that it has read, and every step copies
 * them. So the guest holds these parts as texts, each of which is parsed by itself when it is first imported.
 */
const PARTS = {
  inspect: { filter: /^node-inspect-extracted$/, modules: ['node-inspect-extracted'] },
  python: { filter: /\/python\/(bridge|runtime)\//, modules: PYTHON.map((name) => `./runner/core/python/${name}`) },
};

/** The code that runs in QuickJS. Each of its texts starts with the `preamble`. */
export async function buildGuest(bundle, preamble) {
  const textOf = async (entry, options, ending = '') => {
    const { outputFiles } = await bundle(entry, {
      write: false,
      format: 'iife',
      banner: { js: `'use strict'; { ${preamble}` },
      footer: { js: `${ending} }` },
      minifyWhitespace: true,
      minifySyntax: true,
      ...options,
    });
    return outputFiles[0].text;
  };
  const parts = {
    name: 'parts',
    setup(plugin) {
      for (const [path, { filter, modules }] of Object.entries(PARTS))
        plugin.onResolve({ filter }, (wanted) =>
          modules.some((name) => name.endsWith(wanted.path.replace(/^(\.\.\/)+/, '')))
            ? { path, namespace: 'part' }
            : { errors: [{ text: `Add ${wanted.path} to the guest's part "${path}".` }] },
        );
      plugin.onLoad({ filter: /./, namespace: 'part' }, async ({ path }) => {
        const contents = PARTS[path].modules.map((name) => `export * from '${name}';`).join('\n');
        const options = { entryPoints: [], stdin: { contents, resolveDir: '.' }, globalName: 'part' };
        return { contents: `module.exports = (0, eval)(${JSON.stringify(await textOf(undefined, options, 'part'))});` };
      });
    },
  };
  return textOf('runner/engines/quickjs/guest/main.ts', { plugins: [parts] });
}
