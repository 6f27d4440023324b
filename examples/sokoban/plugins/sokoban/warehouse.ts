import type { SpawnedEntity, PluginContext } from 'portalspace';
import { COLORS, type Level } from './levels.ts';

/** A square of the map, in metres. A forklift with a crate can just turn in one. */
const SIDE = 4;
/** How far a crate's middle may be from a pad's, each way. */
const PAD_REACH = 1.1;

interface Spot {
  x: number;
  y: number;
}

export interface Warehouse {
  /** Where forklifts start, the nearest to `@` first. */
  bays: Spot[];
  crates: { entity: SpawnedEntity; color: string }[];
  pads: { entity: SpawnedEntity; color: string }[];
}

const art = (name: string) => `plugin:sokoban/art/${name}.glb` as const;

/** Everything in it goes away when `scope` ends. */
export function buildWarehouse(scope: PluginContext, { name, map }: Level): Warehouse {
  const rows = map.trim().split(/\s+/).reverse();
  const squares = rows.flatMap((row, y) =>
    row.split('').map((sign, x) => ({ sign, at: { x: x * SIDE, y: y * SIDE } })),
  );
  const start = squares.find(({ sign }) => sign === '@')?.at;
  if (!start) throw new Error(`The map of ${name} has no @.`);

  const warehouse: Warehouse = { bays: [], crates: [], pads: [] };
  for (const { sign, at } of squares) {
    const color = COLORS[sign.toLowerCase()];
    if (sign === '#') {
      const solid = { width: SIDE, depth: SIDE, height: 2.6 };
      scope.entities.spawn({ model: art('wall'), at, heading: 90 * scope.random.integer(0, 3), solid });
      continue;
    }
    scope.entities.spawn({ model: art('floor'), at });
    if (sign === '.' || sign === '@') warehouse.bays.push(at);
    else if (!color) throw new Error(`The map of ${name} has a ${sign}, which is none of the colours.`);
    else if (sign in COLORS) {
      const entity = scope.entities.spawn({ archetype: 'crate', model: art('crate'), at, tint: color });
      warehouse.crates.push({ entity, color });
    } else
      warehouse.pads.push({
        entity: scope.entities.spawn({ model: art('pad'), at, tint: color, tags: ['pad'] }),
        color,
      });
  }
  const distance = ({ x, y }: Spot): number => Math.hypot(x - start.x, y - start.y);
  warehouse.bays.sort((a, b) => distance(a) - distance(b));
  return warehouse;
}

/** A crate's `position` is that of its feet, which are on its side once it has been tipped over. */
function middleOf({ position, rotation: { w, x, y, z } }: SpawnedEntity): Spot & { z: number } {
  return { x: position.x + x * z + w * y, y: position.y + y * z - w * x, z: position.z + 0.5 - x * x - y * y };
}

/** Whether the crate lies still on the pad, and not on a fork above it. */
export function restsOn(crate: SpawnedEntity, { position: pad }: SpawnedEntity): boolean {
  const [middle, { x, y, z }] = [middleOf(crate), crate.velocity];
  const isOver = Math.abs(middle.x - pad.x) < PAD_REACH && Math.abs(middle.y - pad.y) < PAD_REACH;
  return isOver && middle.z - pad.z < 0.55 && Math.hypot(x, y, z) < 0.1;
}
