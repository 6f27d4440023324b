// What is in a landblock once ACE has loaded it: its rows, their linked children, and all that generators make.
import { formatId } from '@portalspace/common';
import { landblockOfCell } from '@portalspace/dats';
import {
  CELL_METERS,
  cellOf,
  CHUNK_METERS,
  type ChunkKey,
  clamp,
  cosDegrees,
  createRandom,
  isIndoors,
  NO_ROTATION,
  rotationOfHeading,
  sinDegrees,
} from '@portalspace/space';
import type { Events } from './events.ts';
import { chooseProfiles, isInTheOpen, isScattered, respawnSecondsOf, spotOf, startOf } from './generators.ts';
import type { Encounter, Instance } from './landblocks.ts';
import { isLiving, roleOf } from './roles.ts';
import type { Spot } from './spot.ts';
import type { Profile, Weenie } from './weenies.ts';

export interface Site {
  landblock: ChunkKey;
  events: Events;
  findWeenie(id: number): Weenie | undefined;
  /** The terrain's height, by metres from the corner. */
  groundAt(x: number, y: number): number;
}

/** So many of one kind within a radius, and how soon one that is gone comes back. */
export interface Brood {
  count: number;
  radius: number;
  respawnSeconds: number;
}

export interface Inhabitant {
  /** It follows from its row alone, so that builders' edits find it again after the next import. */
  key: string;
  weenie: Weenie;
  spot: Spot;
  /** Its own row, if it has one. */
  row?: Instance;
  /** Only monsters come several to one inhabitant. */
  brood?: Brood;
}

export interface Population {
  inhabitants: Inhabitant[];
  waitingGenerators: number;
  /** The keys of the rows that have reached `GENERATED_MAX`. */
  overflowing: Set<string>;
}

/** What one row's generators share. */
interface Family {
  key: string;
  random(): number;
  size: number;
}

interface Kin {
  /** The weenies of the generators above it that have the same row. */
  ancestors: number[];
  /** The rows that are linked to it. */
  children: Instance[];
  isGenerated: boolean;
}

/** Of one row, with the generators that it makes. */
export const GENERATED_MAX = 1000;
/** Indoors, anything farther from its generator might be in a wall. */
const INDOOR_SCATTER_METERS = 1;
const EDGE_METERS = 0.5;
const ON_GROUND_METERS = 1;

export const keyOf = (guid: number): string => `ace:${formatId(guid)}`;
const familyOf = (key: string, seed: number): Family => ({ key, random: createRandom(seed), size: 0 });
const withinLandblock = (meters: number): number => clamp(meters, EDGE_METERS, CHUNK_METERS - EDGE_METERS);

/** ACE lets things fall into place. Here, what is made by a generator on the ground follows the ground. */
function followGround({ groundAt }: Site, from: Spot, to: Spot): Spot {
  if (isIndoors(from.cell)) return to;
  const [here, there] = [from, to].map(({ x, y }) => groundAt(withinLandblock(x), withinLandblock(y)));
  return Math.abs(from.z - here) < ON_GROUND_METERS ? { ...to, z: to.z + there - here } : to;
}

function scatter(site: Site, middle: Spot, radius: number, random: () => number): Spot {
  if (radius === 0) return middle;
  const isInside = isIndoors(middle.cell);
  const meters = (isInside ? Math.min(radius, INDOOR_SCATTER_METERS) : radius) * Math.sqrt(random());
  const heading = 360 * random();
  const moved = [middle.x + meters * sinDegrees(heading), middle.y + meters * cosDegrees(heading)];
  const [x, y] = isInside ? moved : moved.map(withinLandblock);
  return followGround(site, middle, { ...middle, x, y, rotation: rotationOfHeading(heading) });
}

/** Fills a population, from the rows that need no parent. */
class Settlement implements Population {
  readonly inhabitants: Inhabitant[] = [];
  readonly overflowing = new Set<string>();
  waitingGenerators = 0;
  readonly #site: Site;
  readonly #children = new Map<number, Instance[]>();
  readonly #settled = new Set<Instance>();

