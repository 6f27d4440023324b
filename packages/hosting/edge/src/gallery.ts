import type { Connection, Game, GameWorld, Link } from '@portalspace/runtime';

/** A connection, and the world that it is in now. */
export type Seat = Connection & { readonly world: GameWorld };

/** The spectators of a game. One whose instance closes is taken to the first world. */
export class Gallery {
  readonly #game: Game;
  readonly #seats = new Set<{ world: GameWorld; moveTo(world: GameWorld): void }>();

  constructor(game: Game) {
    this.#game = game;
  }

  seat(link: Link, world: GameWorld, onTravel: (seat: Seat) => void): Seat {
    let connection = world.runtime.spectate(link, world.spawn);
    const seat: Seat & { world: GameWorld; moveTo(world: GameWorld): void } = {
      world,
      entityId: undefined,
      awaitReadiness() {},
      post: (message) => connection.post(message),
      receive: (message) => connection.receive(message),
      end: (how) => {
        this.#seats.delete(seat);
        connection.end(how);
      },
      moveTo(next) {
        connection.end('left');
        connection = next.runtime.spectate(link, next.spawn);
        seat.world = next;
        onTravel(seat);
      },
    };
    this.#seats.add(seat);
    return seat;
  }

  /** Call as a world closes. */
  evacuate(world: GameWorld): void {
    if (!world.isInstance) return;
    for (const seat of this.#seats) if (seat.world === world) seat.moveTo(this.#game.first);
  }
}
