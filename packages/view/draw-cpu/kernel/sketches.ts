// Draws the lines and sheets that tools lay over the world.
import { partOf, WHITE_MAP } from './colormaps';
import { WHITE_IMAGE } from './images';
import { clamp, project } from './lanes';
import { lightEvenly } from './lighting';
import { fillBlended, setSurface, setTint } from './paint/surface';
import { setUnlit } from './sprites';
import { GUARD } from './target';
import { drawTriangles, QUAD } from './triangles';
import { depthOf, placedAt, placeLoose, UNDIVIDED, useLoose } from './vertices';

const VERTEX_BYTES: usize = 12;
/** Where a line's ends are placed, beyond the corners of its strip. */
const START = 4;
const END = 5;

let opacity: f32 = 0;

function paintSketch(a: i32, b: i32, c: i32): void {
  setUnlit(0, a);
  setUnlit(1, b);
  setUnlit(2, c);
  fillBlended(opacity, 1, false);
}

/** An end that is behind the near plane has no place in the picture, so the line is cut there. */
function bringInFront(end: i32, other: i32, nearMeters: f32): void {
  if (depthOf(end) >= nearMeters) return;
  const share = (nearMeters - depthOf(end)) / (depthOf(other) - depthOf(end));
  const own = placedAt(end) + UNDIVIDED,
    others = placedAt(other) + UNDIVIDED;
  for (let at: usize = 0; at < 16; at += 4)
    store<f32>(own + at, load<f32>(own + at) + share * (load<f32>(others + at) - load<f32>(own + at)));
  project(placedAt(end), own, GUARD);
}

function placeBeside(corner: i32, end: i32, columns: f32, rows: f32): void {
  const out = placedAt(corner) + UNDIVIDED,
    from = placedAt(end) + UNDIVIDED;
  store<f32>(out, load<f32>(from) + columns * depthOf(end));
  store<f32>(out, load<f32>(from, 4) + rows * depthOf(end), 4);
  store<u64>(out, load<u64>(from, 8), 8);
  project(placedAt(corner), out, GUARD);
}

function drawLine(pixels: f32): void {
  const nearMeters = f32(1.01) / load<f32>(GUARD, 24);
  if (!(depthOf(START) > nearMeters || depthOf(END) > nearMeters)) return;
  bringInFront(START, END, nearMeters);
  bringInFront(END, START, nearMeters);
  const across = load<f32>(placedAt(END)) - load<f32>(placedAt(START));
  const down = load<f32>(placedAt(END), 4) - load<f32>(placedAt(START), 4);
  const scale: f32 = (0.5 * pixels) / sqrt<f32>(across * across + down * down + 1e-9);
  placeBeside(0, START, -down * scale, across * scale);
  placeBeside(1, END, -down * scale, across * scale);
  placeBeside(2, END, down * scale, -across * scale);
  placeBeside(3, START, down * scale, -across * scale);
  drawTriangles(QUAD, 6, true, paintSketch);
}

export function setSketchColor(red: f32, green: f32, blue: f32): void {
  setTint(partOf(red), partOf(green), partOf(blue));
}

/** With `linePixels` of 0, they are triangles. x, y and z lead from the eye to their origin. */
export function drawSketch(
  vertices: usize,
  count: i32,
  x: f32,
  y: f32,
  z: f32,
  linePixels: f32,
  alpha: f32,
  reachMeters: f32,
): void {
  const corners = linePixels > 0 ? 2 : 3;
  useLoose();
  lightEvenly();
  setSurface(WHITE_IMAGE, 0, WHITE_MAP);
  for (let first = 0; first + corners <= count; first += corners) {
    let squared = f32.MAX_VALUE;
    for (let corner = 0; corner < corners; corner++) {
      const at = vertices + (first + corner) * VERTEX_BYTES;
      const east = x + load<f32>(at),
        north = y + load<f32>(at, 4),
        up = z + load<f32>(at, 8);
      placeLoose(corners === 2 ? START + corner : corner, east, north, up);
      squared = min(squared, east * east + north * north + up * up);
    }
    opacity = alpha * clamp(3 - (3 * sqrt(squared)) / reachMeters, 0, 1);
    if (opacity === 0) continue;
    if (corners === 2) drawLine(linePixels);
    else drawTriangles(QUAD, 3, true, paintSketch);
  }
}
