/** How the community on one node reaches that on the others. Whatever is sent is plain data. */
export interface Peers {
  /** This node's id. */
  readonly self: string;
  /** Whether this node writes the ledger now. */
  readonly isHome: boolean;
  /** The node that does, or nothing while that is changing. */
  readonly home: string | undefined;
  /** The ids of those that are alive, this one included. */
  nodes(): string[];
  /** Rejects if the node does not answer in time, or its handler throws. */
  ask(node: string, topic: string, body: unknown, waitMs: number): Promise<unknown>;
  answer(topic: string, handler: (body: unknown) => unknown): void;
  /** Resolves once this node's copy of the ledger has all that was saved before the call. */
  catchUp(): Promise<void>;
}

/** A plain server, which is its own home. */
export const ALONE: Peers = {
  self: '',
  isHome: true,
  home: '',
  nodes: () => [''],
  ask: () => Promise.reject(new Error('There is no other node.')),
  answer: () => {},
  catchUp: () => Promise.resolve(),
};
