export { createEngineSounds } from './engines.ts';
export { glowsOf, spraysOf } from './lamps.ts';
export { followMachine } from './machine.ts';
export { poseMachine, seatRider } from './poses.ts';
