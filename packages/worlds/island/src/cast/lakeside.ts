// What there is to sail to. The origin of the islet, the wreck and the buoys is on the water's surface.
import { add, combineRotations, lerp, normalize, type Vec3 } from '@portalspace/space';
import { cherry, pine } from '@portalspace/kit/flora/trees';
import { daisies, poppies, reeds, stone } from '@portalspace/kit/flora/undergrowth';
import { curve, noise, polar, repeat } from '@portalspace/kit/maths';
import {
  drawn,
  type Face,
  face,
  mapCorners,
  moved,
  sheet,
  type Shape,
  stretched,
  turned,
} from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { DARK_BOARDS, FIELDSTONE, FLOORBOARDS } from '@portalspace/kit/paint/finishes';
import { type Finish, tiled } from '@portalspace/kit/paint/materials';
import { mottle } from '@portalspace/kit/paint/patterns';
import { type ColorName, flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, BRIGHT, cask, flame, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, pitch, type Puppet, roll, ROOT, wave, yaw } from './puppet.ts';

// The land's own textures would add 2 MB to the model.
const ROCK = tiled(() => mottle(64, 9, 0x77746f, 0xa8a194), 4);
const SAND = tiled(() => mottle(64, 5, 0xdcc48e, 0xecdaa8, 4, 14), 3);
const GRASS = tiled(() => mottle(128, 1, 0x568a36, 0x86b44e, 12), 6);
const SPOKES = 24;
/** From below the deepest bed up to the top, each with the finish of the band above it. The bank is too steep to run aground on. */
const CONTOURS: [radius: number, z: number, finish: Finish][] = [
  [24, -11, ROCK],
  [17.5, -1.7, SAND],
  [14.1, -1.1, ROCK],
  [14, 0.5, SAND],
  [12, 0.62, SAND],
  [9.5, 0.8, GRASS],
  [7, 2, GRASS],
  [4, 3, GRASS],
];

/** A quadrilateral that need not be flat. */
const patch = (finish: Finish, [a, b, c, d]: Vec3[]): Face[] => [face(finish, [a, b, c]), face(finish, [a, c, d])];
const sized = (faces: Face[], scale: number): Face[] => stretched(faces, [scale, scale, scale]);

function mound(): Face[] {
  const rings = CONTOURS.map(([radius, z]) =>
    repeat(SPOKES, (i) => {
      const [x, y] = polar((-360 * i) / SPOKES, 2);
      return polar((-360 * i) / SPOKES, radius * (0.86 + 0.28 * noise(5, x, y)), z);
    }),
  );
  const bands = rings.slice(1).flatMap((upper, band) =>
    upper.flatMap((point, i) => {
      const [lower, next] = [rings[band], (i + 1) % SPOKES];
      return patch(CONTOURS[band][2], [lower[i], lower[next], upper[next], point]);
    }),
  );
  return mapCorners([...bands, face(GRASS, rings.at(-1)!)], (corner) => {
    const [x, y] = corner.position;
    return { ...corner, normal: normalize([x, y, 40]) };
  });
}

/** About 28 m across. Its beach lies ahead, 0.6 m up at 12 m out, and its top is level and 3 m up. */
export function islet(): Puppet {
  const crags: [heading: number, out: number, width: number, height: number][] = [
    [150, 11, 3.4, 5],
    [178, 10, 4.2, 8.5],
    [205, 11.5, 3.6, 6],
    [232, 13, 2.8, 3.4],
    [262, 14, 2.4, 2],
    [290, 15, 1.5, 1.3],
    [124, 13, 2.4, 2.4],
    [325, 9.6, 1, 1.4],
    [312, 14, 1.7, 1.2],
    [322, 14.2, 1, 0.8],
    [44, 14, 2, 1.2],
    [52, 16, 2.4, 0.9],
    [78, 14, 1.6, 1.3],
    [100, 13.6, 2, 1.7],
  ];
  const rocks = crags.flatMap(([heading, out, width, height], i) =>
    stone(i, polar(heading, out, 0.2), [width, 0.85 * width, height], 7, ROCK),
  );
  const trees = [
    { tree: pine, at: polar(235, 6.5, 2), scale: 0.8 },
    { tree: pine, at: polar(135, 7, 1.8), scale: 0.62 },
    { tree: cherry, at: polar(292, 7.5, 1.5), scale: 0.95 },
  ];
  const plants = [
    ...trees.flatMap(({ tree, at, scale }) => moved(sized(tree().faces, scale), at)),
    ...[85, 200, 262].flatMap((heading) => stone(heading, polar(heading, 7.5, 1.7), [1.1, 1, 0.8], 6, GRASS)),
    ...[40, 150, 310].flatMap((heading, i) => moved((i % 2 ? daisies : poppies)().faces, polar(heading, 3, 3))),
    ...[305, 338].flatMap((heading) => moved(reeds().faces, polar(heading, 12.2, 0.5))),
  ];
  const ground = mound();
  const cones = crags.flatMap(([heading, out, width, height]) =>
    faceted(
      flat.stone,
      polar(heading, out, 0.2),
      profile(0, -1.5, 0.9 * width, -1.5, 0.75 * width, 0.6 * height, 0, height),
      5,
    ),
  );
  const trunks = trees.flatMap(({ at }) => block(flat.oak, at, [0.5, 0.5, 3]));
  return { parts: [{ faces: [...ground, ...rocks, ...plants], solid: [...ground, ...cones, ...trunks] }] };
}

