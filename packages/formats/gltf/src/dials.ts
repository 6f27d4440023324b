import type { Node } from '@gltf-transform/core';
import { POSE_FLOATS } from '@portalspace/space';
import { UNMOVED } from './hierarchy.ts';

/** One of the numbers that an animation's channel has at each key. */
interface Driver {
  node: Node;
  channel: string;
  index: number;
}

/** Weights that clips can move. Each is the x of a part, so that it is blended and layered as bones are. */
export class Dials {
  readonly #firstPart: number;
  readonly #list: { rest: number; driver?: Driver }[] = [];

  constructor(firstPart: number) {
    this.#firstPart = firstPart;
  }

  get count(): number {
    return this.#list.length;
  }

  /** Returns its part. */
  add(rest: number, driver?: Driver): number {
    return this.#firstPart + this.#list.push({ rest, driver }) - 1;
  }

  /** Each one's weight, given what an animation has changed. */
  read(changes?: ReadonlyMap<Node, Partial<Record<string, number[]>>>): number[] {
    return this.#list.map(
      ({ rest, driver }) => (driver && changes?.get(driver.node)?.[driver.channel]?.[driver.index]) ?? rest,
    );
  }

  /** A pose of the nodes, followed by these weights. */
  extend(pose: Float32Array<ArrayBuffer>, weights = this.read()): Float32Array<ArrayBuffer> {
    const whole = new Float32Array(pose.length + POSE_FLOATS * weights.length);
    whole.set(pose);
    weights.forEach((weight, i) => whole.set(UNMOVED.with(0, weight), pose.length + POSE_FLOATS * i));
    return whole;
  }
}
