import type { Sketch } from '@portalspace/frame';
import { add, cross, normalize, subtract, times, type Vec3 } from '@portalspace/space';

const RING_SIDES = 24;
/** For each colour. Whoever draws starts with what is nearest, so it is the far that is left out. */
export const LINES_MAX = 40_000;

export interface Ink {
  /** Such as `#ffd27f`. */
  color: string;
  /** At a height of 720 pixels. */
  pixels?: number;
  opacity?: number;
  fillOpacity?: number;
  hiddenShare?: number;
  reachMeters: number;
}

export const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const [EAST, NORTH, UP] = AXES;

/** The eight corners of a box, with x changing fastest. */
export const cornersOfBox = (least: Vec3, greatest: Vec3): Vec3[] =>
  Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => (i & (1 << axis) ? greatest : least)[axis]) as Vec3);

export function circle(centre: Vec3, radius: number, across = EAST, along = NORTH): Vec3[] {
  return Array.from({ length: RING_SIDES }, (_, i) => {
    const angle = (2 * Math.PI * i) / RING_SIDES;
    return add(centre, add(times(across, radius * Math.cos(angle)), times(along, radius * Math.sin(angle))));
  });
}

/** Collects shapes of one colour, in world metres. */
export class Pen {
  /** Lines were left out. */
  isFull = false;
  readonly #origin: Vec3;
  readonly #lines: number[] = [];
  readonly #triangles: number[] = [];

  /** What it draws must lie near `origin`. */
  constructor(origin: Vec3) {
    this.#origin = origin;
  }

  line(from: Vec3, to: Vec3): void {
    if (this.#lines.length === 6 * LINES_MAX) this.isFull = true;
    else this.#lines.push(...subtract(from, this.#origin), ...subtract(to, this.#origin));
  }

  path(corners: Vec3[]): void {
    for (let i = 1; i < corners.length; i++) this.line(corners[i - 1], corners[i]);
  }

  loop(corners: Vec3[]): void {
    this.path([...corners, ...corners.slice(0, 1)]);
  }

  /** A convex polygon. */
  fill(corners: Vec3[]): void {
    for (let i = 2; i < corners.length; i++)
      for (const corner of [corners[0], corners[i - 1], corners[i]])
        this.#triangles.push(...subtract(corner, this.#origin));
  }

  /** With corners as `cornersOfBox` orders them. */
  box(corners: Vec3[]): void {
    for (let i = 0; i < 8; i++) for (const bit of [1, 2, 4]) if (!(i & bit)) this.line(corners[i], corners[i | bit]);
  }

  sphere(centre: Vec3, radius: number, [x, y, z] = AXES): void {
    this.loop(circle(centre, radius, x, y));
    this.loop(circle(centre, radius, y, z));
    this.loop(circle(centre, radius, z, x));
  }

  cylinder(base: Vec3, radius: number, height: number, [x, y, z] = AXES): void {
    const [bottom, top] = [base, add(base, times(z, height))].map((centre) => circle(centre, radius, x, y));
    this.loop(bottom);
    this.loop(top);
    for (let i = 0; i < RING_SIDES; i += RING_SIDES / 4) this.line(bottom[i], top[i]);
  }

  arrow(from: Vec3, to: Vec3): void {
    const back = times(normalize(subtract(from, to)), 0.3);
    const aside = times(cross(back, Math.abs(back[2]) > 0.29 ? EAST : UP), 0.5);
    this.line(from, to);
    this.path([add(to, add(back, aside)), to, add(to, subtract(back, aside))]);
  }

  finish({ color, pixels = 2, opacity = 0.95, fillOpacity = 0.2, hiddenShare = 0.2, reachMeters }: Ink): Sketch[] {
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
    const shared = { origin: this.#origin, hiddenShare, width: pixels / 720, reachMeters };
    return [
      {
        ...shared,
        shapes: 'triangles',
        vertices: new Float32Array(this.#triangles),
        color: [red, green, blue, fillOpacity],
      },
      { ...shared, shapes: 'lines', vertices: new Float32Array(this.#lines), color: [red, green, blue, opacity] },
    ];
  }
}
