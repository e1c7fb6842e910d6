import type { Host } from './core/replay/host';
import type { Role } from './system/threads';

/* The entry points of dist/kata.js, for the launchers in bin/ and for the build. Each loads only what it needs. */

/** The host of the command's main thread. */
let host: Host | undefined;

export async function main(words: string[]): Promise<number> {
  host ??= new (await import('./engines/host')).NodeHost({ ownsProcess: true });
  return (await import('./cli/main')).main(words, host);
}

export async function work(role: Role | 'node', pulse?: Int32Array): Promise<void> {
  if (role === 'node') return (await import('./engines/node/child')).serveParent();
  const { serve } = await import('./system/threads');
  if (role === 'sandbox') return serve(new (await import('./engines/thread-sandbox')).SandboxService());
  if (role === 'type-checker') return serve(new (await import('./engines/node/type-check')).TypeCheckService());
  if (role === 'drafter') return serve(new (await import('./grade/marks/drafting')).DraftingService());
  const { NodeHost } = await import('./engines/host');
  if (role === 'grader') serve(new (await import('./grade/run/service')).GradingService(new NodeHost({ pulse })));
  else serve(new (await import('./hunt/service')).HuntingService(new NodeHost({ pulse })));
}

export async function makeSnapshot(wasm: Uint8Array, guestCode: string): Promise<Uint8Array> {
  return (await import('./engines/quickjs/boot')).makeSnapshot(wasm, guestCode);
}
