import type { Place, Player, World } from 'portalspace';
import { destinationsOf, findDestination } from './destinations.ts';
import type { Context } from './settings.ts';

const round = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** Whether map coordinates say where it is. A dungeon lies anywhere but over the square of its own chunk. */
const isOnMap = (world: World, place: Place): boolean =>
  world.chunkOf(place) === world.chunkOf({ x: place.x, y: place.y });

function tellLocation({ world }: Context, player: Player): void {
  const { position, heading } = player;
  const written = world.formatPosition(position);
  // Only the form with a cell takes a rotation, and has other forms worth giving.
  if (!written.endsWith(']')) return player.tell(`Your location is: ${written}`);
  const half = (heading * Math.PI) / 360;
  const rotation = [Math.cos(half), 0, 0, -Math.sin(half)].map((part) => round(part, 6));
  player.tell(`Your location is: ${written} ${rotation.join(' ')}`);
  if (!isOnMap(world, position)) return;
  const metres = [position.x, position.y, position.z].map((value) => round(value, 2));
  player.tell(`On the map: ${world.formatMapCoordinates(position)}`);
  player.tell(`In metres: ${metres.join(',')}`);
}

const DIRECTIONS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

function tellWay(ctx: Context, player: Player, text: string): void {
  const found = findDestination(ctx, player, text);
  if (!found) return;
  const { name, place } = found;
  if (!isOnMap(ctx.world, place)) return player.tell(`${name} is in a dungeon.`);
  const where = `${name} is at ${ctx.world.formatMapCoordinates(place)}`;
  if (!isOnMap(ctx.world, player.position)) return player.tell(`${where}.`);
  const [east, north] = [place.x - player.position.x, place.y - player.position.y];
  const meters = Math.hypot(east, north);
  const far = meters < 999.5 ? `${Math.round(meters)} m` : `${(meters / 1000).toFixed(1)} km`;
  player.tell(`${where}, ${far} to the ${DIRECTIONS.at(Math.round((4 * Math.atan2(east, north)) / Math.PI))}.`);
}

export function addLocation(ctx: Context): void {
  ctx.commands.add('loc', {
    help: 'Say where you are, or which way a place lies',
    args: { place: { type: 'text', optional: true } },
    suggest: (player) => destinationsOf(ctx, player).keys(),
    run: ({ player, args }) => (args.place ? tellWay(ctx, player, args.place) : tellLocation(ctx, player)),
  });
}
