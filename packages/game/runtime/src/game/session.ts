import type { ServerMessage } from '@portalspace/protocol';
import type { Place } from '@portalspace/space';
import type { Connection } from '../connections.ts';
import type { GameWorld } from './types.ts';

/** A player's connection, which follows them from world to world. */
export interface GameConnection extends Connection {
  /** Where they are now. */
  readonly world: GameWorld;
}

export interface JoinOptions {
  /** In the world that they join. Without it, where a plugin says, where they left, or at the spawn point. */
  at?: Place;
  /** They have just changed worlds. The old one has sent its last frame, and the new one has yet to send its first. */
  onTravel?(connection: GameConnection): void;
}

/** One link's stay in the game. Every input passes through it, so it is one object and has no closures. */
export class Session implements GameConnection {
  readonly entityId: number | undefined;
  world: GameWorld;
  readonly #options: JoinOptions;
  readonly #onEnd: () => void;
  #inner: Connection;
  #loads = false;

  constructor(world: GameWorld, inner: Connection, options: JoinOptions, onEnd: () => void) {
    this.entityId = inner.entityId;
    this.world = world;
    this.#inner = inner;
    this.#options = options;
    this.#onEnd = onEnd;
  }

  awaitReadiness(): void {
    this.#loads = true;
    this.#inner.awaitReadiness();
  }

  post(message: ServerMessage): void {
    this.#inner.post(message);
  }

  receive(message: Parameters<Connection['receive']>[0]): void {
    this.#inner.receive(message);
  }

  end(how: 'left' | 'dropped'): void {
    this.#onEnd();
    this.#inner.end(how);
  }

  moveTo(world: GameWorld, inner: Connection): void {
    this.world = world;
    this.#inner = inner;
    if (this.#loads) inner.awaitReadiness();
    this.#options.onTravel?.(this);
  }
}
