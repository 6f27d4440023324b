export { GameNode, type GameNodeOptions, type Location } from './game-node.ts';
export { MOVED } from './travellers.ts';
export type { Peers, Question, SharedCommit, SharedSave, SharedStorage } from './ports.ts';
