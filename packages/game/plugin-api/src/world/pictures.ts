import { check } from '@portalspace/plugin-host';
import { PICTURE_SIDE_MAX } from '@portalspace/protocol';
import type { World } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { between, point } from '../schemas.ts';

const SIDE_FAULT = `expected a whole number of pixels from 1 to ${PICTURE_SIDE_MAX}`;
const side = z.int(SIDE_FAULT).min(1, SIDE_FAULT).max(PICTURE_SIDE_MAX, SIDE_FAULT);

const optionsSchema = z.strictObject({
  eye: point.extend({ cell: z.int().min(0).max(0xffffffff).optional() }),
  target: point,
  size: z.strictObject({ width: side, height: side }).optional(),
  time: between(0, 24).optional(),
  shading: z.literal('flat').optional(),
});

/** `ctx.world.render` */
export function createRender(engine: Engine): World['render'] {
  return async (options) => engine.takePicture(check(optionsSchema, options, 'picture'));
}
