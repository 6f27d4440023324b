// Model keys for plans. A key follows from what the plan says, so like plans share their models everywhere.
import { type BuildingPlan, PLAN_LIMITS } from '@portalspace/plans';
import { FIRST_BUILDING_KEY, mixBits, type ModelKey } from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { Design } from './compile/design.ts';

/** The shell's, and one for each room. */
const KEYS_EACH = 2 * PLAN_LIMITS.rooms;
/** A model is asked for after the chunk that places it, so these need only outlast what is in view. */
const designs = new LRUCache<ModelKey, Design>({ max: 4096 });
const keys = new WeakMap<BuildingPlan, ModelKey>();

/** 44 bits. */
function digestOf(text: string): number {
  let [low, high] = [1, 2];
  for (let at = 0; at < text.length; at++) {
    low = mixBits(low ^ text.charCodeAt(at));
    high = mixBits(high + low);
  }
  return (high & 0xfff) * 0x1_0000_0000 + (low >>> 0);
}

/** The key is its shell's, and those of its rooms follow. */
export function designOf(plan: BuildingPlan): { key: ModelKey; design: Design } {
  const key = keys.get(plan) ?? FIRST_BUILDING_KEY + KEYS_EACH * digestOf(JSON.stringify(plan));
  keys.set(plan, key);
  const design = designs.get(key) ?? new Design(plan);
  designs.set(key, design);
  return { key, design };
}

/** `room` is −1 for the shell. */
export function partOf(key: ModelKey): { design: Design; room: number } | undefined {
  const design = designs.get(key - (key % KEYS_EACH));
  return design && { design, room: (key % KEYS_EACH) - 1 };
}
