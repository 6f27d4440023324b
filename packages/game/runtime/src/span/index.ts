export type { Peers, Question, SharedCommit, SharedSave, SharedStorage } from './ports.ts';
