import { combineRotations, headingOfRotation, rotationOfHeading } from '@portalspace/space';
import { expect, test } from 'vitest';
import { createFacing } from '../src/facing.ts';

test("the player's own avatar keeps its model's facing while it swings round", () => {
  const face = createFacing();
  const me = (heading: number) =>
    ({ heading, rotation: combineRotations(rotationOfHeading(heading), rotationOfHeading(90)) }) as never;
  face(me(0), 1000);
  const { heading, rotation } = face(me(60), 1040);
  expect(heading).toBeCloseTo(30);
  expect(headingOfRotation(rotation)).toBeCloseTo(120);
});
