import { raise, uncovered } from './errors';
import { padded } from './format';
import type { Methods } from './methods';
import { Slice, getItem, itemsOf } from './sequences';
import { charactersOf, list, toIndex, tuple, typeName } from './values';

function text(value: unknown): string {
  return typeof value === 'string' ? value : raise('TypeError', `must be str, not ${typeName(value)}`);
}

function stripped(self: string, chars: unknown, left: boolean, right: boolean): string {
  const letters = [...(chars == null ? plainlySpaced(self) : self)];
  const isStripped = (char: string): boolean => (chars == null ? /\s/.test(char) : text(chars).includes(char));
  let [start, end] = [0, letters.length];
  while (left && start < end && isStripped(letters[start])) start++;
  while (right && start < end && isStripped(letters[end - 1])) end--;
  return letters.slice(start, end).join('');
}

function split(self: string, separator: unknown, most: unknown = -1): string[] {
  const limit = toIndex(most) < 0 ? Infinity : toIndex(most);
  if (separator === '') raise('ValueError', 'empty separator');
  if (separator != null) {
    const parts = self.split(text(separator));
    return parts.length > limit ? [...parts.slice(0, limit), parts.slice(limit).join(text(separator))] : parts;
  }
  const trimmed = plainlySpaced(self).trim();
  if (limit === Infinity) return trimmed ? trimmed.split(/\s+/) : [];
  const words = [...self.matchAll(/\S+/g)];
  return words.slice(0, limit + 1).map((word, index) => (index < limit ? word[0] : self.slice(word.index)));
}

const backwards = (value: string): string => [...value].reverse().join('');
const within = (self: string, start: unknown, end: unknown): string =>
  getItem(self, new Slice([start ?? null, end ?? null])) as string;

/** Whether the bounds leave no place even for the empty string. */
function isBeyond(self: string, start: unknown, end: unknown): boolean {
  if (start == null) return false;
  const bounds = new Slice([start, end ?? null]).within(charactersOf(self).length);
  return Math.max(toIndex(start), bounds.start) > bounds.stop;
}

/** What is white space, or a line end, to only one of the two languages. */
const ODD_SPACE = ['\x1c', '\x1d', '\x1e', '\x1f', '\x85', '\ufeff'];

function plainlySpaced(self: string, odd: string[] = ODD_SPACE): string {
  return odd.some((char) => self.includes(char))
    ? uncovered('Splitting or stripping at a rare control character')
    : self;
}

function filler(value: unknown): string {
  return charactersOf(text(value)).length === 1
    ? text(value)
    : raise('TypeError', 'The fill character must be exactly one character long');
}

function find(self: string, [part, start, end]: unknown[], last: boolean): number {
  if (isBeyond(self, start, end)) return -1;
  const range = within(self, start, end);
  const found = last ? range.lastIndexOf(text(part)) : range.indexOf(text(part));
  const offset = new Slice([start ?? null]).within(charactersOf(self).length).start;
  return found < 0 ? -1 : offset + charactersOf(range.slice(0, found)).length;
}

