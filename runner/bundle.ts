import type { Role } from './node/threads';

/* The entry points of dist/kata.js, for the launchers in bin/ and for the build. Each loads only what it needs. */

export async function main(words: string[]): Promise<number> {
  return (await import('./cli/main')).main(words);
}

export async function work(role: Role | 'node'): Promise<void> {
  if (role === 'node') return (await import('./node/ts-node/realm')).serveParent();
  const { serve } = await import('./node/threads');
  serve(
    role === 'grader'
      ? (await import('./grade/service')).graderService((await import('./hunt/service')).HUNT_METHODS)
      : (await import('./core/sandbox/sandbox')).sandboxService(),
  );
}

export async function makeSnapshot(guestCode: string): Promise<Buffer> {
  return (await import('./core/sandbox/snapshot')).makeSnapshot(guestCode);
}
