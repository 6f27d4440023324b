// Turns one landblock's rows into placements.
import { formatId } from '@portalspace/dat';
import type { StoredPlacement } from '@portalspace/runtime';
import {
  CELL_METERS,
  cellOf,
  clamp,
  combineRotations,
  cosDegrees,
  createRandom,
  isIndoors,
  LANDBLOCK_METERS,
  type LandblockId,
  landblockOfCell,
  NO_ROTATION,
  type Quat,
  rotationOfHeading,
  sinDegrees,
} from '@portalspace/world';
import { type Brood, broodsOf, isSeasonal, linkDelayOf } from './generators.ts';
import type { Encounter, Instance } from './landblocks.ts';
import { headingOf, placeOf, rounded, type Spot } from './spot.ts';
import { isHidden, type Thing } from './things.ts';
import { type Weenie, WeenieType } from './weenies.ts';

export interface Site {
  landblock: LandblockId;
  instances: Instance[];
  encounters: Encounter[];
  findWeenie(id: number): Weenie | undefined;
  thingOf(weenie: Weenie): Promise<Thing | undefined>;
  /** The terrain's height, by metres from the corner. Absent if the dats lack the landblock. */
  groundAt: ((x: number, y: number) => number) | undefined;
}

/** An instance whose weenie is known. */
interface Standing extends Omit<Instance, 'weenie'> {
  weenie: Weenie;
}

/** The class of the marker that a portal may be linked to, which is then its destination. */
const DESTINATION_MARKER = 'portaldestination';
/** A respawn sooner than this would make a creature seem not to die. */
const RESPAWN_SECONDS_MIN = 10;
/** Indoors, anything farther from its generator might be in a wall. */
const INDOOR_SCATTER_METERS = 1;
const EDGE_METERS = 0.5;

const keyOf = (guid: number): string => `ace:${formatId(guid)}`;
const withinLandblock = (meters: number): number => clamp(meters, EDGE_METERS, LANDBLOCK_METERS - EDGE_METERS);

/** What is left of a rotation once its heading is taken out. Nothing, for a thing that stands upright. */
function tiltOf(spot: Spot): Quat | undefined {
  const tilt = combineRotations(rotationOfHeading(-headingOf(spot)), spot.rotation);
  const [w, x, y, z] = [tilt.w, tilt.x, tilt.y, tilt.z].map((part) => rounded(part, 4));
  return x === 0 && y === 0 && z === 0 ? undefined : { w, x, y, z };
}

/** A portal that leads nowhere only stands there. */
function place(key: string, { archetype, props, traits }: Thing, spot: Spot): StoredPlacement {
  const placed = { key, position: placeOf(spot), traits: { ...traits, rotation: tiltOf(spot) } };
  if (archetype === 'portal' && !props.to) return { ...placed, archetype: 'prop', props: { solid: false } };
  return { ...placed, archetype, props };
}

function placeSpawner(key: string, { archetype, traits }: Thing, brood: Omit<Brood, 'weenie'>): StoredPlacement {
  const { spot, count, radius, respawnSeconds: seconds } = brood;
  const { model, name, scale } = traits;
  const respawnSeconds = seconds === undefined ? undefined : Math.max(RESPAWN_SECONDS_MIN, seconds);
  const props = { archetype, count, radius, respawnSeconds, model, name, scale };
  return { key, archetype: 'spawner', position: placeOf(spot), props };
}

function scatter({ spot, radius }: Brood, { groundAt }: Site, random: () => number): Spot {
  if (radius === 0) return spot;
  const isOnGround = groundAt !== undefined && !isIndoors(spot.cell);
  const meters = (isOnGround ? radius : Math.min(radius, INDOOR_SCATTER_METERS)) * (0.5 + random() / 2);
  const heading = 360 * random();
  const [x, y] = [spot.x + meters * sinDegrees(heading), spot.y + meters * cosDegrees(heading)];
  const z = isOnGround ? spot.z + groundAt(x, y) - groundAt(spot.x, spot.y) : spot.z;
  return { cell: spot.cell, x, y, z, rotation: rotationOfHeading(heading) };
}

