import { type Animator, stepAnimator } from '../../packages/engine/animation/src/index.ts';
import { meshPackedModel } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { poseJoints } from '../../packages/view/frame/src/joints.ts';
import { acrobat } from './mannequin.ts';

test.each([3, 40])('the kept joints of a figure %i m away are those that it would be given afresh', async (meters) => {
  const { rig, levels } = meshPackedModel((await compileModel(await acrobat())).model, () => 0);
  const [{ joints }] = levels;
  const animator: Animator = {};
  const usual = { seed: 0, rig, canPlay: () => true, gait: 'idle', speed: 0, requested: undefined, lasting: 'Nod' };
  for (const [step, east] of [0, 0, 1].entries()) {
    if (east === 0) stepAnimator(animator, { ...usual, target: [3, 3, 1], seconds: step / 4, elapsedSeconds: 0.25 });
    const matrix = Float32Array.of(0, -1, 0, east, 1, 0, 0, meters, 0, 0, 1, 0);
    const [kept, fresh] = [animator.playback!, { ...animator.playback!, revision: undefined }].map((playback) => {
      const matrices = new Float32Array(12 * joints.length);
      poseJoints(matrices, 0, { rig, joints, matrix, playback });
      return matrices;
    });
    expect(Math.max(...kept.map((value, i) => Math.abs(value - fresh[i])))).toBeLessThan(1e-4);
  }
});
