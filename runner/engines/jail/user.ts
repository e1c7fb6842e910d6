import net from 'node:net';
import { KataError } from '../../core/fault';

export const IS_ROOT = process.getuid?.() === 0;

/** A range that neither Debian nor systemd gives to anyone. */
const [FIRST_UID, LAST_UID] = [60_720, 61_183];

interface Claim {
  uid: number;
  release(): void;
}

/**
 * A user id that no other solution on this machine has, so that limits and signals are its own.
 * The claim is a socket without a file, which the kernel gives up when this process ends.
 */
export async function claimUid(): Promise<Claim> {
  for (let uid = FIRST_UID; uid <= LAST_UID; uid++) {
    const server = net.createServer((socket) => socket.destroy()).unref();
    const isOurs = await new Promise((resolve) =>
      server.once('error', () => resolve(false)).listen(`\0kata-uid-${uid}`, () => resolve(true)),
    );
    if (isOurs) return { uid, release: () => void server.close() };
  }
  throw new KataError('No user id is free to run the solution under.');
}
