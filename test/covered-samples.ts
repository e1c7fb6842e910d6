/** A value of each type in the table of what the evaluator covers. */
export const SAMPLES = {
  str: "'a'",
  list: '[1]',
  tuple: '(1,)',
  dict: '{1: 2}',
  set: '{1}',
  frozenset: 'frozenset()',
  int: '(1)',
  float: '(1.5)',
  range: 'range(2)',
  dict_keys: '{}.keys()',
  dict_items: '{}.items()',
  dict_values: '{}.values()',
  generator: '(x for x in [])',
  TextIOWrapper: "open('/dev/null', 'w')",
};

export const listsOf = (row) => Object.values(row).flatMap((names) => [...names]);
