import { chunkAlong, chunkKey, OUTDOORS, shareChunk } from '@portalspace/space';
import { type Box, overlaps } from '../box.ts';
import { type PlacedCollider, tileAlong, tileOf } from '../colliders.ts';
import { OVERHANG_METERS } from '../load/clutter.ts';
import { type ChunkCollision, squareAlong, SQUARES_PER_SIDE } from '../load/collision.ts';
import type { Contents, Zone } from '../load/rooms.ts';
import type { Near } from '../scratch.ts';
import { enlist } from '../shortlist.ts';
import { type CollisionSpace, roomOf } from '../space.ts';

function surveyContents(near: Near, { solids, bounds, doorways }: Contents, box: Box): void {
  const { minX, minY, minZ, maxX, maxY, maxZ } = box;
  for (let i = 0, at = 0; at < bounds.length; i++, at += 6) {
    if (!(bounds[at] <= maxX && bounds[at + 1] <= maxY && bounds[at + 2] <= maxZ)) continue;
    if (bounds[at + 3] >= minX && bounds[at + 4] >= minY && bounds[at + 5] >= minZ) enlist(near.solids, solids[i]);
  }
  for (let i = 0; i < doorways.length; i++) {
    if (!overlaps(doorways[i].box, box)) continue;
    enlist(near.doorways, doorways[i]);
    enlist(near.zones, doorways[i].to);
  }
}

function surveySquares(near: Near, { squares }: ChunkCollision, column: number, row: number, box: Box): void {
  const east = Math.min(SQUARES_PER_SIDE - 1, squareAlong(box.maxX, column));
  const north = Math.min(SQUARES_PER_SIDE - 1, squareAlong(box.maxY, row));
  const south = Math.max(0, squareAlong(box.minY, row));
  for (let x = Math.max(0, squareAlong(box.minX, column)); x <= east; x++) {
    for (let y = south; y <= north; y++) {
      const square = squares[x * SQUARES_PER_SIDE + y];
      if (square) surveyContents(near, square, box);
    }
  }
}

function surveyOutdoors(near: Near, space: CollisionSpace, box: Box): void {
  const east = chunkAlong(box.maxX + OVERHANG_METERS);
  const north = chunkAlong(box.maxY + OVERHANG_METERS);
  const south = chunkAlong(box.minY - OVERHANG_METERS);
  for (let column = chunkAlong(box.minX - OVERHANG_METERS); column <= east; column++) {
    for (let row = south; row <= north; row++) {
      const chunk = space.chunks.get(chunkKey(column, row));
      if (chunk) surveySquares(near, chunk, column, row, box);
    }
  }
}

const seesOutside = (space: CollisionSpace, zone: Zone, box: Box): boolean =>
  zone === OUTDOORS || roomOf(space, zone, box.minX, box.minY)?.sealed === false;

/** Dungeons overlap each other and the land above them, so being at the same coordinates is not enough. */
function canTouch(space: CollisionSpace, zone: Zone, box: Box, collider: PlacedCollider): boolean {
  const bothIndoors = zone !== OUTDOORS && collider.zone !== OUTDOORS;
  if (bothIndoors && shareChunk(zone, collider.zone)) return true;
  return seesOutside(space, zone, box) && seesOutside(space, collider.zone, box);
}

function surveyListed(near: Near, space: CollisionSpace, zone: Zone, box: Box, listed: PlacedCollider[]): void {
  for (let i = 0; i < listed.length; i++) {
    if (overlaps(listed[i].solid.box, box) && canTouch(space, zone, box, listed[i])) enlist(near.colliders, listed[i]);
  }
}

/** Fills `near.colliders` alone. */
export function surveyColliders(near: Near, space: CollisionSpace, zone: Zone, box: Box): void {
  near.colliders.count = 0;
  const { byTile, wide } = space.colliders;
  if (wide.length > 0) surveyListed(near, space, zone, box, wide);
  if (byTile.size === 0) return;
  const west = tileAlong(box.minX);
  const south = tileAlong(box.minY);
  for (let x = tileAlong(box.maxX) - west; x >= 0; x--) {
    for (let y = tileAlong(box.maxY) - south; y >= 0; y--) {
      const listed = byTile.get(tileOf(west + x, south + y));
      if (listed) surveyListed(near, space, zone, box, listed);
    }
  }
}

function surveyZone(near: Near, space: CollisionSpace, zone: Zone, box: Box): void {
  if (zone === OUTDOORS) return surveyOutdoors(near, space, box);
  const room = roomOf(space, zone, box.minX, box.minY);
  if (room) surveyContents(near, room, box);
}

/** Fills `near` with what is in a box, for someone in `zone`: there, and beyond every doorway that is in the box too. */
export function survey(near: Near, space: CollisionSpace, zone: Zone, box: Box): void {
  near.doorways.count = near.solids.count = 0;
  near.zones.items[0] = zone;
  near.zones.count = 1;
  for (let i = 0; i < near.zones.count; i++) surveyZone(near, space, near.zones.items[i], box);
  surveyColliders(near, space, zone, box);
}

/** As `survey`, without what is beyond doorways. */
export function surveyWithin(near: Near, space: CollisionSpace, zone: Zone, box: Box): void {
  near.doorways.count = near.solids.count = near.zones.count = 0;
  surveyZone(near, space, zone, box);
  surveyColliders(near, space, zone, box);
}
