/* Every host has these two. They are declared here, since the core has neither Node's types nor the DOM's. */
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => {
  encode(text: string): Uint8Array;
  encodeInto(text: string, target: Uint8Array): { written: number };
};

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** A byte that is no UTF-8 becomes U+FFFD. */
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);
export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
/** Returns the number of bytes written. */
export const writeUtf8 = (text: string, target: Uint8Array): number => encoder.encodeInto(text, target).written;
export const utf8Length = (text: string): number => (/[^\0-\x7f]/.test(text) ? toUtf8(text).length : text.length);
