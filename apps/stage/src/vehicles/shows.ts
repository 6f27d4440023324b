export { glowsOf, spraysOf } from './lamps.ts';
export { followMachine, type Machine } from './machine.ts';
export { poseMachine, seatRider } from './poses.ts';
