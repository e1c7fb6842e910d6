import { execFileSync } from 'node:child_process';
import { BUILT_INS, TYPES } from '../../runner/core/python/covered';
import { SAMPLES, listsOf } from '../covered-samples';
import { PYTHON } from '../harness';

/** The table knows the names of Python 3.x up to this x. A later one may have more. */
const LATEST = 14;
const ADDED_IN = {
  'builtins.aiter': 10,
  'builtins.anext': 10,
  'builtins.EncodingWarning': 10,
  'int.bit_count': 10,
  'dict_keys.mapping': 10,
  'dict_items.mapping': 10,
  'dict_values.mapping': 10,
  'builtins.BaseExceptionGroup': 11,
  'builtins.ExceptionGroup': 11,
  'generator.gi_suspended': 11,
  'int.is_integer': 12,
  'builtins.PythonFinalizationError': 13,
  'float.from_number': 14,
};

/** Literals, and what only the `site` module adds and a solution may well define. */
const NOT_LISTED = ['True', 'False', 'None', 'copyright', 'credits', 'license'];

const samples = Object.entries(SAMPLES).map(([type, sample]) => `'${type}': dir(${sample})`);
const script = `import builtins, json, sys; print(json.dumps({'minor': sys.version_info[1], 'builtins': dir(builtins), ${samples}}))`;
const python = JSON.parse(execFileSync(PYTHON, ['-c', script], { encoding: 'utf8' }));

test.each(Object.entries({ builtins: BUILT_INS, ...TYPES }))(
  "the table has each of CPython's names for %s once",
  (owner, row) => {
    const listed = listsOf(row).filter((name) => (ADDED_IN[`${owner}.${name}`] ?? 0) <= python.minor);
    const real = python[owner].filter((name) => !name.startsWith('_') && !NOT_LISTED.includes(name));
    expect(listed.sort()).toEqual(real.filter((name) => python.minor <= LATEST || listed.includes(name)).sort());
  },
);