const found = (index: number): number => (index < 0 ? raise('ValueError', 'substring not found') : index);
const titled = (self: string): string =>
  self.replace(
    /(\p{Cased})(\p{Cased}*)/gu,
    (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase(),
  );
const affixes = (value: unknown): string[] => (Array.isArray(value) ? value.map(text) : [text(value)]);
const matches = (pattern: string): [string[], (self: string) => boolean] => [
  [],
  (self) => new RegExp(pattern, 'u').test(self),
];

function partition(self: string, separator: string, at: number, otherwise: string[]): unknown[] {
  if (separator === '') raise('ValueError', 'empty separator');
  return tuple(at < 0 ? otherwise : [self.slice(0, at), separator, self.slice(at + separator.length)]);
}

/** All but `format`, which reads attributes, and so is added where those are. */
export const STRING_METHODS: Omit<Methods<'str', string>, 'format'> = {
  upper: [[], (self) => self.toUpperCase()],
  lower: [[], (self) => self.toLowerCase()],
  casefold: [[], (self) => self.toUpperCase().toLowerCase()],
  title: [[], titled],
  capitalize: [
    [],
    (self) => self.replace(/^(.)(.*)$/su, (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase()),
  ],
  swapcase: [
    [],
    (self) =>
      Array.from(self, (char) => (char === char.toUpperCase() ? char.toLowerCase() : char.toUpperCase())).join(''),
  ],
  strip: [[], (self, [chars]) => stripped(self, chars, true, true)],
  lstrip: [[], (self, [chars]) => stripped(self, chars, true, false)],
  rstrip: [[], (self, [chars]) => stripped(self, chars, false, true)],
  removeprefix: [[], (self, [part]) => (self.startsWith(text(part)) ? self.slice(text(part).length) : self)],
  removesuffix: [
    [],
    (self, [part]) => (self.endsWith(text(part)) ? self.slice(0, self.length - text(part).length) : self),
  ],
  split: [['sep', 'maxsplit'], (self, [separator, most]) => list(split(self, separator, most))],
  rsplit: [
    ['sep', 'maxsplit'],
    (self, [separator, most]) =>
      list(
        split(backwards(self), separator && backwards(text(separator)), most)
          .map(backwards)
          .reverse(),
      ),
  ],
  splitlines: [
    ['keepends'],
    (self, [keeps]) =>
      list(
        (
          plainlySpaced(self, [...ODD_SPACE, '\v', '\f', '\u2028', '\u2029']).match(
            /[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g,
          ) ?? []
        ).map((line) => (keeps ? line : line.replace(/[\r\n]+$/, ''))),
      ),
  ],
  partition: [[], (self, [part]) => partition(self, text(part), self.indexOf(text(part)), [self, '', ''])],
  rpartition: [[], (self, [part]) => partition(self, text(part), self.lastIndexOf(text(part)), ['', '', self])],
  join: [
    [],
    (self, [items]) =>
      itemsOf(items)
        .map((item, index) =>
          typeof item === 'string'
            ? item
            : raise('TypeError', `sequence item ${index}: expected str instance, ${typeName(item)} found`),
        )
        .join(self),
  ],
  replace: [
    ['old', 'new', 'count'],
    (self, [old, replacement, most = -1]) => {
      const parts = old === '' ? ['', ...self, ''] : self.split(text(old));
      const changed = toIndex(most) < 0 ? parts.length : toIndex(most) + 1;
      return [parts.slice(0, changed).join(text(replacement)), ...parts.slice(changed)].join(text(old));
    },
  ],
  find: [[], (self, args) => find(self, args, false)],
  rfind: [[], (self, args) => find(self, args, true)],
  index: [[], (self, args) => found(find(self, args, false))],
  rindex: [[], (self, args) => found(find(self, args, true))],
  count: [
    [],
    (self, [part, start, end]) =>
      part === ''
        ? charactersOf(within(self, start, end)).length + Number(!isBeyond(self, start, end))
        : within(self, start, end).split(text(part)).length - 1,
  ],
  startswith: [
    [],
    (self, [parts, start, end]) =>
      !isBeyond(self, start, end) && affixes(parts).some((part) => within(self, start, end).startsWith(part)),
  ],
  endswith: [
    [],
    (self, [parts, start, end]) =>
      !isBeyond(self, start, end) && affixes(parts).some((part) => within(self, start, end).endsWith(part)),
  ],
  ljust: [[], (self, [width, fill = ' ']) => padded(self, toIndex(width), '<', filler(fill))],
  rjust: [[], (self, [width, fill = ' ']) => padded(self, toIndex(width), '>', filler(fill))],
  center: [
    [],
    (self, [width, fill = ' ']) => {
      // Unlike the `^` format, an odd width puts the spare character on the left.
      const leansRight = toIndex(width) % 2 === 1 && self.length % 2 === 0 && self.length < toIndex(width);
      return padded(leansRight ? text(fill) + self : self, toIndex(width), '^', filler(fill));
    },
  ],
  zfill: [
    [],
    (self, [width]) =>
      self.replace(
        /^([-+]?)(.*)$/s,
        (_, sign: string, rest: string) => sign + padded(rest, toIndex(width) - sign.length, '>', '0'),
      ),
  ],
  isalpha: matches('^\\p{L}+$'),
  isdigit: matches('^[\\p{Nd}²³¹]+$'),
  isdecimal: matches('^\\p{Nd}+$'),
  isnumeric: matches('^\\p{N}+$'),
  isalnum: matches('^[\\p{L}\\p{N}]+$'),
  isspace: matches('^\\s+$'),
  isascii: matches('^[\\0-\\x7f]*$'),
  isupper: [[], (self) => self === self.toUpperCase() && self !== self.toLowerCase()],
  islower: [[], (self) => self === self.toLowerCase() && self !== self.toUpperCase()],
  istitle: [[], (self) => self === titled(self) && self !== self.toLowerCase()],
};
