import { boxShape, type CollisionSpace, entityCollider, type Shape, type SolidUses } from '@portalspace/mover';
import type { ServerMessage } from '@portalspace/protocol';
import { normalizeRotation, type Quat, revisionOfModel } from '@portalspace/space';
import { withoutNils } from './nils.ts';
import type { EntityState } from './track.ts';

/** Resolves with nothing for a model that has no shape, and rejects if the link fails. */
export type ShapeLoader = (model: string) => Promise<Shape | undefined>;

interface Solid {
  model: string | undefined;
  rotation: Quat;
  scale: number;
  look: SolidUses;
  /** While a model's is on its way, the one that the entity had before, if any. */
  shape: Shape | undefined;
  placedAt: EntityState | undefined;
}

const facingOf = ({ orientation, heading }: EntityState): Quat | number => orientation ?? heading;

function liesAlike(one: EntityState, other: EntityState): boolean {
  const [a, b] = [one.position, other.position];
  return a.x === b.x && a.y === b.y && a.z === b.z && a.cell === b.cell && facingOf(one) === facingOf(other);
}

/** Keeps the colliders of solid entities in the space that prediction moves through, as of the latest snapshot. */
export class Solids {
  /** Without one, only boxes are solid here, and the server corrects for the rest. */
  #loadShape: ShapeLoader | undefined;
  readonly #space: CollisionSpace;
  readonly #solids = new Map<number, Solid>();
  /** By model. `shape` is present once it has been loaded. */
  readonly #shapes = new Map<string, { shape?: Shape | undefined }>();

  constructor(space: CollisionSpace) {
    this.#space = space;
  }

  /** Forgets the shapes that an earlier loader gave. */
  useLoader(loadShape: ShapeLoader): void {
    this.#loadShape = loadShape;
    this.#shapes.clear();
  }

  spawn({ entityId, model, scale, look, rotation: [w, x, y, z] }: ServerMessage<'spawn'>): void {
    const before = this.#solids.get(entityId)?.shape;
    this.despawn(entityId);
    if (!look?.solid) return;
    const { box } = look.solid;
    const known = this.#shapes.get(model);
    this.#solids.set(entityId, {
      model: box ? undefined : model,
      rotation: normalizeRotation({ w, x, y, z }),
      scale,
      look: withoutNils(look),
      shape: box ? boxShape(box) : known && 'shape' in known ? known.shape : before,
      placedAt: undefined,
    });
    if (!box && !known && this.#loadShape) void this.#load(model, this.#loadShape);
  }

  despawn(id: number): void {
    if (this.#solids.delete(id)) this.#space.removeCollider(id);
  }

  clear(): void {
    for (const id of this.#solids.keys()) this.despawn(id);
  }

  /** Call after each snapshot. */
  update(latestStateOf: (id: number) => EntityState | undefined): void {
    for (const [id, solid] of this.#solids) {
      const state = latestStateOf(id);
      if (!state || !solid.shape || (solid.placedAt && liesAlike(state, solid.placedAt))) continue;
      solid.placedAt = state;
      this.#space.setCollider(id, entityCollider(solid.shape, state.position, facingOf(state), solid));
    }
  }

  async #load(model: string, loadShape: ShapeLoader): Promise<void> {
    // A plugin's model gets a new name whenever its file is saved, and each one's shape may take megabytes.
    const used = new Set(Array.from(this.#solids.values(), (solid) => solid.model));
    for (const known of this.#shapes.keys()) if (revisionOfModel(known) && !used.has(known)) this.#shapes.delete(known);
    const entry: { shape?: Shape | undefined } = {};
    this.#shapes.set(model, entry);
    try {
      entry.shape = await loadShape(model);
    } catch {
      // The server's word moves the player instead, and the next entity with this model asks again.
      this.#shapes.delete(model);
      return;
    }
    for (const [id, solid] of this.#solids) {
      if (solid.model !== model) continue;
      Object.assign(solid, { shape: entry.shape, placedAt: undefined });
      if (!entry.shape) this.#space.removeCollider(id);
    }
  }
}
