import type { Player, PluginContext, SpawnedEntity } from 'portalspace';
import { ahead } from '../common/spots.ts';
import type { Marker } from '../quests/api.ts';
import { type Barrow, SPOTS, type Tile } from './barrow.ts';
import { findHouses, type House, nextInHouse } from './houses.ts';
import { nextCorner } from './passages.ts';
import type { Town } from './town.ts';

/** Says where a player should head next, to get somewhere in the end: a door, a portal, a corner, or the goal itself. */
export interface Guide {
  /** The entity of one of the island's placements, while it is there. */
  placed(key: string): SpawnedEntity | undefined;
  toMeadow(player: Player, goal: Marker): Marker;
  /** To a place out of doors, beyond the town. */
  toCountry(player: Player, goal: Marker): Marker;
  toResident(player: Player, key: string): Marker;
  toBarrow(player: Player, tile: Tile, goal: Marker): Marker;
}

export function createGuide(ctx: PluginContext, town: Town, barrow: Barrow | undefined): Guide {
  const entities = new Map<string, SpawnedEntity>();
  const houseAt = findHouses(ctx);
  const houseOf = ({ position }: Player | SpawnedEntity): House | undefined =>
    ctx.world.isIndoors(position) && !barrow?.tileOf(position) ? houseAt(position) : undefined;
  ctx.events.on('entitySpawned', (entity) => {
    if (entity.kind === 'spawned' && entity.key !== undefined && ['npc', 'pickup'].includes(entity.archetype ?? ''))
      entities.set(entity.key, entity);
  });
  ctx.events.on('entityRemoved', (entity) => {
    if (entity.kind === 'spawned' && entities.get(entity.key ?? '') === entity) entities.delete(entity.key!);
  });

  function within(barrow: Barrow, from: Tile, tile: Tile, goal: Marker): Marker {
    const corner = nextCorner(from, tile);
    return corner ? { at: barrow.at(corner), label: 'This way' } : goal;
  }

  function inside(house: House, player: Player, z: number, goal: Marker): Marker {
    const next = nextInHouse(ctx, house, player.position, z);
    return next ? { at: next, label: 'This way' } : goal;
  }

  function aboveGround(player: Player, goal: Marker, towards: 'meadow' | 'square'): Marker {
    const house = houseOf(player);
    if (house) {
      const { x, y, heading = 0 } = house.door;
      return inside(house, player, house.middle.z, { at: ahead({ x, y }, heading, 1.5), label: 'The way out' });
    }
    const corner = town.corner(player.position, towards);
    return corner ? { at: corner, label: 'This way' } : goal;
  }

  function toTown(player: Player, goal: Marker, towards: 'meadow' | 'square' = 'square'): Marker {
    const from = barrow?.tileOf(player.position);
    if (!barrow || !from) return aboveGround(player, goal, towards);
    const exit = from[2] > 1.05 ? SPOTS.treasuryExit : SPOTS.exit;
    return within(barrow, from, exit, { at: barrow.at(exit), label: 'Portal to town' });
  }

  return {
    placed: (key) => entities.get(key),
    toMeadow: (player, goal) => toTown(player, goal, 'meadow'),
    toCountry: (player, goal) => toTown(player, goal),
    toResident(player, key) {
      const npc = entities.get(key);
      if (!npc) return toTown(player, { at: town.landing, label: 'The town' });
      const house = houseOf(npc);
      if (!house) return toTown(player, { at: npc });
      if (houseOf(player) === house) return inside(house, player, npc.position.z, { at: npc });
      const { door } = house;
      return toTown(player, { at: ahead(door, door.heading ?? 0, -0.8), label: npc.name });
    },
    toBarrow(player, tile, goal) {
      const from = barrow?.tileOf(player.position);
      return barrow && from ? within(barrow, from, tile, goal) : toTown(player, { at: town.portal, label: 'Portal' });
    },
  };
}
