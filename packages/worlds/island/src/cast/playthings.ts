// Rigid bodies. Each is drawn alike on every side, since any may end up on top.
import { NO_ROTATION } from '@portalspace/space';
import { repeat } from '@portalspace/kit/maths';
import { drawn, moved, turned } from '@portalspace/kit/mesh/faces';
import { ball as sphere, beam, block } from '@portalspace/kit/mesh/solids';
import { flat } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { pitch, type Puppet, roll } from './puppet.ts';

/** A cube of 1 m. */
export function crate(): Puppet {
  const side = [
    ...repeat(4, (i) => block(flat[i % 2 ? 'pine' : 'tan'], [0, -0.3 + 0.2 * i, 0.44], [0.8, 0.188, 0.02])).flat(),
    ...beam(flat.oak, [-0.36, -0.36, 0.47], [0.36, 0.36, 0.47], 0.11, 0.04),
  ];
  const sides = [NO_ROTATION, pitch(90), pitch(180), pitch(270), roll(90), roll(270)].map((turn) => turned(side, turn));
  const posts = bothSides((x) => bothSides((y) => block(flat.oak, [0.44 * x, 0.44 * y, -0.38], [0.11, 0.11, 0.76])));
  const corners = [-0.5, 0.37].flatMap((z) =>
    bothSides((x) => bothSides((y) => block(flat.iron, [0.435 * x, 0.435 * y, z], [0.13, 0.13, 0.13]))),
  );
  const faces = [
    ...block(flat.walnut, [0, 0, -0.445], [0.89, 0.89, 0.89]),
    ...sides.flat(),
    ...[NO_ROTATION, pitch(90), roll(90)].flatMap((turn) => turned(posts, turn)),
    ...corners,
  ];
  return { parts: [{ faces: moved(faces, [0, 0, 0.5]), solid: block(flat.oak, ORIGIN, [1, 1, 1]) }] };
}

const BALL_SIDES = 18;
const PANELS = ['red', 'white', 'gold', 'white', 'blue', 'white'] as const;

/** Half a metre across, in six panels that show it rolling. */
export function ball(): Puppet {
  const faces = PANELS.flatMap((color, panel) =>
    sphere(flat[color], [0, 0, 0.25], 0.25, BALL_SIDES).filter(
      (_, i) => Math.floor(((i % BALL_SIDES) * PANELS.length) / BALL_SIDES) === panel,
    ),
  );
  return { parts: [{ ...drawn(faces), solid: sphere(flat.white, [0, 0, 0.25], 0.25, 8) }] };
}
