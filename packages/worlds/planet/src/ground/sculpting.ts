// What builders' brushes have done to a planet. They work on its own vertices, which are stored cell by cell.
import { CELL_METERS, type ChunkEdit, lerp, SCULPTED_SIDE, type SculptedCell, worksIn } from '@portalspace/space';
import { FINEST_SQUARE_METERS } from '@portalspace/space/scene';
import { Cover, Growth } from '@portalspace/land/brush-codes';
import { type GroundCover, Share } from './cover.ts';

/** More than there are cells along the planet's side. */
const CELL_ROWS = 0x200000;

const cellAlong = (vertex: number): number => Math.floor(vertex / SCULPTED_SIDE);

/** The sculpted cells among some edits, which can be asked about any point. */
export class Sculpting {
  readonly #cells = new Map<number, SculptedCell>();

  constructor(edits: readonly ChunkEdit[]) {
    for (const cell of worksIn<SculptedCell>(edits, 'terrain'))
      this.#cells.set(cell.east * CELL_ROWS + cell.north, cell);
  }

  /** In metres. */
  liftAt(x: number, y: number): number {
    if (this.#cells.size === 0) return 0;
    const [east, north] = [x / FINEST_SQUARE_METERS, y / FINEST_SQUARE_METERS];
    const [column, row] = [Math.floor(east), Math.floor(north)];
    const along = (at: number): number =>
      lerp(this.#valueAt('lifts', at, row), this.#valueAt('lifts', at, row + 1), north - row);
    return lerp(along(column), along(column + 1), east - column) / 100;
  }

  /** A `Growth`. Nothing grows on a road. */
  growthAt(x: number, y: number): number {
    return this.#nearest('roads', x, y) > 0 ? Growth.none : this.#nearest('growths', x, y);
  }

  paint(x: number, y: number, cover: GroundCover): void {
    if (this.#cells.size === 0) return;
    const type = this.#nearest('roads', x, y) > 0 ? Cover.earth : this.#nearest('covers', x, y);
    if (type !== Cover.natural) cover.shares.fill(0);
    if (type >= Cover.rock) cover.shares[Share.rock + type - Cover.rock] = 1;
    const growth = this.growthAt(x, y);
    if (growth !== Growth.natural) cover.woods = Number(growth === Growth.woods || growth === Growth.pines);
  }

  #nearest(field: 'covers' | 'growths' | 'roads', x: number, y: number): number {
    const vertexAlong = (meters: number): number => Math.round((meters * SCULPTED_SIDE) / CELL_METERS);
    return this.#cells.size === 0 ? 0 : this.#valueAt(field, vertexAlong(x), vertexAlong(y));
  }

  #valueAt(field: 'lifts' | 'covers' | 'growths' | 'roads', column: number, row: number): number {
    const [east, north] = [cellAlong(column), cellAlong(row)];
    const vertex = (column - east * SCULPTED_SIDE) * SCULPTED_SIDE + row - north * SCULPTED_SIDE;
    return this.#cells.get(east * CELL_ROWS + north)?.[field]?.[vertex] ?? 0;
  }
}
