export interface Decoded {
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  bom: boolean;
}

// Bytes 0x80 to 0x9f. Some Node 20 releases decode this encoding as Latin-1, which loses curly quotes.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function utf16Order(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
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
export function decode(content: Uint8Array): Decoded | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  let encoding: Decoded['encoding'] = utf16Order(bytes) ?? 'utf-8';
  let text: string;
  if (encoding === 'utf-8') {
    text = bytes.toString('utf8');
    if (text.includes('\ufffd') && !Buffer.from(text).equals(bytes)) {
      encoding = 'windows-1252';
      text = bytes.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]);
      if (/[\x01-\x06\x0e-\x19]/.test(text)) return undefined;
    }
  } else {
    text = (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le');
  }
  if (text.includes('\0')) return undefined;
  const bom = text.startsWith('\ufeff');
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** The inverse of `decode`. Returns nothing where the encoding cannot hold the text. */
export function encode({ text, encoding, bom }: Decoded): Buffer | undefined {
  const marked = bom ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return Buffer.from(marked);
  if (encoding === 'utf-16le') return Buffer.from(marked, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
  const narrow = text.replace(/[^\0-\xff]/g, (char) =>
    WINDOWS_1252.includes(char) ? String.fromCharCode(0x80 + WINDOWS_1252.indexOf(char)) : char,
  );
  return /[^\0-\xff]/.test(narrow) ? undefined : Buffer.from(narrow, 'latin1');
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}
