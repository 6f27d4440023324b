import { check } from '@portalspace/plugin-host';
import type { EventData } from '@portalspace/protocol';
import type { Anchor, Camera, Position } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { LiveHandle } from '../entities/live.ts';
import { between } from '../schemas.ts';
import { wrapHeading } from '../world/places.ts';
import { readAnchor } from './items.ts';

type WireCamera = NonNullable<EventData['view']['camera']>;
type Limit = NonNullable<WireCamera['pitch']>;

/** A camera as the wire has it, and the entity that is its target, if any. */
export interface CheckedCamera {
  wire: WireCamera;
  entity: LiveHandle | undefined;
}

function limitOf(value: z.ZodNumber): z.ZodType<Partial<Limit>> {
  const limit = z.strictObject({ min: value.optional(), max: value.optional(), start: value.optional() });
  return z.preprocess((given) => (typeof given === 'number' ? { min: given, max: given } : given), limit);
}

/** `usualMax` holds unless the other values lie beyond it. */
function rangeOf(least: number, most: number, usualMax = most): z.ZodType<Limit> {
  return limitOf(between(least, most))
    .transform(({ min = least, start, max = Math.max(usualMax, min, start ?? min) }) => ({ min, max, start }))
    .refine(({ min, max }) => min <= max, 'its min is above its max')
    .refine(
      ({ min, max, start = min }) => start >= min && start <= max,
      'its start is not between its min and its max',
    );
}

const arc = limitOf(z.number())
  .refine(({ min, max }) => (min === undefined) === (max === undefined), 'give both min and max, or neither')
  .transform(({ min = 0, max = 360, start }): Limit => {
    const from = wrapHeading(min);
    const to = from + (max - min >= 360 ? 360 : wrapHeading(max - min));
    return { min: from, max: to, start: start === undefined ? undefined : from + wrapHeading(start - from) };
  })
  .refine(({ max, start = max }) => start <= max, 'its start is not between its min and its max');

const turning = { pitch: rangeOf(-89, 89).optional(), heading: arc.optional() };
const cameraSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('first-person'), ...turning }),
    z.strictObject({
      type: z.literal('follow'),
      target: z.custom((given) => given instanceof LiveHandle, 'expected a player or a spawned entity').optional(),
      distance: rangeOf(0.4, 200, 18).optional(),
      ...turning,
    }),
    z.strictObject({
      type: z.literal('fixed'),
      at: z.custom((given) => given !== undefined, 'it is missing'),
      lookAt: z.unknown().optional(),
    }),
  ],
  'expected first-person, follow or fixed',
);

export function readCamera(engine: Engine, given: Camera): CheckedCamera {
  const camera = check(cameraSchema, given, 'camera');
  if (camera.type === 'first-person') return { wire: camera, entity: undefined };
  const aim = (camera.type === 'fixed' ? camera.lookAt : camera.target) as Anchor | undefined;
  const entity = aim instanceof LiveHandle ? aim : undefined;
  // The client finds an entity by its id, so where it stood is no reason to send the camera again.
  const target = entity ? { x: 0, y: 0, z: 0, cell: 0, entityId: entity.id } : aim && readAnchor(engine, aim);
  if (camera.type === 'follow') return { wire: { ...camera, target: target || undefined }, entity };
  const { x, y, z: height, cell }: Position = readAnchor(engine, camera.at as Anchor);
  return { wire: { type: 'fixed', at: { x, y, z: height, cell }, target: target || undefined }, entity };
}
