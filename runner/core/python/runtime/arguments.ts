import { raise } from './errors';
import type { Keywords } from './values';

/** Puts keyword arguments in their places among the positional ones. */
export function positional(name: string, parameters: string[], args: unknown[], keywords: Keywords): unknown[] {
  if (!keywords) return args;
  const values = [...args];
  for (const [keyword, value] of keywords) {
    const index = parameters.indexOf(keyword);
    if (index < 0) raise('TypeError', `${name}() got an unexpected keyword argument '${keyword}'`);
    if (index < args.length) raise('TypeError', `${name}() got multiple values for argument '${keyword}'`);
    values[index] = value;
  }
  return values;
}
