import { raise, uncovered } from './errors';
import { CONVERSIONS, formatted } from './format';
import { getItem, keyError } from './sequences';
import type { Keywords } from './values';

/** Python's `template.format(*args, **keywords)`. */
export function filledTemplate(
  template: string,
  args: unknown[],
  keywords: Keywords,
  attributeOf: (value: unknown, name: string) => unknown,
): string {
  let automatic = 0;
  const field = /\{\{|\}\}|\{([^{}!:.[]*)([^{}!:]*)(?:!([rsa]))?(?::((?:[^{}]|\{[^{}]*\})*))?\}/g;
  let isNumbered = false;
  if (/[{}]/.test(template.replace(field, ''))) uncovered('A format string with a stray brace or conversion');
  const fill = (part: string): string =>
    part.replace(
      field,
      (whole, name: string | undefined, path: string, conversion: string | undefined, spec: string = '') => {
        if (name === undefined) return whole[0];
        const index = name === '' ? automatic++ : Number(name);
        isNumbered ||= name !== '' && !Number.isNaN(index);
        if (isNumbered && automatic > 0) uncovered('A format string with both `{}` and numbered fields');
        if (Number.isNaN(index) && !keywords?.has(name)) throw keyError(name);
        if (index >= args.length)
          raise('IndexError', `Replacement index ${index} out of range for positional args tuple`);
        let value = Number.isNaN(index) ? keywords?.get(name) : args[index];
        for (const [, attribute, key] of path.matchAll(/\.([^.[]+)|\[(.*?)\]/g)) {
          value = attribute ? attributeOf(value, attribute) : getItem(value, /^\d+$/.test(key) ? Number(key) : key);
        }
        return formatted(conversion ? CONVERSIONS[conversion](value) : value, fill(spec));
      },
    );
  return fill(template);
}
