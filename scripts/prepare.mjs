import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/*
 * For `npm install -g git+…`, npm prepares a temporary clone with `--global` still set. That installs no
 * dependencies there, and links the global package to the clone, which is deleted a moment later.
 */

function unlinkTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix ?? '';
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'kata');
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(installed) !== fs.realpathSync('.')) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

if (!fs.existsSync('node_modules/esbuild')) {
  const flags = [
    '--global=false',
    '--location=project',
    '--include=dev',
    '--ignore-scripts',
    '--prefix',
    process.cwd(),
  ];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
}
await import('./build.mjs');
if (path.basename(process.cwd()).startsWith('git-clone')) unlinkTemporaryClone();
