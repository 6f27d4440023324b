import { type BirpcReturn, createBirpc } from 'birpc';

interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
}

/** Offers functions to the thread at the other end, and returns those that it offers. */
export const linkTo = <Remote extends object>(port: Port, offered: object): BirpcReturn<Remote, object> =>
  createBirpc<Remote, object>(offered, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.addEventListener('message', ({ data }) => listener(data)),
    timeout: -1,
  });

/** What the game's worker offers to the page. A channel is known by a number that the page gives it. */
export interface GameThread {
  /** `base` is the page's address, and `manifest` is relative to it. */
  start(base: string, manifest: string): void;
  /** Resolves once the game runs, or has failed to. */
  open(channel: number): Promise<void>;
  receive(channel: number, frame: Uint8Array): void;
  end(channel: number, how: 'left' | 'dropped'): void;
  save(): void;
  /** Answers one of the map's routes for a world. */
  readMap(path: string, worldId: string): Promise<Blob | undefined>;
}

export interface PageThread {
  receive(channel: number, frame: Uint8Array): void;
  end(channel: number): void;
  /** Why nothing is being saved, or nothing once all is well again. */
  warn(problem: string | undefined): void;
}