/** From stern to stem: how far ahead, the half beam, and the heights of the keel and the rail. */
const STATIONS = [
  [-7, 1.5, -0.4, 2.9],
  [-4.5, 2.1, -1, 2.4],
  [-2, 2.35, -1, 2.1],
  [0.5, 2.35, -1, 2.1],
  [3, 2, -1, 2.3],
  [5.3, 1.2, -0.7, 2.7],
  [7, 0.06, 0.6, 3.3],
];
/** Up one side: the shares of the half beam and of the height. */
const STRAKES = [
  [0, 0],
  [0.62, 0.16],
  [0.92, 0.45],
  [1, 0.72],
  [1, 0.86],
  [0.97, 1],
];
const DECK = 3;

function onHull(station: number, strake: number, side: number): Vec3 {
  const [[y, halfBeam, keel, rail], [out, up]] = [STATIONS[station], STRAKES[strake]];
  return [side * out * halfBeam, y, lerp(keel, rail, up)];
}

/** Amidships the upper planks are gone, and the ribs stand bare. */
function hull(): Shape {
  const bays = (make: (bay: number) => Face[]): Face[] => repeat(STATIONS.length - 1, make).flat();
  const plank = (bay: number, strake: number, side: number): Face[] => {
    const corners = [0, 1, 1, 0].map((ahead, i) => onHull(bay + ahead, strake + (i >> 1), side));
    const finish = strake === DECK ? flat.wine : DARK_BOARDS;
    return [...patch(finish, corners), ...patch(finish, corners.toReversed())];
  };
  const isStoveIn = (bay: number, strake: number): boolean => strake >= DECK && (bay === 2 || bay === 3);
  const planks = bothSides((side) =>
    bays((bay) => repeat(5, (strake) => (isStoveIn(bay, strake) ? [] : plank(bay, strake, side))).flat()),
  );
  const deck = bays((bay) =>
    patch(FLOORBOARDS, [
      onHull(bay, DECK, -1),
      onHull(bay, DECK, 1),
      onHull(bay + 1, DECK, 1),
      onHull(bay + 1, DECK, -1),
    ]),
  );
  const transom = repeat(5, (strake) => {
    const corners = [-1, 1, 1, -1].map((side, i) => onHull(0, strake + (i >> 1), side));
    return sheet(DARK_BOARDS, corners.slice(strake === 0 ? 1 : 0));
  }).flat();
  const trim = bothSides((side) => [
    ...bays((bay) => (isStoveIn(bay, 5) ? [] : beam(flat.pine, onHull(bay, 5, side), onHull(bay + 1, 5, side), 0.18))),
    ...repeat(6, (i) => {
      const y = -1.7 + 0.85 * i;
      return beam(flat.oak, [2.25 * side, y, 0.9], [2.3 * side, y, 2 + 0.9 * noise(side + 2, 1.7 * i, 0)], 0.16);
    }).flat(),
  ]);
  const closed = [...planks, ...deck, ...transom];
  return { faces: [...closed, ...trim], solid: closed };
}

