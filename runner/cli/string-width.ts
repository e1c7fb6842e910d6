import { stripVTControlCharacters } from 'node:util';
import { columnsOf } from '../core/text/printable';

/** The build puts this in the place of the package that yargs measures text with, which takes 30 ms to load. */
export default function stringWidth(text: string): number {
  return columnsOf(stripVTControlCharacters(text));
}
