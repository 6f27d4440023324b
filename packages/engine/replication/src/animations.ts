import { BitWriter, FIRED, type ServerMessage, Tier, writeParameter } from '@portalspace/protocol';
import type { Simulation } from '@portalspace/sim';
import type { Interest } from './interest.ts';
import type { Scene, TreeMessage } from './scene.ts';

/** Notes the trees and the parameters that have changed in this tick. */
export function recordAnimations(sim: Simulation, { news, parameters, isLive }: Scene): void {
  const seen = new Set<number>();
  for (const change of sim.changes) {
    if (change.type === 'tree') news.trees.push([change.name, sim.trees.get(change.name) ?? null]);
    if (change.type !== 'parameters' || isLive[change.slot] === 0) continue;
    const { id, slot, fired } = change;
    for (const index of fired) news.parameters.push([slot, index, FIRED]);
    if (seen.has(slot)) continue;
    seen.add(slot);
    const [before, now] = [parameters.get(slot) ?? [], sim.parameters.get(id) ?? []];
    for (let index = 0; index < Math.max(before.length, now.length); index++)
      if ((before[index] ?? 0) !== (now[index] ?? 0)) news.parameters.push([slot, index, now[index] ?? 0]);
  }
}

/** By name, the version of each tree that one client has. */
export type SentTrees = Map<string, TreeMessage | undefined>;

/** Appends the trees that a client lacks, of the entities that it has just been told of, and those that have changed. */
export function writeTrees(scene: Scene, sent: SentTrees, told: readonly number[], out: ServerMessage[]): void {
  const { trees, spawns, news } = scene;
  function send(name: string): void {
    const tree = trees.get(name);
    if (sent.get(name) !== tree) out.push(tree ?? { type: 'tree', name, tree: undefined });
    sent.set(name, tree);
  }
  for (const slot of told) {
    const name = spawns.get(slot)?.look?.animationTree;
    if (name !== undefined) send(name);
  }
  for (const [name] of news.trees) if (sent.has(name)) send(name);
}

function placeOf({ tiers }: Interest, slot: number): number {
  const near = tiers[Tier.near].slots.indexOf(slot);
  const { count } = tiers[Tier.near];
  return near >= 0 && near < count ? near : count + tiers[Tier.far].slots.indexOf(slot);
}

const bits = new BitWriter();

/**
 * The `parameters` of a snapshot: those of the entities that have `entered` sight, and what has changed in the others.
 * They are valid until the next call.
 */
export function encodeParameters(scene: Scene, interest: Interest, entered: readonly number[]): Uint8Array | undefined {
  const { news, parameters } = scene;
  if (parameters.size === 0) return undefined;
  bits.reset();
  for (const slot of entered)
    parameters.get(slot)?.forEach((code, index) => code && writeParameter(bits, placeOf(interest, slot), index, code));
  for (const [slot, index, code] of news.parameters)
    if (interest.knows(slot) && (code === FIRED || !entered.includes(slot)))
      writeParameter(bits, placeOf(interest, slot), index, code);
  return bits.length > 0 ? bits.bytes() : undefined;
}
