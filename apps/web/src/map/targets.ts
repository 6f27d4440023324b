// What can be found and picked on the world map.
import type { MapNow, MapSpot } from '@portalspace/protocol';
import { formatPlace, chunkAt, chunkOf, parsePlace, type Town } from '@portalspace/space';
import { cssColor } from '../hud/colors.ts';
import type { NamedPlace } from './labels.ts';
import { apart, type Spot } from './lens.ts';
import { EMBER, FRIEND, INK } from './pen.ts';

export interface Target extends Spot {
  kind: 'player' | 'pin' | 'place' | 'spot' | Town['size'];
  title: string;
  color: string;
  inDungeon: boolean;
  /** As the travel command takes it. */
  place: string;
  /** Goes there for those who have no travel command. */
  command?: string;
  /** Takes a pin off the map. */
  removeCommand?: string;
}

/** Writes a spot as the world's players would. */
export type Coordinates = (spot: Spot) => string;

const RESULTS_MAX = 40;

const base = ({ name, x, y, layer }: MapSpot): Pick<Target, 'title' | 'x' | 'y' | 'inDungeon'> => ({
  title: name,
  x,
  y,
  inDungeon: layer === 'dungeon',
});

export const targetOfPlace = (place: NamedPlace): Target => ({
  ...base(place),
  kind: 'place',
  title: place.title,
  color: INK,
  place: place.name,
});

export function targetOfSpot({ x, y }: Spot, coordinatesOf: Coordinates): Target {
  const title = coordinatesOf({ x, y });
  return { kind: 'spot', title, x, y, color: EMBER, inDungeon: false, place: formatPlace({ x, y }) };
}

export function targetOfTown({ name, size, position: { x, y } }: Town): Target {
  return { kind: size, title: name, x, y, color: INK, inDungeon: false, place: formatPlace({ x, y }) };
}

export function liveTargets(now: MapNow | undefined): Target[] {
  const players = (now?.players ?? []).map((it): Target => ({
    ...base(it),
    kind: 'player',
    color: FRIEND,
    place: it.place,
  }));
  const pins = (now?.pins ?? []).map(({ place, color, command, removeCommand, ...spot }): Target => ({
    ...base(spot),
    kind: 'pin',
    color: color === undefined ? EMBER : cssColor(color),
    place,
    command,
    removeCommand,
  }));
  return [...players, ...pins];
}

export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{P}\s]/gu, '');

/** Coordinates in any form come first, then the names that start with the text, then those that hold it. With `from`, the nearest of each come first. */
export function search(
  text: string,
  live: Target[],
  places: NamedPlace[],
  coordinatesOf: Coordinates,
  from?: Spot,
): Target[] {
  const wanted = fold(text);
  const rankOf = ({ title }: { title: string }): number => Math.min(1, fold(title).indexOf(wanted));
  const holding = <Item extends { title: string }>(items: Item[]): Item[] => items.filter((item) => rankOf(item) >= 0);
  const named = [...holding(live), ...holding(places).map(targetOfPlace)]
    .map((target) => ({ target, rank: fold(target.title) === wanted ? -1 : rankOf(target) }))
    .toSorted((a, b) => a.rank - b.rank || (from ? apart(a.target, from) - apart(b.target, from) : 0))
    .map(({ target }) => target);
  const written = parsePlace(text);
  if (written) {
    const inDungeon = chunkOf(written) !== chunkAt(written.x, written.y);
    const place = formatPlace(written);
    named.unshift({ ...targetOfSpot(written, coordinatesOf), inDungeon, place, ...(inDungeon && { title: place }) });
  }
  return named.slice(0, RESULTS_MAX);
}
