import type { Scene } from './workload.ts';

// What the benchmark's processes tell one another.

export type ServerKind = 'portalspace' | 'colyseus' | 'floor';

export interface Job {
  scene: Scene;
  /** The data folder, and the south-west corner of the scene in its world. */
  data: string;
  origin: { x: number; y: number };
  windowTicks: number;
}

export interface Listening {
  port: number;
  roomId?: string;
}

export interface Measurement {
  cpuMsPerTick: number;
  bytesPerClientPerSecond: number;
  ticksPerSecond: number;
  /** CPU time from the start of one tick to the start of the next, so with the sockets' work in between. */
  p99TickMs: number;
  rssMb: number;
}

/** Where a client drew an entity: the tick with its fraction, the entity's id, x, y, z, and the client's own id. */
export type Sighting = [tick: number, id: number, x: number, y: number, z: number, viewerId: number];

export interface Accuracy {
  nearErrorP99Cm: number;
  farErrorP99Cm: number;
  /** These show that the workload is the one that the others run. */
  entitiesInSight: number;
  meanSpeed: number;
}

export function nextMessage<T>(from: {
  once(event: 'message', listener: (message: unknown) => void): unknown;
}): Promise<T> {
  return new Promise((resolve) => from.once('message', (message) => resolve(message as T)));
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share + 0.5)] ?? 0;
}
