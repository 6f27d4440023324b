export { type Animator, type AnimatorInput, stepAnimator } from './animator.ts';
export { advancePlayback, clipsFor, paceOf, type Playback } from './playback.ts';
export { samplePose } from './sampling.ts';
export { composePose, partFrameOf, poseParts, withAncestors } from './skeleton.ts';
