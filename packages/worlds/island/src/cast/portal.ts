import { headingOf, type Vec3 } from '@portalspace/space';
import { length2, polar, ramp, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, sheet, turned } from '@portalspace/kit/mesh/faces';
import { ball, block, faceted, profile } from '@portalspace/kit/mesh/solids';
import { type Canvas, mix, paint } from '@portalspace/kit/paint/canvas';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, type Puppet, roll, ROOT, wave, yaw } from './puppet.ts';

const RADIUS_METERS = 1.25;
const MIDDLE: Vec3 = [0, 0, 1.3];
const STONES = 14;
const SIZE = 128;

function paintWhirl(): Canvas {
  return paint(SIZE, (x, y) => {
    const [east, north] = [x, y].map((pixel) => (2 * pixel + 1) / SIZE - 1);
    const out = length2(east, north);
    const arm = wave((3 * headingOf(east, north)) / 360 + 3.2 * Math.sqrt(out));
    const deep = mix(0x4a9ce8, 0x3c1c86, ramp(0.1, 0.9, out));
    const bright = mix(0xc8ffff, 0xb070f0, ramp(0.3, 1, out));
    return mix(mix(deep, bright, ramp(-0.3, 1, arm)), 0xffffff, ramp(0.3, 0.02, out));
  });
}

const WHIRL: Finish = {
  material: { paint: paintWhirl, luminosity: 1 },
  uvAt: ([x, , z]) => [0.5 + x / (2 * RADIUS_METERS), 0.5 + z / (2 * RADIUS_METERS)],
};

function ringStone(i: number): Face[] {
  const large = i % 2 === 0;
  const stone = [
    ...block(
      flat[large ? 'stone' : 'steel'],
      [0, 0, RADIUS_METERS - 0.08],
      [0.6, large ? 0.5 : 0.38, large ? 0.44 : 0.34],
    ),
    ...(large ? ball(glowing.crystal, [0, 0, RADIUS_METERS + 0.14], [0.09, 0.31, 0.13], 4) : []),
  ];
  return turned(stone, roll((360 * i) / STONES), MIDDLE);
}

/** A ring of stones, sunk in the ground, round a whirl of light. Nothing in it is solid. */
export function portal(): Puppet {
  const ring = [
    ...repeat(STONES, (i) => (i === STONES / 2 ? [] : ringStone(i))).flat(),
    ...bothSides((side) => faceted(flat.stone, [1.15 * side, 0, 0], profile(0.62, -0.2, 0.5, 0.4, 0, 0.55), 5)),
  ];
  const disc = repeat(STONES, (i): Vec3 => {
    const [x, z] = polar((360 * i) / STONES, RADIUS_METERS);
    return [x, 0, z];
  });
  const shard = drawn(faceted(glowing.crystal, ORIGIN, profile(0, -0.16, 0.08, 0, 0, 0.22), 4));
  return {
    parts: [drawn(ring), drawn(sheet(WHIRL, disc)), shard, shard],
    repertoire: {
      idle: {
        frames: 24,
        fps: 6,
        poseAt: (phase) => [
          ROOT,
          joint(ROOT, MIDDLE, roll(360 * phase)),
          ...[-1, 1].map((side) => joint(ROOT, [1.75 * side, 0, 2.5 + 0.1 * side * wave(phase)], yaw(360 * phase))),
        ],
      },
    },
  };
}
