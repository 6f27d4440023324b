// How a particle moves. `ParticlePath` says what its vectors `a`, `b` and `c` mean.
import {
  add,
  clamp,
  combineRotations,
  dot,
  type Transform,
  lerp,
  magnitude,
  normalize,
  type Quat,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { Emitter, ParticlePath } from '@portalspace/space/scene';

export interface Particle {
  bornSeconds: number;
  lifeSeconds: number;
  /** Its emitter's when it was born. The vectors are in the world's axes. */
  frame: Transform;
  offset: Vec3;
  a: Vec3;
  b: Vec3;
  c: Vec3;
  /** At its birth and at its end. */
  scales: number[];
  translucencies: number[];
}

const [SCALE_MIN, SCALE_MAX] = [0.1, 10];

const eachTimes = (u: Vec3, v: Vec3): Vec3 => [u[0] * v[0], u[1] * v[1], u[2] * v[2]];

/** `shift` is where on its owner the emitter sits. */
export function createParticle(
  emitter: Emitter,
  { frame, shift, bornSeconds }: { frame: Transform; shift: Vec3; bornSeconds: number },
  random: () => number,
): Particle {
  const { path, ring, lifeSeconds, scale, translucency } = emitter;
  const either = (): number => 2 * random() - 1;
  const anyWay = (): Vec3 => [either(), either(), either()];
  const [a, b, c] = emitter.vectors.map(({ direction, min, max, local }) => {
    const vector = times(direction, lerp(min, max, random()));
    return local ? rotate(frame.rotation, vector) : vector;
  });
  const way = anyWay();
  const across = normalize(subtract(way, times(ring.direction, dot(ring.direction, way))));
  const offset = rotate(frame.rotation, add(shift, times(across, lerp(ring.min, ring.max, random()))));
  const particle: Particle = {
    bornSeconds,
    lifeSeconds: lifeSeconds.mean + lifeSeconds.spread * either(),
    frame,
    offset,
    a,
    b,
    c,
    scales: [scale.start, scale.end].map((it) => clamp(it + scale.spread * either(), SCALE_MIN, SCALE_MAX)),
    translucencies: [translucency.start, translucency.end].map((it) =>
      clamp(it + translucency.spread * either(), 0, 1),
    ),
  };
  if (path === 'explode') particle.c = normalize(eachTimes(c, anyWay()));
  if (path === 'implode') particle.offset = particle.c = eachTimes(offset, c);
  return particle;
}

/** How far it is from its emitter after `t` seconds. */
export function displacementOf({ offset, a, b, c }: Particle, path: ParticlePath, t: number): Vec3 {
  if (path === 'still') return offset;
  if (path === 'implode') return add(offset, add(times(c, Math.cos(a[0] * t)), times(b, t * t)));
  if (path === 'explode') return add(offset, times(add(add(times(c, a[0]), times(b, t)), [0, 0, a[2]]), t));
  const straight = add(offset, times(a, t));
  if (path === 'swarm')
    return add(straight, eachTimes(c, [Math.cos(b[0] * t), Math.sin(b[1] * t), Math.cos(b[2] * t)]));
  return path === 'accelerating' ? add(straight, times(b, (t * t) / 2)) : straight;
}

export function rotationOf({ frame, c }: Particle, spins: boolean, t: number): Quat {
  if (!spins) return frame.rotation;
  const half = (magnitude(c) * t) / 2;
  const [x, y, z] = times(normalize(c), Math.sin(half));
  return combineRotations({ w: Math.cos(half), x, y, z }, frame.rotation);
}
