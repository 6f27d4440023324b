// The surfaces of one chunk's roads, pavements and yards. They are only drawn: bodies stand on the ground just under them.
import { type Face, face, sheet } from '@portalspace/kit/mesh/faces';
import { type Finish, named, type Uv } from '@portalspace/kit/paint/materials';
import {
  type Bounds,
  isWithin,
  lengthOfLine,
  type Line,
  nearestOnLine,
  planeOf,
  type Point,
  pointBetween,
  type Vec3,
} from '@portalspace/space';
import { cornersOf, kerbOf } from '../towns/kerbs.ts';
import type { Yard } from '../towns/plots.ts';
import type { GroundWorks } from '../works.ts';
import {
  CROSSING_METERS,
  type Crossroads,
  type Frame,
  type Laid,
  MOUTH_METERS,
  PAVEMENT_METERS,
  ROAD_METERS,
} from './laid.ts';
import { bandOf, onRib, type Piece, piecesOf } from './stretches.ts';

/** Asphalt with paint on it. Each image is a road's width across and as much along. */
export const MARKINGS = ['bare', 'highway', 'street', 'zebra'] as const;
export type Marking = (typeof MARKINGS)[number];
export const materialOfMarking = (marking: Marking): string => `road ${marking}`;

/** Above the ground that bodies stand on. Drawn ground is lower than any. */
const LIFTS = { road: -0.02, built: 0.015, pavement: 0.07, yard: 0.03, foot: -0.6 };
const KERB_METERS = 0.25;
const SHOULDER = { top: 0.7, foot: 1.6 };
/** The zebra and the stop line behind it. */
export const ZEBRA_METERS = CROSSING_METERS + 1;
/** Cheap lighting is worked out at the corners of faces, so none is much larger than this. */
const FACE_METERS = 6;
const [KERB, GRAVEL] = [named('concrete'), named('gravel')];

const marked = (marking: Marking, corners: Vec3[], uvs: Uv[]): Face => {
  const finish: Finish = {
    material: { name: materialOfMarking(marking), repeats: true },
    uvAt: (position) => uvs[corners.indexOf(position)],
  };
  return face(finish, corners);
};

const facingUp = (finish: Finish, corners: Vec3[]): Face =>
  face(finish, planeOf(corners).normal[2] < 0 ? corners.toReversed() : corners);

export class Paving {
  readonly faces: Face[] = [];
  readonly #bounds: Bounds;

  constructor(bounds: Bounds) {
    this.#bounds = bounds;
  }

