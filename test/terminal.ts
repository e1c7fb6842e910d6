import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, ENV, folder } from './harness';

const open = [];
afterEach(() => open.splice(0).forEach((tmux) => tmux('kill-server')));

/** Runs the command in a terminal of 80 by 24, on a tmux server of its own. */
export function terminal(args, cwd) {
  const socket = path.join(folder(), 'tmux');
  const tmux = (...words) => execFileSync('tmux', ['-u', '-S', socket, ...words], { encoding: 'utf8', env: ENV });
  tmux(
    'new-session',
    '-d',
    '-x',
    '80',
    '-y',
    '24',
    '-c',
    cwd,
    `'${process.execPath}' '${BIN}' ${args}; echo "exit code $?"; exec cat`,
  );
  open.push(tmux);
  return {
    keys: (...keys) => tmux('send-keys', ...keys),
    type: (line) => (line && tmux('send-keys', '-l', line), tmux('send-keys', 'Enter')),
    /** The screen, once it shows the text. */
    async shows(pattern) {
      for (let tries = 0; ; tries++) {
        const screen = tmux('capture-pane', '-p');
        if (typeof pattern === 'string' ? screen.includes(pattern) : pattern.test(screen)) return screen;
        if (tries > 600) throw new Error(`The screen does not show ${pattern}:\n${screen}`);
        await sleep(50);
      }
    },
  };
}
