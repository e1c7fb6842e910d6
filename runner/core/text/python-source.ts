import { decode } from './decode';
import { toUtf8 } from './utf8';

/** A source file in an encoding that Python reads: the one that it declares, or else UTF-8. Other files stay as they are. */
export function readableByPython(name: string, bytes: Uint8Array): Uint8Array {
  const decoded = /\.py$/i.test(name) ? decode(bytes) : undefined;
  if (!decoded || (decoded.encoding === 'utf-8' && !decoded.bom)) return bytes;
  const declaration = /^((?:[ \t\f]*(?:#.*)?\r?\n)?[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;
  const declared = declaration.exec(decoded.text)?.[2];
  const isAsDeclared =
    decoded.encoding === 'windows-1252' && declared !== undefined && !/^(utf-?8|ascii)$/i.test(declared);
  return isAsDeclared ? bytes : toUtf8(decoded.text.replace(declaration, '$1utf-8'));
}
