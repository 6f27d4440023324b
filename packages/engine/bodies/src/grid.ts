import { type Box, tileAlong, tileOf } from '@portalspace/mover';
import type { RigidBody } from './body.ts';

const NONE: ReadonlySet<RigidBody> = new Set();

export function touchesBox({ centre: { x, y, z }, radius }: RigidBody, box: Box): boolean {
  const isBeside = x + radius < box.minX || x - radius > box.maxX || y + radius < box.minY || y - radius > box.maxY;
  return !isBeside && z + radius >= box.minZ && z - radius <= box.maxZ;
}

/** Bodies by the squares that they cover. */
export class BodyGrid {
  readonly #squares = new Map<number, Set<RigidBody>>();
  readonly #bodies = new Set<RigidBody>();

  /** Adds a body, or follows it to where it is now. */
  update(body: RigidBody): void {
    const { centre, radius, span } = body;
    const west = tileAlong(centre.x - radius);
    const south = tileAlong(centre.y - radius);
    const east = tileAlong(centre.x + radius);
    const north = tileAlong(centre.y + radius);
    if (span?.west === west && span.south === south && span.east === east && span.north === north) return;
    this.remove(body);
    this.#bodies.add(body);
    body.span = { west, south, east, north };
    for (let column = west; column <= east; column++) {
      for (let row = south; row <= north; row++) {
        const key = tileOf(column, row);
        this.#squares.set(key, (this.#squares.get(key) ?? new Set<RigidBody>()).add(body));
      }
    }
  }

  remove(body: RigidBody): void {
    const { span } = body;
    if (!span) return;
    this.#bodies.delete(body);
    body.span = undefined;
    for (let column = span.west; column <= span.east; column++) {
      for (let row = span.south; row <= span.north; row++) {
        const listed = this.#squares.get(tileOf(column, row))!;
        listed.delete(body);
        if (listed.size === 0) this.#squares.delete(tileOf(column, row));
      }
    }
  }

  inSquare(column: number, row: number): ReadonlySet<RigidBody> {
    return this.#squares.get(tileOf(column, row)) ?? NONE;
  }

  /** Those whose spheres may touch a box, whatever their cells. */
  within(box: Box): RigidBody[] {
    const west = tileAlong(box.minX);
    const south = tileAlong(box.minY);
    const east = tileAlong(box.maxX);
    const north = tileAlong(box.maxY);
    if (!((east - west + 1) * (north - south + 1) <= this.#bodies.size + 4))
      return [...this.#bodies].filter((body) => touchesBox(body, box));
    const found: RigidBody[] = [];
    for (let column = west; column <= east; column++) {
      for (let row = south; row <= north; row++) {
        for (const body of this.inSquare(column, row)) {
          if (!touchesBox(body, box)) continue;
          const span = body.span!;
          // One that covers several squares is taken from the first.
          if (column === Math.max(west, span.west) && row === Math.max(south, span.south)) found.push(body);
        }
      }
    }
    return found;
  }
}
