// What a plugin can change of a model that comes from a file. The changes travel in the model's name.
import type { ModelNode } from './packed-model.ts';

/** The motions that the engine and the rules ask for, of any model. */
export const NAMED_MOTIONS = [
  'idle',
  'walk',
  'run',
  'air',
  'swim',
  'tread',
  'climb',
  'on',
  'off',
  'dead',
  'attack',
  'shoot',
  'hurt',
  'wave',
] as const;
export type NamedMotion = (typeof NAMED_MOTIONS)[number];

/** These repeat, whether or not their clip ends where it began. */
export const isCyclic = (motion: string): boolean => ['idle', 'walk', 'run', 'swim', 'tread', 'climb'].includes(motion);

export interface ModelVariant {
  /** Whether each is shown. */
  nodes?: Record<string, boolean>;
  /** The clip that each plays. */
  motions?: Partial<Record<NamedMotion, string>>;
}

const VARIANT_NAME = /^((?:plugin|upload):.+?\.(?:glb|gltf|vrma?|blend)) (\{.*\})(#[\da-f]+)$/is;

/** Such as `plugin:army/knight.glb {"nodes":{"Cape":false}}`. The revision follows it. */
export function variantModelName(name: string, { nodes, motions }: ModelVariant): string {
  return nodes || motions ? `${name} ${JSON.stringify({ nodes, motions })}` : name;
}

/** Parts a revised name into that of the unchanged model, and the changes. */
export function splitVariant(name: string): { base: string; variant: ModelVariant } {
  const [, file, json, revision] = VARIANT_NAME.exec(name) ?? [];
  try {
    return file ? { base: file + revision, variant: JSON.parse(json) as ModelVariant } : { base: name, variant: {} };
  } catch {
    return { base: name, variant: {} }; // the braces are part of a file's name
  }
}

/** For each node, whether it is shown. One that the variant does not name goes with its parent. */
export function shownNodes(nodes: ModelNode[], { nodes: chosen = {} }: ModelVariant): boolean[] {
  const isShown = ({ name, parent, hidden }: ModelNode): boolean =>
    Object.hasOwn(chosen, name) ? chosen[name] : !hidden && (parent < 0 || isShown(nodes[parent]));
  return nodes.map(isShown);
}

/** The triangles of the nodes that are shown. */
export function shownCollision(collision: Float32Array, nodes: ModelNode[], variant: ModelVariant): Float32Array {
  const shown = shownNodes(nodes, variant);
  const kept = new Float32Array(collision.length);
  let [from, to] = [0, 0];
  nodes.forEach(({ collisionTriangles }, node) => {
    const corners = collision.subarray(from, (from += 9 * collisionTriangles));
    if (!shown[node]) return;
    kept.set(corners, to);
    to += corners.length;
  });
  return kept.subarray(0, to);
}
