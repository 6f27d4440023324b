// Checks what plugins give to `walkTo`, `steer` and `face`. What is plainly right skips its schema, which words the errors.
import { check } from '@portalspace/plugin-host';
import type { Steering, WalkOptions } from '@portalspace/sdk';
import { z } from 'zod';
import { between, isBetween, membersOf } from '../schemas.ts';
import { wrapHeading } from '../world/places.ts';

const SPEED = { min: 0.01, max: 10, usual: 1 };
const WITHIN_METERS = { max: 1000, usual: 0.5 };

const headingSchema = z.number();

const walkSchema = z.strictObject({
  run: z.boolean().default(false),
  speed: between(SPEED.min, SPEED.max).default(SPEED.usual),
  within: between(0, WITHIN_METERS.max).default(WITHIN_METERS.usual),
});

const steeringSchema = z.strictObject({
  forward: between(-1, 1).default(0),
  strafe: between(-1, 1).default(0),
  heading: headingSchema.optional(),
  run: z.boolean().default(false),
  jump: z.boolean().default(false),
});

function hasOnlyKeysOf({ shape }: z.ZodObject, given: unknown): boolean {
  if (membersOf(given) !== given) return false;
  for (const key in given as object) if (!Object.hasOwn(shape, key)) return false;
  return true;
}

export const readHeading = (given: number): number =>
  Number.isFinite(given) ? given : check(headingSchema, given, 'heading');

export function readWalkOptions(given: WalkOptions): Required<WalkOptions> {
  const { run = false, speed = SPEED.usual, within = WITHIN_METERS.usual } = membersOf(given);
  const isPlain =
    typeof run === 'boolean' && isBetween(speed, SPEED.min, SPEED.max) && isBetween(within, 0, WITHIN_METERS.max);
  return isPlain && hasOnlyKeysOf(walkSchema, given) ? { run, speed, within } : check(walkSchema, given, 'walkTo');
}

export function readSteering(given: Steering): z.output<typeof steeringSchema> {
  const { forward = 0, strafe = 0, heading, run = false, jump = false } = membersOf(given);
  const isPlain =
    isBetween(forward, -1, 1) &&
    isBetween(strafe, -1, 1) &&
    (heading === undefined || isBetween(heading, -Number.MAX_VALUE, Number.MAX_VALUE)) &&
    typeof run === 'boolean' &&
    typeof jump === 'boolean';
  const checked =
    isPlain && hasOnlyKeysOf(steeringSchema, given)
      ? { forward, strafe, heading, run, jump }
      : check(steeringSchema, given, 'steer');
  if (checked.heading !== undefined) checked.heading = wrapHeading(checked.heading);
  return checked;
}
