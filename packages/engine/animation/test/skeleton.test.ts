import { rotate } from '@portalspace/space';
import { expect, test } from 'vitest';
import { composePose, partFrameOf, poseParts, samplePose, withAncestors } from '../src/index.ts';

const near = (...values) => values.map((value) => expect.closeTo(value, 5));
/** A part that stands `east` of its parent, turned counter-clockwise from above. */
const part = (east, degrees = 0, scale = [1, 1, 1]) => {
  const half = (degrees * Math.PI) / 360;
  return [east, 0, 0, 0, 0, Math.sin(half), Math.cos(half), ...scale];
};
/** A hand on a forearm on an upper arm, each a metre long, and listed hand first. */
const armPose = (shoulder, elbow, scale?) =>
  Float32Array.from([...part(1), ...part(1, elbow), ...part(0, shoulder, scale)]);
const [HAND, FOREARM, UPPER_ARM] = [0, 1, 2];
const held = (poses) => [{ poses, count: 1, fps: 0 }];
const arm = {
  rest: armPose(0, 0),
  parents: [FOREARM, UPPER_ARM, -1],
  motions: { idle: held(armPose(0, 0)), raise: held(armPose(90, 0)), bend: held(armPose(0, 90)) },
};

test('parents come before their children, whatever the order of the parts, and others are left out', () => {
  expect(withAncestors(arm, [HAND, UPPER_ARM])).toEqual([UPPER_ARM, FOREARM, HAND]);
  expect(withAncestors(arm, [FOREARM])).toEqual([UPPER_ARM, FOREARM]);
  expect(withAncestors({ rest: arm.rest }, [HAND])).toEqual([HAND]);
});

test('a part goes where its ancestors take it', () => {
  const { origin, rotation } = partFrameOf(arm, { motion: 'bend', seconds: 0 }, HAND);
  expect(origin).toEqual(near(1, 1, 0));
  expect(rotate(rotation, [1, 0, 0])).toEqual(near(0, 1, 0));
  expect(partFrameOf(arm, { motion: 'bend', seconds: 0 }, 3)).toBeUndefined();
});

test('a limb keeps its length halfway through a blend', () => {
  const plays = [arm.motions.raise, arm.motions.idle].map((clips) => ({ clips, seconds: 0, weight: 0.5 }));
  const playback = { motion: 'raise', seconds: 0, layers: [{ plays, weight: 1 }] };
  expect(partFrameOf(arm, playback, HAND).origin).toEqual(near(Math.SQRT2, Math.SQRT2, 0));
});

test('one motion can be laid over some parts of another', () => {
  const [pose, matrices, parts] = [new Float64Array(30), new Float32Array(36), withAncestors(arm, [HAND])];
  samplePose(pose, arm, { motion: 'raise', seconds: 0 }, parts);
  samplePose(pose, arm, { motion: 'bend', seconds: 0 }, [FOREARM]);
  composePose(matrices, arm, pose, parts);
  expect([matrices[3], matrices[7]]).toEqual(near(-1, 1));
});

test('a part that turns inside a stretched one is slanted', () => {
  const stretched = { ...arm, rest: armPose(0, 45, [2, 1, 1]), motions: {} };
  const [xx, xy, , , yx, yy] = poseParts(stretched, { motion: 'idle', seconds: 0 }, withAncestors(arm, [HAND]));
  expect([xx, xy, yx, yy]).toEqual(near(Math.SQRT2, -Math.SQRT2, Math.SQRT1_2, Math.SQRT1_2));
});

test('in a mirror image a part turns the other way, and one shrunk to nothing is not turned', () => {
  const handOf = (scale) =>
    partFrameOf({ ...arm, rest: armPose(0, 90, scale), motions: {} }, { motion: 'idle', seconds: 0 }, HAND);
  expect(rotate(handOf([-1, 1, 1]).rotation, [0, 1, 0])).toEqual(near(1, 0, 0));
  expect(handOf([0, 0, 0]).rotation).toEqual({ w: 1, x: 0, y: 0, z: 0 });
});
