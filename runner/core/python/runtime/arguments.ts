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

/** How many positional arguments each takes, as `least most`, and then whether it takes keywords. */
function counts(rows: Record<string, string>): Map<string, { least: number; most: number; keywords: boolean }> {
  return new Map(
    Object.entries(rows).flatMap(([shape, names]) => {
      const [least, most, keywords] = shape.split(' ');
      const count = {
        least: Number(least),
        most: most === 'any' ? Infinity : Number(most),
        keywords: Boolean(keywords),
      };
      return names.split(' ').map((name) => [name, count] as const);
    }),
  );
}

const FUNCTION_COUNTS = counts({
  '0 0': 'object',
  '0 1': 'bool dir float frozenset input list set str tuple',
  '0 1 keywords': 'dict',
  '0 2 keywords': 'int',
  '0 any keywords': 'print zip',
  '1 1': 'abs all any ascii bin callable chr hex iter len oct ord repr reversed type',
  '1 1 keywords': 'sorted',
  '1 2': 'format next',
  '1 2 keywords': 'enumerate round sum',
  '1 3': 'range',
  '1 4 keywords': 'open',
  '1 any keywords': 'max min',
  '2 2': 'divmod filter hasattr isinstance issubclass',
  '2 3': 'getattr',
  '2 3 keywords': 'pow',
  '2 any': 'map',
  '3 3': 'setattr',
});

/** A method that is not here takes nothing. */
const METHOD_COUNTS = counts({
  '0 0 keywords': 'sort',
  '0 1': 'list.pop lstrip rstrip strip',
  '0 1 keywords': 'dict.update splitlines',
  '0 2 keywords': 'rsplit split',
  '0 any': 'difference difference_update intersection intersection_update union update',
  '0 any keywords': 'format',
  '1 1':
    'add append count discard extend isdisjoint issubset issuperset join partition remove removeprefix removesuffix ' +
    'rpartition symmetric_difference symmetric_difference_update zfill',
  '1 2': 'center dict.pop get ljust rjust setdefault',
  '1 3': 'endswith find index rfind rindex startswith str.count',
  '2 2': 'insert',
  '2 3 keywords': 'replace',
});

/** Whether a built-in, or a method of the type `owner`, is covered with these arguments. */
export function takes(name: string, args: unknown[], keywords: Keywords, owner?: string): boolean {
  const count = owner ? (METHOD_COUNTS.get(`${owner}.${name}`) ?? METHOD_COUNTS.get(name)) : FUNCTION_COUNTS.get(name);
  if (!count) return args.length === 0 && !keywords;
  if (keywords && !count.keywords) return false;
  return args.length <= count.most && args.length + (keywords?.size ?? 0) >= count.least;
}
