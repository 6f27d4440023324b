export { type Animator, type AnimatorInput, stepAnimator } from './animator.ts';
export { advancePlayback, clipsFor, paceOf, type Playback } from './playback.ts';
export { samplePose } from './sampling.ts';
export { composePose, partFrameOf, poseParts, withAncestors } from './skeleton.ts';
export { lenderOf, missingNodeOf } from './humanoid/lending.ts';
export { hasLife, type Life, stepLife } from './humanoid/life.ts';
export { type Loans, OUR_FIGURE, REST_MOTION, withRepertoire } from './humanoid/repertoire.ts';
