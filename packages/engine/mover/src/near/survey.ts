import { chunkAlong, chunkKey, OUTDOORS, type Point, shareChunk } from '@portalspace/space';
import { type Box, overlaps } from '../box.ts';
import { type PlacedCollider, tileAlong, tileOf } from '../colliders.ts';
import { isCluttered, OVERHANG_METERS } from '../load/clutter.ts';
import { type ChunkCollision, squareAlong, SQUARES_PER_SIDE } from '../load/collision.ts';
import type { Contents, Doorway, Zone } from '../load/rooms.ts';
import type { Solid } from '../load/solid.ts';
import { type CollisionSpace, roomOf } from '../space.ts';

/** A small set that keeps its storage from one use to the next. Only the first `count` items are in it. */
export interface Shortlist<T> {
  items: T[];
  count: number;
}

export const createShortlist = <T>(): Shortlist<T> => ({ items: [], count: 0 });

export function isListed<T>({ items, count }: Shortlist<T>, item: T): boolean {
  for (let i = 0; i < count; i++) if (items[i] === item) return true;
  return false;
}

export function enlist<T>(list: Shortlist<T>, item: T): void {
  if (!isListed(list, item)) list.items[list.count++] = item;
}

/** What `survey` last found. */
export const near = {
  zones: createShortlist<Zone>(),
  doorways: createShortlist<Doorway>(),
  solids: createShortlist<Solid>(),
  colliders: createShortlist<PlacedCollider>(),
};

function surveyContents({ solids, doorways }: Contents, box: Box): void {
  for (let i = 0; i < solids.length; i++) if (overlaps(solids[i].box, box)) enlist(near.solids, solids[i]);
  for (let i = 0; i < doorways.length; i++) {
    if (!overlaps(doorways[i].box, box)) continue;
    enlist(near.doorways, doorways[i]);
    enlist(near.zones, doorways[i].to);
  }
}

function surveySquares({ squares }: ChunkCollision, column: number, row: number, box: Box): void {
  const east = Math.min(SQUARES_PER_SIDE - 1, squareAlong(box.maxX, column));
  const north = Math.min(SQUARES_PER_SIDE - 1, squareAlong(box.maxY, row));
  const south = Math.max(0, squareAlong(box.minY, row));
  for (let x = Math.max(0, squareAlong(box.minX, column)); x <= east; x++) {
    for (let y = south; y <= north; y++) {
      const square = squares[x * SQUARES_PER_SIDE + y];
      if (square) surveyContents(square, box);
    }
  }
}

function surveyOutdoors(space: CollisionSpace, box: Box): void {
  const east = chunkAlong(box.maxX + OVERHANG_METERS);
  const north = chunkAlong(box.maxY + OVERHANG_METERS);
  const south = chunkAlong(box.minY - OVERHANG_METERS);
  for (let column = chunkAlong(box.minX - OVERHANG_METERS); column <= east; column++) {
    for (let row = south; row <= north; row++) {
      const chunk = space.chunks.get(chunkKey(column, row));
      if (chunk) surveySquares(chunk, column, row, box);
    }
  }
}

/** Whether one stride from a point outdoors is sure to meet no solid and no doorway of any chunk. */
export function isInTheOpen(space: CollisionSpace, point: Point): boolean {
  const reach = OVERHANG_METERS + 1;
  const east = chunkAlong(point.x + reach);
  const north = chunkAlong(point.y + reach);
  const south = chunkAlong(point.y - reach);
  for (let column = chunkAlong(point.x - reach); column <= east; column++) {
    for (let row = south; row <= north; row++) {
      const chunk = space.chunks.get(chunkKey(column, row));
      if (chunk && isCluttered(chunk.clutter, chunk.key, point)) return false;
    }
  }
  return true;
}

const seesOutside = (space: CollisionSpace, zone: Zone, box: Box): boolean =>
  zone === OUTDOORS || roomOf(space, zone, box.minX, box.minY)?.sealed === false;

/** Dungeons overlap each other and the land above them, so being at the same coordinates is not enough. */
function canTouch(space: CollisionSpace, zone: Zone, box: Box, collider: PlacedCollider): boolean {
  const bothIndoors = zone !== OUTDOORS && collider.zone !== OUTDOORS;
  if (bothIndoors && shareChunk(zone, collider.zone)) return true;
  return seesOutside(space, zone, box) && seesOutside(space, collider.zone, box);
}

function surveyListed(space: CollisionSpace, zone: Zone, box: Box, listed: PlacedCollider[]): void {
  for (let i = 0; i < listed.length; i++) {
    if (overlaps(listed[i].solid.box, box) && canTouch(space, zone, box, listed[i])) enlist(near.colliders, listed[i]);
  }
}

/** Fills `near.colliders` alone. */
export function surveyColliders(space: CollisionSpace, zone: Zone, box: Box): void {
  near.colliders.count = 0;
  const { byTile, wide } = space.colliders;
  if (wide.length > 0) surveyListed(space, zone, box, wide);
  if (byTile.size === 0) return;
  const west = tileAlong(box.minX);
  const south = tileAlong(box.minY);
  for (let x = tileAlong(box.maxX) - west; x >= 0; x--) {
    for (let y = tileAlong(box.maxY) - south; y >= 0; y--) {
      const listed = byTile.get(tileOf(west + x, south + y));
      if (listed) surveyListed(space, zone, box, listed);
    }
  }
}

function surveyZone(space: CollisionSpace, zone: Zone, box: Box): void {
  if (zone === OUTDOORS) return surveyOutdoors(space, box);
  const room = roomOf(space, zone, box.minX, box.minY);
  if (room) surveyContents(room, box);
}

/** Fills `near` with what is in a box, for someone in `zone`: there, and beyond every doorway that is in the box too. */
export function survey(space: CollisionSpace, zone: Zone, box: Box): void {
  near.doorways.count = near.solids.count = 0;
  near.zones.items[0] = zone;
  near.zones.count = 1;
  for (let i = 0; i < near.zones.count; i++) surveyZone(space, near.zones.items[i], box);
  surveyColliders(space, zone, box);
}

/** As `survey`, without what is beyond doorways. */
export function surveyWithin(space: CollisionSpace, zone: Zone, box: Box): void {
  near.doorways.count = near.solids.count = near.zones.count = 0;
  surveyZone(space, zone, box);
  surveyColliders(space, zone, box);
}