  /** A generated road. */
  addRoad(laid: Laid): void {
    const { road, ends, bridged } = laid;
    const length = lengthOfLine(road.points);
    const [start, end] = ends.map(
      (kind) => ({ road: 0, crossroads: MOUTH_METERS, zebra: MOUTH_METERS + ZEBRA_METERS })[kind],
    );
    const isStreet = road.kind !== 'highway';
    for (const piece of piecesOf(laid, this.#bounds, start, length - end)) {
      this.#addCarriageway(piece, isStreet ? 'street' : 'highway', (along) => (along - start) / ROAD_METERS);
      if (isStreet) this.#addPavements(piece);
      else if (!bridged[piece.index]) this.#addShoulders(piece, road.width / 2, LIFTS.road);
    }
    for (const [side, kind] of ends.entries()) {
      const from = side === 0 ? MOUTH_METERS : length - end;
      for (const piece of kind === 'zebra' ? piecesOf(laid, this.#bounds, from, from + ZEBRA_METERS) : []) {
        const fromMouth = (along: number): number => (side === 0 ? along : length - along) - MOUTH_METERS;
        this.#addCarriageway(piece, 'zebra', (along) => fromMouth(along) / ROAD_METERS, side === 1);
        this.#addPavements(piece);
      }
    }
  }

  /** A builder's road lies over the `others`, and where it meets one it is bare and takes its slope. */
  addBuilt(laid: Laid, others: Laid[], ground: GroundWorks): void {
    const { minX, minY } = this.#bounds;
    const half = laid.road.width / 2;
    for (const piece of piecesOf(laid, this.#bounds, 0, Infinity)) {
      const meets = piece.ribs.some(({ point }) =>
        others.some(({ road }) => {
          const nearest = nearestOnLine(road.points, point);
          return nearest.meters < road.width / 2 + 1 && Math.abs(nearest.point.z - point.z) < 2;
        }),
      );
      const [first, second] = piece.ribs.map(({ along }) => along / ROAD_METERS);
      for (const [from, to] of [
        [0, 0.5],
        [0.5, 1],
      ]) {
        const corners = bandOf(this.#bounds, piece, [half * (2 * from - 1), 0], [half * (2 * to - 1), 0]).map(
          ([x, y, z]): Vec3 => [x, y, (meets ? ground.shape(x + minX, y + minY, z, 0) : z) + LIFTS.built],
        );
        const uvs: Uv[] = [
          [from, first],
          [to, first],
          [to, second],
          [from, second],
        ];
        this.faces.push(marked(meets ? 'bare' : 'highway', corners, uvs));
      }
      if (!meets && !laid.bridged[piece.index]) this.#addShoulders(piece, half, LIFTS.built);
    }
  }

  addCrossroads(crossroads: Crossroads): void {
    const { origin, hasPavements } = crossroads;
    if (!isWithin(this.#bounds, origin.x, origin.y)) return;
    const corners = cornersOf(crossroads);
    const outline = corners.flatMap((corner) => kerbOf(crossroads, corner, 0));
    for (const [at, point] of outline.entries()) {
      const fan = [origin, point, outline[(at + 1) % outline.length]].map((each) => this.#local(each, LIFTS.road));
      this.faces.push(
        marked(
          'bare',
          fan,
          fan.map(([x, y]) => [x / ROAD_METERS, y / ROAD_METERS]),
        ),
      );
    }
    for (const corner of corners) {
      const edge = (outward: number): Line => kerbOf(crossroads, corner, outward);
      if (hasPavements) this.#addPavement(edge, crossroads);
      else this.#addStrip(GRAVEL, edge(0), LIFTS.road, edge(SHOULDER.top), LIFTS.road);
    }
  }

  /** Its paving is square to `axes`. */
  addYard({ material, corners: [a, b, c, d] }: Yard, axes: Frame): void {
    const finish = this.#alignedTo(axes, material);
    const [columns, rows] = [b, d].map((corner) => Math.ceil(lengthOfLine([a, corner]) / FACE_METERS));
    const at = (column: number, row: number): Point =>
      pointBetween(pointBetween(a, b, column / columns), pointBetween(d, c, column / columns), row / rows);
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const middle = at(column + 0.5, row + 0.5);
        if (!isWithin(this.#bounds, middle.x, middle.y)) continue;
        const corners = [at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)];
        this.faces.push(
          face(
            finish,
            corners.map((corner) => this.#local(corner, LIFTS.yard)),
          ),
        );
      }
    }
  }

  #local({ x, y, z }: Point, lift: number): Vec3 {
    return [x - this.#bounds.minX, y - this.#bounds.minY, z + lift];
  }

  #alignedTo({ origin, across }: Frame, material: string): Finish {
    const [east, north] = [this.#bounds.minX - origin.x, this.#bounds.minY - origin.y];
    return {
      material: { name: material, repeats: true },
      uvAt: ([x, y]) => [
        (x + east) * across.x + (y + north) * across.y,
        (y + north) * across.x - (x + east) * across.y,
      ],
    };
  }

  #addCarriageway(piece: Piece, marking: Marking, downAt: (along: number) => number, isMirrored = false): void {
    const [first, second] = piece.ribs.map(({ along }) => downAt(along));
    const [left, right] = isMirrored ? [1, 0] : [0, 1];
    const corners = bandOf(this.#bounds, piece, [-ROAD_METERS / 2, LIFTS.road], [ROAD_METERS / 2, LIFTS.road]);
    const uvs: Uv[] = [
      [left, first],
      [right, first],
      [right, second],
      [left, second],
    ];
    this.faces.push(marked(marking, corners, uvs));
  }

  #addShoulders(piece: Piece, half: number, lift: number): void {
    for (const side of [-1, 1]) {
      const [edge, top, foot] = [half, half + SHOULDER.top, half + SHOULDER.foot].map((meters) => side * meters);
      this.faces.push(
        facingUp(GRAVEL, bandOf(this.#bounds, piece, [edge, lift], [top, lift])),
        facingUp(GRAVEL, bandOf(this.#bounds, piece, [top, lift], [foot, LIFTS.foot])),
      );
    }
  }

  #addPavements({ ribs }: Piece): void {
    const { minX, minY } = this.#bounds;
    const { point, direction, along } = ribs[0];
    const origin = { ...point, x: point.x - along * direction.x, y: point.y - along * direction.y };
    for (const side of [-1, 1]) {
      const edge = (outward: number): Line =>
        ribs
          .map((rib) => onRib(this.#bounds, rib, side * (ROAD_METERS / 2 + outward), 0))
          .map(([x, y, z]) => ({ x: x + minX, y: y + minY, z }));
      this.#addPavement(edge, { origin, across: direction });
    }
  }

  /** `edge` gives the line so many metres behind the kerb. */
  #addPavement(edge: (outward: number) => Line, axes: Frame): void {
    const [kerb, inner, back] = [0, KERB_METERS, PAVEMENT_METERS].map(edge);
    this.#addStrip(KERB, kerb, LIFTS.pavement, inner, LIFTS.pavement);
    this.#addStrip(this.#alignedTo(axes, 'paving'), inner, LIFTS.pavement, back, LIFTS.pavement);
    for (const line of [kerb, back])
      for (const corners of this.#quadsBetween(line, LIFTS.pavement, line, LIFTS.foot))
        this.faces.push(...sheet(KERB, corners));
  }

  #addStrip(finish: Finish, first: Line, firstLift: number, second: Line, secondLift: number): void {
    for (const corners of this.#quadsBetween(first, firstLift, second, secondLift))
      this.faces.push(facingUp(finish, corners));
  }

  #quadsBetween(first: Line, firstLift: number, second: Line, secondLift: number): Vec3[][] {
    return first
      .slice(1)
      .map((_, at) => [
        this.#local(first[at], firstLift),
        this.#local(first[at + 1], firstLift),
        this.#local(second[at + 1], secondLift),
        this.#local(second[at], secondLift),
      ]);
  }
}
