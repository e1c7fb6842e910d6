import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../core/fault';
import type { Kata, Kit } from '../core/replay/kata';
import { causeOf, isFolder, shown, statOf } from '../node/disk/read';
import { type Handout, json, kitFilesFor, modeOf, template, toolFiles } from './handout';

/** For Node and the tool, which alone need more than Dodona's default of 100 MB. */
const OWN_MEMORY_MB = 512;

/** The container's limits. They lie beyond every kata's own, since only those can tell a student what went wrong. */
function containerLimits(katas: Kata[]): { time_limit: number; memory_limit: number } {
  // A step that runs out of time may be replayed.
  const seconds = katas.map(({ steps, limits }) => 3 * steps.length * limits.timeSeconds);
  const megabytes = katas.map(({ limits }) => limits.memoryMb);
  return {
    time_limit: Math.ceil(Math.max(...seconds)) + 30,
    memory_limit: (Math.max(...megabytes) + OWN_MEMORY_MB) * 2 ** 20,
  };
}

function judgeFiles(kit: Kit, katas: Kata[]): Handout {
  return new Map([
    ...kitFilesFor(kit, katas, true),
    ...toolFiles(),
    ['run', template('dodona-run')],
    ['config.json', json(containerLimits(katas))],
    // Dodona gets a judge through git, which must not change a line end.
    ['.gitattributes', Buffer.from('* -text\n')],
  ]);
}

/** Writes Dodona's judge for some katas: the tool and every step, the hidden ones too, and no reference. */
export function writeJudge(kit: Kit, katas: Kata[], output: string): void {
  if (statOf(output) && !(isFolder(output) && fs.readdirSync(output).length === 0))
    throw new KataError(`${shown(output)} is not empty, and is left as it is. Choose a new folder.`);
  const files = judgeFiles(kit, katas);
  const draft = `${path.resolve(output)}.${process.pid}.tmp`;
  try {
    for (const [file, content] of files) {
      fs.mkdirSync(path.dirname(path.join(draft, file)), { recursive: true });
      fs.writeFileSync(path.join(draft, file), content, { mode: file === 'run' ? 0o755 : modeOf(file) });
    }
    if (statOf(output)) fs.rmdirSync(output);
    fs.renameSync(draft, output);
  } catch (error) {
    if (statOf(draft)) fs.rmSync(draft, { recursive: true });
    throw new KataError(`${shown(output)}: cannot be written: ${causeOf(error)}.`);
  }
}
