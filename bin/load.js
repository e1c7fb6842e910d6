// Loads a bundle with the code cache that the build made. V8 ignores a cache from another version of Node.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');
const bundles = new Map();

if (!fs.existsSync(path.join(dist, 'kata.js'))) {
  process.stderr.write('kata: the command is not built yet. Run "npm run build" in its folder.\n');
  process.exit(2);
}

const cacheOf = (name) => path.join(dist, `${name}.cache`);

/** A bundle counts as loaded only at its end, so one whose loading was broken off is loaded anew. */
exports.load = (name) => {
  if (!bundles.has(name)) {
    const filename = path.join(dist, `${name}.js`);
    const cachedData = fs.existsSync(cacheOf(name)) ? fs.readFileSync(cacheOf(name)) : undefined;
    const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
    const loaded = { exports: {} };
    script.runInThisContext()(loaded, require, filename, path.dirname(filename));
    bundles.set(name, { script, exports: loaded.exports });
  }
  return bundles.get(name).exports;
};

exports.saveCaches = () => {
  for (const [name, { script }] of bundles) fs.writeFileSync(cacheOf(name), script.createCachedData());
};
