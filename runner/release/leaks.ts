import path from 'node:path';
import { KataError } from '../core/fault';
import { languageOf } from '../core/languages';
import type { Kata, Kit } from '../core/replay/kata';
import { decode, withLineFeeds } from '../core/text/decode';
import { starterTexts } from '../kit/locate';
import { filesBelow, isFile, readBytes, readText, shown } from '../system/disk/read';
import type { Handout } from './files';
import { exampleFinder } from './hidden-examples';
import { partFor } from './reached';

export interface Searched {
  files: number;
  searchedFor: number;
}

interface Secret {
  what: string;
  /** Squeezed, so that neither a change of layout nor being quoted in a string hides it. */
  text: string;
}

/** Anything shorter would be found by chance. */
const SHORTEST = 12;

const squeezed = (text: string): string =>
  text
    .replace(/\\+u([\da-fA-F]{4})/g, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\s+|\\+[nrt]?/g, '');

/** No text has these in any encoding, and decoding the tool's binaries would take most of a release's time. */
const ZEROS = Buffer.alloc(4);

/** Binary data is searched byte for byte. */
function textIn(content: Uint8Array): string {
  const bytes = Buffer.from(content);
  return squeezed((bytes.includes(ZEROS) ? undefined : decode(bytes)?.text) ?? bytes.toString('latin1'));
}

const textOf = (file: string): string => textIn(readBytes(file));

function secretsOf(kit: Kit, kata: Kata): Secret[] {
  const folder = path.join(kit.root, 'solutions', kata.name);
  const starters = starterTexts(kata).map(squeezed);
  const helpers = Array.from(kata.files.values(), textIn);
  const solutions = filesBelow(folder)
    .filter(languageOf)
    .map((file) => ({
      what: shown(path.join(folder, file)),
      text: textOf(path.join(folder, file)),
      isReference: file.startsWith('reference.'),
    }))
    // A student's file that is still the starter, or a copy of a helper, gives nothing away.
    .filter(({ text, isReference }) => isReference || ![...starters, ...helpers].some((given) => given.includes(text)));
  const hidden = kata.steps
    .filter((step) => step.hidden)
    .flatMap(({ id, transcript: { file, examples } }) =>
      [textOf(file), squeezed(examples.map(({ source, want }) => `>>>${source}${want}`).join(''))].map((text) => ({
        what: `the hidden step ${id}`,
        text,
      })),
    );
  const data = Array.from(kata.hiddenFiles ?? [], ([file, bytes]) => ({
    what: `kata/${kata.name}/hidden/${file}`,
    text: textIn(bytes),
  }));
  return [...solutions, ...hidden, ...data].filter(({ text }) => text.length >= SHORTEST);
}

/** A reference that solves a whole week gives a kata away without the rest of its text. */
function answersOf(kit: Kit, { name, steps }: Kata): { what: string; texts: string[] }[] {
  const file = path.join(kit.root, 'solutions', name, 'reference.py');
  const examples = steps.flatMap(({ transcript }) => transcript.examples);
  const part = isFile(file) && partFor(examples, withLineFeeds(readText(file).text));
  if (!part) return [];
  const texts = part.statements.map(squeezed);
  return texts.join('').length < SHORTEST ? [] : [{ what: `${part.names.join(', ')} in ${shown(file)}`, texts }];
}

export function refuseLeaks(leaks: string[]): void {
  if (leaks.length)
    throw new KataError(
      `Nothing is released, since the copy would give something away:\n  ${[...new Set(leaks)].join('\n  ')}`,
    );
}

/** Whether a file of a copy is made from the kit, and is no part of the tool or the page. */
export const isOfKit = (file: string): boolean => /^(katas?|transcripts)\/[^/]+\//.test(file);

/** Searches every file in a copy for the kit's references, students' files, hidden steps and hidden data. */
export function search(kit: Kit, katas: Kata[], files: Handout): Searched {
  const secrets = katas.flatMap((kata) => secretsOf(kit, kata));
  const answers = katas.flatMap((kata) => answersOf(kit, kata));
  const examplesIn = exampleFinder(katas);
  const leaks = [...files].flatMap(([file, content]) => {
    if (/(^|\/)reference\.(py|[cm]?[jt]s)$/.test(file)) return `${file} is a reference`;
    const text = textIn(content);
    const whole = secrets.filter((secret) => text.includes(secret.text));
    if (whole.length || !isOfKit(file)) return whole.map(({ what }) => `${file} holds the text of ${what}`);
    const parts = answers.filter(({ texts }) => texts.every((each) => text.includes(each)));
    if (parts.length) return parts.map(({ what }) => `${file} holds the text of ${what}`);
    return examplesIn(file, content).map(
      (place) => `${file} shows the hidden example of ${place}. Take it out, or put it in a public step`,
    );
  });
  refuseLeaks(leaks);
  return { files: files.size, searchedFor: new Set(secrets.map(({ what }) => what)).size };
}
