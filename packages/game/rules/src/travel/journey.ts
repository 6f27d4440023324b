import type { Place, Player } from 'portalspace';

/** Teleports a player, and says why if that fails. Resolves with whether they arrived. */
export async function send(player: Player, place: Place): Promise<boolean> {
  const outcome = await player.teleport(place);
  if (outcome === 'unreachable') player.tell('There is nowhere to stand there: it is open sea, or not in this world.');
  if (outcome === 'interrupted') player.tell('Something kept you from going there.');
  return outcome === 'arrived';
}

/** A player whom a game has frozen, such as one who is dead or waiting for a start, cannot leave by themselves. */
export function mayLeave(player: Player): boolean {
  if (player.traits.frozen) player.tell('You cannot travel while you cannot move.');
  return !player.traits.frozen;
}
