// What each node says of itself in the database. Nodes of different versions read it, so fields may only be added.
import type { NodeRow } from '@portalspace/store';
import type { NodeId } from '../types.ts';

export interface Usage {
  /** The share of its time that ticks take. */
  load: number;
  players: number;
  instances: number;
  sockets: number;
}

export interface About extends Usage {
  name: string;
  release: number;
  /** A node reads its files while `starting`, compares them while `checking`, and has been let in once `opening`. */
  stage: 'starting' | 'checking' | 'opening' | 'serving' | 'draining';
  /** A hash of its game's files, from `checking` on. */
  files: string;
  hasBroker: boolean;
  /** It rises twice a second while the node's main thread runs. Another thread renews the leases. */
  beats: number;
}

export interface Member extends About {
  id: NodeId;
}

export const NEWCOMER: About = {
  name: '',
  release: 0,
  stage: 'starting',
  files: '',
  hasBroker: false,
  beats: 0,
  load: 0,
  players: 0,
  instances: 0,
  sockets: 0,
};

export const readMember = ({ id, about }: NodeRow): Member => ({
  ...NEWCOMER,
  ...(JSON.parse(about || '{}') as Partial<About>),
  id,
});

/** Whether it may hold worlds. */
export const isAtWork = ({ stage }: About): boolean => stage === 'serving' || stage === 'draining';
