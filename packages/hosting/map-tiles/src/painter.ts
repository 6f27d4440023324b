import type { Result } from '@portalspace/common';
import type { LandBlock, Region } from '@portalspace/dat';
import type { TileAddress } from '@portalspace/protocol';
import { type ChunkKey, terrainRecordId } from '@portalspace/space';
import {
  createRecords,
  isWaterType,
  loadLandblock,
  type Placement,
  type RecordFailure,
  type Records,
  type RecordSource,
  replaceGround,
  terrainTypeOf,
} from '@portalspace/dats';
import { type Color, createLooks, GROWTH_METERS_MIN, type Looks } from './looks.ts';
import { forEachVertex, sampleField } from './paint/field.ts';
import { type Frame, frameOf, landblocksIn, landblocksUnder } from './paint/frame.ts';
import { paintGround, printed } from './paint/ground.ts';
import { paintRoads } from './paint/roads.ts';
import { mix, Sheet } from './paint/sheet.ts';
import { paintHouses, paintStructures, paintTrees, SHADOW_REACH, type Thing, vivid } from './paint/things.ts';
import { NO_GROUND, Survey } from './survey.ts';

/** Up to this many metres to a pixel, each roof and tree is drawn. */
const THINGS_METERS_PER_PIXEL = 3;
/** How far a thing or its shadow may reach from its landblock. */
const OVERHANG_METERS = 48;
const RECORDS_BYTES_MAX = 6 * 1024 * 1024;
const THING_PIXELS_MIN = 1.5;
/** Metres. A jetty or a garden is drawn however low it is. */
const LOW_THING_RADIUS_MIN = 2;

/** Paints the tiles of one world, one at a time. */
export class Painter {
  readonly #region: Region;
  readonly #source: RecordSource;
  readonly #looks: Looks;
  readonly #survey: Survey;
  /** Terrain records that replace the dats'. */
  readonly #edited = new Map<number, Uint8Array>();
  /** By terrain word, with and without what grows there. */
  readonly #colors = { bare: new Map<number, Color>(), grown: new Map<number, Color>() };
  readonly #records: Records;

  constructor(dats: RecordSource, region: Region) {
    this.#region = region;
    this.#source = { read: async (dat, id) => (dat === 'cell' && this.#edited.get(id)) || dats.read(dat, id) };
    const unedited = createRecords(dats, { cacheBytesMax: RECORDS_BYTES_MAX });
    const fresh = (id: number): Promise<Result<LandBlock, RecordFailure>> =>
      createRecords(this.#source).find('LandBlock', id);
    this.#records = replaceGround(unedited, (_, id) => (this.#edited.has(id) ? fresh(id) : undefined));
    this.#looks = createLooks(unedited, region);
    this.#survey = new Survey(this.#source, unedited);
  }

  /** Gives a landblock another terrain record, or without one the dats' own. */
  edit(landblock: ChunkKey, terrain: Uint8Array | undefined): void {
    if (terrain) this.#edited.set(terrainRecordId(landblock), terrain);
    else this.#edited.delete(terrainRecordId(landblock));
    this.#survey.forget(landblock);
  }

  /** RGBA, top row first. */
  async paint(tile: TileAddress): Promise<Uint8Array> {
    const frame = frameOf(tile);
    const survey = this.#survey;
    const landblocks = landblocksUnder(frame);
    const showsThings = frame.metersPerPixel <= THINGS_METERS_PER_PIXEL;
    await survey.cover(landblocks);
    await this.#learnColors(frame);
    const sheet = new Sheet();
    const colors = showsThings ? this.#colors.bare : this.#colors.grown;
    paintGround(sheet, frame, sampleField(frame, survey, this.#region.land.heightTable, colors));
    paintRoads(sheet, frame, survey);
    if (showsThings) await this.#paintThings(sheet, frame);
    else
      paintHouses(
        sheet,
        frame,
        landblocks.flatMap((id) => survey.buildings.get(id) ?? []),
      );
    return new Uint8Array(sheet.rgba.buffer);
  }

  async #learnColors(frame: Frame): Promise<void> {
    const { bare, grown } = this.#colors;
    const words = new Set<number>();
    forEachVertex(frame, (vertex) => words.add(this.#survey.words[vertex]));
    for (const word of words) {
      if (word === NO_GROUND || bare.has(word) || isWaterType(terrainTypeOf(word))) continue;
      const ground = printed(await this.#looks.ground(terrainTypeOf(word)));
      const { color, cover } = await this.#looks.growth(word);
      bare.set(word, ground);
      grown.set(word, mix(ground, vivid(color), 0.85 * cover));
    }
  }

  async #paintThings(sheet: Sheet, frame: Frame): Promise<void> {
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
    for (const id of landblocksIn(frame, OVERHANG_METERS)) {
      const { scenery, objects, buildings } = await loadLandblock(this.#records, this.#region, id, { cells: false });
      await collect(scenery, trees);
      await collect([...objects, ...buildings], structures);
    }
    paintTrees(sheet, frame, trees);
    paintStructures(sheet, frame, structures);
  }
}
