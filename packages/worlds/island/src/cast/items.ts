import type { Vec3 } from '@portalspace/space';
import { polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, moved, stretched, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, drum, faceted, profile } from '@portalspace/kit/mesh/solids';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { gripped } from './body.ts';
import { joint, pitch, type Puppet, roll, ROOT, wave, yaw } from './puppet.ts';
import { blade, buckler, circlet, flask, purse } from './tools.ts';

// Weapons lie about their grip as a hand holds them, so they are attached with no offset. The rest stand on the origin.

const still = (...faces: Face[][]): Puppet => ({ parts: [drawn(faces.flat())] });

export const sword = (): Puppet => still(gripped(blade(0.85, flat.steel, 'gold')));

export function bow(): Puppet {
  const limb = (side: number): Face[] => {
    const at = (i: number): Vec3 => [0, [0, -0.03, -0.11, -0.2, -0.21][i], side * 0.15 * i];
    return repeat(4, (i) => beam(flat[i === 3 ? 'bone' : 'oak'], at(i), at(i + 1), 0.05 - 0.007 * i)).flat();
  };
  const string = beam(flat.linen, [0, -0.215, -0.58], [0, -0.215, 0.58], 0.01);
  return still(gripped([...bothSides(limb), ...string, ...drum(flat.red, [0, -0.005, -0.1], 0.042, 0.2, 6)]));
}

export function shield(): Puppet {
  const rays = repeat(4, (i) => moved(ball(flat.gold, [0, 0.17, 0.062], [0.045, 0.1, 0.014], 4), ORIGIN, 90 * i));
  return still(turned([...buckler(0.33, 'blue', 'steel'), ...rays.flat()], roll(-90), [-0.07, 0, 0.03]));
}

/** It flies point first, along +Y. */
export const arrow = (): Puppet =>
  still(
    gripped([
      ...drum(flat.pine, [0, 0, -0.4], 0.014, 0.72, 4),
      ...faceted(flat.steel, [0, 0, 0.28], profile(0, 0, 0.04, 0.02, 0, 0.15), 4),
      ...[0, 90].flatMap((heading) => moved(ball(flat.red, [0, 0, -0.3], [0.075, 0.008, 0.11], 4), ORIGIN, heading)),
    ]),
  );

export const potion = (): Puppet => still(stretched(flask('red'), [1.25, 1.25, 1.25]));
export const crown = (): Puppet => still(circlet(0.21, 'red'));

/** It bobs and turns, to catch the eye. */
export const pouch = (): Puppet => ({
  parts: [
    drawn([...stretched(purse('tan'), [1.5, 1.5, 1.4]), ...ball(glowing.gold, [0, 0.185, 0.15], [0.06, 0.025, 0.06])]),
  ],
  repertoire: {
    idle: {
      frames: 16,
      fps: 4,
      poseAt: (phase) => [joint(ROOT, [0, 0, 0.06 + 0.04 * wave(2 * phase)], yaw(360 * phase))],
    },
  },
});

export function herb(): Puppet {
  const leaf = turned(ball(flat.teal, [0, 0.17, 0], [0.07, 0.18, 0.018]), pitch(28));
  const stalk = (i: number): Face[] => {
    const top = polar(120 * i, 0.13, 0.42 + 0.09 * i);
    return [
      ...beam(flat.green, ORIGIN, top, 0.02),
      ...moved(
        repeat(5, (petal) => ball(glowing.crystal, polar(72 * petal, 0.06), [0.048, 0.048, 0.025], 4)).flat(),
        top,
      ),
      ...ball(glowing.flame, top, 0.038, 4),
    ];
  };
  return {
    parts: [drawn(repeat(6, (i) => moved(leaf, ORIGIN, 60 * i)).flat()), drawn(repeat(3, stalk).flat())],
    repertoire: {
      idle: {
        frames: 12,
        fps: 4,
        poseAt: (phase) => [ROOT, joint(ROOT, ORIGIN, roll(7 * wave(phase)), pitch(3 * wave(2 * phase)))],
      },
    },
  };
}
