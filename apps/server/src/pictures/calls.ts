import type { ServerMessage, Sight } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';

/** What the thread that draws offers. */
export interface WorkerCalls {
  /** Nothing if the thread has drawn another world, and so cannot draw this one. */
  draw(world: ServerMessage<'welcome'>['world'], sight: Sight): Promise<Pixels | undefined>;
}

/** What it may ask of the thread that has the world. */
export interface HostCalls {
  /** As a GET of one of the server's assets. */
  fetch(path: string): Promise<{ status: number; body: Uint8Array<ArrayBuffer> }>;
  warn(message: string): void;
}
