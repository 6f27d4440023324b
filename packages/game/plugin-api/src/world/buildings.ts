import {
  type BuildingSite,
  faultInMaterial,
  faultInMaterialName,
  faultInPlan,
  FLOOR_LIFT_METERS,
  footprintOf,
  freeSlot,
  MATERIALS,
  MATERIALS_MAX,
  placeInSite,
  SLOTS_MAX,
  worksOfBuilding,
} from '@portalspace/plans';
import { check, type Owner, Registry } from '@portalspace/plugin-host';
import type { Building, BuildingPlan, Flattened, MaterialRecipe } from '@portalspace/sdk';
import {
  chunkAt,
  type ChunkKey,
  chunksUnderPad,
  cosDegrees,
  type Pad,
  sinDegrees,
  type Work,
  WORLD_REACH_METERS,
} from '@portalspace/space';
import { z } from 'zod';
import { between } from '../schemas.ts';

/** What a running world does for its plugins' buildings and materials. */
export interface WorksPort {
  /** The heights of the ground at those of the points that have any. */
  groundUnder(points: { x: number; y: number }[]): Promise<number[]>;
  /** `laid` resolves once the chunks that are loaded have them. */
  lay(byChunk: ReadonlyMap<ChunkKey, Work[]>): { laid: Promise<void>; lift(): void };
  /** Replaces the land's rules. It resolves once the chunks that are loaded follow them. */
  rule(rules: readonly object[]): Promise<void>;
  /** Builders' and plugins'. */
  readonly materials: ReadonlyMap<string, MaterialRecipe>;
  /** Returns a function that takes it back. */
  define(name: string, recipe: MaterialRecipe): () => void;
}

/** Of all plugins in a world. Each client is sent every plan. */
const BUILDINGS_MAX = 300;
/** The same for level grounds, which are far smaller on the wire. */
const PADS_MAX = 1000;
const PAD_METERS_MAX = 100;

const coordinate = between(-WORLD_REACH_METERS, WORLD_REACH_METERS);
const atSchema = z.object({
  x: coordinate,
  y: coordinate,
  z: between(-1e5, 1e5).optional(),
  heading: z.number().default(0),
});

const copyOf = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;

interface Standing {
  site: BuildingSite & { slot: number };
  laid: Promise<void>;
  lift(): void;
  holders: number;
}

/** Plugins' materials, buildings and level grounds. */
export class Buildings {
  readonly #works: WorksPort;
  readonly #track: (work: Promise<unknown>) => void;
  readonly #names = new Registry<undefined>((name) => `The material ${name}`);
  /** A plugin that reloads and places the same again keeps its building, with whoever is in it. */
  readonly #standing = new Map<string, Standing>();
  #pads = 0;

  constructor(works: WorksPort, track: (work: Promise<unknown>) => void) {
    this.#works = works;
    this.#track = track;
  }

