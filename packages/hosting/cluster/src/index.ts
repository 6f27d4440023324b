export { type Bus, type NodeId, type NodeStatus, type Owner, type Placement, type Stop, Unanswered } from './types.ts';
