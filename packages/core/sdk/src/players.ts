import type { Player, PlayerTraits, TellOptions } from './entities.ts';
import type { KnownPlayer } from './worlds.ts';

/** `ctx.players` */
export interface Players<Context> {
  all(): Player[];
  /** By name, in any letter case. */
  find(name: string): Player | undefined;
  /** Everyone who has played the game, oldest first, with those who are away or in other worlds. */
  known(): KnownPlayer[];
  /** One of those, by id or by name in any letter case. */
  findKnown(nameOrId: string | number): KnownPlayer | undefined;
  /** Runs for each player who is here now and each who joins, with a scope that ends when they leave. */
  each(handler: (player: Player, scope: Context) => unknown): () => void;
  /** Shows a line in everyone's chat. */
  tell(text: string, options?: TellOptions): void;
  /**
   * Gives a player traits until this context ends or sets them to `undefined`. When several contexts set one trait,
   * `speed` and `gravity` multiply, `tags` add up, `frozen`, `flying` and `hidden` hold if any sets them, and otherwise the latest wins.
   */
  set(player: Player, traits: PlayerTraits): void;
}