  addMaterial(owner: Owner, name: string, recipe: MaterialRecipe): void {
    const fault = faultInMaterialName(name) ?? faultInMaterial(recipe);
    if (fault !== undefined) throw new TypeError(`${fault}.`);
    if (this.#names.size >= MATERIALS_MAX && !this.#works.materials.has(name))
      throw new RangeError(`Plugins may have ${MATERIALS_MAX} materials in a world.`);
    this.#names.add(owner, name, undefined);
    owner.own(this.#works.define(name, copyOf(recipe)));
  }

  materialNamed(name: string): MaterialRecipe | undefined {
    const recipe = this.#works.materials.get(name) ?? (Object.hasOwn(MATERIALS, name) ? MATERIALS[name] : undefined);
    return recipe && copyOf(recipe);
  }

  place(owner: Owner, plan: BuildingPlan, at: unknown): Promise<Building> {
    const placing = this.#place(owner, plan, at);
    this.#track(placing.catch(() => undefined));
    return placing;
  }

  flatten(owner: Owner, at: unknown, meters: unknown): Promise<Flattened | undefined> {
    const flattening = this.#flatten(owner, at, meters);
    this.#track(flattening.catch(() => undefined));
    return flattening;
  }

  async #flatten(owner: Owner, at: unknown, meters: unknown): Promise<Flattened | undefined> {
    const { x, y, z: asked, heading } = check(atSchema, at, 'at');
    const side = 2 * check(between(1, PAD_METERS_MAX), meters, 'meters');
    const level = asked ?? (await this.#works.groundUnder([{ x, y }])).at(0);
    if (level === undefined) return undefined;
    owner.assertOpen();
    if (this.#pads >= PADS_MAX) throw new RangeError(`Plugins may flatten ${PADS_MAX} places in a world.`);
    const pad: Pad = { kind: 'pad', x, y, z: level, heading: heading % 360, width: side, depth: side };
    const works = this.#works.lay(new Map(chunksUnderPad(pad).map((chunk) => [chunk, [pad]])));
    this.#pads++;
    const remove = owner.own(() => {
      this.#pads--;
      works.lift();
    });
    await works.laid;
    return { z: level, remove };
  }

  async #place(owner: Owner, plan: BuildingPlan, at: unknown): Promise<Building> {
    const fault = faultInPlan(plan, (name) => this.materialNamed(name) !== undefined);
    if (fault) throw new TypeError(`${fault.message}.`);
    const { x, y, z: height, heading } = check(atSchema, at, 'at');
    const level = { plan: copyOf(plan), x, y, z: 0, heading: heading % 360 };
    const asked = { ...level, z: height ?? (await this.#floorFor(level)) };
    owner.assertOpen();
    const key = JSON.stringify(asked);
    const standing = this.#standing.get(key) ?? this.#putUp(asked);
    this.#standing.set(key, standing);
    standing.holders++;
    const remove = owner.own(() => {
      if (--standing.holders > 0) return;
      this.#standing.delete(key);
      standing.lift();
    });
    await standing.laid;
    return {
      position: { x, y, z: asked.z },
      placeOf(name, storey = 1) {
        const [, letter = '', digits] = /^([A-Z])(\d+)$/.exec(String(name).toUpperCase()) ?? [];
        const place = placeInSite(standing.site, {
          storey: storey - 1,
          column: letter.charCodeAt(0) - 65,
          row: Number(digits) - 1,
        });
        if (place) return place;
        throw new RangeError(
          `Storey ${storey} has no floor in cell ${name}. Cells are named from A1, at the top left.`,
        );
      },
      remove,
    };
  }

  /** Over the highest of its middle and its corners, since not every world can level the ground. */
  async #floorFor(site: BuildingSite): Promise<number> {
    const { x, y, width, depth, heading } = footprintOf(site);
    const [sin, cos] = [sinDegrees(heading), cosDegrees(heading)];
    const corners = [-width / 2, width / 2].flatMap((east) =>
      [-depth / 2, depth / 2].map((north) => ({ x: x + east * cos + north * sin, y: y + north * cos - east * sin })),
    );
    const heights = await this.#works.groundUnder([{ x, y }, ...corners]);
    if (heights.length === 0)
      throw new RangeError(`There is no ground at ${site.x},${site.y}, so the building needs a z.`);
    return Math.max(...heights) + FLOOR_LIFT_METERS;
  }

  #putUp(asked: BuildingSite): Standing {
    const home = chunkAt(asked.x, asked.y);
    const neighbours = [...this.#standing.values()].filter(({ site: { x, y } }) => chunkAt(x, y) === home);
    const slot = freeSlot(
      'plugin',
      neighbours.map(({ site }) => site.slot),
    );
    if (slot === undefined || this.#standing.size >= BUILDINGS_MAX)
      throw new RangeError(`Plugins may have ${SLOTS_MAX} buildings in a chunk, and ${BUILDINGS_MAX} in a world.`);
    const site = { ...asked, slot };
    const chunks = [home, ...chunksUnderPad(footprintOf(site))];
    return {
      site,
      holders: 0,
      ...this.#works.lay(new Map(chunks.map((chunk) => [chunk, worksOfBuilding(chunk, site, true)]))),
    };
  }
}
