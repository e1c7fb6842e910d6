import { fromUtf8, toUtf8 } from './utf8';

export interface Decoded {
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  bom: boolean;
}

// Bytes 0x80 to 0x9f. Some Node 20 releases decode this encoding as Latin-1, which loses curly quotes.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const UNITS_AT_ONCE = 8192;

function textOfUnits(count: number, unitAt: (index: number) => number): string {
  const units = new Uint16Array(count).map((_, index) => unitAt(index));
  let text = '';
  for (let start = 0; start < count; start += UNITS_AT_ONCE)
    text += String.fromCharCode(...units.subarray(start, start + UNITS_AT_ONCE));
  return text;
}

const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

export function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes.length < 2 || bytes.length % 2) return undefined;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, mostly-Latin text shows as a zero in every other byte.
  const head = bytes.subarray(0, 512);
  if (!head.includes(0)) return undefined;
  const zeros = [0, 0];
  head.forEach((byte, index) => byte === 0 && zeros[index % 2]++);
  if (zeros[1] > head.length / 3 && zeros[0] === 0) return 'utf-16le';
  return zeros[0] > head.length / 3 && zeros[1] === 0 ? 'utf-16be' : undefined;
}

/** Reads bytes as people save text. Returns nothing for a binary file. */
export function decode(bytes: Uint8Array): Decoded | undefined {
  let encoding: Decoded['encoding'] = utf16Order(bytes) ?? 'utf-8';
  let text: string;
  if (encoding === 'utf-8') {
    text = fromUtf8(bytes);
    if (text.includes('\ufffd') && !areEqual(toUtf8(text), bytes)) {
      encoding = 'windows-1252';
      text = textOfUnits(bytes.length, (index) => WINDOWS_1252[bytes[index] - 0x80]?.charCodeAt(0) ?? bytes[index]);
      if (/[\x01-\x06\x0e-\x19]/.test(text)) return undefined;
    }
  } else {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    text = textOfUnits(bytes.length / 2, (index) => view.getUint16(2 * index, encoding === 'utf-16le'));
  }
  if (text.includes('\0')) return undefined;
  const bom = text.startsWith('\ufeff');
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** The inverse of `decode`. Returns nothing where the encoding cannot hold the text. */
export function encode({ text, encoding, bom }: Decoded): Uint8Array | undefined {
  const marked = bom ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return toUtf8(marked);
  if (encoding !== 'windows-1252') {
    const view = new DataView(new ArrayBuffer(2 * marked.length));
    for (let index = 0; index < marked.length; index++)
      view.setUint16(2 * index, marked.charCodeAt(index), encoding === 'utf-16le');
    return new Uint8Array(view.buffer);
  }
  const narrow = text.replace(/[^\0-\xff]/g, (char) =>
    WINDOWS_1252.includes(char) ? String.fromCharCode(0x80 + WINDOWS_1252.indexOf(char)) : char,
  );
  return /[^\0-\xff]/.test(narrow) ? undefined : Uint8Array.from(narrow, (char) => char.charCodeAt(0));
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n');
