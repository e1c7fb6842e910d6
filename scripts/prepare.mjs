import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/*
 * For `npm install -g git+…`, npm before 12 prepares a temporary clone with `--global` still set. That installs no
 * dependencies there. It also replaces the global package, with the dependencies that it has just been given, by a link
 * to the clone, which is deleted a moment later. Then npm runs this script again, and packs what it has built.
 */

/** The global package, if it is a link to this temporary clone. */
function linkToTemporaryClone() {
  if (!path.basename(process.cwd()).startsWith('git-clone')) return undefined;
  const prefix = process.env.npm_config_global_prefix ?? '';
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'kata');
  const isLink = fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && fs.realpathSync(installed) === fs.realpathSync('.') ? installed : undefined;
}

function replaceByDependencies(link) {
  fs.unlinkSync(link);
  const { packages } = JSON.parse(fs.readFileSync('package-lock.json', 'utf8'));
  for (const [folder, { dev }] of Object.entries(packages))
    if (folder && !dev && fs.existsSync(folder)) fs.cpSync(folder, path.join(link, folder), { recursive: true });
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
const link = linkToTemporaryClone();
if (link) replaceByDependencies(link);
else await import('./build.mjs');
