import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { fromUtf8, toUtf8 } from './utf8';

/* Where a person's file becomes text. Node's own TextDecoder reads Windows-1252 as Latin-1 in some releases. */

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface Decoded {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

function utf16Order(bytes: Uint8Array): Encoding | undefined {
  if (bytes.length % 2) return undefined;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, mostly-Latin text shows as a zero in every other byte.
  const head = bytes.subarray(0, 512);
  const zeros = [0, 0];
  head.forEach((byte, index) => byte === 0 && zeros[index % 2]++);
  if (zeros[1] > head.length / 3 && zeros[0] === 0) return 'utf-16le';
  return zeros[0] > head.length / 3 && zeros[1] === 0 ? 'utf-16be' : undefined;
}

/**
 * The encoding of bytes that may come in pieces. Valid UTF-8 is always UTF-8. A detector that goes by how often letters
 * occur takes English with one accent for Windows-1252, which would change a verdict.
 */
export function encodingOf(pieces: Iterable<Uint8Array>): Encoding {
  const strict = new TextDecoder('utf-8', { fatal: true });
  let isFirst = true;
  try {
    for (const piece of pieces) {
      const order = isFirst && utf16Order(piece);
      if (order) return order;
      isFirst = false;
      strict.decode(piece, { stream: true });
    }
    strict.decode();
    return 'utf-8';
  } catch (error) {
    if ((error as Error).name !== 'TypeError') throw error;
    return 'windows-1252';
  }
}

/** Reads bytes as people save text. Returns nothing for a binary file. */
export function decode(bytes: Uint8Array): Decoded | undefined {
  const asUtf8 = fromUtf8(bytes);
  // Any other encoding leaves one of these behind.
  const encoding = asUtf8.includes('\0') || asUtf8.includes('\ufffd') ? encodingOf([bytes]) : 'utf-8';
  const text = encoding === 'utf-8' ? asUtf8 : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (text.includes('\0') || (encoding === 'windows-1252' && /[\x01-\x06\x0e-\x19]/.test(text))) return undefined;
  const bom = text.startsWith('\ufeff');
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** Text even of a binary file, which is read as Node would read it. */
export const decodeAnyway = (bytes: Uint8Array): string => decode(bytes)?.text ?? fromUtf8(bytes);

/** Reads a file that is too large to hold. It is gone through twice. */
export function* decodePieces(pieces: () => Iterable<Uint8Array>): Generator<string> {
  const decoder = new TextDecoder(encodingOf(pieces()));
  for (const piece of pieces()) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

/** The inverse of `decode`. Returns nothing where the encoding cannot hold the text. */
export function encode({ text, encoding, bom }: Decoded): Uint8Array | undefined {
  const marked = bom ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return toUtf8(marked);
  if (encoding === 'utf-16le') return utf16fromStringLoose(marked, 'uint8-le');
  if (encoding === 'utf-16be') return utf16fromStringLoose(marked, 'uint8-be');
  try {
    return windows1252fromString(text);
  } catch {
    return undefined;
  }
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');
