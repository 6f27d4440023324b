export type { Broker } from './bus/broker.ts';
export { BrokerBus } from './bus/bus.ts';
export { createPeers } from './game/peers.ts';
export { type Bus, type NodeId, type NodeStatus, type Owner, type Placement, type Stop, Unanswered } from './types.ts';
export { Member } from './member.ts';
export type { Manifest } from './nodes/entry.ts';
export type { Parting } from './nodes/lookout.ts';
export { Gateway, type GatewayParts } from './gateway/gateway.ts';
