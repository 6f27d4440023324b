import type { Point, Vehicle } from 'portalspace';

export interface Design {
  kilograms: number;
  /** Metres from which a player can get in. */
  reach: number;
  handling: Vehicle;
  /** The bundled model's. */
  shape: Vehicle;
}

const pair = <Spot extends Omit<Point, 'z'>>(spot: Spot): Spot[] => [{ ...spot, x: -spot.x }, spot];
const FOUR_WHEELS = ['wheel', 'wheel', 'wheel', 'wheel'] as const;

export const DESIGNS: Record<'car' | 'boat' | 'forklift', Design> = {
  car: {
    kilograms: 1200,
    reach: 3.5,
    handling: {},
    shape: {
      size: { width: 1.9, depth: 4.2, height: 1.05 },
      wheels: [...pair({ x: 0.84, y: 1.3, radius: 0.38 }), ...pair({ x: 0.84, y: -1.3, radius: 0.38 })],
      seats: [...pair({ x: 0.38, y: -0.1, z: 0.5 }), ...pair({ x: 0.36, y: -1.05, z: 0.58 })],
      headlamps: pair({ x: 0.62, y: 2.1, z: 0.72 }),
      tailLamps: pair({ x: 0.64, y: -2.12, z: 0.72 }),
      parts: ['body', 'steeringWheel', ...FOUR_WHEELS, 'door', 'door'],
    },
  },
  boat: {
    kilograms: 900,
    reach: 5,
    handling: { topSpeed: 14, acceleration: 6, braking: 5, coasting: 1.8, steering: 55, gears: 1, draft: 0.3 },
    shape: {
      size: { width: 2.5, depth: 6.4, height: 0.8 },
      seats: [...pair({ x: 0.5, y: -0.9, z: 0.95 }), ...pair({ x: 0.5, y: -2.5, z: 0.95 })],
      headlamps: [{ x: 0, y: 2.85, z: 1.45 }],
      parts: ['body', 'steeringWheel', 'propeller'],
    },
  },
  forklift: {
    kilograms: 800,
    reach: 3,
    handling: { topSpeed: 4, acceleration: 4, coasting: 7, steering: 58, gears: 1, suspension: 2.6 },
    shape: {
      size: { width: 1.2, depth: 1.8, height: 2.2 },
      wheels: [...pair({ x: 0.5, y: 0.48, radius: 0.28 }), ...pair({ x: 0.5, y: -0.58, radius: 0.24 })],
      seats: [{ x: 0, y: -0.3, z: 0.88 }],
      fork: { y: 0.92, length: 1.05, width: 0.7, height: 1.5 },
      headlamps: pair({ x: 0.46, y: 0.6, z: 2 }),
      tailLamps: pair({ x: 0.4, y: -0.92, z: 0.78 }),
      parts: ['body', 'steeringWheel', ...FOUR_WHEELS, 'fork'],
    },
  },
};
