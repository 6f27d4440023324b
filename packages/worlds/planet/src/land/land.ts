// The natural land, as pure functions of a point. Nothing here depends on what was asked before.
import { clamp, lerp } from '@portalspace/space';
import { type Air, CELSIUS_PER_METER, type Climate, climateOf, createAir } from './climate.ts';
import { createDrainage, type Node, NODE_METERS, seaBedOf, TOP_LEVEL } from './drainage.ts';
import { createFields, type Warped } from './fields.ts';
import { fractal, noise, ridges, saltOf, smooth } from './noise.ts';
import { metersToEdge, type Shape } from './shape.ts';
import { type Course, createValleys, VALLEY_REACH_METERS } from './valleys.ts';

/** The land at one point. `sample` fills it in place. */
export interface Spot {
  z: number;
  /** The level of the sea, or of the river or lake whose banks are near. There is water where it is above `z`. */
  water: number;
  /** About how many metres it is to the nearest river or lake, and negative in one. It is at most `BANK_METERS_MAX`. */
  bank: number;
  /** Half the width of that river or lake, or 0. */
  halfWidth: number;
  /** From 0 in the lowlands to 1 in the heart of a range. */
  uplift: number;
}

export interface Land {
  readonly shape: Shape;
  /** `spacingMeters` is how far apart the caller's samples are: what is finer is left out. 0 is exact. */
  sample(x: number, y: number, spacingMeters: number, out: Spot): Spot;
  heightAt(x: number, y: number, spacingMeters?: number): number;
  /** The level of the sea, lake or river over a point, or −Infinity where it is dry. */
  waterAt(x: number, y: number): number;
  /** At a height, which is the ground's unless it is given. */
  airAt(x: number, y: number, z?: number): Air;
  climateAt(x: number, y: number, z?: number): Climate;
}

export const BANK_METERS_MAX = 800;
/** From this spacing up there are no single valleys, rivers or lakes, and a sample costs far less. */
export const BROAD_SPACING_METERS = NODE_METERS / 2;
/** A valley's floor is this far above its river. */
const FREEBOARD_METERS = 1.1;
/** A bank rises to the floor over this distance. */
const SHORE_METERS = 7;
/** Within this of a bank, a spot has the river's level. */
const WATERSIDE_METERS = 16;
const CRAG_METERS = 520;
/** Whatever the sea's level, there is this much water at the edge. */
const EDGE = { depthMeters: 6, seaMeters: 250, grade: 0.5 };

/** Fractions, so that V8 stores doubles from the start. */
export const createSpot = (): Spot => ({ z: 0.5, water: 0.5, bank: 0.5, halfWidth: 0.5, uplift: 0.5 });

const ease = (t: number): number => t * t * (3 - 2 * t);

/** Lowlands meet the sea so gently that without this a beach would be hundreds of metres wide. */
const steepenShore = (z: number): number => z + (2.6 * z) / (Math.abs(z) + 1.1);

/** How many octaves from a wavelength down are wider than two samples. */
function octavesFor(meters: number, spacingMeters: number, most: number): number {
  let octaves = 1;
  while (octaves < most && meters / (1 << octaves) > 1.5 * spacingMeters) octaves++;
  return octaves;
}

