// Works out what holds for a whole frame, as `layout.ts` places it.
import { HORIZON_METERS, type Lighting, LUMA, mix, pictureToWorldOf, shiftsAt } from '@portalspace/frame';
import { add, clamp, dot, lerp, normalize, times, type Vec3 } from '@portalspace/space';
import { CANOPY_TINT, LAND_COLORS } from '@portalspace/space/scene';
import type { Drawing } from './drawing.ts';
import * as At from './layout.ts';

const WHITE_LIGHT: Vec3 = [1, 1, 1];
const AXES = [0, 1, 2];
/** A point steps this many of a shadow map's texels off its surface, and as many again towards the sun. */
const SHADOW_STEP_TEXELS = 1.3;

function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The `VIEW` of the picture. */
export function viewOf({ camera: { right, up, forward }, width, height }: Drawing): number[] {
  const columnOf = (i: number): number[] => [
    (right[i] * width + forward[i] * (width - 1)) / 2,
    (forward[i] * (height - 1) - up[i] * height) / 2,
    0,
    forward[i],
  ];
  return [...AXES.flatMap(columnOf), 0, 0, 1, 0];
}

/** The `VIEW` of a shadow map. Its nearness is from 1 to 2. */
export function shadowViewOf(matrix: number[], pixels: number): number[] {
  return [0, 4, 8, 12].flatMap((at) => {
    const [x, y, z, w] = matrix.slice(at, at + 4);
    return [(x * pixels + w * (pixels - 1)) / 2, (y * pixels + w * (pixels - 1)) / 2, 1.5 * w - 0.5 * z, w];
  });
}

/** For each axis of the world, its plane over the picture. */
function raysOf({ camera, width, height }: Drawing): Vec3[] {
  const back = pictureToWorldOf(camera);
  return AXES.map((i) => [
    (2 * back[i]) / width,
    (-2 * back[3 + i]) / height,
    back[6 + i] + back[i] * (1 / width - 1) - back[3 + i] * (1 / height - 1),
  ]);
}

function lookUpOf(view: number[], rays: Vec3[], sun: Vec3): number[] {
  const step = SHADOW_STEP_TEXELS / Math.hypot(view[0], view[4], view[8]);
  return AXES.flatMap((row) => {
    const along: Vec3 = [view[row], view[4 + row], view[8 + row]];
    const plane = AXES.map((term) => dot(along, AXES.map((i) => rays[i][term]) as Vec3));
    return [...plane, view[12 + row] + step * dot(along, sun), ...times(along, step)];
  });
}

/** The daylight grows from the sky's alone, by the sun's, and then by the lamps', and at last becomes white. */
function rampOf({ modelAmbient, sunlight }: Lighting, lamplight: Vec3): { colors: number[]; unitLevels: number } {
  const day = add(modelAmbient, sunlight);
  const stops: Vec3[] = [[0, 0, 0], modelAmbient, day, add(day, times(lamplight, 0.7))];
  stops.push(stops[3].map((channel) => Math.max(1, channel) + 0.01) as Vec3);
  const unitLevels = At.FULL_LEVEL / dot(stops[4], LUMA);
  const colors = Array.from({ length: At.LEVELS }, (_, level) => {
    const luma = level / unitLevels;
    const next = stops.findIndex((stop) => dot(stop, LUMA) > luma);
    if (next < 1) return stops[4];
    const [from, to] = [stops[next - 1], stops[next]];
    return mix(from, to, (luma - dot(from, LUMA)) / (dot(to, LUMA) - dot(from, LUMA)));
  });
  return { colors: colors.flat(), unitLevels };
}

function writeClouds(bytes: Uint8ClampedArray, { horizon, sunlight, clouds }: Lighting): void {
  const [bright, dull] = [add(times(horizon, 0.6), times(sunlight, 0.75)), times(horizon, 0.85)];
  for (let i = 0; i < 256; i++) {
    const share = smoothstep(0.6, 0.85, i / 255);
    for (const axis of AXES) bytes[4 * i + axis] = 255 * lerp(bright[axis], dull[axis], share);
    bytes[4 * i + 3] = 230 * smoothstep(0.52, 0.68, i / 255 + 0.5 * (clouds - 0.5)) * Math.min(1, 20 * clouds);
  }
}