  constructor(site: Site, rows: Instance[]) {
    this.#site = site;
    for (const row of rows)
      for (const parent of row.parents) if (!this.#children.get(parent)?.push(row)) this.#children.set(parent, [row]);
    for (const row of rows) if (!row.isLinkChild) this.#settle(row, row.spot);
  }

  /** Adds all that a generator without a row makes. */
  start(generator: Weenie, at: Spot, key: string, seed: number): void {
    this.#generate(generator, at, familyOf(key, seed), { ancestors: [], children: [], isGenerated: false });
  }

  #settle(row: Instance, spot: Spot, brood?: Brood): void {
    const weenie = this.#site.findWeenie(row.weenie);
    if (!weenie || this.#settled.has(row)) return;
    this.#settled.add(row);
    const [key, children] = [keyOf(row.guid), this.#children.get(row.guid) ?? []];
    this.inhabitants.push({ key, weenie, spot, row, brood });
    const kin = { ancestors: [], children, isGenerated: brood !== undefined };
    if (weenie.profiles) this.#generate(weenie, spot, familyOf(key, row.guid), kin);
    else for (const child of children) this.#settle(child, child.spot);
  }

  #generate(generator: Weenie, at: Spot, family: Family, { ancestors, children, isGenerated }: Kin): void {
    const { profiles, id, generatorRadius = 0 } = generator;
    // Some generators make each other in a ring.
    if (!profiles || ancestors.includes(id)) return;
    const linked = new Map<Profile, Instance>(
      children.map((child) => [{ ...profiles[0], weenie: child.weenie, spot: child.spot, colors: undefined }, child]),
    );
    if (![...profiles, ...linked.keys()].some(isInTheOpen)) return;
    const start = startOf(generator, isGenerated, this.#site.events);
    if (start === 'waits') {
      this.waitingGenerators += Number(!isLiving(generator) || roleOf(generator) === 'unseen');
      return;
    }
    for (const [profile, count] of chooseProfiles(generator, [...linked.keys()], start, family.random)) {
      const given = spotOf(profile, generator, at);
      if (!isInTheOpen(profile) || landblockOfCell(given.cell) !== this.#site.landblock) continue;
      const middle = given === profile.spot ? given : followGround(this.#site, at, given);
      const radius = isScattered(profile) ? Math.max(0, generatorRadius) : 0;
      const brood = { count, radius, respawnSeconds: respawnSecondsOf(profile, generator) };
      const row = linked.get(profile);
      if (row) this.#settle(row, scatter(this.#site, middle, radius, family.random), { ...brood, radius: 0 });
      else this.#raise(profile, middle, brood, family, [...ancestors, id]);
    }
  }

  #raise(profile: Profile, middle: Spot, brood: Brood, family: Family, ancestors: number[]): void {
    const plain = this.#site.findWeenie(profile.weenie);
    if (!plain) return;
    const weenie = profile.colors ? { ...plain, ...profile.colors } : plain;
    const isMonster = roleOf(weenie) === 'monster';
    const add = (spot: Spot, its?: Brood): unknown =>
      this.inhabitants.push({ key: `${family.key}/${family.size++}`, weenie, spot, brood: its });
    if (family.size + brood.count > GENERATED_MAX) return void this.overflowing.add(family.key);
    if (isMonster) add(middle, brood);
    for (let i = 0; i < brood.count; i++) {
      const spot = scatter(this.#site, middle, brood.radius, family.random);
      if (!isMonster) add(spot);
      this.#generate(weenie, spot, family, { ancestors, children: [], isGenerated: true });
    }
  }
}

export const populate = (site: Site, rows: Instance[]): Population => new Settlement(site, rows);

/** The spot of an encounter's generator: on the ground, at a corner of the terrain's grid. */
export function spotOfEncounter({ landblock, groundAt }: Site, { column, row }: Encounter): Spot {
  const [x, y] = [withinLandblock(column * CELL_METERS), withinLandblock(row * CELL_METERS)];
  return { cell: cellOf(landblock, 0), x, y, z: groundAt(x, y), rotation: NO_ROTATION };
}

export function populateEncounter(site: Site, encounter: Encounter): Population {
  const { column, row } = encounter;
  const generator = site.findWeenie(encounter.weenie);
  const spot = spotOfEncounter(site, encounter);
  const settlement = new Settlement(site, []);
  if (generator)
    settlement.start(generator, spot, `${keyOf(spot.cell)}-${column}-${row}`, spot.cell + 16 * column + row);
  return settlement;
}