/** A ship of 14 m, down by the stern, with what is left of a sail. */
export function wreck(): Puppet {
  const tatters = [3.9, 4.6, 3.1, 1.7, 2.6, 4.2, 3.4].flatMap((drop, i, drops) => {
    const [left, right] = [-3.15 + 0.9 * i, -2.25 + 0.9 * i];
    return sheet(flat[i % 2 ? 'wine' : 'linen'], [
      [left, 1.25, 9],
      [left, 1.25 + 0.15 * drop, 9 - drop],
      [right, 1.25 + 0.12 * (drops[i + 1] ?? 3), 9 - 0.8 * (drops[i + 1] ?? 3)],
      [right, 1.25, 9],
    ]);
  });
  const top: Vec3 = [0, 1, 10.4];
  const rigging = [
    ...lathe(flat.walnut, [0, 1, 1], profile(0.24, 0, 0.12, 11, 0, 11), 6),
    ...lathe(flat.oak, [0, 1, 9.6], profile(0, 0, 0.5, 0, 0.65, 0.7, 0, 0.5), 8),
    ...beam(flat.walnut, [-3.6, 1.2, 9], [3.6, 1.2, 9], 0.16),
    ...beam(flat.walnut, [0, 6, 2.7], [0, 10, 4.2], 0.2),
    ...faceted(flat.walnut, [0, -4, 1], profile(0.2, 0, 0.18, 2.6, 0, 3.3), 5),
    ...[[0, 9.8, 4.1] as Vec3, onHull(1, 5, -1), onHull(1, 5, 1)].flatMap((to) => beam(flat.straw, top, to, 0.05)),
    ...sheet(flat.red, [
      [0, 1, 12],
      [0, 1, 11.3],
      [0.5, -1, 11.5],
    ]),
    ...cask([0.9, 3.4, 1.3]),
    ...cask([-0.8, -0.8, 1.2]),
  ];
  const { faces, solid } = hull();
  const listing = (upright: Face[]): Face[] => turned(upright, combineRotations(pitch(9), roll(14)), [0, 0, -0.55]);
  return { parts: [{ faces: listing([...faces, ...tatters, ...rigging]), solid: listing(solid) }] };
}

/** It flies north with its wings spread. */
const gull = (): Face[] => [
  ...ball(flat.white, ORIGIN, [0.11, 0.36, 0.1]),
  ...beam(flat.gold, [0, 0.33, 0], [0, 0.46, -0.02], 0.04),
  ...bothSides((side) => {
    const wrist: Vec3[] = [
      [0.42 * side, -0.08, 0.2],
      [0.42 * side, 0.2, 0.2],
    ];
    return [
      ...sheet(flat.white, [[0, 0.14, 0], [0, -0.14, 0], ...wrist]),
      ...sheet(flat.steel, [...wrist, [0.95 * side, -0.12, 0.08]]),
    ];
  }),
];

/** A stone tower, round which gulls wheel. The floor of its iron basket is 9 m up. */
export function beacon(): Puppet {
  const bar = (i: number): Face[] => beam(flat.iron, polar(36 * i, 0.8, 8.9), polar(36 * i, 1.3, 10.1), 0.09);
  const faces = [
    ...faceted(FIELDSTONE, ORIGIN, profile(1.9, -0.6, 1.75, 0.5, 1.5, 0.7, 1.3, 3.4), 8),
    ...(['white', 'red', 'white'] as const).flatMap((color, i) =>
      faceted(flat[color], ORIGIN, profile(1.3 - 0.1 * i, 3.4 + 1.6 * i, 1.2 - 0.1 * i, 5 + 1.6 * i), 8),
    ),
    ...faceted(flat.stone, ORIGIN, profile(1, 8.2, 1.55, 8.6, 1.55, 8.9, 0, 8.9), 8),
    ...repeat(10, bar).flat(),
    ...lathe(flat.iron, ORIGIN, profile(1.2, 9.85, 1.3, 9.9, 1.3, 10, 1.2, 9.85), 10),
    ...repeat(5, (i) => beam(flat.walnut, polar(72 * i, 0.7, 8.95), polar(72 * i + 150, 0.3, 9.8), 0.22)).flat(),
    ...block(DARK_BOARDS, [0, 1.32, 0.5], [0.85, 0.3, 1.7]),
    ...ball(flat.gold, [0.25, 1.48, 1.35], 0.06, 4),
  ];
  const flock = repeat(5, (i) =>
    moved(turned(gull(), roll(18)), polar(83 * i, 5 + 1.1 * i, 9 + ((3 * i) % 5)), 83 * i + 90),
  );
  return {
    parts: [drawn(faces), drawn(flock.flat())],
    repertoire: {
      idle: { frames: 48, fps: 4, poseAt: (phase) => [ROOT, joint(ROOT, ORIGIN, yaw(-360 * phase), roll(3))] },
    },
    column: { radius: 1.6, height: 9 },
  };
}

