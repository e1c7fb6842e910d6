import { asciiOnly } from '../../text/python-string';
import { fixed, floatRepr, general, isNegative, scientific } from './decimal';
import { isDict } from './dicts';
import { raise, uncovered } from './errors';
import { truncated } from './numbers';
import { repr, str } from './repr';
import { getItem } from './sequences';
import { charactersOf, isInt, isNumeric, kindOf, special, typeName } from './values';

const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/su;
const RADIXES: Record<string, number> = { '': 10, d: 10, n: 10, b: 2, o: 8, x: 16, X: 16 };

export const CONVERSIONS: Record<string, (value: unknown) => string> = {
  s: str,
  r: repr,
  a: (value) => asciiOnly(repr(value)),
};

export function padded(text: string, width: number, align: string, fill: string): string {
  const gap = Math.max(0, width - charactersOf(text).length);
  const left = { '<': 0, '^': Math.floor(gap / 2) }[align] ?? gap;
  return fill.repeat(left) + text + fill.repeat(gap - left);
}

function floatDigits(value: number, type: string, precision: number | undefined): string {
  if (type === '%') return `${floatDigits(value * 100, 'f', precision)}%`;
  if (!Number.isFinite(value) || (type === '' && precision === undefined)) return floatRepr(value);
  if (type === 'f') return fixed(value, precision ?? 6);
  return type === 'e' ? scientific(value, precision ?? 6) : general(value, precision ?? 6, type === '');
}

function grouped(digits: string, separator: string, size: number, zeroPadTo: number): string {
  const [, whole, rest] = (size === 3 ? /^(\d*)(.*)$/ : /^(.*)()$/).exec(digits) ?? [];
  const join = (text: string): string => text.replace(new RegExp(`\\B(?=(.{${size}})+$)`, 'g'), separator) + rest;
  let text = whole;
  while (join(text).length < zeroPadTo) text = `0${text}`;
  return join(text);
}

/** Python's `format(value, spec)`. */
export function formatted(value: unknown, spec: string): string {
  const own = special(value, '__format__');
  if (own) return String(own(spec));
  if (spec === '') return str(value);
  if (typeof value !== 'string' && !isNumeric(value))
    raise('TypeError', `unsupported format string passed to ${typeName(value)}.__format__`);
  if (/^(.?[<>=^])?[-+ ]?z/su.test(spec)) uncovered(`The format \`${spec}\``);
  const [, givenFill, givenAlign, signOption, alternate, zero, width = '0', separator, digitCount, type = ''] =
    SPEC.exec(spec) ??
    raise('ValueError', `Invalid format specifier '${spec}' for object of type '${typeName(value)}'`);
  const precision = digitCount === undefined ? undefined : Number(digitCount);
  const fill = givenFill ?? zero ?? ' ';
  const unknownCode = (): never =>
    raise('ValueError', `Unknown format code '${type}' for object of type '${typeName(value)}'`);
  if (typeof value === 'string') {
    if (type !== '' && type !== 's') unknownCode();
    if (signOption || alternate || separator || givenAlign === '=') uncovered(`The format \`${spec}\` for a string`);
    return padded([...value].slice(0, precision).join(''), Number(width), givenAlign ?? '<', fill);
  }

  const isWholeType = /[bcdoxX]/.test(type);
  if (isWholeType && isInt(value) && precision !== undefined)
    raise('ValueError', 'Precision not allowed in integer format specifier');
  const keepsPoint = alternate && !isWholeType && !(isInt(value) && type === '');
  if (keepsPoint || (separator && /[cn]/.test(type)) || (separator === ',' && /[boxX]/.test(type)))
    uncovered(`The format \`${spec}\``);
  const align = givenAlign ?? (zero ? '=' : '>');
  const negative = isInt(value) ? Number(value) < 0 : isNegative(Number(value));
  const plus = signOption === '+' || signOption === ' ' ? signOption : '';
  let head = negative ? '-' : plus;
  let digits: string;
  // A whole number of the solution's may stand for a float, which is all that takes a precision.
  if (isInt(value) && type in RADIXES && precision === undefined) {
    digits = BigInt(value).toString(RADIXES[type]).replace('-', '');
    if (alternate && RADIXES[type] !== 10) head += `0${type}`;
  } else if (isInt(value) && type === 'c') digits = String.fromCodePoint(Number(value));
  else
    digits = /^[efgn%]?$/i.test(type)
      ? floatDigits(Math.abs(Number(value)), type.toLowerCase(), precision)
      : unknownCode();
  if (/[A-Z]/.test(type)) digits = digits.toUpperCase();
  const room = Number(width) - head.length;
  if (separator)
    digits = grouped(digits, separator, /[boxX]/.test(type) ? 4 : 3, fill === '0' && align === '=' ? room : 0);
  return align === '=' ? head + padded(digits, room, '>', fill) : padded(head + digits, Number(width), align, fill);
}

function percentField(value: unknown, flags: string, width: string, precision: string, type: string): string {
  const align = flags.includes('-') ? '<' : '>';
  if (type in CONVERSIONS) return formatted(CONVERSIONS[type](value), align + width + precision);
  if (type === 'c') return formatted(typeof value === 'string' ? value : formatted(value, 'c'), align + width);
  const isWhole = 'diuoxX'.includes(type);
  if (isWhole && precision) uncovered(`The format \`%${precision}${type}\``);
  if ('oxX'.includes(type) && !isInt(value))
    raise('TypeError', `%${type} format: an integer is required, not ${typeName(value)}`);
  if (!isNumeric(value)) {
    return raise(
      'TypeError',
      isWhole
        ? `%${type} format: a real number is required, not ${typeName(value)}`
        : `must be real number, not ${typeName(value)}`,
    );
  }
  const sign = /\+/.exec(flags)?.[0] ?? / /.exec(flags)?.[0] ?? '';
  const options = `${align === '<' ? '<' : ''}${sign}${flags.includes('#') ? '#' : ''}${align === '>' && flags.includes('0') ? '0' : ''}${width}`;
  return isWhole
    ? formatted(truncated(value), options + type.replace(/[iu]/, 'd'))
    : formatted(value, options + precision + type);
}

/** `template % values`. */
export function percentFormatted(template: string, values: unknown): string {
  const fields = [...template.matchAll(/%[^%]|%%/g)].filter(([field]) => field !== '%%').length;
  const spreads = Array.isArray(values) && (kindOf(values) === 'tuple' || (!kindOf(values) && fields > 1));
  const queue: unknown[] = spreads ? [...values] : [values];
  // Python takes a lone list or dict for a table of named fields, of which none need be used.
  let byName = isDict(values) || kindOf(values as object) === 'list';
  const field = /%%|%(?:\(([^)]*)\))?([-+ #0]*)(\d*)(\.\d+|)([acdeEfFgGiorsuxX])/g;
  const strange = /%[^a-zA-Z\s]*[a-zA-Z]?/.exec(template.replace(field, ''));
  if (strange) uncovered(`The format \`${strange[0]}\``);
  const text = template.replace(
    field,
    (whole, key: string | undefined, flags: string, width: string, precision: string, type: string) => {
      if (whole === '%%') return '%';
      byName ||= key !== undefined;
      if (key === undefined && queue.length === 0) raise('TypeError', 'not enough arguments for format string');
      return percentField(key === undefined ? queue.shift() : getItem(values, key), flags, width, precision, type);
    },
  );
  return queue.length && !byName ? raise('TypeError', 'not all arguments converted during string formatting') : text;
}
