// Loads the bundle with the code cache that the build made. V8 ignores a cache from another version of Node.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const dist = path.join(__dirname, '..', 'dist');
const filename = path.join(dist, 'kata.js');
const cache = path.join(dist, 'kata.cache');

if (!fs.existsSync(filename)) {
  process.stderr.write('kata: the command is not built yet. Run "npm run build" in its folder.\n');
  process.exit(2);
}

const source = `(function (module, require, __filename, __dirname) {${fs.readFileSync(filename, 'latin1')}\n})`;
const script = new vm.Script(source, {
  filename,
  cachedData: fs.existsSync(cache) ? fs.readFileSync(cache) : undefined,
});
const loaded = { exports: {} };
script.runInThisContext()(loaded, require, filename, dist);

exports.bundle = loaded.exports;
exports.saveCache = () => fs.writeFileSync(cache, script.createCachedData());
