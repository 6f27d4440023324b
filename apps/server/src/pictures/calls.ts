import type { ServerMessage, Sight } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';

/** What the thread that draws offers. */
export interface WorkerCalls {
  draw(world: ServerMessage<'welcome'>['world'], sight: Sight): Promise<Pixels>;
}

/** What it may ask of the thread that has the world. */
export interface HostCalls {
  /** As a GET of one of the server's assets. */
  fetch(path: string): Promise<{ status: number; body: Uint8Array<ArrayBuffer> }>;
  warn(message: string): void;
}
