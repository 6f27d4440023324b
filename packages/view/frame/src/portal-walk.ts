import { add, distanceFromPlane, OUTDOORS, roomContains, times, type Vec3 } from '@portalspace/space';
import type { Interior, RoomOpening, SceneRoom } from '@portalspace/space/scene';
import { type Camera, type Rect, toClip } from './camera.ts';

/** What a walk through openings has seen. */
export interface Walk {
  rooms: SceneRoom[];
  /** Openings to the outdoors, with the part of the picture that each shows in. */
  exits: Map<RoomOpening, Rect>;
}

/** An opening is clipped this close to the eye: far nearer than anything else, so that none is lost on a threshold. */
const DEPTH_MIN_METERS = 1e-6;
/** Ends a walk through damaged cells. A sound one takes a few steps for each room in sight. */
const STEPS_MAX = 4096;

export function unite(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
    top: Math.max(a.top, b.top),
  };
}

const covers = (outer: Rect, inner: Rect): boolean =>
  outer.left <= inner.left && outer.right >= inner.right && outer.bottom <= inner.bottom && outer.top >= inner.top;

/** Keeps the part of a convex polygon on which `side` is not negative. */
function clipPolygon(polygon: Vec3[], side: (point: Vec3) => number): Vec3[] {
  const kept: Vec3[] = [];
  polygon.forEach((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [a, b] = [side(from), side(to)];
    if (a >= 0) kept.push(from);
    if (a >= 0 !== b >= 0) kept.push(add(times(from, b / (b - a)), times(to, a / (a - b))));
  });
  return kept;
}

/** Around an outline in the picture, if all of it is ahead of the eye. */
function boundsOf({ eye, right, up, forward }: Camera, corners: Vec3[]): Rect | undefined {
  const rect = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const corner of corners) {
    const x = corner[0] - eye[0];
    const y = corner[1] - eye[1];
    const z = corner[2] - eye[2];
    const depth = x * forward[0] + y * forward[1] + z * forward[2];
    if (!(depth > DEPTH_MIN_METERS)) return undefined;
    const across = (x * right[0] + y * right[1] + z * right[2]) / depth;
    const above = (x * up[0] + y * up[1] + z * up[2]) / depth;
    rect.left = Math.min(rect.left, across);
    rect.right = Math.max(rect.right, across);
    rect.bottom = Math.min(rect.bottom, above);
    rect.top = Math.max(rect.top, above);
  }
  return rect;
}

const overlap = (a: Rect, b: Rect): boolean =>
  a.left < b.right && a.right > b.left && a.bottom < b.top && a.top > b.bottom;

/** The part of `within` that an opening covers. It must face out of its room for a viewer inside, in for one outside. */
export function narrowTo(
  camera: Camera,
  opening: RoomOpening,
  within: Rect,
  from: 'inside' | 'outside',
): Rect | undefined {
  const beyond = distanceFromPlane(opening.plane, camera.eye[0], camera.eye[1], camera.eye[2]);
  if (from === 'inside' ? beyond >= 0 : beyond <= 0) return undefined;
  if (toClip(camera, opening.center)[2] < -opening.radius) return undefined;
  // Most openings are wholly in view or wholly out of it, and need no clipping.
  const whole = boundsOf(camera, opening.corners);
  if (whole && !overlap(within, whole)) return undefined;
  if (whole && covers(within, whole)) return whole.left < whole.right && whole.bottom < whole.top ? whole : undefined;
  let polygon = opening.corners.map((corner) => toClip(camera, corner));
  polygon = clipPolygon(polygon, (p) => p[2] - DEPTH_MIN_METERS);
  polygon = clipPolygon(polygon, (p) => p[0] - within.left * p[2]);
  polygon = clipPolygon(polygon, (p) => within.right * p[2] - p[0]);
  polygon = clipPolygon(polygon, (p) => p[1] - within.bottom * p[2]);
  polygon = clipPolygon(polygon, (p) => within.top * p[2] - p[1]);
  const xs = polygon.map((p) => p[0] / p[2]);
  const ys = polygon.map((p) => p[1] / p[2]);
  const rect = {
    left: Math.max(within.left, Math.min(...xs)),
    right: Math.min(within.right, Math.max(...xs)),
    bottom: Math.max(within.bottom, Math.min(...ys)),
    top: Math.min(within.top, Math.max(...ys)),
  };
  return rect.left < rect.right && rect.bottom < rect.top ? rect : undefined;
}