export function createLand(shape: Shape): Land {
  const { seed, sea, mountains, hills } = shape;
  const fields = createFields(shape);
  const drainage = createDrainage(shape, fields);
  const squareAt = createValleys(shape, drainage);
  const seaAirAt = createAir(shape);
  const [hillSalt, cragSalt, passSalt, bumpSalt, shoreSalt] = [30, 31, 32, 33, 34].map((use) => saltOf(seed, use));
  const warped: Warped = { u: 0.5, v: 0.5 };
  /** The lattice's own values, between its nodes. */
  const base = { z: 0.5, uplift: 0.5, hilliness: 0.5 };
  /** The floors nearby, blended, and how far the point is out of them all: 0 on a floor, and 1 out of their reach. */
  const valley = { floor: 0.5, out: 0.5 };
  const own = createSpot();

  function blendCorners(corners: Node[], s: number, t: number): void {
    base.z = base.uplift = base.hilliness = 0;
    for (let at = 0; at < 4; at++) {
      const weight = (at & 1 ? s : 1 - s) * (at & 2 ? t : 1 - t);
      base.z += weight * corners[at].z;
      base.uplift += weight * corners[at].uplift;
      base.hilliness += weight * corners[at].hilliness;
    }
  }

  /** `u` and `v` are from the square's corner. The nearer a course is, the more its floor counts. */
  function measureValleys(courses: Course[], u: number, v: number, out: Spot): void {
    let floors = 0;
    let weights = 0;
    let nearest = 1;
    for (let at = 0; at < courses.length; at++) {
      const course = courses[at];
      const along = clamp((u - course.u) * course.east + (v - course.v) * course.north, 0, course.meters);
      const east = u - course.u - along * course.east;
      const north = v - course.v - along * course.north;
      const squared = east * east + north * north;
      if (squared > course.reachSquared) continue;
      const meters = Math.sqrt(squared);
      const way = along / (course.meters || 1);
      const beyond = (meters - lerp(course.floor, course.endFloor, way)) / VALLEY_REACH_METERS;
      if (beyond >= 1) continue;
      const halfWidth = lerp(course.water, course.endWater, way);
      const isLake = course.meters === 0;
      // A lake's shore is drawn in here and there, and never out.
      const bays = isLake ? 0.3 + 0.3 * noise(warped.u / 330, warped.v / 330, shoreSalt) : 0;
      const bank = meters - halfWidth * (1 - Math.max(0, bays));
      if (halfWidth > 0 && bank < out.bank) {
        out.bank = bank;
        out.halfWidth = halfWidth;
      }
      const left = 1 - clamp((along - course.fallFrom) / course.fallMeters, 0, 1);
      const gap = isLake ? Math.max(0, meters - halfWidth) : meters;
      const closeness = (1 - Math.max(0, beyond)) / (gap * gap + 1);
      const weight = closeness * closeness;
      floors += weight * (course.low + (course.high - course.low) * left * left * (2 - left));
      weights += weight;
      // A smooth minimum, which rounds the crest between two valleys.
      const overlap = Math.max(0, 0.12 - Math.abs(nearest - beyond));
      nearest = Math.min(nearest, beyond) - 2 * overlap * overlap * Math.min(1, 8 * (1 - beyond));
    }
    valley.floor = weights > 0 ? floors / weights : base.z;
    valley.out = Math.max(0, nearest);
  }

  /** What stands on the lattice's heights, between the valleys. */
  function reliefAt(x: number, y: number, spacingMeters: number): number {
    const rolling = fractal(x / 820, y / 820, hillSalt, octavesFor(820, spacingMeters, 4), 0.4);
    const downs = hills * (11 + 56 * base.hilliness * base.hilliness) * (0.75 + rolling);
    if (base.uplift === 0) return downs;
    const crags = ridges(x / 1250, y / 1250, cragSalt, octavesFor(1250, spacingMeters, 7));
    const saddles = 0.3 + 0.9 * smooth(-0.5, 0.5, noise(x / 2900, y / 2900, passSalt));
    return downs + mountains * CRAG_METERS * base.uplift * base.uplift * saddles * (0.14 + 0.95 * crags);
  }

  function sampleFine(x: number, y: number, spacingMeters: number, out: Spot): void {
    const column = Math.floor(warped.u / NODE_METERS);
    const row = Math.floor(warped.v / NODE_METERS);
    const u = warped.u - column * NODE_METERS;
    const v = warped.v - row * NODE_METERS;
    const { corners, courses } = squareAt(column, row);
    blendCorners(corners, ease(u / NODE_METERS), ease(v / NODE_METERS));
    measureValleys(courses, u, v, out);
    const { floor } = valley;
    let z = floor;
    if (valley.out > 0) {
      const relief = reliefAt(x, y, spacingMeters) * smooth(-30, 25, base.z);
      z += ease(valley.out) * (base.z - floor) + relief * ease(Math.min(1, valley.out * (1.5 - 0.5 * valley.out)));
    }
    const bumps = spacingMeters < 90 ? fractal(x / 90, y / 90, bumpSalt, octavesFor(90, spacingMeters, 3), 0.42) : 0;
    z += bumps * (0.55 + 5 * base.uplift * Math.min(1, 6 * valley.out)) * smooth(SHORE_METERS, 60, out.bank);
    if (out.bank < WATERSIDE_METERS) {
      const depth = Math.min(9, 0.7 + 0.11 * out.halfWidth);
      const wet = Math.min(1, -out.bank / Math.min(45, out.halfWidth));
      const dry = 1 - Math.min(1, out.bank / SHORE_METERS);
      z -= out.bank < 0 ? FREEBOARD_METERS + depth * wet * (2 - wet) : FREEBOARD_METERS * dry * dry;
      out.water = Math.max(sea, steepenShore(floor - FREEBOARD_METERS));
    }
    out.z = steepenShore(z);
  }

  function sampleBroad(spacingMeters: number, out: Spot): void {
    const { u, v } = warped;
    let level = 0;
    while (level <= TOP_LEVEL && NODE_METERS << level < spacingMeters) level++;
    if (level > TOP_LEVEL - 2) {
      const inland = fields.inlandAt(u, v);
      base.z = inland > 0 ? 400 * inland : seaBedOf(inland);
      base.uplift = inland > 0 ? fields.upliftAt(u, v) : 0;
      base.hilliness = 0.5;
    } else {
      const meters = NODE_METERS << level;
      const [column, row] = [Math.floor(u / meters), Math.floor(v / meters)];
      const corners = [0, 1, 2, 3].map((at) => drainage(level, column + (at & 1), row + (at >> 1)));
      blendCorners(corners, u / meters - column, v / meters - row);
    }
    // Something like what is left out.
    const crests = base.uplift > 0 && level < 2 ? 420 * ridges(u / 5200, v / 5200, cragSalt, 2) : 170;
    const peaks = mountains * base.uplift * (crests * base.uplift + 170 * Math.min(level, 4));
    out.z = base.z + (hills * (3 + 20 * base.hilliness * base.hilliness) + peaks) * smooth(-30, 25, base.z);
  }

  function sample(x: number, y: number, spacingMeters: number, out: Spot): Spot {
    out.water = sea;
    out.bank = BANK_METERS_MAX;
    out.halfWidth = 0;
    const isBroad = spacingMeters >= BROAD_SPACING_METERS;
    fields.warp(x, y, spacingMeters, warped);
    if (isBroad) sampleBroad(spacingMeters, out);
    else sampleFine(x, y, spacingMeters, out);
    out.uplift = base.uplift;
    const rim = Math.min(0, sea) - EDGE.depthMeters + EDGE.grade * Math.max(0, metersToEdge(x, y) - EDGE.seaMeters);
    out.z = Math.min(out.z, rim);
    return out;
  }

  const heightAt = (x: number, y: number, spacingMeters = 0): number => sample(x, y, spacingMeters, own).z;

  function airAt(x: number, y: number, z = heightAt(x, y)): Air {
    const air = seaAirAt(x, y);
    air.celsius -= CELSIUS_PER_METER * Math.max(0, z);
    return air;
  }

  return {
    shape,
    sample,
    heightAt,
    waterAt: (x, y) => (sample(x, y, 0, own).water > own.z ? own.water : -Infinity),
    airAt,
    climateAt: (x, y, z) => climateOf(airAt(x, y, z)),
  };
}
