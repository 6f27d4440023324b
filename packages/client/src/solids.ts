import { boxShape, type CollisionSpace, entityCollider, type Shape } from '@portalspace/physics';
import type { ServerMessage } from '@portalspace/protocol';
import { normalizeRotation, type Quat } from '@portalspace/world';
import type { Pose } from './track.ts';

/** Resolves with nothing for a model that has no shape, and rejects if the link fails. */
export type ShapeLoader = (model: string) => Promise<Shape | undefined>;

interface Solid {
  rotation: Quat;
  scale: number;
  /** Absent while a model's is on its way. */
  shape: Shape | undefined;
  placedAt: Pose | undefined;
}

const isSamePose = ({ position: a, heading }: Pose, { position: b, heading: other }: Pose): boolean =>
  a.x === b.x && a.y === b.y && a.z === b.z && a.cell === b.cell && heading === other;

/** Keeps the colliders of solid entities in the space that prediction moves through, as of the latest snapshot. */
export class Solids {
  /** Without one, only boxes are solid here, and the server corrects for the rest. */
  loadShape: ShapeLoader | undefined;
  readonly #space: CollisionSpace;
  readonly #solids = new Map<number, Solid>();
  /** One for each model that has been solid in sight. */
  readonly #shapes = new Map<string, Shape | undefined>();

  constructor(space: CollisionSpace) {
    this.#space = space;
  }

  spawn({ entityId, model, scale, look, rotation: [w, x, y, z] }: ServerMessage<'spawn'>): void {
    this.despawn(entityId);
    if (!look?.solid) return;
    const { box } = look.solid;
    const shape = box ? boxShape(box) : this.#shapes.get(model);
    const solid: Solid = { rotation: normalizeRotation({ w, x, y, z }), scale, shape, placedAt: undefined };
    this.#solids.set(entityId, solid);
    if (box || this.#shapes.has(model)) return;
    this.loadShape?.(model).then(
      (loaded) => this.#shapes.set(model, (solid.shape = loaded)),
      () => undefined, // the server's word moves the player instead
    );
  }

  despawn(id: number): void {
    if (this.#solids.delete(id)) this.#space.removeCollider(id);
  }

  clear(): void {
    for (const id of this.#solids.keys()) this.despawn(id);
  }

  /** Call after each snapshot. */
  update(latestPoseOf: (id: number) => Pose | undefined): void {
    for (const [id, solid] of this.#solids) {
      const pose = latestPoseOf(id);
      if (!pose || !solid.shape || (solid.placedAt && isSamePose(pose, solid.placedAt))) continue;
      solid.placedAt = pose;
      this.#space.setCollider(id, entityCollider(solid.shape, pose.position, pose.heading, solid));
    }
  }
}
