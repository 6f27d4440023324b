// How high a road runs: near the ground, over the water, and never too steeply.
import { clamp, directionOfLine, type Line, metersBetween, type Point } from '@portalspace/space';
import type { Country, Survey } from './country.ts';
import type { Job } from './jobs.ts';
import { ABOVE_WATER_METERS } from './sites.ts';

/** Along its middle. This leaves room under 15% for the inside of a bend, and for the ground's triangles. */
export const GRADE_MAX = 0.12;
/** A bend of this radius would be level, if any were allowed less than this share of the grade. */
const BEND = { levelMeters: 6, shareMin: 0.4 };
/** From level to the full grade. */
const RAMP_METERS = 40;
const ABOVE_SHORE_METERS = 1.2;
const SMOOTHINGS = 16;
/** A higher embankment is a viaduct. */
const EMBANKMENT_METERS_MAX = 14;
/** A bridge goes on for so many points beyond the water, and takes in any gap of twice as many. */
const ABUTMENT_POINTS = 3;

/** For each point, how far the road could have climbed since its start. It is level for so many metres at each end. */
export function climbsAlong(course: Line, [firstLevel, lastLevel]: [number, number]): number[] {
  const step = metersBetween(course[0], course[1]);
  const climbs = [0];
  for (let at = 1; at < course.length; at++) {
    const bend = metersBetween(directionOfLine(course, at - 1), directionOfLine(course, at)) / step;
    const free = Math.min((at - 1) * step - firstLevel, (course.length - 1 - at) * step - lastLevel);
    const share = clamp(free / RAMP_METERS, 0, 1) * Math.max(BEND.shareMin, 1 - BEND.levelMeters * bend);
    climbs.push(climbs[at - 1] + GRADE_MAX * share * metersBetween(course[at - 1], course[at]));
  }
  return climbs;
}

/** With a `sign` of 1, the lowest road that is nowhere under the heights. With −1, the highest that is nowhere over. */
function envelope(heights: number[], climbs: number[], sign: number): number[] {
  const made = heights.map((z) => sign * z);
  for (let at = 1; at < made.length; at++) made[at] = Math.max(made[at], made[at - 1] - climbs[at] + climbs[at - 1]);
  for (let at = made.length - 2; at >= 0; at--)
    made[at] = Math.max(made[at], made[at + 1] - climbs[at + 1] + climbs[at]);
  return made.map((z) => sign * z);
}

export interface Profile {
  points: Point[];
  /** For each stretch from a point to the next, whether it is a bridge's. */
  bridged: boolean[];
  /** For each point, how deep its cutting or how high its embankment is. */
  depths: number[];
}

/** `pins` has the heights that some points must have, the ends among them. They must be within reach of each other. */
export function* fitProfile(country: Country, course: Line, climbs: number[], pins: Map<number, number>): Job<Profile> {
  const surveys: Survey[] = [];
  for (const { x, y } of course) if (surveys.push(country.surveyAt(x, y)) % 50 === 0) yield 50;
  const least = surveys.map(
    ({ z, water }) => Math.max(water, country.seaLevel) + (water > z ? ABOVE_WATER_METERS : ABOVE_SHORE_METERS),
  );
  const wanted = surveys.map(({ z }, at) => Math.max(z, least[at]));
  const pinned = (otherwise: number): number[] => course.map((_, at) => pins.get(at) ?? otherwise);
  const [over, under, dry] = [envelope(wanted, climbs, 1), envelope(wanted, climbs, -1), envelope(least, climbs, 1)];
  const [lowest, highest] = [envelope(pinned(-Infinity), climbs, 1), envelope(pinned(Infinity), climbs, -1)];
  // The mean, the greater and the lesser of two roads that keep to the grade keep to it too.
  const withinReach = (z: number, at: number): number => clamp(z, lowest[at], highest[at]);
  let heights = course.map((_, at) => withinReach(Math.max((over[at] + under[at]) / 2, dry[at]), at));
  for (let round = 0; round < SMOOTHINGS; round++) {
    heights = heights.map((z, at, all) =>
      pins.has(at) ? z : withinReach((all[at - 1] + 2 * z + all[at + 1]) / 4, at),
    );
    yield course.length / 30;
  }
  const [above, below] = [envelope(heights, climbs, 1), envelope(heights, climbs, -1)];
  const points = course.map(({ x, y }, at) => ({
    x,
    y,
    z: pins.get(at) ?? withinReach((above[at] + below[at]) / 2, at),
  }));

  const spans = surveys.map(({ z, water }, at) => water > z || points[at].z - z > EMBANKMENT_METERS_MAX);
  const isNearSpan = (from: number, to: number): boolean => spans.slice(Math.max(0, from), to).includes(true);
  const bridged = points
    .slice(1)
    .map(
      (_, at) =>
        isNearSpan(at + 1 - ABUTMENT_POINTS, at + 1 + ABUTMENT_POINTS) ||
        (isNearSpan(at - 2 * ABUTMENT_POINTS, at) && isNearSpan(at + 1, at + 2 + 2 * ABUTMENT_POINTS)),
    );
  return { points, bridged, depths: points.map(({ z }, at) => Math.abs(z - surveys[at].z)) };
}
