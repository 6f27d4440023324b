// One copy of a prefab's pieces, turned to a heading.
import type { Place, PluginContext, Point, SpawnedEntity } from 'portalspace';
import { ahead } from '../common/spots.ts';
import type { Prefab, PrefabBuilding, PrefabThing } from './api.ts';

const PIECES_MAX = 100;
const RADIUS = { min: 4, max: 100 };
const KEYS = ['radius', 'pieces', 'at', 'land'];
/** So that a large prefab does not stall a tick. */
const SPAWNS_PER_TICK = 10;
/** As `ctx.buildings.place` lifts a floor over the ground. */
const FLOOR_LIFT_METERS = 0.05;

/** The middle of a copy. */
export interface Site extends Point {
  heading: number;
  /** Its room, if it is indoors. */
  cell?: number;
  /** There is no ground here, so the pieces stand at the site's own height. */
  isAloft?: boolean;
}

const isBuilding = (piece: PrefabThing | PrefabBuilding): piece is PrefabBuilding => 'plan' in piece;

/** Archetypes, models and plans are checked when a copy appears, since another plugin may yet supply them. */
export function faultInPrefab(prefab: Prefab): string | undefined {
  const { radius, pieces, at = [] } = prefab;
  const unknown = Object.keys(prefab).find((key) => !KEYS.includes(key));
  if (unknown) return `has no key "${unknown}". Its keys are ${KEYS.join(', ')}`;
  if (!(radius >= RADIUS.min && radius <= RADIUS.max)) return `needs a "radius" from ${RADIUS.min} to ${RADIUS.max}`;
  if (!Array.isArray(at)) return 'needs a list of places as its "at"';
  if (!Array.isArray(prefab.pieces)) return 'needs a list of "pieces"';
  const count = pieces.reduce((sum, piece) => sum + 1 + (isBuilding(piece) ? (piece.inside?.length ?? 0) : 0), 0);
  if (count > PIECES_MAX) return `has ${count} pieces, and may have ${PIECES_MAX}`;
  const stray = pieces.findIndex(({ x = 0, y = 0 }) => !(x * x + y * y <= radius * radius));
  return stray < 0 ? undefined : `needs its piece number ${stray + 1} to stand within its radius of ${radius} m`;
}

function placeOf(site: Site, { x = 0, y = 0, z, heading = 0 }: PrefabThing | PrefabBuilding): Place {
  return {
    ...ahead(ahead({ x: site.x, y: site.y }, site.heading, y), site.heading + 90, x),
    z: z === undefined && !site.isAloft ? undefined : site.z + (z ?? 0),
    cell: site.cell,
    heading: site.heading + heading,
  };
}

/** Puts up the buildings, and then adds each entity to `spawned`. A piece that fails is reported, and left out. */
export async function raisePieces(
  scope: PluginContext,
  { pieces }: Prefab,
  site: Site,
  spawned: SpawnedEntity[],
  report: (error: unknown) => void,
): Promise<void> {
  const waiting: [PrefabThing, () => Place][] = [];
  async function build(piece: PrefabBuilding): Promise<void> {
    const { z, ...place } = placeOf(site, piece);
    const building = await scope.buildings.place(piece.plan, { ...place, z: (z ?? site.z) + FLOOR_LIFT_METERS });
    for (const { cell, storey, ...thing } of piece.inside ?? []) {
      const heading = place.heading! + (thing.heading ?? 0);
      waiting.push([thing, () => ({ ...building.placeOf(cell, storey), heading })]);
    }
  }
  function spawnSome(): void {
    for (const [{ x: _x, y: _y, z: _z, heading: _heading, ...options }, where] of waiting.splice(0, SPAWNS_PER_TICK)) {
      try {
        spawned.push(scope.entities.spawn({ ...options, at: where() }));
      } catch (error) {
        report(error);
      }
    }
  }
  for (const piece of pieces) if (!isBuilding(piece)) waiting.push([piece, () => placeOf(site, piece)]);
  await Promise.all(
    pieces.filter(isBuilding).map((piece) => build(piece).catch((error) => scope.signal.aborted || report(error))),
  );
  while (waiting.length > 0 && !scope.signal.aborted) await scope.inTick(spawnSome);
}
