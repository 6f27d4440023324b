import type { Place, Player } from 'portalspace';
import { bookmarksOf } from './bookmarks.ts';
import { listNames, matchNames } from './names.ts';
import type { Context } from './settings.ts';

export interface Destination {
  name: string;
  place: Place;
}

const HOW_TO_WRITE = `Write a name, 0xA9B40019 [84 7.1 94], "42.1N, 33.6E" or x,y in metres.`;

/**
 * The world's places come first, since the map travels by their names and a bookmark has /recall. Players come last,
 * and count only for one who may teleport.
 */
export function destinationsOf(ctx: Context, player: Player): Map<string, Place> {
  const known = new Map(ctx.world.places);
  for (const { name, place } of bookmarksOf(ctx, player)) if (!known.has(name)) known.set(name, place);
  for (const other of player.can(ctx.settings.teleport) ? ctx.players.all() : [])
    if (other !== player && other.isVisibleTo(player) && !known.has(other.name)) known.set(other.name, other.position);
  return known;
}

/** If the text is no place, or could be several, the player is told so. */
export function findDestination(ctx: Context, player: Player, text: string): Destination | undefined {
  const known = destinationsOf(ctx, player);
  const written = known.has(text) ? undefined : ctx.world.parsePlace(text);
  const names = matchNames(text, [...known.keys()]);
  if (written && names[0]?.toLowerCase() !== text.toLowerCase()) return { name: text, place: written };
  if (names.length === 1) return { name: names[0], place: known.get(names[0])! };
  player.tell(names.length > 0 ? `Which one? ${listNames(names)}.` : `"${text}" is not a place. ${HOW_TO_WRITE}`);
  return undefined;
}
