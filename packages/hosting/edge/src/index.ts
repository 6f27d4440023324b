export { Allowance } from './allowance.ts';
export { Capacity, CAPACITY_REFUSALS, connectionsAllowedFrom, OpenCounts } from './capacity.ts';
export { ClientSocket, type Greeter } from './client-socket.ts';
export { WriteScheduler } from './frame-writer.ts';
export { createGreeter, type GreeterParts } from './handshake.ts';
export { isOwnOrigin } from './origin.ts';
export { Traffic } from './traffic.ts';
