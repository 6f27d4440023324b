// Finds a rig's parts by name, and what hangs from what.
import { carriersOf, type HumanBone, humanParentOf, partsUnder, POSE_FLOATS, type Rig } from '@portalspace/space';

export const partCountOf = ({ rest }: Rig): number => rest.length / POSE_FLOATS;

/** The part of a humanoid bone, or else of the node with that name. */
export function partNamed({ humanoid, names }: Rig, name: string): number | undefined {
  if (humanoid && Object.hasOwn(humanoid.bones, name)) return humanoid.bones[name as HumanBone];
  const part = names?.indexOf(name) ?? -1;
  return part < 0 ? undefined : part;
}

const lineages = new WeakMap<Rig, readonly number[]>();

/** Each part's parent. The parts of a figure from the dats all hang from the model, so there it goes by the bones. */
export function lineageOf(rig: Rig): readonly number[] {
  if (rig.parents) return rig.parents;
  if (!lineages.has(rig)) lineages.set(rig, carriersOf(rig));
  return lineages.get(rig)!;
}

function isBeneath(bone: HumanBone | undefined, name: string): boolean {
  return bone !== undefined && (bone === name || isBeneath(humanParentOf(bone), name));
}

/** The parts that a name stands for. For a bone that this humanoid lacks, they are the bones that would hang from it. */
export function partsNamed(rig: Rig, name: string): number[] {
  const part = partNamed(rig, name);
  if (part !== undefined) return [part];
  return Object.entries(rig.humanoid?.bones ?? {}).flatMap(([bone, at]) =>
    isBeneath(bone as HumanBone, name) ? at : [],
  );
}

const masks = new WeakMap<readonly string[], WeakMap<Rig, Uint8Array>>();

/** 1 for each part that is named, or hangs from one that is. */
export function maskOf(rig: Rig, names: readonly string[]): Uint8Array {
  const byRig = masks.get(names) ?? new WeakMap<Rig, Uint8Array>();
  masks.set(names, byRig);
  if (!byRig.has(rig)) {
    const mask = new Uint8Array(partCountOf(rig));
    for (const named of names.flatMap((name) => partsNamed(rig, name)))
      for (const part of partsUnder(rig, named)) mask[part] = 1;
    byRig.set(rig, mask);
  }
  return byRig.get(rig)!;
}

/** The parts that must be posed to place these: each once, and parents before their children. */
export function withAncestors({ parents }: { parents?: readonly number[] }, parts: readonly number[]): number[] {
  const listed = new Set<number>();
  for (const part of parts) {
    const line: number[] = [];
    for (let next = part; next >= 0 && !listed.has(next); next = parents?.[next] ?? -1) line.push(next);
    for (const next of line.toReversed()) listed.add(next);
  }
  return [...listed];
}

const descents = new WeakMap<Rig, readonly number[]>();

/** Every part, with parents before their children by `lineageOf`. */
export function descentOf(rig: Rig): readonly number[] {
  if (!descents.has(rig)) {
    const all = Array.from({ length: partCountOf(rig) }, (_, part) => part);
    descents.set(rig, withAncestors({ parents: lineageOf(rig) }, all));
  }
  return descents.get(rig)!;
}
