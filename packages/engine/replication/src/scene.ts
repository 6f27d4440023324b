import { FIRED, type ServerMessage } from '@portalspace/protocol';
import type { Point, Quat } from '@portalspace/space';
import { lengthened, TierUpdates } from './updates.ts';

/** Where someone sees from. `space` is the simulation's number for the rooms that can be seen from there. */
export interface Eye extends Point {
  readonly space: number;
}

export type Spawn = ServerMessage<'spawn'>;
export type TreeMessage = ServerMessage<'tree'>;
export type Cab = ServerMessage<'vehicle'>;

/** Who may not see an entity: these players, or if `inverted`, all others. */
export interface Hiding {
  players: Set<number>;
  inverted: boolean;
}

/** What one tick has changed, besides the states. Each list is of slots, or of rows that begin with one. */
export interface News {
  spawned: number[];
  restyled: number[];
  /** One for each of `spawned`, and then of `restyled`. */
  spawns: Spawn[];
  teleported: number[];
  removed: number[];
  hidden: [slot: number, players: number[] | null, inverted: boolean][];
  /** Whole coordinates, which a state holds only modulo 67,109 km. */
  placed: [slot: number, x: number, y: number, z: number, warpTick: number][];
  spaces: [slot: number, space: number][];
  extents: [slot: number, meters: number][];
  orientations: [slot: number, orientation: Quat | null][];
  cabs: [slot: number, cab: Cab | null][];
  parameters: [slot: number, index: number, code: number][];
  /** These alone begin with a name. */
  trees: [name: string, tree: object | null][];
}

export const noNews = (): News => ({
  spawned: [],
  restyled: [],
  spawns: [],
  teleported: [],
  removed: [],
  hidden: [],
  placed: [],
  spaces: [],
  extents: [],
  orientations: [],
  cabs: [],
  parameters: [],
  trees: [],
});

/**
 * All that clients can be told of a world's entities, as of one tick. The owner records it from the simulation, and an
 * edge keeps a copy from the state stream. Arrays are indexed by the simulation's slots.
 */
export class Scene {
  readonly worldId: string;
  tick = -1;
  news = noNews();
  /** No slot from this one on has ever been used. */
  slotsUsed = 0;
  isLive = new Uint8Array(0);
  /** A removed entity's stays until its slot is taken again, which is never within the same tick. */
  id = new Uint32Array(0);
  /** In metres, rounded as on the wire. */
  x = new Float64Array(0);
  y = new Float64Array(0);
  z = new Float64Array(0);
  space = new Int32Array(0);
  extent = new Float32Array(0);
  warpTick = new Int32Array(0);
  /** Whether `hidings` has the slot. */
  isHidden = new Uint8Array(0);
  /** The first `movedCount` are the slots that have an update on this tick, in ascending order. */
  moved = new Int32Array(0);
  movedCount = 0;
  readonly near = new TierUpdates();
  readonly slots = new Map<number, number>();
  readonly spawns: Map<number, Spawn> = new Map();
  readonly hidings = new Map<number, Hiding>();
  readonly orientations = new Map<number, Quat>();
  readonly cabs: Map<number, Cab> = new Map();
  /** The code of each parameter of an entity's animation tree, by its index. One that is left out is 0. */
  readonly parameters = new Map<number, number[]>();
  readonly trees: Map<string, TreeMessage> = new Map();

  constructor(worldId: string) {
    this.worldId = worldId;
  }

  /** Begins a tick with who has come and gone. The states follow, and then `finish`. */
  begin(tick: number, news: News): void {
    this.tick = tick;
    this.news = news;
    this.movedCount = 0;
    const { spawned, restyled, spawns, removed } = news;
    for (let i = 0; i < spawned.length; i++) this.#add(spawned[i], spawns[i]);
    for (let i = 0; i < restyled.length; i++) this.spawns.set(restyled[i], spawns[spawned.length + i]);
    for (const [slot, players, inverted] of news.hidden) {
      this.isHidden[slot] = players ? 1 : 0;
      if (players) this.hidings.set(slot, { players: new Set(players), inverted });
      else this.hidings.delete(slot);
    }
    for (const slot of removed) this.#remove(slot);
  }

  /** Takes in the rest of the tick's news. */
  finish(): void {
    const { placed, spaces, extents, orientations, cabs, parameters, trees } = this.news;
    for (const [slot, x, y, z, warpTick] of placed) {
      this.x[slot] = x;
      this.y[slot] = y;
      this.z[slot] = z;
      this.warpTick[slot] = warpTick;
    }
    for (const [slot, space] of spaces) this.space[slot] = space;
    for (const [slot, meters] of extents) this.extent[slot] = meters;
    for (const [slot, orientation] of orientations) setOrDelete(this.orientations, slot, orientation);
    for (const [slot, cab] of cabs) setOrDelete(this.cabs, slot, cab);
    for (const [name, tree] of trees) setOrDelete(this.trees, name, tree && { type: 'tree', name, tree });
    for (const [slot, index, code] of parameters) {
      if (!this.parameters.has(slot)) this.parameters.set(slot, []);
      if (code !== FIRED) this.parameters.get(slot)![index] = code;
    }
  }

  #add(slot: number, spawn: Spawn): void {
    if (slot >= this.id.length) this.#grow(2 * (slot + 1));
    this.slotsUsed = Math.max(this.slotsUsed, slot + 1);
    this.isLive[slot] = 1;
    this.id[slot] = spawn.entityId;
    this.space[slot] = this.extent[slot] = 0;
    this.slots.set(spawn.entityId, slot);
    this.spawns.set(slot, spawn);
  }

  #remove(slot: number): void {
    this.isLive[slot] = this.isHidden[slot] = 0;
    // A player who has left and come back has another slot by now.
    if (this.slots.get(this.id[slot]) === slot) this.slots.delete(this.id[slot]);
    for (const bySlot of [this.spawns, this.hidings, this.orientations, this.cabs, this.parameters])
      bySlot.delete(slot);
  }

  #grow(slots: number): void {
    this.isLive = lengthened(this.isLive, slots);
    this.id = lengthened(this.id, slots);
    this.x = lengthened(this.x, slots);
    this.y = lengthened(this.y, slots);
    this.z = lengthened(this.z, slots);
    this.space = lengthened(this.space, slots);
    this.extent = lengthened(this.extent, slots);
    this.warpTick = lengthened(this.warpTick, slots);
    this.isHidden = lengthened(this.isHidden, slots);
    this.moved = lengthened(this.moved, slots);
    this.near.reserve(slots);
  }
}

function setOrDelete<Key, Value>(known: Map<Key, Value>, key: Key, value: Value | null): void {
  if (value) known.set(key, value);
  else known.delete(key);
}
