// Cuts a triangle to the near plane and the guard. Only its outline is cut, since its planes hold for any part of it.
import { clamp } from './lanes';
import { BASIS, NEARNESS, setOrigin, setPlane, setRange } from './planes';
import { addSpans } from './spans';
import { GUARD, SCISSOR } from './target';
import { UNDIVIDED } from './vertices';

/** A corner is four doubles, as a placed vertex has them before they are divided. Each cut may add one, to make eight. */
const CORNER_BYTES: usize = 32;
const CORNERS_MAX: usize = 8;
const OUTLINES: usize = memory.data(2 * 8 * 32, 16);
const PLACES: usize = memory.data(8 * 8, 16);
const SIDES = 5;
const NEAR_SIDE = 4;

/** How far a corner is inside the left, top, right or bottom of some bounds, or beyond the guard's near plane. */
// @inline
function insideBy(side: i32, bounds: usize, x: f64, y: f64, nearness: f64, depth: f64): f64 {
  if (side === NEAR_SIDE) return f64(load<f32>(GUARD, 24)) * depth - nearness;
  const beyond = ((side & 1) === 0 ? x : y) - f64(load<f32>(bounds + 4 * (side & 1) + 8 * (side & 2))) * depth;
  return side < 2 ? beyond : -beyond;
}

// @inline
function isOutside(side: i32, vertex: usize): bool {
  const at = vertex + UNDIVIDED;
  return !(insideBy(side, SCISSOR, load<f32>(at), load<f32>(at, 4), load<f32>(at, 8), load<f32>(at, 12)) >= 0);
}

// @inline
function areOutside(side: i32, a: usize, b: usize, c: usize): bool {
  return isOutside(side, a) && isOutside(side, b) && isOutside(side, c);
}

function marginOf(side: i32, corner: usize): f64 {
  return insideBy(side, GUARD, load<f64>(corner), load<f64>(corner, 8), load<f64>(corner, 16), load<f64>(corner, 24));
}

/** Returns the end of the outline that it leaves at `to`. */
function cut(side: i32, from: usize, end: usize, to: usize): usize {
  const full = to + CORNERS_MAX * CORNER_BYTES;
  for (let at = from, before = end - CORNER_BYTES; at < end; before = at, at += CORNER_BYTES) {
    const isIn = marginOf(side, at) >= 0;
    if (isIn !== marginOf(side, before) >= 0 && to < full) {
      // Always from the inside, so that both triangles of an edge cut it in the same place.
      const inner = isIn ? at : before,
        outer = isIn ? before : at;
      const share = marginOf(side, inner) / (marginOf(side, inner) - marginOf(side, outer));
      for (let axis: usize = 0; axis < CORNER_BYTES; axis += 8)
        store<f64>(to + axis, load<f64>(inner + axis) + share * (load<f64>(outer + axis) - load<f64>(inner + axis)));
      to += CORNER_BYTES;
    }
    if (!isIn || to === full) continue;
    memory.copy(to, at, CORNER_BYTES);
    to += CORNER_BYTES;
  }
  return to;
}

function undivided(vertex: usize, axis: i32): f64 {
  return f64(load<f32>(vertex + UNDIVIDED + 4 * axis));
}

/** One term of the plane that is 0 along the edge from `a` to `b`. */
function edgeTerm(a: usize, b: usize, term: i32): f64 {
  const first = term === 0 ? 1 : term === 1 ? 3 : 0,
    second = term === 0 ? 3 : term === 1 ? 0 : 1;
  return undivided(a, first) * undivided(b, second) - undivided(a, second) * undivided(b, first);
}

function edgeFrom(a: usize, b: usize, term: i32, x: i32, y: i32): f64 {
  const own = edgeTerm(a, b, term);
  return term === 2 ? own + edgeTerm(a, b, 0) * x + edgeTerm(a, b, 1) * y : own;
}

/** The planes of a triangle whose corners may lie behind the eye. `volume` is the determinant of those corners. */
function setUp(a: usize, b: usize, c: usize, volume: f64, x: i32, y: i32): void {
  const first = undivided(a, 2),
    second = undivided(b, 2),
    third = undivided(c, 2);
  let across: f32 = 0,
    down: f32 = 0;
  for (let term = 0; term < 3; term++) {
    const ofFirst = edgeFrom(b, c, term, x, y) / volume;
    const ofSecond = edgeFrom(c, a, term, x, y) / volume,
      ofThird = edgeFrom(a, b, term, x, y) / volume;
    store<f32>(BASIS + 4 * term, f32(ofFirst + ofSecond + ofThird));
    store<f32>(BASIS + 4 * term, f32(ofSecond), 12);
    store<f32>(BASIS + 4 * term, f32(ofThird), 24);
    const nearness = f32(first * ofFirst + second * ofSecond + third * ofThird);
    if (term === 0) across = nearness;
    else if (term === 1) down = nearness;
    else setPlane(NEARNESS, across, down, nearness);
  }
  store<f32>(BASIS, f32(first), 36);
  store<f32>(BASIS, f32(second), 40);
  store<f32>(BASIS, f32(third), 44);
  setOrigin(x, y, f32(abs((first * second * third) / volume)));
}

/** Sets up the planes of a triangle of placed vertices, and adds its spans. It leaves out one that is not finite. */
export function addClipped(a: usize, b: usize, c: usize, isTwoSided: bool): void {
  if (areOutside(NEAR_SIDE, a, b, c) || areOutside(0, a, b, c) || areOutside(2, a, b, c)) return;
  if (areOutside(1, a, b, c) || areOutside(3, a, b, c)) return;
  const volume =
    undivided(a, 0) * edgeTerm(b, c, 0) + undivided(a, 1) * edgeTerm(b, c, 1) + undivided(a, 3) * edgeTerm(b, c, 2);
  if (!isFinite(volume) || !(volume < 0 || (isTwoSided && volume > 0))) return;

  let from = OUTLINES,
    to = OUTLINES + CORNERS_MAX * CORNER_BYTES;
  for (let axis = 0; axis < 4; axis++) {
    store<f64>(from + 8 * axis, undivided(a, axis));
    store<f64>(from + 8 * axis, undivided(b, axis), 32);
    store<f64>(from + 8 * axis, undivided(c, axis), 64);
  }
  let end = from + 3 * CORNER_BYTES;
  for (let side = SIDES - 1; side >= 0; side--) {
    end = cut(side, from, end, to);
    const spare = from;
    from = to;
    to = spare;
  }

  let last = PLACES,
    farthest = PLACES,
    depthMax: f64 = 0,
    nearnessMin = f64.MAX_VALUE,
    nearnessMax: f64 = 0;
  for (let at = from; at < end; at += CORNER_BYTES, last += 8) {
    const depth = load<f64>(at, 24);
    store<f32>(last, clamp(f32(load<f64>(at) / depth), load<f32>(GUARD), load<f32>(GUARD, 16)));
    store<f32>(last, clamp(f32(load<f64>(at, 8) / depth), load<f32>(GUARD, 4), load<f32>(GUARD, 20)), 4);
    if (depth > depthMax) farthest = last;
    depthMax = max(depthMax, depth);
    nearnessMin = min(nearnessMin, load<f64>(at, 16) / depth);
    nearnessMax = max(nearnessMax, load<f64>(at, 16) / depth);
  }
  if (last < PLACES + 24) return;
  setRange(f32(nearnessMin), f32(nearnessMax));
  setUp(a, b, c, volume, i32(load<f32>(farthest)), i32(load<f32>(farthest, 4)));
  for (let at = PLACES + 16; at < last; at += 8) addSpans(PLACES, at - 8, at);
}
