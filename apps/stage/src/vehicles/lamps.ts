// A vehicle's lamps, the smoke of its tyres and its wake.
import type { Glow, Spray } from '@portalspace/frame';
import { type Point, type Position, rotate } from '@portalspace/space';
import type { Machine } from './machine.ts';

const HEADLAMP = { color: 0xfff0c0, radius: 0.42 };
const TAIL_LAMP = { color: 0xb01008, radius: 0.17 };
const BRAKE_LAMP = { color: 0xff2010, radius: 0.42 };
/** Metres a second sideways, above which the tyres smoke. */
const SKID_SPEED = 2.5;
const SMOKE = { color: 0xb8b2a6, speed: 0.5, rise: 0.7, gravity: 0, spread: 0.15, size: 0.45, seconds: 0.7 };
const FOAM = { color: 0xdceef2, speed: 0.9, rise: 1.3, gravity: 5, spread: 0.2, size: 0.22, seconds: 0.55 };
const PARTICLES_PER_SECOND = 40;

function pointOn({ position, cab }: Machine, { x, y, z }: Point): Position {
  const [east, north, up] = rotate(cab.orientation, [x, y, z]);
  return { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell };
}

/** They shine while it has a driver. */
export function glowsOf(machine: Machine): Glow[] {
  const { chassis, cab, speed } = machine;
  if (!cab.riders[0]) return [];
  const isBraking = cab.handbrake || cab.forward * speed < -0.3;
  return [
    ...chassis.headlamps.map((at) => ({ ...HEADLAMP, position: pointOn(machine, at) })),
    ...chassis.tailLamps.map((at) => ({ ...(isBraking ? BRAKE_LAMP : TAIL_LAMP), position: pointOn(machine, at) })),
  ];
}

export function spraysOf(machine: Machine, seconds: number, overSeconds: number): Spray[] {
  const { chassis, speed, drift } = machine;
  const { min, max, draft, wheels } = chassis;
  const count = Math.floor(seconds * PARTICLES_PER_SECOND) - Math.floor((seconds - overSeconds) * PARTICLES_PER_SECOND);
  const isThrowing = draft === undefined ? Math.abs(drift) > SKID_SPEED : Math.abs(speed) > SKID_SPEED;
  if (!(count > 0) || !isThrowing) return [];
  const spots =
    draft === undefined
      ? wheels.flatMap(({ x, y, z, radius, steers }) => (steers ? [] : { x, y, z: z - 0.7 * radius }))
      : [min.x, 0, max.x].map((x) => ({ x, y: x === 0 ? min.y : 0.3 * max.y, z: min.z + draft }));
  return spots.map((at) => ({
    ...(draft === undefined ? SMOKE : FOAM),
    position: pointOn(machine, at),
    count,
    overSeconds,
  }));
}
