import { add } from './add';
import { check } from './check';
import type { Command } from './command';
import { grade } from './grade';
import { hint } from './hint';
import { hunt } from './hunt';
import { list } from './list';
import { merge } from './merge';
import { play } from './play';
import { record } from './record';
import { release } from './release';
import { repl } from './repl';
import { run } from './run';
import { start } from './start';
import { watch } from './watch';
import { web } from './web';

/** In the order in which a student and then an instructor come to use them. */
export const COMMANDS: Command[] = [
  ...[list, start, watch, run, hint, repl, play, web],
  ...[add, record, check, release, hunt, grade, merge],
];
