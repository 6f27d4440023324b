export { withAncestors } from './anatomy.ts';
export { type Animator, type AnimatorInput, stepAnimator } from './animator.ts';
export { GAIT_MACHINE } from './default-tree.ts';
export { findLacks } from './lacks.ts';
export { headOf } from './looking.ts';
export { clipsFor, paceOf, type Playback } from './playback.ts';
export { samplePose } from './sampling.ts';
export { composePose, partFrameOf, poseParts } from './skeleton.ts';
export { type ClipEvent, compileTree, ENGINE_PARAMETERS, type Tree, TreeFault } from './tree.ts';