/** A spawner gives its brood no props, so whatever needs some is put down once instead. */
async function placeBroods(
  key: string,
  generator: Weenie,
  at: Spot,
  seed: number,
  site: Site,
): Promise<StoredPlacement[]> {
  if (!generator.profiles) return [];
  const random = createRandom(seed);
  const placements: StoredPlacement[] = [];
  for (const [index, brood] of broodsOf(generator, at, { findWeenie: site.findWeenie, random }).entries()) {
    const thing = await site.thingOf(brood.weenie);
    if (!thing || landblockOfCell(brood.spot.cell) !== site.landblock) continue;
    const isSpawned = thing.archetype === 'creature' || (thing.archetype === 'npc' && !thing.props.text);
    const own = `${key}/${index}`;
    placements.push(isSpawned ? placeSpawner(own, thing, brood) : place(own, thing, scatter(brood, site, random)));
  }
  return placements;
}

/** There are no keys, so a door stays locked only if a switch opens it. */
function applyLinks(
  thing: Thing,
  { guid, weenie }: Standing,
  parent: Standing | undefined,
  children: Standing[],
): Thing {
  if (weenie.type === WeenieType.switch && parent?.weenie.type === WeenieType.door) {
    const traits = { ...thing.traits, prompt: `Use ${thing.traits.name}` };
    return { archetype: 'switch', props: { channel: keyOf(parent.guid) }, traits };
  }
  if (thing.archetype === 'door') {
    const hasSwitch = children.some((child) => child.weenie.type === WeenieType.switch && !isHidden(child.weenie));
    if (hasSwitch) return { ...thing, props: { ...thing.props, channel: keyOf(guid), locked: Boolean(weenie.locked) } };
  }
  const marker =
    thing.archetype === 'portal' && children.find((child) => child.weenie.className === DESTINATION_MARKER);
  return marker ? { ...thing, props: { to: placeOf(marker.spot) } } : thing;
}

async function placeInstances(site: Site): Promise<StoredPlacement[]> {
  const standing = new Map<number | undefined, Standing>();
  const children = new Map<number | undefined, Standing[]>();
  for (const instance of site.instances) {
    const weenie = site.findWeenie(instance.weenie);
    const one = weenie && { ...instance, weenie };
    if (!one) continue;
    standing.set(one.guid, one);
    if (!children.get(one.parent)?.push(one)) children.set(one.parent, [one]);
  }

  function isOutOfSeason({ parent }: Standing): boolean {
    const seen = new Set<Standing>();
    for (let above = standing.get(parent); above && !seen.has(above); above = standing.get(above.parent))
      seen.add(above);
    return [...seen].some(({ weenie }) => isSeasonal(weenie));
  }

  const placements: StoredPlacement[] = [];
  for (const one of standing.values()) {
    if (isOutOfSeason(one)) continue;
    const { guid, weenie, spot } = one;
    const [key, parent, thing] = [keyOf(guid), standing.get(one.parent), await site.thingOf(weenie)];
    if (thing?.archetype === 'creature') {
      placements.push(
        placeSpawner(key, thing, { spot, count: 1, radius: 0, respawnSeconds: linkDelayOf(parent?.weenie) }),
      );
      continue;
    }
    if (thing) placements.push(place(key, applyLinks(thing, one, parent, children.get(guid) ?? []), spot));
    placements.push(...(await placeBroods(key, weenie, spot, guid, site)));
  }
  return placements;
}

async function placeEncounter(site: Site, { weenie: id, column, row }: Encounter): Promise<StoredPlacement[]> {
  const weenie = site.findWeenie(id);
  if (!weenie || !site.groundAt) return [];
  const [x, y] = [withinLandblock(column * CELL_METERS), withinLandblock(row * CELL_METERS)];
  const cell = cellOf(site.landblock, 0);
  const spot = { cell, x, y, z: site.groundAt(x, y), rotation: NO_ROTATION };
  return placeBroods(`${keyOf(cell)}-${column}-${row}`, weenie, spot, cell + 16 * column + row, site);
}

/** A key follows from its row alone, so that builders' edits find it again after the next import. */
export async function placementsOf(site: Site): Promise<StoredPlacement[]> {
  const placements = await placeInstances(site);
  for (const encounter of site.encounters) placements.push(...(await placeEncounter(site, encounter)));
  return placements;
}
