import { BRUSH_LIFT_METERS_MAX } from '@portalspace/protocol';
import { CELL_METERS, chunksWithin, SCULPTED_SIDE, type SculptedCell, WORLD_REACH_METERS } from '@portalspace/space';
import { z } from 'zod';
import { Declined } from '../entries.ts';
import type { WorkKind } from './kind.ts';

export type SavedCell = Omit<SculptedCell, 'kind'>;

/** Ground is shaded by the heights this far around it. */
const NEIGHBOURS_METERS = 4;

const line = z
  .int()
  .min(0)
  .max(WORLD_REACH_METERS / CELL_METERS);
const listOf = (least: number, most: number): z.ZodType<number[] | undefined> =>
  z
    .array(z.int().min(least).max(most))
    .length(SCULPTED_SIDE * SCULPTED_SIDE)
    .optional();

export const keyOfCell = ({ east, north }: SavedCell): string => `${east}_${north}`;

/** What brushes have done to one cell of a planet. */
export const TERRAIN: WorkKind<SavedCell> = {
  plural: 'cells',
  /** Some 29 km², and 100 MB of memory if all of it is both shaped and painted. */
  countMax: 50_000,
  schema: z.strictObject({
    east: line,
    north: line,
    lifts: listOf(-100 * BRUSH_LIFT_METERS_MAX, 100 * BRUSH_LIFT_METERS_MAX),
    covers: listOf(0, 5),
    growths: listOf(0, 31),
    roads: listOf(0, 1),
  }),
  reach({ east, north }) {
    const [minX, minY] = [east, north].map((cells) => Math.max(0, cells * CELL_METERS - NEIGHBOURS_METERS));
    const [maxX, maxY] = [east, north].map((cells) => (cells + 1) * CELL_METERS + NEIGHBOURS_METERS);
    return [...chunksWithin({ minX, minY, maxX, maxY })];
  },
  worksIn: (_, reaching) => reaching.map(([, cell]) => ({ kind: 'terrain', ...cell })),
  async prepare({ foundation }, key, _before, value) {
    if (value && !foundation.fineGround) throw new Declined('invalid', 'Only a planet has terrain in cells.');
    if (value && key !== keyOfCell(value))
      throw new Declined('invalid', `That cell of terrain must have the key ${keyOfCell(value)}.`);
    return { value };
  },
};
