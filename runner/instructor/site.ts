import { createRequire } from 'node:module';
import path from 'node:path';
import { CATALOGUE_FILE, type Catalogue, WORDS_FILE } from '../browser/site';
import { KataError } from '../core/fault';
import { type Kata, type Kit, accepts } from '../core/replay/kata';
import { inOrder } from '../core/replay/order';
import { PACKAGE_ROOT, builtFile } from '../node/disk/package';
import { filesBelow, readBytes } from '../node/disk/read';
import { type Handout, json } from './handout';
import { type Searched, search } from './leaks';
import { kataPart } from './site-kata';

export interface Site extends Searched {
  contents: Handout;
}

const isOfPython = (file: string): boolean => file.startsWith('python/');

function pageFiles(withPython: boolean): Handout {
  const folder = builtFile('web');
  return new Map(
    filesBelow(folder)
      .filter((file) => withPython || !isOfPython(file))
      .map((file) => [file, readBytes(path.join(folder, file))]),
  );
}

function wordFiles(): Handout {
  let folder: string;
  try {
    folder = path.dirname(createRequire(path.join(PACKAGE_ROOT, 'package.json')).resolve('word-list'));
  } catch {
    throw new KataError('A game needs the dictionary, which is not installed. Run "npm install".');
  }
  return new Map([
    [WORDS_FILE, readBytes(path.join(folder, 'words.txt'))],
    ['words-LICENSE.txt', readBytes(path.join(folder, 'license'))],
  ]);
}

/** The files of a site, once a search of them has found nothing secret. */
export function siteOf(kit: Kit, katas: Kata[]): Site {
  const ordered = inOrder(katas.map((kata) => ({ kata, name: kata.name, order: kata.config.order })));
  const parts = ordered.map(({ kata }) => kataPart(kit, kata));
  const page = pageFiles(katas.some((kata) => accepts(kata, 'python')));
  const python = [...page].filter(([file]) => isOfPython(file)).map(([file, { length }]) => [file, length]);
  const catalogue: Catalogue = {
    katas: parts.map(({ siteKata: { kata } }) => ({
      name: kata.name,
      title: kata.config.title,
      steps: kata.steps.length,
    })),
    python: python.length ? Object.fromEntries(python) : undefined,
  };
  const contents: Handout = new Map([
    ...page,
    [CATALOGUE_FILE, json(catalogue)],
    ...parts.flatMap(({ files }) => [...files]),
    ...(parts.some(({ siteKata }) => siteKata.words) ? wordFiles() : []),
    ['LICENSE.txt', readBytes(path.join(PACKAGE_ROOT, 'LICENSE'))],
    ['.nojekyll', Buffer.alloc(0)],
    ['.gitattributes', Buffer.from('* -text\n')],
  ]);
  search(kit, katas, new Map(parts.flatMap(({ sources }) => [...sources])));
  return { ...search(kit, katas, contents), contents };
}
