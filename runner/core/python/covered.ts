/*
 * The Python that can be run against a TypeScript or JavaScript solution, and the Python that cannot.
 * The evaluator's tables are typed by the `covered` lists, so it compiles only with exactly those.
 */

type Split<Text, Found = never> = Text extends `${infer Word} ${infer Rest}` ? Split<Rest, Found | Word> : Found | Text;

/** A set that any string may be looked up in, and whose type knows its members. */
interface Names<Name extends string = string> extends Iterable<Name> {
  has(name: string): name is Name;
}

type NameIn<List> = List extends Iterable<infer Name> ? Name : never;

function names<const Rows extends string[]>(...rows: Rows): Names<Split<Rows[number]>> {
  return new Set(rows.flatMap((row) => row.split(' '))) as unknown as Names<Split<Rows[number]>>;
}

/** Constructs go by the names of the parser's nodes, where they have one. */
export const CONSTRUCTS = {
  statements: names(
    'AssertStatement AssignStatement BreakStatement ContinueStatement DeleteStatement ExpressionStatement',
    'ForStatement IfStatement ImportStatement PassStatement StatementGroup UpdateStatement WhileStatement',
  ),
  expressions: names(
    'AwaitExpression',
    'ArrayComprehensionExpression ArrayExpression BinaryExpression Boolean CallExpression ComprehensionExpression',
    'ConditionalExpression ContinuedString DictionaryComprehensionExpression DictionaryExpression FormatString',
    'LambdaExpression MemberExpression NamedExpression None Number ParenthesizedExpression',
    'SetComprehensionExpression SetExpression Slice String TupleExpression UnaryExpression VariableName',
  ),
  /** Each as a message names it. */
  lacking: {
    ClassDefinition: '`class`',
    DecoratedStatement: 'A decorator',
    Ellipsis: 'The value `...`',
    FunctionDefinition: '`def`',
    MatchStatement: '`match`',
    RaiseStatement: '`raise`',
    ReturnStatement: '`return`',
    ScopeStatement: '`global` or `nonlocal`',
    TryStatement: '`try`',
    TypeDefinition: '`type`',
    WithStatement: '`with`',
    YieldExpression: '`yield`',
    YieldStatement: '`yield`',
    async: '`async`',
    bytes: 'A bytes literal',
    complex: 'A complex number',
    keywordOnly: 'A lambda with keyword-only parameters',
    modularInverse: '`pow` with a negative exponent and a modulus',
    namedEscape: 'A \\N{…} escape',
  },
};

export const BUILT_INS = {
  functions: names(
    'abs all any ascii bin callable chr dir divmod enumerate filter format getattr hasattr hex input isinstance',
    'issubclass iter len map max min next oct open ord pow print repr reversed round setattr sorted sum zip',
  ),
  types: names('bool dict float frozenset int list object range set str tuple type'),
  lacking: names(
    'aiter anext breakpoint bytearray bytes classmethod compile complex delattr eval exec exit globals hash help',
    'id locals memoryview property quit slice staticmethod super vars Ellipsis NotImplemented',
    'ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError',
    'BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError',
    'ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception ExceptionGroup',
    'FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError',
    'ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt',
    'LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError',
    'OverflowError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError',
    'RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration',
    'SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError',
    'UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError',
    'Warning ZeroDivisionError',
  ),
};

const FROZENSET = 'copy difference intersection isdisjoint issubset issuperset symmetric_difference union';
const SET_CHANGES = 'add clear discard pop remove update';
const SET_UPDATES = 'difference_update intersection_update symmetric_difference_update';
const NONE = names();

/**
 * The attributes of Python's types. What is lacking is in two lists: `peculiar` names are met only on Python's own
 * types, and `everyday` names may well belong to a class of the solution.
 */
