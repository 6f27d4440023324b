export { canStandOn, CAR_SIZE, chassisOf, SIDE_MAX, SIDE_MIN } from './chassis.ts';
export { exitFrom, pointOn, type Pose } from './exits.ts';
export { carryLoad, findLoad, type Load } from './fork.ts';
export { type DriveInput, UNATTENDED } from './levers.ts';
export { motionOf, specOfVehicle, VehicleRig } from './vehicle.ts';
export { createWheeledMotor } from './wheeled.ts';
