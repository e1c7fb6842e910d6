const ESCAPES: Record<string, string> = {
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** The value of the text between a Python string's quotes. */
export function unescaped(body: string): string {
  return body.replace(
    /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^])/g,
    (whole, code: string) => {
      if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8));
      return code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole);
    },
  );
}

function hexEscape(char: string): string {
  const hex = (char.codePointAt(0) ?? 0).toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

export function asciiOnly(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, hexEscape);
}

const SHORT_ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t', "'": "\\'" };

/** Python's `repr` of a string. */
export function quoted(text: string): string {
  if (!/[^ -&(-[\]-~]/.test(text)) return `'${text}'`;
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[^ -&(-[\]-~]/gu, (char) => {
    if (char === "'" && quote === '"') return char;
    return SHORT_ESCAPES[char] ?? (/[\p{C}\p{Z}]/u.test(char) ? hexEscape(char) : char);
  });
  return quote + body + quote;
}
