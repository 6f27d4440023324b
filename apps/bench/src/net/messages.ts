import type { EventEmitter } from 'node:events';
import type { Scene } from './workload.ts';

// What the benchmark's processes tell one another.

export type ServerKind = 'portalspace' | 'colyseus' | 'floor';

export interface Job {
  scene: Scene;
  /** The data folder, and the south-west corner of the scene in its world. */
  data: string;
  origin: { x: number; y: number };
  windowTicks: number;
  /** Both are for our own server. */
  edges: number;
  lockstep: boolean;
}

/** From the bots to a server in lockstep: every one of them has answered the snapshot of this tick. */
export interface Answered {
  answeredTick: number;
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
  /** Of all edge processes together, which the other figures leave out. */
  edgesCpuMsPerTick?: number;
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

/** Lockstep's messages are passed over. */
export function nextMessage<T>(from: Pick<EventEmitter, 'on' | 'off'>): Promise<T> {
  return new Promise((resolve) => {
    const listen = (message: object): void => {
      if ('answeredTick' in message) return;
      from.off('message', listen);
      resolve(message as T);
    };
    from.on('message', listen);
  });
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share + 0.5)] ?? 0;
}