/** Looks on through every opening of the given rooms, narrowing the view at each. */
export function walkPortals(camera: Camera, interior: Interior, starts: { cell: number; rect: Rect }[]): Walk {
  const seen = new Map<SceneRoom, Rect>();
  const exits: Walk['exits'] = new Map();
  const queue = [...starts];
  for (let step = 0; step < Math.min(queue.length, STEPS_MAX); step++) {
    const room = interior.get(queue[step].cell);
    const before = room && seen.get(room);
    if (!room || (before && covers(before, queue[step].rect))) continue;
    const view = before ? unite(before, queue[step].rect) : queue[step].rect;
    seen.set(room, view);
    for (const opening of room.openings) {
      const rect = narrowTo(camera, opening, view, 'inside');
      if (rect && opening.to === OUTDOORS) exits.set(opening, rect);
      else if (rect) queue.push({ cell: opening.to, rect });
    }
  }
  return { rooms: [...seen.keys()], exits };
}

/** An eye in the plane of an opening would see it edge on, from neither side. */
const CLEARANCE_METERS = 0.002;
/** How far a tracked cell may lag behind the eye. */
const LAG_METERS = 0.3;

/** Whether a point lies straight in front of, or behind, an opening's outline. */
function facesOutline({ corners, plane: { normal } }: RoomOpening, point: Vec3): boolean {
  const turns = corners.map((from, i) => {
    const to = corners[(i + 1) % corners.length];
    let turn = 0;
    for (let axis = 0; axis < 3; axis++) {
      const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
      turn += normal[axis] * ((to[a] - from[a]) * (point[b] - from[b]) - (to[b] - from[b]) * (point[a] - from[a]));
    }
    return turn;
  });
  return turns.every((turn) => turn >= -1e-9) || turns.every((turn) => turn <= 1e-9);
}

/**
 * Decides which side of a threshold the eye is on, and moves it just clear of the opening's plane. `entrances` are the
 * rooms that an eye outdoors may have entered.
 */
export function settleEye(
  eye: Vec3,
  room: SceneRoom | undefined,
  { interior, entrances }: { interior: Interior | undefined; entrances: SceneRoom[] },
): { eye: Vec3; room: SceneRoom | undefined } {
  for (const owner of room ? [room] : entrances) {
    for (const opening of owner.openings) {
      if (!room && opening.to !== OUTDOORS) continue;
      const beyond = distanceFromPlane(opening.plane, ...eye);
      const crossed = room ? beyond : -beyond;
      if (crossed < -CLEARANCE_METERS || crossed > LAG_METERS || !facesOutline(opening, eye)) continue;
      const clear = beyond > 0 ? Math.max(beyond, CLEARANCE_METERS) : Math.min(beyond, -CLEARANCE_METERS);
      const moved = add(eye, times(opening.plane.normal, clear - beyond));
      return { eye: moved, room: beyond > 0 ? interior?.get(opening.to) : owner };
    }
  }
  return { eye, room };
}

/** A free camera that has left its room through a wall sees no opening properly, and gets all that the room can see. */
export function walkFrom(camera: Camera, interior: Interior, room: SceneRoom, rect: Rect): Walk {
  const cells = roomContains(room, ...camera.eye, LAG_METERS) ? [room.id] : [room.id, ...room.visibleCells];
  return walkPortals(
    camera,
    interior,
    cells.map((cell) => ({ cell, rect })),
  );
}
