import { spawnSync } from 'node:child_process';

/** The python3 on the PATH may be a slow shim, so the real program is looked up once for all tests. */
export default function findPython() {
  if (process.env.KATA_PYTHON) return;
  const { status, stdout } = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' });
  if (status === 0) process.env.KATA_PYTHON = stdout.trim();
}
