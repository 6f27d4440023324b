// How one of the dats' particles moves. What an emitter's vectors `a`, `b` and `c` mean depends on its particle type.
import type { ParticleEmitter } from '@portalspace/dat';
import {
  add,
  clamp,
  combineRotations,
  dot,
  type Frame,
  lerp,
  magnitude,
  normalize,
  type Quat,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';

export interface Particle {
  bornSeconds: number;
  lifeSeconds: number;
  /** Its emitter's when it was born. The vectors are in the world's axes. */
  frame: Frame;
  offset: Vec3;
  a: Vec3;
  b: Vec3;
  c: Vec3;
  /** At its birth and at its end. */
  scales: number[];
  translucencies: number[];
}

const Type = { still: 1, swarm: 5, explode: 6, implode: 7 } as const;
/** By type: the vectors that are in the emitter's own axes. */
const LOCAL: Partial<Record<number, string>> = { 2: 'a', 3: 'a', 4: 'a', 5: 'a', 8: 'ab', 9: 'abc' };
const ACCELERATING = new Set([3, 4, 8, 9, 10, 11]);
const SPINNING = new Set([4, 9, 11]);
const [SCALE_MIN, SCALE_MAX] = [0.1, 10];

const eachTimes = (u: Vec3, v: Vec3): Vec3 => [u[0] * v[0], u[1] * v[1], u[2] * v[2]];

/** `shift` is where on its owner the emitter sits. */
export function createParticle(
  emitter: ParticleEmitter,
  { frame, shift, bornSeconds }: { frame: Frame; shift: Vec3; bornSeconds: number },
  random: () => number,
): Particle {
  const { particleType, offset: ring } = emitter;
  const either = (): number => 2 * random() - 1;
  const anyWay = (): Vec3 => [either(), either(), either()];
  const [a, b, c] = (['a', 'b', 'c'] as const).map((name) => {
    const vector = times(emitter[name].direction, lerp(emitter[name].min, emitter[name].max, random()));
    return LOCAL[particleType]?.includes(name) ? rotate(frame.rotation, vector) : vector;
  });
  // The offset's direction is the axis of a ring, on which particles start.
  const way = anyWay();
  const across = normalize(subtract(way, times(ring.direction, dot(ring.direction, way))));
  const offset = rotate(frame.rotation, add(shift, times(across, lerp(ring.min, ring.max, random()))));
  const particle: Particle = {
    bornSeconds,
    lifeSeconds: emitter.lifespan + emitter.lifespanRand * either(),
    frame,
    offset,
    a,
    b,
    c,
    scales: [emitter.startScale, emitter.finalScale].map((it) =>
      clamp(it + emitter.scaleRand * either(), SCALE_MIN, SCALE_MAX),
    ),
    translucencies: [emitter.startTrans, emitter.finalTrans].map((it) =>
      clamp(it + emitter.transRand * either(), 0, 1),
    ),
  };
  if (particleType === Type.explode) particle.c = normalize(eachTimes(c, anyWay()));
  if (particleType === Type.implode) particle.offset = particle.c = eachTimes(offset, c);
  return particle;
}

/** How far it is from its emitter after `t` seconds. */
export function displacementOf({ offset, a, b, c }: Particle, type: number, t: number): Vec3 {
  if (type <= Type.still) return offset;
  if (type === Type.implode) return add(offset, add(times(c, Math.cos(a[0] * t)), times(b, t * t)));
  if (type === Type.explode) return add(offset, times(add(add(times(c, a[0]), times(b, t)), [0, 0, a[2]]), t));
  const straight = add(offset, times(a, t));
  if (type === Type.swarm)
    return add(straight, eachTimes(c, [Math.cos(b[0] * t), Math.sin(b[1] * t), Math.cos(b[2] * t)]));
  return ACCELERATING.has(type) ? add(straight, times(b, (t * t) / 2)) : straight;
}

export function rotationOf({ frame, c }: Particle, type: number, t: number): Quat {
  if (!SPINNING.has(type)) return frame.rotation;
  const half = (magnitude(c) * t) / 2;
  const [x, y, z] = times(normalize(c), Math.sin(half));
  return combineRotations({ w: Math.cos(half), x, y, z }, frame.rotation);
}
