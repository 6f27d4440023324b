import type { TileAddress } from '@portalspace/protocol';
import {
  type ChunkKey,
  type ChunkEdit,
  GROWTH_METERS_MIN,
  type MapLooks,
  type Placement,
  type WorldSource,
} from '@portalspace/space';
import { forEachVertex, sampleField } from './paint/field.ts';
import { chunksIn, chunksUnder, frameOf, type TileFrame } from './paint/frame.ts';
import { paintGround, printed } from './paint/ground.ts';
import { paintRoads } from './paint/roads.ts';
import { type Color, mix, Sheet } from './paint/sheet.ts';
import { paintHouses, paintStructures, paintTrees, SHADOW_REACH, type Thing, vivid } from './paint/things.ts';
import { Survey } from './survey.ts';

/** Up to this many metres to a pixel, each roof and tree is drawn. */
const THINGS_METERS_PER_PIXEL = 3;
/** How far a thing or its shadow may reach from its chunk. */
const OVERHANG_METERS = 48;
const THING_PIXELS_MIN = 1.5;
/** Metres. A jetty or a garden is drawn however low it is. */
const LOW_THING_RADIUS_MIN = 2;

/** Paints the tiles of one world, one at a time. */
export class Painter {
  readonly #source: WorldSource;
  readonly #looks: MapLooks;
  readonly #survey: Survey;
  readonly #edits = new Map<ChunkKey, readonly ChunkEdit[]>();
  /** By surface, with and without what grows there. */
  readonly #colors = { bare: new Map<number, Color>(), grown: new Map<number, Color>() };

  constructor(source: WorldSource, looks: MapLooks) {
    this.#source = source;
    this.#looks = looks;
    this.#survey = new Survey(
      (chunk) => (looks.roughGround ?? source.loadGround)(chunk, this.#edits.get(chunk)),
      looks,
    );
  }

  edit(chunk: ChunkKey, edits: readonly ChunkEdit[]): void {
    this.#edits.set(chunk, edits);
    this.#survey.forget(chunk);
  }

  /** RGBA, top row first. */
  async paint(tile: TileAddress): Promise<Uint8Array> {
    const frame = frameOf(tile);
    const survey = this.#survey;
    const chunks = chunksUnder(frame);
    const showsThings = frame.metersPerPixel <= THINGS_METERS_PER_PIXEL;
    await survey.cover(chunks);
    await this.#learnColors(frame);
    const sheet = new Sheet();
    const colors = showsThings ? this.#colors.bare : this.#colors.grown;
    paintGround(sheet, frame, sampleField(frame, survey, colors));
    paintRoads(sheet, frame, survey, this.#looks);
    if (showsThings) await this.#paintThings(sheet, frame);
    else
      paintHouses(
        sheet,
        frame,
        chunks.flatMap((id) => survey.buildings.get(id) ?? []),
      );
    return new Uint8Array(sheet.rgba.buffer);
  }

  async #learnColors(frame: TileFrame): Promise<void> {
    const { bare, grown } = this.#colors;
    const surfaces = new Set<number>();
    forEachVertex(frame, this.#survey, ({ surface, isWater }) => isWater || surfaces.add(surface));
    for (const surface of surfaces) {
      if (bare.has(surface)) continue;
      const ground = printed(await this.#looks.groundColor(surface));
      const { color, cover } = await this.#looks.growth(surface);
      bare.set(surface, ground);
      grown.set(surface, mix(ground, vivid(color), 0.85 * cover));
    }
  }

  async #paintThings(sheet: Sheet, frame: TileFrame): Promise<void> {
    const { west, north, meters, metersPerPixel } = frame;
    const [trees, structures]: Thing[][] = [[], []];
    const collect = async (placements: Placement[], things: Thing[]): Promise<void> => {
      for (const placement of placements) {
        const [x, y] = placement.origin;
        const outside = Math.max(west - x, x - west - meters, y - north, north - meters - y);
        if (outside > OVERHANG_METERS) continue;
        const figure = await this.#looks.figure(placement.modelId);
        const [radius, height] = [figure.radius * placement.scale, figure.height * placement.scale];
        const isNotable = height >= GROWTH_METERS_MIN || radius >= LOW_THING_RADIUS_MIN;
        const reachesIn = outside < radius + SHADOW_REACH * height + 2 * metersPerPixel;
        if (isNotable && reachesIn && 2 * radius >= THING_PIXELS_MIN * metersPerPixel)
          things.push({ ...placement, figure });
      }
    };
    for (const id of chunksIn(frame, OVERHANG_METERS)) {
      const { scenery, objects, buildings } = await this.#source.loadChunk(id, {
        rooms: false,
        groundEdits: this.#edits.get(id),
      });
      await collect(scenery, trees);
      await collect([...objects, ...buildings], structures);
    }
    paintTrees(sheet, frame, trees);
    paintStructures(sheet, frame, structures);
  }
}
