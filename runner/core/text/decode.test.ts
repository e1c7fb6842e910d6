import { decode, encode } from './decode';

const ENGLISH = '# Return the name of the thing that is in the string and then print it at the café\n';

test.each([
  ['', Buffer.alloc(0), 'utf-8', false],
  [ENGLISH, Buffer.from(ENGLISH), 'utf-8', false],
  ['\ufffd', Buffer.from('\ufffd'), 'utf-8', false],
  ['é', Buffer.from('\ufeffé'), 'utf-8', true],
  ['José', Buffer.from('José', 'latin1'), 'windows-1252', false],
  ['“€”\x81', Buffer.of(0x93, 0x80, 0x94, 0x81), 'windows-1252', false],
  ['é😀', Buffer.from('\ufeffé😀', 'utf16le'), 'utf-16le', true],
  ['é😀', Buffer.from('\ufeffé😀', 'utf16le').swap16(), 'utf-16be', true],
  ['Zoë', Buffer.from('Zoë', 'utf16le'), 'utf-16le', false],
  ['Zoë', Buffer.from('Zoë', 'utf16le').swap16(), 'utf-16be', false],
])('%j is read from its bytes, and written back to the same (%#)', (text, bytes, encoding, bom) => {
  expect(decode(bytes)).toEqual({ text, encoding, bom });
  expect([...encode(decode(bytes))]).toEqual([...bytes]);
});

test.each(['a\0\0b', '\x89PNG\r\n\x1a\n\0\0\0\r', '\xff\xd8\xff\xe0\x10', '\xff\xfe\0\0a\0\0\0'])(
  '%j is no text',
  (binary) => expect(decode(Buffer.from(binary, 'latin1'))).toBeUndefined(),
);

test('text that Windows-1252 cannot hold is not written in it', () => {
  expect(encode({ text: 'é→', encoding: 'windows-1252', bom: false })).toBeUndefined();
});

test('a replacement character that was saved as UTF-8 stays in UTF-8 text', () => {
  expect(decode(Buffer.from('caf\ufffd \u00e9'))).toEqual({ text: 'caf\ufffd \u00e9', encoding: 'utf-8', bom: false });
});