/** Everything but the `VIEW`. */
export function writeUniforms(
  out: Float32Array,
  drawing: Drawing,
  shadowPixels: Record<'still' | 'live', number>,
): void {
  const { camera, lighting, seconds, shadowMatrices } = drawing;
  const { sunDirection, sunlight, fog, night, veil, clouds } = lighting;
  const rays = raysOf(drawing);
  out.fill(0).set(rays.flat(), At.RAY);
  if (shadowMatrices) {
    out.set(lookUpOf(shadowViewOf(shadowMatrices.still, shadowPixels.still), rays, sunDirection), At.STILL_MAP);
    out.set(lookUpOf(shadowViewOf(shadowMatrices.live, shadowPixels.live), rays, sunDirection), At.LIVE_MAP);
  }
  const vectors: [number, number[]][] = [
    [At.RIGHT, normalize(camera.right)],
    [At.UP, normalize(camera.up)],
    [At.SUN_DIRECTION, sunDirection],
    [At.SUNLIGHT, sunlight],
    [At.MODEL_AMBIENT, lighting.modelAmbient],
    [At.ROOM_AMBIENT, lighting.roomAmbient],
    [At.HORIZON, lighting.horizon],
    [At.ZENITH, lighting.zenith],
    [At.GLOW, lighting.glow],
    [At.FOG, [fog[0], 1 / (fog[1] - fog[0]), fog[2], 1 / (fog[3] - fog[2])]],
    // A haze that reaches to the horizon sets one range behind another.
    [At.MIDDLE_HAZE, [fog[1] >= HORIZON_METERS.least / 2 ? 0.85 : 0]],
    [At.CANOPY, CANOPY_TINT],
    [At.TREE_METERS, [drawing.treeMeters]],
    [At.COVERS, [...LAND_COLORS.sand, ...LAND_COLORS.snow, ...LAND_COLORS.earth]],
  ];
  for (const [place, vector] of vectors) out.set(vector, place);

  const lamps = drawing.lamps.slice(0, At.LAMPS_MAX);
  const lamplight = lamps.reduce((sum, { color }) => add(sum, color), times(WHITE_LIGHT, 0.001));
  const { colors, unitLevels } = rampOf(lighting, times(lamplight, 1 / Math.max(...lamplight)));
  out.set(colors, At.RAMP);
  lamps.forEach(({ position, reachMeters, intensity, color, cone }, lamp) =>
    [
      ...position,
      reachMeters,
      intensity,
      unitLevels * dot(color, LUMA),
      ...(cone?.axis ?? [0, 0, 0]),
      cone?.cosine ?? -2,
    ].forEach((value, field) => (out[At.LAMPS + field * At.LAMPS_MAX + lamp] = value)),
  );
  const open = 1 - smoothstep(0.6, 1, clouds);
  const shifts = shiftsAt(seconds);
  out[At.LAMP_COUNT] = lamps.length;
  out[At.SUN_LEVELS] = unitLevels * dot(sunlight, LUMA);
  out[At.MODEL_LEVELS] = unitLevels * dot(lighting.modelAmbient, LUMA);
  out[At.TERRAIN_LEVELS] = unitLevels * dot(lighting.terrainAmbient, LUMA);
  out[At.UNIT_LEVELS] = unitLevels;
  out[At.NIGHT] = night;
  out[At.VEIL] = veil;
  out[At.STARS] = night * night * open;
  out[At.DISC] = open * (1 - 0.8 * veil);
  out[At.GLITTER] = open * (1 - veil);
  out[At.WAVE_SHIFT] = shifts.waves;
  out[At.CLOUD_SHIFT] = shifts.clouds;
  if (lighting.ownSky) writeClouds(new Uint8ClampedArray(out.buffer, 4 * At.CLOUD_COLORS, 1024), lighting);
}

/** No pixel that is nearer than this has any fog. The corners of the picture are the farthest for their depth. */
export function clearNearnessOf({ camera, lighting: { fog } }: Drawing): number {
  const meters = Math.min(fog[0], fog[2]);
  return meters > 0 ? Math.hypot(...pictureToWorldOf(camera)) / meters : Infinity;
}
