import type { Placement, PluginContext, Position, World } from 'portalspace';
import type { Town } from './town.ts';

/** A column and a row of the dungeon's maps, and a level from 0. */
export type Tile = readonly [column: number, row: number, level: number];

const TILE_METERS = 4;
const LEVEL_METERS = 6;
const EXTENT_METERS = 80;
export const GATE_CHANNEL = 'barrow-gate';

export const SPOTS = {
  /** This is the named place `dungeon`. */
  entrance: [4, 12, 0],
  /** Far enough from the way back that the camera does not look through it. */
  landing: [4.7, 12, 0],
  exit: [3.1, 12, 0],
  lever: [2, 6.6, 1],
  gate: [9.5, 13, 1],
  king: [3.6, 6.5, 2],
  treasuryExit: [5, 2.2, 2],
} satisfies Record<string, Tile>;

export const HERBS: Tile[] = [
  [12.3, 12.2, 0],
  [13, 6.4, 0],
  [12.7, 5.7, 0],
];

const LAIRS: [archetype: string, count: number, Tile][] = [
  ['spider', 1, [12, 12, 0]],
  ['spider', 2, [13, 6, 0]],
  ['spider', 2, [1, 6, 0]],
  ['spider', 3, [11, 2, 0]],
  ['skeleton', 1, [7, 7, 1]],
  ['skeleton', 1, [2, 7, 1]],
  ['spider', 3, [12, 7, 1]],
  ['skeleton', 2, [7, 12, 1]],
  ['spider', 2, [11, 7, 2]],
];

const CHESTS: [items: string, Tile, heading: number][] = [
  ['12 coin, potion', [11, 1.6, 0], 180],
  ['knights-blade, potion', [1.6, 7, 1], 90],
  ['40 coin, 2 potion', [5.7, 2.6, 2], 270],
];

export interface Barrow {
  /** `heading` is on the map, where north is up. */
  at(tile: Tile, heading?: number): Position & { heading: number };
  /** Nothing for a position that is not under the ruin. */
  tileOf(position: Position): Tile | undefined;
}

/** The dungeon lies turned half round from its maps. `entrance` is the named place `dungeon`. */
export function layOutBarrow(world: World, entrance: Position): Barrow {
  const [column0, row0] = SPOTS.entrance;
  return {
    at: ([column, row, level], heading = 0) => ({
      x: entrance.x - TILE_METERS * (column - column0),
      y: entrance.y + TILE_METERS * (row - row0),
      z: entrance.z - LEVEL_METERS * level,
      cell: entrance.cell,
      heading: (heading + 180) % 360,
    }),
    tileOf(position) {
      const [east, north] = [position.x - entrance.x, position.y - entrance.y];
      if (!world.isIndoors(position) || Math.hypot(east, north) > EXTENT_METERS) return undefined;
      return [column0 - east / TILE_METERS, row0 + north / TILE_METERS, (entrance.z - position.z) / LEVEL_METERS];
    },
  };
}

export function populateBarrow({ placements }: PluginContext, { at }: Barrow, town: Town): void {
  const place = (
    key: string,
    archetype: string,
    position: Placement['position'],
    props: Placement['props'],
    traits?: Placement['traits'],
  ): unknown => placements.add({ key, archetype, position, props, traits });

  place('portal-in', 'portal', town.portal, { to: at(SPOTS.landing, 90) }, { prompt: 'Go to the Barrow' });
  place('portal-out', 'portal', at(SPOTS.exit, 90), { to: town.landing }, { name: 'To town' });
  place('portal-treasury', 'portal', at(SPOTS.treasuryExit, 180), { to: town.landing }, { name: 'To town' });

  place(
    'gate',
    'door',
    at(SPOTS.gate, 270),
    { locked: true, channel: GATE_CHANNEL, closeSeconds: 240 },
    { model: 'bundled:gate' },
  );
  place('lever', 'switch', at(SPOTS.lever), { channel: GATE_CHANNEL });
  // So that the gate shuts nobody in.
  place('inner-lever', 'switch', at([10.2, 12.7, 1], 90), { channel: GATE_CHANNEL });

  HERBS.forEach((tile, i) => {
    const traits = { name: 'the moonleaf', model: 'bundled:herb', glow: { color: '#9fe8ff', radius: 0.9 } };
    place(`moonleaf-${i}`, 'pickup', at(tile), { items: 'moonleaf', refillSeconds: 120 }, traits);
  });
  CHESTS.forEach(([items, tile, heading], i) => place(`chest-${i}`, 'chest', at(tile, heading), { items }));
  LAIRS.forEach(([archetype, count, tile], i) =>
    place(`lair-${i}`, 'spawner', at(tile), { archetype, count, radius: 3, respawnSeconds: 150 }),
  );
  place('king', 'spawner', at(SPOTS.king, 90), { archetype: 'barrow-king', radius: 0, respawnSeconds: 60 });
}
