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

/** One link's stay in the game. */
export class Session {
  readonly connection: GameConnection;
  readonly #options: JoinOptions;
  readonly #now: { world: GameWorld; inner: Connection; loads: boolean };

  constructor(world: GameWorld, inner: Connection, options: JoinOptions, onEnd: () => void) {
    const now = (this.#now = { world, inner, loads: false as boolean });
    this.#options = options;
    this.connection = {
      get world() {
        return now.world;
      },
      entityId: inner.entityId,
      awaitReadiness() {
        now.loads = true;
        now.inner.awaitReadiness();
      },
      post: (message) => now.inner.post(message),
      receive: (message) => now.inner.receive(message),
      end(how) {
        onEnd();
        now.inner.end(how);
      },
    };
  }

  moveTo(world: GameWorld, inner: Connection): void {
    Object.assign(this.#now, { world, inner });
    if (this.#now.loads) inner.awaitReadiness();
    this.#options.onTravel?.(this.connection);
  }
}