export const TYPES = {
  str: {
    covered: names(
      'capitalize casefold center count endswith find format index isalnum isalpha isascii isdecimal isdigit islower',
      'isnumeric isspace istitle isupper join ljust lower lstrip partition removeprefix removesuffix replace rfind',
      'rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title upper zfill',
    ),
    peculiar: names('expandtabs format_map isidentifier isprintable maketrans'),
    everyday: names('encode translate'),
  },
  list: {
    covered: names('append clear copy count extend index insert pop remove reverse sort'),
    peculiar: NONE,
    everyday: NONE,
  },
  tuple: { covered: names('count index'), peculiar: NONE, everyday: NONE },
  dict: {
    covered: names('clear copy get items keys pop popitem setdefault update values'),
    peculiar: names('fromkeys'),
    everyday: NONE,
  },
  set: { covered: names(FROZENSET, SET_CHANGES, SET_UPDATES), peculiar: NONE, everyday: NONE },
  frozenset: { covered: names(FROZENSET), peculiar: NONE, everyday: NONE },
  int: {
    covered: names('conjugate denominator imag is_integer numerator real'),
    peculiar: names('as_integer_ratio bit_count bit_length'),
    everyday: names('from_bytes to_bytes'),
  },
  float: {
    covered: names('conjugate imag is_integer real'),
    peculiar: names('as_integer_ratio fromhex'),
    everyday: names('from_number hex'),
  },
  range: { covered: names('start step stop'), peculiar: NONE, everyday: names('count index') },
  dict_keys: { covered: NONE, peculiar: NONE, everyday: names('isdisjoint mapping') },
  dict_items: { covered: NONE, peculiar: NONE, everyday: names('isdisjoint mapping') },
  dict_values: { covered: NONE, peculiar: NONE, everyday: names('mapping') },
  generator: {
    covered: NONE,
    peculiar: names('gi_code gi_frame gi_running gi_suspended gi_yieldfrom'),
    everyday: names('close send throw'),
  },
  TextIOWrapper: {
    covered: names('close closed mode name read readline readlines write writelines'),
    peculiar: names('fileno isatty line_buffering write_through'),
    everyday: names(
      'buffer detach encoding errors flush newlines readable reconfigure seek seekable tell truncate writable',
    ),
  },
};

/** Any other special name is lacking too, unless the solution defines it. */
export const SPECIAL_NAMES = {
  methods: names('__len__ __repr__ __str__'),
  attributes: names('__class__ __name__'),
  /** Python supplies these by itself, so no solution defines them. */
  peculiar: names('__annotations__ __bases__ __code__ __defaults__ __dict__ __doc__ __module__ __mro__ __qualname__'),
};

export type CoveredStatement = NameIn<typeof CONSTRUCTS.statements>;
export type CoveredExpression = NameIn<typeof CONSTRUCTS.expressions>;
export type BuiltInFunction = NameIn<typeof BUILT_INS.functions>;
export type BuiltInType = NameIn<typeof BUILT_INS.types>;
export type PythonType = keyof typeof TYPES;
export type AttributeOf<Type extends PythonType> = NameIn<(typeof TYPES)[Type]['covered']>;
export type SpecialMethod = NameIn<typeof SPECIAL_NAMES.methods>;

export const isSpecial = (name: string): boolean => /^__\w+__$/.test(name);
export const isCoveredBuiltIn = (name: string): boolean => BUILT_INS.functions.has(name) || BUILT_INS.types.has(name);
export const isLackingBuiltIn = (name: string): boolean => BUILT_INS.lacking.has(name) || isSpecial(name);

/** Whether Python's type has this attribute and the evaluator's has not. Special names are left aside. */
export function lacksAttribute(type: string, name: string): boolean {
  const key = type === 'bool' ? 'int' : type;
  if (!Object.hasOwn(TYPES, key)) return false;
  const { peculiar, everyday } = TYPES[key as PythonType];
  return peculiar.has(name) || everyday.has(name);
}

/** How a message names the construct behind one of the parser's nodes. */
export function lackingConstruct(node: string): string | undefined {
  return (CONSTRUCTS.lacking as Record<string, string | undefined>)[node];
}
