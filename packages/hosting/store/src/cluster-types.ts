// What the store offers a node of a cluster.
import type { EditRow } from './sql/edit-rows.ts';

/** A node that has not renewed for this long, by the database's clock, loses every lease that it has. */
export const LEASE_MS = 2000;

export interface Lease {
  /** Such as a world's id. */
  name: string;
  node: string;
  /** Higher than that of every earlier lease, of any name. */
  epoch: number;
}

export interface NodeRow {
  /** New at every start. It is letters and digits. */
  id: string;
  /** What it last announced, or empty. */
  about: string;
}

export interface Survey {
  /** In the order in which they joined. */
  nodes: NodeRow[];
  leases: Lease[];
}

/**
 * The store's thread renews all of a node's leases together, and removes the nodes that have stopped renewing, which
 * frees their leases. A node therefore loses all of them or none, and `Store.lost` says when.
 */
export interface Leases {
  /** This node's id. */
  readonly node: string;
  /** Whether, by this machine's clock, no other node can have taken over yet. It is cheap enough for every tick. */
  readonly isSure: boolean;
  /** The nodes and the leases at one moment. It rejects if the database does not answer. */
  survey(): Promise<Survey>;
  /** Replaces this node's `about`. */
  announce(about: string): Promise<void>;
  /**
   * Takes the lease if it is free, and resolves with whoever has it then. The feed has been read up to the last
   * holder's last commit. It rejects if the database does not answer, and is safe to repeat.
   */
  take(name: string): Promise<Lease>;
  /** Frees it in the same transaction as the changes made so far. Resolves once that is saved. */
  release(name: string): Promise<void>;
}

/** Another node's commit. Its rows of `Store.tables` have been applied: see `Table.watch`. */
export interface Change {
  number: number;
  node: string;
  edits: EditRow[];
  /** What its `SharedStorage.commit` was given. */
  news: string[];
}

/** The other nodes' commits, each once and in the order in which they were made. It is read four times a second. */
export interface Feed {
  /** The number of the last commit that has been read. */
  readonly position: number;
  /** Resolves once every commit made before the call has been heard. It rejects if the database does not answer. */
  catchUp(): Promise<void>;
  /** Returns a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void;
  /** This node has added to the feed, so the others may be told to catch up. */
  onAppend(listener: () => void): () => void;
}

export interface ClusterStore {
  /** Random, and the same for every node of this database. It is letters and digits. */
  readonly id: string;
  readonly leases: Leases;
  readonly feed: Feed;
}
