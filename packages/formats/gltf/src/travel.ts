// How far a clip takes its figure.
import type { Node } from '@gltf-transform/core';
import { type BoneMap, type RootTrack, subtract, type Vec3 } from '@portalspace/space';
import type { mat4 } from 'gl-matrix';
import { depthOf, type Hierarchy } from './hierarchy.ts';

/** A root that ends nearer than this to where it began has gone nowhere. Hips shift with the stance, so they need more. */
const STILL_METERS = { root: 0.005, hips: 0.05 };
/** A climb raises the hips and both feet by more than this. */
const CLIMB_METERS = 0.15;

/** Is shown a clip's frames in turn, from its first to its very last. */
export class TravelMeter {
  readonly #bones: BoneMap;
  /** Those that may be the root, outermost first. */
  readonly #roots: number[];
  readonly #places = new Map<number, Vec3[]>();

  /** `shifted` are the nodes whose translation the clip sets. */
  constructor(hierarchy: Hierarchy, bones: BoneMap, shifted: Node[]) {
    const carriers = new Set<Node>();
    for (let node = hierarchy.nodes[bones.hips ?? -1]?.getParentNode(); node; node = node.getParentNode())
      carriers.add(node);
    this.#bones = bones;
    this.#roots = shifted
      .filter((node) => bones.hips === undefined || carriers.has(node))
      .toSorted((a, b) => depthOf(a) - depthOf(b))
      .filter((node, _, [outermost]) => depthOf(node) <= depthOf(outermost) + 2)
      .map((node) => hierarchy.partOf(node));
    for (const part of [...this.#roots, bones.hips, bones.leftFoot, bones.rightFoot])
      if (part !== undefined) this.#places.set(part, []);
  }

  see(matrices: mat4[]): void {
    for (const [part, places] of this.#places)
      places.push([matrices[part][12], matrices[part][13], matrices[part][14]]);
  }

  /** Nothing if it stays on the spot. */
  finish(seconds: number): RootTrack | undefined {
    const root = this.#roots
      .map((part) => this.#pathOf(part))
      .find((path) => Math.hypot(...path.at(-1)!) > STILL_METERS.root);
    const path = root ?? this.#pathOfHips();
    return path && seconds > 0 ? { seconds, points: Float32Array.from(path.flat()) } : undefined;
  }

  #pathOf(part: number): Vec3[] {
    return this.#places.get(part)!.map((place, _, [first]) => subtract(place, first));
  }

  /** Hips also bob, sit and fall, so their height counts only in a climb. */
  #pathOfHips(): Vec3[] | undefined {
    const { hips, leftFoot = hips, rightFoot = hips } = this.#bones;
    if (hips === undefined) return undefined;
    const climbs = [hips, leftFoot!, rightFoot!].every((part) => this.#pathOf(part).at(-1)![2] > CLIMB_METERS);
    const path = this.#pathOf(hips).map(([x, y, z]): Vec3 => [x, y, climbs ? Math.max(0, z) : 0]);
    return Math.hypot(...path.at(-1)!) > STILL_METERS.hips ? path : undefined;
  }
}
