export { loadAmbience } from './ambience.ts';
export { addEffects } from './effects.ts';
export { describeInterior } from './interior.ts';
export { loadProps } from './props.ts';
export { skyOf } from './sky.ts';
export { openDatScene } from './source.ts';
export { meshLandblock } from './terrain.ts';
export { meshWing } from './wing.ts';
