import {
  type BuildingPlan,
  faultInPlan,
  FLOOR_LIFT_METERS,
  footprintOf,
  freeSlot,
  moveWithSite,
  type SavedBuilding,
  siteOfSaved,
  SLOTS_MAX,
  worksOfBuilding,
} from '@portalspace/plans';
import { chunkOfPlacement } from '@portalspace/protocol';
import {
  chunkAt,
  chunksUnderPad,
  createSourceTerrain,
  isWithin,
  type Pad,
  vertexEditsIn,
  WORLD_REACH_METERS,
} from '@portalspace/space';
import { z } from 'zod';
import { Declined, type Entry } from '../entries.ts';
import { checkedBy, type Preparation, type Surroundings, type WorkKind } from './kind.ts';
import { levelVertices, restoreVertices } from './levelling.ts';

const coordinate = z.number().min(-WORLD_REACH_METERS).max(WORLD_REACH_METERS);
const schema: z.ZodType<SavedBuilding> = z.strictObject({
  position: z.strictObject({
    x: coordinate,
    y: coordinate,
    z: z.number().min(-100_000).max(100_000).optional(),
    heading: z.number().min(-360).max(360).optional(),
  }),
  levels: z.boolean().optional(),
  slot: z
    .int()
    .min(0)
    .max(SLOTS_MAX - 1)
    .optional(),
  moved: z
    .array(z.tuple([z.int().min(0), z.int().min(0), z.int().min(0).max(255)]))
    .max(64)
    .optional(),
  plan: checkedBy<BuildingPlan>((plan) => faultInPlan(plan)?.message),
});

const homeOf = ({ position: { x, y } }: SavedBuilding): number => chunkAt(x, y);

async function floorAt(world: Surroundings, x: number, y: number): Promise<number> {
  const { source } = world.foundation;
  const loadGround: typeof source.loadGround = (chunk) =>
    source.loadGround(chunk, vertexEditsIn(world.groundEditsOf(chunk)));
  const terrain = source.topFloors ?? createSourceTerrain({ ...source, loadGround });
  await terrain.load(x, y);
  const ground = terrain.groundAt(x, y);
  if (!ground.ok) throw new Declined('invalid', 'There is no ground there, so the building needs a z.');
  return ground.z + FLOOR_LIFT_METERS;
}

/** What builders have put in its rooms goes with it, or is left on the ground outside. */
function carryContents(
  world: Surroundings,
  before: SavedBuilding | undefined,
  after: SavedBuilding | undefined,
): Entry[] {
  return (before ? world.builtIn(homeOf(before)) : []).flatMap((thing): Entry[] => {
    const position = moveWithSite(thing.position, siteOfSaved(before!), after && siteOfSaved(after));
    if (!position) return [];
    const placement = { ...thing, position };
    return [{ kind: 'placement', key: thing.key, value: { landblock: chunkOfPlacement(placement), placement } }];
  });
}

async function prepare(
  world: Surroundings,
  key: string,
  before: SavedBuilding | undefined,
  after: SavedBuilding | undefined,
  { isImport = false } = {},
): Promise<Preparation<SavedBuilding>> {
  const restore = (kept?: Pad): Promise<Entry[]> => restoreVertices(world, before?.moved ?? [], key, kept);
  if (!after) return { value: undefined, entries: [...(await restore()), ...carryContents(world, before, after)] };
  const { x, y, z: height } = after.position;
  if (!isWithin(world.foundation.source.bounds, x, y))
    throw new Declined('invalid', 'That is beyond the edge of the world.');
  const others = world
    .worksOf<SavedBuilding>('building', homeOf(after))
    .flatMap(([other, value]) => (other === key ? [] : [value]));
  const taken = others.filter((other) => homeOf(other) === homeOf(after)).map((other) => siteOfSaved(other).slot);
  const slot = [after.slot, before?.slot, freeSlot('builder', taken)].find(
    (one) => one !== undefined && !taken.includes(one),
  );
  if (slot === undefined) throw new Declined('full', `A chunk may have ${SLOTS_MAX} buildings. Remove one first.`);
  const wanted = { ...after, slot, position: { ...after.position, z: height ?? (await floorAt(world, x, y)) } };
  if (isImport) return { value: wanted };
  const pad = after.levels === false ? undefined : footprintOf(siteOfSaved(wanted));
  const levelled = pad && (await levelVertices(world, pad, key));
  // A copy comes with the list of its original.
  const value: SavedBuilding = { ...wanted, moved: levelled?.moved };
  if (!value.moved?.length) delete value.moved;
  if (levelled) value.position = { ...wanted.position, z: levelled.z + FLOOR_LIFT_METERS };
  return {
    value,
    entries: [...(await restore(pad)), ...(levelled?.entries ?? []), ...carryContents(world, before, value)],
    notice: levelled?.notice,
  };
}

export const BUILDINGS: WorkKind<SavedBuilding> = {
  plural: 'buildings',
  countMax: 2000,
  schema,
  reach: (building) => [...new Set([homeOf(building), ...chunksUnderPad(footprintOf(siteOfSaved(building)))])],
  worksIn(chunk, reaching) {
    const taken: number[] = [];
    return reaching.flatMap(([, building]) => {
      const site = siteOfSaved(building);
      // An undo or a merged file can give two buildings one slot.
      const slot = taken.includes(site.slot)
        ? freeSlot('builder', [...taken, ...reaching.map(([, other]) => siteOfSaved(other).slot)])
        : site.slot;
      if (homeOf(building) === chunk) taken.push(site.slot, slot ?? site.slot);
      return worksOfBuilding(chunk, { ...site, slot: slot ?? site.slot }, building.levels !== false);
    });
  },
  prepare,
};
