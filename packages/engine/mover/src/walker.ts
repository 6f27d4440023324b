import { walkerFields } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';
import { type Body, createBody, gaitOf } from './body.ts';
import type { Motor } from './motor.ts';
import { stepBody } from './move/step.ts';

const FIELD_NAMES = Object.keys(walkerFields) as (keyof typeof walkerFields)[];

function copyBody(from: Position & Partial<Body>): Body {
  const body = createBody(from);
  for (const name of FIELD_NAMES) (body as Record<typeof name, unknown>)[name] = from[name] ?? body[name];
  return body;
}

/** The motor of people and creatures. Its state is plain data already, so saving and restoring only copy it. */
export const walker: Motor<Body, typeof walkerFields> = {
  fields: walkerFields,
  step: stepBody,
  gaitOf,
  save: copyBody,
  restore: copyBody,
};
