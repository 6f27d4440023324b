import type { Node, Skin } from '@gltf-transform/core';
import type { PackedModel } from '@portalspace/space';
import { mat4 } from 'gl-matrix';
import { type Hierarchy, inOurAxes, multiply } from './hierarchy.ts';
import { BadModel, expectWithin } from './limits.ts';
import { numbersOf } from './read.ts';

/** The matrices that move a model's vertices. Only those that some vertex uses are listed. */
export class Joints {
  readonly #list: { part: number; bind?: mat4 }[] = [];
  readonly #ofPart = new Map<number, number>();
  readonly #ofBone = new Map<Skin, Map<number, number>>();
  readonly #hierarchy: Hierarchy;
  readonly #animated: ReadonlySet<Node>;

  constructor(hierarchy: Hierarchy, animated: ReadonlySet<Node>) {
    this.#hierarchy = hierarchy;
    this.#animated = animated;
  }

  /** An unskinned mesh goes with its nearest ancestor that moves. `within` places it in that one's space. */
  anchorOf(node: Node): { joint: number; within: mat4 } {
    let within = mat4.create();
    let anchor: Node | null = node;
    for (; anchor && !this.#animated.has(anchor); anchor = anchor.getParentNode())
      within = multiply(inOurAxes(anchor.getMatrix()), within);
    const part = this.#hierarchy.partOf(anchor);
    if (!this.#ofPart.has(part)) this.#ofPart.set(part, this.#add({ part }));
    return { joint: this.#ofPart.get(part)!, within };
  }

  /** Turns an index into a skin's bones into a joint. */
  bonesOf(skin: Skin): (bone: number) => number {
    const known = this.#ofBone.get(skin) ?? new Map<number, number>();
    this.#ofBone.set(skin, known);
    const bones = skin.listJoints();
    const accessor = skin.getInverseBindMatrices();
    const binds = accessor && numbersOf(accessor);
    return (bone) => {
      if (known.has(bone)) return known.get(bone)!;
      const bind = binds?.subarray(16 * bone, 16 * bone + 16) ?? mat4.create();
      if (!bones[bone] || bind.length < 16) throw new BadModel(`a vertex in it follows bone ${bone}, which is missing`);
      const joint = { part: this.#hierarchy.partOf(bones[bone]), bind: inOurAxes(bind) };
      // A figure's face, body and hair often each have a skin of the same bones.
      const same = this.#list.findIndex(
        (each) => each.part === joint.part && each.bind && mat4.equals(each.bind, joint.bind),
      );
      known.set(bone, same >= 0 ? same : this.#add(joint));
      return known.get(bone)!;
    };
  }

  /** Of each joint, given those of the parts. */
  matrices(ofParts: mat4[]): mat4[] {
    return this.#list.map(({ part, bind }) => (bind ? multiply(ofParts[part], bind) : ofParts[part]));
  }

  pack(): PackedModel['joints'] {
    if (this.#list.every(({ part }) => part === this.#hierarchy.partOf(null))) return [];
    return this.#list.map(({ part, bind }) => ({
      part,
      ...(bind && { bind: Float32Array.from(mat4.transpose(mat4.create(), bind)).slice(0, 12) }),
    }));
  }

  #add(joint: { part: number; bind?: mat4 }): number {
    expectWithin('bones and moving nodes', this.#list.push(joint));
    return this.#list.length - 1;
  }
}
