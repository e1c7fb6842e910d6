import fs from 'node:fs';
import path from 'node:path';
import { KataError } from '../core/fault';
import type { Kata, Kit } from '../core/replay/kata';
import { isFolder, shown, statOf } from '../node/disk/read';
import { type Handout, TOOL_FOLDER, json, kitFilesFor, template, toolFiles } from './handout';
import { findLeaks } from './leaks';

function studentFiles(kit: Kit, katas: Kata[]): Handout {
  return new Map([
    ...kitFilesFor(kit, katas, false),
    ...toolFiles(),
    ['package.json', json({ name: 'katas', private: true, devDependencies: { kata: `file:${TOOL_FOLDER}` } })],
    ['README.md', Buffer.from(template('students.md').toString().replaceAll('KATA', katas[0].name))],
    ['.github/workflows/grade.yml', template('grade.yml')],
    ['.gitignore', Buffer.from('node_modules/\n__pycache__/\n.hints.json\n')],
    ['.gitattributes', Buffer.from(`${TOOL_FOLDER}/** -text\n`)],
  ]);
}

/** Writes the students' copy of a kit. It appears only once a search of it has found nothing secret. */
export function releaseForStudents(kit: Kit, katas: Kata[], output: string): { files: number; searchedFor: number } {
  if (statOf(output) && (!isFolder(output) || fs.readdirSync(output).length))
    throw new KataError(`${shown(output)} is not empty, and is left as it is. Choose a new folder.`);
  const files = studentFiles(kit, katas);
  const draft = `${path.resolve(output)}.${process.pid}.tmp`;
  try {
    for (const [file, content] of files) {
      fs.mkdirSync(path.dirname(path.join(draft, file)), { recursive: true });
      fs.writeFileSync(path.join(draft, file), content, { mode: file.endsWith('bin/kata.js') ? 0o755 : 0o644 });
    }
    const { leaks, searchedFor } = findLeaks(kit, katas, draft, [...files.keys()]);
    if (leaks.length)
      throw new KataError(`Nothing is released, since the copy would give something away:\n  ${leaks.join('\n  ')}`);
    if (statOf(output)) fs.rmdirSync(output);
    fs.renameSync(draft, output);
    return { files: files.size, searchedFor };
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}
