export { Capacity, CAPACITY_REFUSALS, connectionsAllowedFrom, OpenCounts } from './capacity.ts';
export { type ClientLink, type Greeter, HEARTBEAT_MS, type Seated, SOCKET_OPTIONS } from './client-socket.ts';
export { Client } from './client.ts';
export type { Arrival } from './crossing.ts';
export { WriteScheduler } from './frame-writer.ts';
export {
  createGreeter,
  createLocalSeating,
  type GreetedLink,
  type GreeterParts,
  refuseUnknownWorld,
  type Seating,
} from './handshake.ts';
export { Usher } from './usher.ts';
export { isOwnOrigin } from './origin.ts';
export { Edges } from './processes/edges.ts';
export type { Report as EdgeReport } from './processes/reports.ts';
export { type Channel, type ChannelListener, createChannelPair, type Lane } from './stream/channel.ts';
export { EdgeEnd } from './stream/edge-end.ts';
export type { Edge, Owner, OwnerParts, Release, RemoteLink } from './stream/ends.ts';
export { OwnerEnd } from './stream/owner-end.ts';
export { Traffic } from './traffic.ts';
