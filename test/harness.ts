import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { zipSync } from 'fflate';

export const ROOT = path.join(__dirname, '..');
export const BIN = path.join(ROOT, 'bin', 'kata.js');

const made = [];
afterAll(() => made.forEach((dir) => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 })));

export function put(dir, files) {
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
  return dir;
}

/** A name for a file, without the characters that this system forbids there. */
export const allowed = (name) => (process.platform === 'win32' ? name.replace(/[<>:"|?*]/g, '') : name);

/** A temporary folder with these files. */
export function folder(files = {}) {
  made.push(fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'kata-test-'))));
  return put(made.at(-1), files);
}

export const read = (...parts) => fs.readFileSync(path.resolve(ROOT, ...parts), 'utf8');

/** The files at any depth of a folder, with `/` in their names on every system. */
export const filesIn = (dir) =>
  fs
    .readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(dir, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'))
    .sort();

export const filesWith = (text, dir) =>
  filesIn(dir).filter((file) => fs.readFileSync(path.join(dir, file)).includes(text));

/** A copy of the shipped kit, with some files replaced. */
export function kitCopy(files = {}) {
  const dir = folder();
  const filter = (file) => !path.basename(file).startsWith('student.');
  for (const part of ['kata', 'transcripts', 'solutions'])
    fs.cpSync(path.join(ROOT, part), path.join(dir, part), { recursive: true, filter });
  return put(dir, files);
}

/** A user's environment: without what npm and CI add. */
export const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(command|lifecycle|package|config_(local_)?prefix)|FORCE_COLOR|GITHUB_|JEST_)/.test(name),
    ),
  ),
  NO_COLOR: '1',
};

/** Node reads extra certificates as it starts, which is slow, and only npm needs them. */
export const OFFLINE_ENV = { ...ENV, NODE_EXTRA_CA_CERTS: undefined };

/** Starts a command with a descriptor too many, which no solution may get. */
export const WITH_SPARE_DESCRIPTOR = ['bash', '-c', 'exec "$@" 99</etc/passwd', 'bash'];

export const PYTHON = process.env.KATA_PYTHON ?? 'python3';

/** Some files are run in both tiers. */
export const IN_SYSTEM_TIER = globalThis.tier === 'system';

/** Where `run` puts a Python solution: only the system tier has the machine's own Python. */
export const PYTHON_ENGINE = IN_SYSTEM_TIER ? 'python' : 'sandbox';

const TIMEOUT_MS = 100_000;
const wordsOf = (args) => (Array.isArray(args) ? args : args.split(' ').filter(Boolean));

export function node(args, cwd = ROOT, { env = {}, input = '' } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    input,
    encoding: 'utf8',
    env: { ...OFFLINE_ENV, ...env },
    maxBuffer: 1 << 28,
    timeout: TIMEOUT_MS,
  });
  return { status, stdout, stderr };
}

/** Runs the real binary, in a process of its own. */
export const spawned = (args, cwd = ROOT, options = {}) => node([BIN, ...wordsOf(args)], cwd, options);

/**
 * Runs a command line in a warm process that many tests share.
 * With `env`, `input` or `cold: true` it gets a process of its own, which costs many times as much.
 */
export function kata(args, cwd = ROOT, options: { env?: object; input?: string; cold?: boolean } = {}) {
  if (options.env || options.input || options.cold) return spawned(args, cwd, options);
  return { ...globalThis.warmRunner(OFFLINE_ENV, TIMEOUT_MS).run(wordsOf(args), cwd) };
}

/** Runs with `--format json`, and picks out the failures. */
export function judged(args, cwd = ROOT, options = {}) {
  const run = kata([...wordsOf(args), '--format', 'json'], cwd, options);
  const result = run.stdout ? JSON.parse(run.stdout) : undefined;
  const examples = result?.steps?.flatMap((step) => step.examples ?? []) ?? [];
  const failedSteps = result?.steps?.filter((step) => step.status === 'failed').map((step) => step.id);
  return { ...run, result, examples, failedSteps, failures: examples.filter((example) => example.status === 'failed') };
}

/** Replays a transcript against the first of some files. */
export function replay(transcript, files, flags = [], options = {}) {
  const dir = folder({ 'session.txt': transcript, ...files });
  return { dir, ...judged(['run', 'session.txt', '--solution', Object.keys(files)[0], ...flags], dir, options) };
}

export function expectPass({ status, stderr, failures }) {
  expect({ status, failures, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, failures: [], stderr: '' });
}

/** A text with one change, which must apply. */
export function mutated(text, from, to) {
  const changed = text.replace(from, to);
  if (changed === text) throw new Error(`${from} is not in the text`);
  return changed;
}

/** Only the system tier finds bash. */
export function shell(command, cwd, env = {}) {
  const { status, stdout, stderr } = spawnSync('bash', ['-e', '-c', command], {
    cwd,
    encoding: 'utf8',
    env: { ...ENV, ...env },
    maxBuffer: 1 << 28,
    input: '',
  });
  return { status, stdout, stderr };
}

export const zip = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries<string | Buffer>(files).map(([name, content]) => [name, Buffer.from(content)])),
    ),
  );
