import { type Document, isNode, parseDocument } from 'yaml';

interface GradescopeSubmission {
  submitters: { name?: string; sid?: string; email?: string }[];
  createdAt?: string;
}

/** Ruby writes text in an unknown encoding as base64. */
const BINARY = { tag: '!binary', resolve: (base64: string): string => Buffer.from(base64, 'base64').toString() };

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && !/^(|~|null)$/.test(value) ? value.normalize() : undefined;

/** A flaw elsewhere in the document, as in the autograder's output, is none of ours. */
function valueAt(document: Document, folder: string, key: string): unknown {
  const node = document.getIn([folder, key], true);
  if (!isNode(node)) return undefined;
  const flaw = document.errors.find(({ pos: [start] }) => start < (node.range?.[1] ?? 0));
  if (flaw) throw new Error(`in ${folder}, ${flaw.message}`);
  return node.toJS(document);
}

/** By folder. Each is parsed alone, since the file holds the autograder's output for every attempt of the class. */
export function parseMetadata(text: string): Map<string, GradescopeSubmission> {
  const submissions = new Map<string, GradescopeSubmission>();
  for (const entry of text.split(/^(?=[\w-]+:)/m)) {
    const folder = /^[\w-]+(?=:)/.exec(entry)?.[0];
    if (folder === undefined) continue;
    // In this schema a student's number keeps its zeros.
    const document = parseDocument(entry, { schema: 'failsafe', customTags: [BINARY], prettyErrors: false });
    const people = valueAt(document, folder, ':submitters');
    const submitters = (Array.isArray(people) ? people : []).map((person: Record<string, unknown> | null) => ({
      name: textOf(person?.[':name']),
      sid: textOf(person?.[':sid']),
      email: textOf(person?.[':email']),
    }));
    submissions.set(folder, { submitters, createdAt: textOf(valueAt(document, folder, ':created_at')) });
  }
  return submissions;
}
