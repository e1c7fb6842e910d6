import { printable } from '../text/printable';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Text for HTML or XML, in an element or an attribute. What XML forbids is drawn. */
export function escaped(text: string | number): string {
  return printable(String(text)).replace(/[&<>"']/g, (char) => ENTITIES[char]);
}
