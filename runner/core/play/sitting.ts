import type { Kata } from '../replay/kata';
import type { Solution } from '../replay/solution';
import type { Session } from '../session/session';

/** A person at a terminal or a page. */
export interface Player {
  show(text: string): void;
  /** Their next line, or nothing once they have left. */
  ask(prompt: string): Promise<string | undefined>;
  /** A sentence on where they can see what is expected. */
  readonly pointer: string;
}

/** Who plays what. */
export interface Sitting {
  kata: Kata;
  solution: Solution;
  session: Session;
  player: Player;
  isStarter(): boolean;
}
