import type { Gradebook } from '../results';

/** One submission a line, so that it can be written as it is read. */
export function* jsonReport({ header, texts }: Gradebook): Generator<string> {
  yield `${JSON.stringify(header).slice(0, -1)},"submissions":[`;
  let separator = '\n';
  for (const text of texts) {
    yield separator + text;
    separator = ',\n';
  }
  yield '\n]}\n';
}
