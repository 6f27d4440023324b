// Dressed stone, shop windows and doorsteps. As in the kit's facades, the wall lies in y = 0 and faces north.
import { dressDoor, type Dress, type Hole, piersOf, shuttersOf, trim, windowBox } from '@portalspace/kit/houses/facade';
import { repeat, steps } from '@portalspace/kit/maths';
import { type Face, face, type Shape, sheet } from '@portalspace/kit/mesh/faces';
import { boxOf, EAST, NORTH, sidesOf, UP, WEST } from '@portalspace/kit/mesh/panels';
import { loft } from '@portalspace/kit/mesh/solids';
import { type Finish, named, plain } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import { bothSides } from '@portalspace/kit/props/parts';
import { STOREY_METERS } from '@portalspace/plans';
import type { Vec3 } from '@portalspace/space';

export const DRESSED_STONE = plain(0xe6dcc6);
const QUOIN_COURSES = 7;

/** A flat bar just before the wall, which is seen from indoors too. */
const bar = (finish: Finish, west: number, east: number, bottom: number, top: number, y: number): Face[] =>
  sheet(finish, [
    [east, y, bottom],
    [west, y, bottom],
    [west, y, top],
    [east, y, top],
  ]);

const glazingBars = ({ x, width, bottom, top }: Hole, uprights: number, finish: Finish): Face[] => [
  ...repeat(uprights, (i) => x + width * ((i + 1) / (uprights + 1) - 0.5)).flatMap((at) =>
    bar(finish, at - 0.025, at + 0.025, bottom, top, 0.03),
  ),
  ...bar(finish, x - width / 2, x + width / 2, top - 0.52, top - 0.47, 0.035),
];

function architrave({ x, width, bottom, top }: Hole): Face[] {
  const half = width / 2;
  return [
    ...bothSides((side) =>
      trim(DRESSED_STONE, x + side * (half + 0.07) - 0.07, x + side * (half + 0.07) + 0.07, bottom, top, 0.06),
    ),
    ...trim(DRESSED_STONE, x - half - 0.22, x + half + 0.22, top, top + 0.22, 0.12),
    ...trim(DRESSED_STONE, x - 0.11, x + 0.11, top - 0.03, top + 0.32, 0.16),
    ...(bottom > 0 ? trim(DRESSED_STONE, x - half - 0.22, x + half + 0.22, bottom - 0.12, bottom, 0.18) : []),
  ];
}

function balconette({ x, width, bottom }: Hole): Face[] {
  const [west, east, foot, rail] = [x - width / 2 - 0.2, x + width / 2 + 0.2, bottom - 0.4, bottom + 0.45];
  return [
    ...trim(DRESSED_STONE, west - 0.08, east + 0.08, foot - 0.14, foot, 0.45),
    ...trim(flat.iron, west, east, rail, rail + 0.04, 0.4).slice(0, 1),
    ...steps(west, east, 0.2).flatMap((at) => bar(flat.iron, at - 0.015, at + 0.015, foot, rail, 0.4)),
  ];
}

function quoins(length: number, foot: number): Face[] {
  const height = (STOREY_METERS - 0.2) / QUOIN_COURSES;
  return bothSides((side) =>
    repeat(QUOIN_COURSES, (course) => {
      const ends = [length / 2 + 0.03, length / 2 - (course % 2 ? 0.16 : 0.3)].map((x) => side * x);
      const top = (course + 1) * height - 0.025;
      if (top <= foot) return [];
      return trim(
        DRESSED_STONE,
        Math.min(...ends),
        Math.max(...ends),
        Math.max(foot, course * height),
        top,
        0.03,
      ).slice(0, 1);
    }).flat(),
  );
}

/** One wall of one storey. */
export function stoneFacade(dress: Dress, level: number, length: number, holes: Hole[]): Face[] {
  const doors = holes.filter(({ bottom }) => bottom === 0);
  const foot = level === 0 ? 0.55 : 0;
  const dressWindow = (hole: Hole): Face[] => [
    ...glazingBars(hole, 1, flat.white),
    ...(dress.shutters ? shuttersOf(hole, dress.shutters) : []),
    ...(dress.hasFlowers ? (level === 1 ? balconette(hole) : level % 2 ? [] : windowBox(hole, 'red')) : []),
  ];
  return [
    ...(foot > 0 ? piersOf(length + 0.16, doors) : []).flatMap(([west, east]) =>
      trim(named('grey-stone'), west, east, 0, foot, 0.08),
    ),
    ...trim(DRESSED_STONE, -length / 2 - 0.1, length / 2 + 0.1, STOREY_METERS - 0.2, STOREY_METERS, 0.1),
    ...quoins(length, foot),
    ...holes.flatMap(architrave),
    ...doors.flatMap((door) => dressDoor(door, { ...dress, canopy: undefined })),
    ...holes.filter(({ bottom }) => bottom > 0).flatMap(dressWindow),
  ];
}

/** A wide window under a striped awning. */
export function shopfront(hole: Hole, accent: Finish): Face[] {
  const { x, width, bottom, top } = hole;
  const [west, east, stripes] = [x - width / 2 - 0.2, x + width / 2 + 0.2, 7];
  const awning = repeat(stripes, (i) => {
    const [from, to] = [i, i + 1].map((at) => west + ((east - west) * at) / stripes);
    const finish = i % 2 ? flat.linen : accent;
    const slope: Vec3[] = [
      [from, 0, top + 0.6],
      [to, 0, top + 0.6],
      [to, 1.1, top + 0.05],
      [from, 1.1, top + 0.05],
    ];
    return [...sheet(finish, slope), ...bar(finish, from, to, top - 0.14, top + 0.05, 1.1)];
  });
  return [
    ...bothSides((side) =>
      trim(accent, x + side * (width / 2 + 0.08) - 0.08, x + side * (width / 2 + 0.08) + 0.08, 0, top, 0.12),
    ),
    ...trim(accent, west, east, top, top + 0.22, 0.13),
    ...trim(accent, x - width / 2, x + width / 2, 0, bottom, 0.11),
    ...glazingBars(hole, 2, flat.linen),
    ...awning.flat(),
  ];
}

const DOORSTEPS = { count: 5, run: 0.32, rise: 0.2 };

/** They go down into the ground, so that a door can be reached on a slope. They are walked as a ramp. */
export function doorsteps({ x, width }: Hole): Shape {
  const { count, run, rise } = DOORSTEPS;
  const [west, east, stone] = [x - width / 2 - 0.2, x + width / 2 + 0.2, named('flagstones')];
  const faces = repeat(count, (i) =>
    sidesOf(stone, boxOf([west, i * run, -(count + 1) * rise], [east, (i + 1) * run, -i * rise]), [
      UP,
      NORTH,
      EAST,
      WEST,
    ]),
  );
  const [westEnd, eastEnd] = [west, east].map((at): Vec3[] => [
    [at, 0, -count * rise],
    [at, (count + 1) * run, -count * rise],
    [at, run, 0],
    [at, 0, 0],
  ]);
  const solid = [face(stone, westEnd.toReversed()), face(stone, eastEnd), ...loft(stone, westEnd, eastEnd).slice(1, 3)];
  return { faces: faces.flat(), solid };
}
