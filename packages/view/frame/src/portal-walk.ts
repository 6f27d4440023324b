import { add, distanceFromPlane, OUTDOORS, roomContains, times, type Vec3 } from '@portalspace/space';
import type { Interior, RoomOpening, SceneRoom } from '@portalspace/space/scene';
import type { Camera, Rect } from './camera.ts';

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

/** An outline's corners in the picture: x and y, both times the depth, and that depth. Clipping goes from one to the other. */
let outline = new Float64Array(0);
let spare = new Float64Array(0);
/** Each side that a convex outline is clipped by adds a corner at most, and each may double those of any other. */
const CLIPPED_GROWTH = 2 ** 5;

/** Fills `outline`, and returns how many floats that took. */
function project({ eye, right, up, forward }: Camera, corners: Vec3[]): number {
  const room = 3 * CLIPPED_GROWTH * corners.length;
  if (room > outline.length) [outline, spare] = [new Float64Array(room), new Float64Array(room)];
  for (let i = 0; i < corners.length; i++) {
    const x = corners[i][0] - eye[0];
    const y = corners[i][1] - eye[1];
    const z = corners[i][2] - eye[2];
    outline[3 * i] = x * right[0] + y * right[1] + z * right[2];
    outline[3 * i + 1] = x * up[0] + y * up[1] + z * up[2];
    outline[3 * i + 2] = x * forward[0] + y * forward[1] + z * forward[2];
  }
  return 3 * corners.length;
}

/** Keeps the part of `outline` where `sign * point[axis] + slope * depth` is at least `least`. Returns its new length. */
function clip(length: number, axis: number, sign: number, slope: number, least = 0): number {
  const from = outline;
  const to = spare;
  let kept = 0;
  for (let at = 0; at < length; at += 3) {
    const next = at + 3 < length ? at + 3 : 0;
    const a = sign * from[at + axis] + slope * from[at + 2] - least;
    const b = sign * from[next + axis] + slope * from[next + 2] - least;
    if (a >= 0) for (let i = 0; i < 3; i++) to[kept++] = from[at + i];
    if (a >= 0 !== b >= 0)
      for (let i = 0; i < 3; i++) to[kept++] = from[at + i] * (b / (b - a)) + from[next + i] * (a / (a - b));
  }
  outline = to;
  spare = from;
  return kept;
}

/** Around `outline`, if all of it is further ahead than `depthMin`. */
function boundsOf(length: number, depthMin: number): Rect | undefined {
  let left = Infinity;
  let right = -Infinity;
  let bottom = Infinity;
  let top = -Infinity;
  for (let at = 0; at < length; at += 3) {
    if (!(outline[at + 2] > depthMin)) return undefined;
    const across = outline[at] / outline[at + 2];
    const above = outline[at + 1] / outline[at + 2];
    if (across < left) left = across;
    if (across > right) right = across;
    if (above < bottom) bottom = above;
    if (above > top) top = above;
  }
  return { left, right, bottom, top };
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
  let length = project(camera, opening.corners);
  // Most openings are wholly in view or wholly out of it, and need no clipping.
  let rect = boundsOf(length, DEPTH_MIN_METERS);
  if (rect && !overlap(within, rect)) return undefined;
  if (!rect || !covers(within, rect)) {
    length = clip(length, 2, 1, 0, DEPTH_MIN_METERS);
    length = clip(length, 0, 1, -within.left);
    length = clip(length, 0, -1, within.right);
    length = clip(length, 1, 1, -within.bottom);
    length = clip(length, 1, -1, within.top);
    rect = boundsOf(length, 0);
    if (!rect) return undefined;
    rect.left = Math.max(within.left, rect.left);
    rect.right = Math.min(within.right, rect.right);
    rect.bottom = Math.max(within.bottom, rect.bottom);
    rect.top = Math.min(within.top, rect.top);
  }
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

/** Whether a sphere may reach one of a room's openings. */
export function isBeside({ center, radius }: SceneRoom, middle: Vec3, meters: number): boolean {
  const x = center[0] - middle[0];
  const y = center[1] - middle[1];
  const z = center[2] - middle[2];
  // An opening's own sphere is centred within the room's, and is no larger.
  return x * x + y * y + z * z < (2 * radius + meters) ** 2;
}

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
    if (!room && !isBeside(owner, eye, LAG_METERS)) continue;
    for (const opening of owner.openings) {
      if (!room && opening.to !== OUTDOORS) continue;
      const beyond = distanceFromPlane(opening.plane, eye[0], eye[1], eye[2]);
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
