/** The call, the kit or the tool is at fault, never the solution: exit code 2. */
export class KataError extends Error {
  override name = 'KataError';
}

export function faultAt(file: string, line: number, cause: string): KataError {
  return new KataError(`${file}:${line}: ${cause}`);
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}
