/** `|value| × 10^places`, rounded half to even on the float's exact value, as Python rounds. */
export function scaled(value: number, places: number): bigint {
  let whole = Math.abs(value);
  let denominator = 1n;
  for (; !Number.isInteger(whole); whole *= 2) denominator *= 2n;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(places, 0));
  return halfToEven(numerator, denominator * 10n ** BigInt(Math.max(-places, 0)));
}

export function halfToEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const twice = (numerator % denominator) * 2n;
  return twice > denominator || (twice === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

export function fixed(value: number, places: number): string {
  const digits = String(scaled(value, places)).padStart(places + 1, '0');
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

const exponentText = (exponent: number): string =>
  `e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;

export function scientific(value: number, places: number): string {
  let exponent = Number(value.toExponential(40).split('e')[1]);
  let digits = String(scaled(value, places - exponent)).padStart(places + 1, '0');
  if (digits.length > places + 1) [digits, exponent] = [digits.slice(0, -1), exponent + 1];
  return `${digits[0]}${places ? '.' : ''}${digits.slice(1)}${exponentText(exponent)}`;
}

/** The `g` format. With `pointed`, the format without a type, which always shows a decimal. */
export function general(value: number, precision: number, pointed: boolean): string {
  const digits = Math.max(precision, 1);
  const long = scientific(value, digits - 1);
  const exponent = Number(long.split('e')[1]);
  const text =
    exponent < -4 || exponent >= (pointed ? digits - 1 : digits) ? long : fixed(value, digits - 1 - exponent);
  const trimmed = text.replace(/\.(\d*?)0*(?=e|$)/, (_, kept: string) => (kept ? `.${kept}` : ''));
  return pointed && /^\d+$/.test(trimmed) ? `${trimmed}.0` : trimmed;
}

export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

export function floatRepr(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (isNegative(value)) return `-${floatRepr(-value)}`;
  if (value === Infinity) return 'inf';
  const [mantissa, exponent] = value.toExponential().split('e');
  if (Number(exponent) < -4 || Number(exponent) >= 16) return mantissa + exponentText(Number(exponent));
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