/** Flames 3 m tall, which flicker. */
export function bonfire(): Puppet {
  const tongues = repeat(6, (i) => drawn(flame(ORIGIN, 1.5 + 0.25 * (i % 3), i % 2 ? 'ember' : 'gold')));
  const lick = (phase: number, i: number): number => wave((1 + (i % 2)) * phase + 0.37 * i);
  return {
    parts: [drawn(flame(ORIGIN, 3)), ...tongues],
    repertoire: {
      idle: {
        frames: 12,
        fps: 12,
        poseAt: (phase) => [
          joint(ROOT, [0, 0, 0.12 * wave(2 * phase)], yaw(360 * phase), roll(4)),
          ...tongues.map((_, i) =>
            joint(ROOT, polar(60 * i, 0.55, 0.2 + 0.2 * lick(phase, i)), roll(9 * lick(phase, i + 1))),
          ),
        ],
      },
    },
  };
}

const HALF_GATE_METERS = 7;
const LINE_METERS = 5.4;

function buoy(color: ColorName): Shape {
  const faces = [
    ...lathe(flat[color], ORIGIN, profile(0, -0.6, 0.8, -0.3, 0.95, 0.15, 0.75, 0.55, 0.5, 0.8), 10),
    ...lathe(flat.white, ORIGIN, profile(0.5, 0.8, 0.36, 1.5), 10),
    ...lathe(flat[color], ORIGIN, profile(0.36, 1.5, 0.2, 2.3, 0, 2.35), 10),
    ...drum(flat.white, [0, 0, 2.3], 0.07, LINE_METERS - 2.2, 5),
    ...ball(glowing[color], [0, 0, LINE_METERS + 0.3], 0.27),
  ];
  return { faces, solid: faceted(flat.white, ORIGIN, profile(0, -0.6, 0.7, -0.6, 0.7, 1.5, 0, 2.3), 6) };
}

/** A red buoy on the left and a green one on the right, 14 m apart, with pennants to sail under. */
export function buoys(): Puppet {
  const PENNANTS = 14;
  const onLine = (i: number): Vec3 => {
    const across = (2 * i) / PENNANTS - 1;
    return [HALF_GATE_METERS * across, 0, 0.9 * (across * across - 1)];
  };
  const pennants = repeat(PENNANTS, (i) => [
    ...beam(flat.linen, onLine(i), onLine(i + 1), 0.04),
    ...sheet(flat[BRIGHT[i % 4]], [onLine(i + 0.1), add(onLine(i + 0.5), [0, 0, -0.9]), onLine(i + 0.9)]),
  ]);
  return {
    parts: [buoy('red'), buoy('green'), drawn(pennants.flat())],
    repertoire: {
      idle: {
        frames: 16,
        fps: 4,
        poseAt: (phase) => [
          ...[-1, 1].map((side) => joint(ROOT, [HALF_GATE_METERS * side, 0, 0.08 * wave(phase + side / 6)])),
          joint(ROOT, [0, 0, LINE_METERS + 0.04 * wave(phase)], pitch(curve(phase, 0, -12, 0.5, 12, 1, -12))),
        ],
      },
    },
  };
}

/** A captain's hat, which sits on a head as the crown does. */
export function tricorn(): Puppet {
  const flap = (i: number): Face[] => {
    const rim: Vec3[] = [polar(-60, 0.36, 0.03), [-0.11, 0.2, 0.15], [0.11, 0.2, 0.15], polar(60, 0.36, 0.03)];
    const braid = rim.slice(1).flatMap((to, j) => beam(flat.gold, rim[j], to, 0.025));
    return moved([...sheet(flat.navy, rim), ...braid], ORIGIN, 60 + 120 * i);
  };
  const faces = [
    ...lathe(flat.navy, ORIGIN, profile(0.225, -0.04, 0.2, 0.1, 0.12, 0.17, 0, 0.19), 10),
    ...sheet(
      flat.navy,
      repeat(3, (i) => polar(120 * i, 0.36, 0.03)),
    ),
    ...repeat(3, flap).flat(),
    ...turned(ball(flat.white, [0, 0, 0.13], [0.02, 0.05, 0.15], 4), pitch(40), [0.15, 0.02, 0.1]),
  ];
  return { parts: [drawn(faces)] };
}
