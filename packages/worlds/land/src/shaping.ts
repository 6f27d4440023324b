// What builders' brushes have done to land. They work on the corners of the outdoor cells.
import {
  CELL_METERS,
  CELLS_PER_SIDE,
  type ChunkEdit,
  type ChunkKey,
  clamp,
  type GroundGrid,
  levelOnPads,
  originOf,
  type Pad,
  padsIn,
  vertexEditsIn,
} from '@portalspace/space';
import { Cover, type Shares } from './cover.ts';
import { heightOn } from './grid.ts';

/** The `scenery` of an edit. Stored edits hold these numbers. */
export const Growth = { natural: 0, none: 1, woods: 2, pines: 3, boulders: 4 } as const;

export interface VertexGround {
  /** An index into `LIFTS`. */
  height: number;
  /** A `Cover`. */
  type: number;
  road: number;
  /** A `Growth`. */
  scenery: number;
}

export const UNEDITED: VertexGround = { height: 128, type: Cover.natural, road: 0, scenery: Growth.natural };

/** How far a vertex is lifted: in steps of 25 cm up to 10 m, of 50 cm up to 30 m, and then of 2 m. */
export const LIFTS: readonly number[] = Array.from({ length: 256 }, (_, index) => {
  const steps = Math.abs(index - UNEDITED.height);
  const meters = steps <= 40 ? steps / 4 : steps <= 80 ? steps / 2 - 10 : 2 * steps - 130;
  return index < UNEDITED.height ? -meters : meters;
});

const VERTICES = CELLS_PER_SIDE + 1;
const ROAD_RADIUS_METERS = 2.6;
/** A road's share falls from whole to none over this distance, which is more than any drawn square near the viewer. */
const ROAD_FADE_METERS = 8;
/** The steps to the neighbours that a road may join. */
const JOINS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** One chunk's edits, which can be asked about any point of it. */
export class Shaping {
  readonly isEmpty: boolean;
  /** How far the ground is lifted. */
  readonly lifts: GroundGrid;
  readonly pads: Pad[];
  readonly #vertices: VertexGround[] = Array.from({ length: VERTICES * VERTICES }, () => UNEDITED);
  /** Each is a start and a step, counted in cells from the chunk's corner. */
  readonly #roads: number[][];

  constructor(chunk: ChunkKey, all: readonly ChunkEdit[] = []) {
    const edits = vertexEditsIn(all);
    this.pads = padsIn(all);
    this.isEmpty = edits.length + this.pads.length === 0;
    for (const { vertex, ...changed } of edits) this.#vertices[vertex] = { ...UNEDITED, ...changed };
    const { x: west, y: south } = originOf(chunk);
    this.lifts = {
      west,
      south,
      squareWidth: CELL_METERS,
      squareDepth: CELL_METERS,
      columns: CELLS_PER_SIDE,
      rows: CELLS_PER_SIDE,
      heights: Float32Array.from(this.#vertices, ({ height }) => LIFTS[height]),
      diagonals: new Uint8Array(CELLS_PER_SIDE * CELLS_PER_SIDE),
    };
    const hasRoad = (column: number, row: number): boolean =>
      row >= 0 && row < VERTICES && this.#vertices[column * VERTICES + row]?.road > 0;
    this.#roads = edits.flatMap(({ vertex }) => {
      const [column, row] = [Math.floor(vertex / VERTICES), vertex % VERTICES];
      // A road cuts a corner only if it has no way round.
      const joins = ([east, north]: number[]): boolean =>
        hasRoad(column + east, row + north) &&
        (east * north === 0 || !(hasRoad(column + east, row) || hasRoad(column, row + north)));
      return hasRoad(column, row) ? JOINS.filter(joins).map((step) => [column, row, ...step]) : [];
    });
  }

  liftAt(x: number, y: number): number {
    return this.isEmpty ? 0 : heightOn(this.lifts, x, y);
  }

  /** The height of ground whose own is `z`. */
  heightAt(x: number, y: number, z: number): number {
    return levelOnPads(this.pads, x, y, z + this.liftAt(x, y));
  }

  /** The nearest. */
  vertexAt(x: number, y: number): VertexGround {
    const [column, row] = this.#cellsTo(x, y).map(Math.round);
    return this.#vertices[column * VERTICES + row];
  }

  /** The natural shares, with what has been painted over them, and the roads. */
  paint(natural: Shares, x: number, y: number): Shares {
    if (this.isEmpty) return natural;
    const [east, north] = this.#cellsTo(x, y);
    const [column, row] = [east, north].map((cells) => Math.min(CELLS_PER_SIDE - 1, Math.floor(cells)));
    const shares: Shares = [0, 0, 0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const [across, along] = [column + (corner & 1), row + (corner >> 1)];
      const weight = (1 - Math.abs(east - across)) * (1 - Math.abs(north - along));
      const { type } = this.#vertices[across * VERTICES + along];
      for (let at = 0; at < 4; at++)
        shares[at] += weight * (type === Cover.natural ? natural[at] : Number(type === Cover.rock + at));
    }
    shares[3] = Math.max(shares[3], 0.5 + (ROAD_RADIUS_METERS - this.#metersToRoad(east, north)) / ROAD_FADE_METERS);
    return shares;
  }

  #cellsTo(x: number, y: number): number[] {
    const { west, south } = this.lifts;
    return [x - west, y - south].map((meters) => clamp(meters / CELL_METERS, 0, CELLS_PER_SIDE));
  }

  #metersToRoad(east: number, north: number): number {
    let nearest = Infinity;
    for (const [column, row, across, along] of this.#roads) {
      const way = clamp(
        ((east - column) * across + (north - row) * along) / (across * across + along * along || 1),
        0,
        1,
      );
      const [x, y] = [east - column - way * across, north - row - way * along];
      nearest = Math.min(nearest, x * x + y * y);
    }
    return CELL_METERS * Math.sqrt(nearest);
  }
}
