import { add, cross, normalize, subtract, times, type Vec3 } from '@portalspace/space';
import { polar, repeat, X_AXIS, Z_AXIS } from '../maths.ts';
import type { Finish } from '../paint/materials.ts';
import { type Face, face, moved, stretched } from './faces.ts';

/** The sides between two outlines that run counter-clockwise, seen from beyond `to`. */
export function loft(finish: Finish, from: Vec3[], to: Vec3[]): Face[] {
  return from.map((point, i) => face(finish, [point, from[(i + 1) % from.length], to[(i + 1) % to.length], to[i]]));
}

/** A convex outline, pushed along a vector towards the side from which it runs counter-clockwise. */
export function prism(finish: Finish, outline: Vec3[], along: Vec3): Face[] {
  const end = outline.map((point) => add(point, along));
  return [face(finish, outline.toReversed()), ...loft(finish, outline, end), face(finish, end)];
}

/** Counter-clockwise from above. */
export const rectangle = (west: number, south: number, east: number, north: number, z: number): Vec3[] => [
  [west, south, z],
  [east, south, z],
  [east, north, z],
  [west, north, z],
];

/** A box that stands on the middle of its bottom. */
export function block(finish: Finish, [x, y, z]: Vec3, [width, depth, height]: Vec3): Face[] {
  return prism(finish, rectangle(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2, z), [0, 0, height]);
}

/** A squared timber between two points. Its `width` is level. */
export function beam(finish: Finish, from: Vec3, to: Vec3, width: number, depth = width): Face[] {
  const along = subtract(to, from);
  const right = along[0] === 0 && along[1] === 0 ? X_AXIS : normalize(cross(Z_AXIS, along));
  const up = normalize(cross(along, right));
  const outline = rectangle(-width / 2, -depth / 2, width / 2, depth / 2, 0).map(([x, y]) =>
    add(from, add(times(right, x), times(up, y))),
  );
  return prism(finish, outline, along);
}

/** From the bottom up the outside. A radius of 0 closes an end. */
export type Profile = [radius: number, z: number][];

/** Neighbouring bands of a smooth lathe share a normal unless they meet at a sharper angle than this cosine. */
const CREASE = 0.45;

function profileNormals(profile: Profile): [from: Vec3, to: Vec3][] {
  const bands = profile.slice(1).map(([radius, z], i) => normalize([z - profile[i][1], 0, profile[i][0] - radius]));
  const blend = (own: Vec3, other: Vec3 | undefined): Vec3 =>
    other && own[0] * other[0] + own[2] * other[2] > CREASE ? normalize(add(own, other)) : own;
  return bands.map((band, i) => [blend(band, bands[i - 1]), blend(band, bands[i + 1])]);
}

function revolve(finish: Finish, [x, y, z]: Vec3, profile: Profile, sides: number, smooth: boolean): Face[] {
  const spokes = repeat(sides, (side) => polar((-360 * (side + 0.5)) / sides, 1));
  return profileNormals(profile).flatMap((normals, band) =>
    spokes.map((spoke, side) => {
      const next = spokes[(side + 1) % sides];
      const corners = [
        { spoke, end: 0 },
        ...(profile[band][0] > 0 ? [{ spoke: next, end: 0 }] : []),
        { spoke: next, end: 1 },
        ...(profile[band + 1][0] > 0 ? [{ spoke, end: 1 }] : []),
      ];
      const points = corners.map(({ spoke: [east, north], end }): Vec3 => {
        const [radius, height] = profile[band + end];
        return [x + radius * east, y + radius * north, z + height];
      });
      const rounded = corners.map(({ spoke: [east, north], end }): Vec3 => {
        const [out, , up] = normals[end];
        return profile[band + end][0] === 0 ? [0, 0, Math.sign(up)] : [out * east, out * north, up];
      });
      return face(finish, points, smooth ? rounded : undefined);
    }),
  );
}

/** A profile turned about an upright axis, smoothly shaded. */
export const lathe = (finish: Finish, at: Vec3, profile: Profile, sides = 8): Face[] =>
  revolve(finish, at, profile, sides, true);

/** As `lathe`, with flat sides. One of them faces north. */
export const faceted = (finish: Finish, at: Vec3, profile: Profile, sides: number): Face[] =>
  revolve(finish, at, profile, sides, false);

/** Reads a flat list of radii and heights, which is easier on the eye than a list of pairs. */
export const profile = (...values: number[]): Profile =>
  repeat(values.length / 2, (i) => [values[2 * i], values[2 * i + 1]]);

export const drum = (finish: Finish, at: Vec3, radius: number, height: number, sides = 8): Face[] =>
  lathe(finish, at, profile(0, 0, radius, 0, radius, height, 0, height), sides);

/** Its finish is laid on a ball of radius 1 at the origin. */
export function ball(finish: Finish, center: Vec3, radii: Vec3 | number, sides = 6): Face[] {
  const bands = Math.ceil(sides / 2) + 1;
  const arc = repeat(bands + 1, (i): [number, number] => {
    const [radius, z] = polar(180 - (180 * i) / bands, 1);
    return [i % bands === 0 ? 0 : radius, z];
  });
  const unit = lathe(finish, [0, 0, 0], arc, sides);
  return moved(stretched(unit, typeof radii === 'number' ? [radii, radii, radii] : radii), center);
}
