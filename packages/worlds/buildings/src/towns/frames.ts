// The shapes of a town's buildings, whatever they are built of.

export type BuildingKind = 'cottage' | 'house' | 'shop' | 'inn' | 'block' | 'hall';

export interface Frame {
  /** In cells. The front is the top row. */
  columns: number;
  rows: number;
  /** For each storey, the letter of its main room, and then that of the room to its east if it is wide enough for one. */
  uses: string[];
  /** The east room has one storey, and stands back from the street. */
  hasWing?: boolean;
  /** The gable faces the street. */
  isGabled?: boolean;
}

/** There are few, so that a town's shells are drawn many at a time. Stairs need four cells one way or the other. */
export const FRAMES: Record<BuildingKind, Frame[]> = {
  cottage: [
    { columns: 3, rows: 3, uses: ['h'] },
    { columns: 3, rows: 3, uses: ['h'], isGabled: true },
    { columns: 4, rows: 3, uses: ['h'] },
    { columns: 5, rows: 3, uses: ['kb'], hasWing: true },
  ],
  house: [
    { columns: 4, rows: 3, uses: ['p', 'b'] },
    { columns: 3, rows: 4, uses: ['p', 'b'], isGabled: true },
    { columns: 4, rows: 3, uses: ['k', 'b'] },
    { columns: 3, rows: 4, uses: ['k', 'p', 'b'], isGabled: true },
    { columns: 4, rows: 4, uses: ['p', 'b'], isGabled: true },
    { columns: 6, rows: 3, uses: ['pk', 'b'], hasWing: true },
  ],
  shop: [
    { columns: 3, rows: 4, uses: ['s', 'h'], isGabled: true },
    { columns: 4, rows: 3, uses: ['s', 'h'] },
    { columns: 4, rows: 4, uses: ['s', 'p', 'b'], isGabled: true },
    { columns: 5, rows: 4, uses: ['s', 'h'] },
  ],
  inn: [
    { columns: 5, rows: 4, uses: ['t', 'b'] },
    { columns: 7, rows: 4, uses: ['tk', 'bb', 'bb'] },
  ],
  block: [
    { columns: 3, rows: 4, uses: ['s', 'p', 'o', 'b'], isGabled: true },
    { columns: 4, rows: 4, uses: ['p', 'k', 'o', 'b'] },
    { columns: 5, rows: 4, uses: ['s', 'h', 'h', 'h'] },
    { columns: 5, rows: 5, uses: ['t', 'o', 'p', 'b', 'b'] },
    { columns: 6, rows: 4, uses: ['sc', 'pb', 'kb', 'ob', 'pb'] },
    { columns: 7, rows: 5, uses: ['ss', 'oo', 'pb', 'kb', 'pb', 'ob'] },
  ],
  hall: [
    { columns: 5, rows: 5, uses: ['p', 'o'], isGabled: true },
    { columns: 7, rows: 5, uses: ['po', 'oo', 'cb'] },
  ],
};
