import type { Audience } from '@portalspace/sdk';
import { PlayerHandle } from '../entities/player.ts';

export function checkPlayer(player: unknown, what: string): PlayerHandle {
  if (player instanceof PlayerHandle) return player;
  throw new TypeError(`${what} needs a player.`);
}

/** A list is copied, since it is used only when the write is applied. */
export function readAudience(to: Audience): PlayerHandle[] | 'everyone' {
  if (to === 'everyone') return 'everyone';
  const players: unknown[] = typeof to === 'object' && to !== null && Symbol.iterator in to ? [...to] : [to];
  if (players.every((player) => player instanceof PlayerHandle)) return players;
  throw new TypeError("Say who is to see it: a player, a list of players, or 'everyone'.");
}
