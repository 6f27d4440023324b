import { type ServerMessage, SnapshotReader } from '@portalspace/protocol';
import { combineRotations, normalizeRotation, type Quat, rotationOfHeading } from '@portalspace/space';
import { Animations } from './animations.ts';
import { withoutNils } from './nils.ts';
import type { ClientEntity } from './session-types.ts';
import { type EntityState, Track } from './track.ts';

type MutableEntity = { -readonly [Key in keyof ClientEntity]: ClientEntity[Key] };

interface Known {
  entity: MutableEntity;
  /** At heading 0. */
  restRotation: Quat;
  /** What the entity's `rotation` was last made from: its orientation, or else its heading. */
  facing?: Quat | number;
  track: Track;
}

/** The entities that the server has told of, and their recent states. */
export class Mirror {
  readonly entities = new Map<number, ClientEntity>();
  readonly animations = new Animations(this.entities);
  readonly #known = new Map<number, Known>();
  readonly #reader = new SnapshotReader();
  /** Between a keyframe and its snapshot: the entities from before. Those that return keep their objects. */
  #before = new Map<number, ClientEntity>();

  /** Of the latest snapshot. */
  get tick(): number {
    return this.#reader.tick;
  }

  restart(keyframe: ServerMessage<'keyframe'>): void {
    this.#reader.restart(keyframe);
    this.#before = new Map(this.entities);
    this.entities.clear();
    this.#known.clear();
    this.animations.restart();
  }

  /** For an entity that is already known, this changes how it looks and leaves it where it is. */
  spawn({ entityId: id, kind, name, model, scale, look, rotation: [w, x, y, z] }: ServerMessage<'spawn'>): void {
    const restRotation = normalizeRotation({ w, x, y, z });
    const known = this.#before.get(id) ?? this.entities.get(id);
    const entity = Object.assign(
      known ?? { id, position: { x: 0, y: 0, z: 0, cell: 0 }, heading: 0, gait: 'idle' as const },
      { kind, name, model, scale, look: look ? withoutNils(look) : undefined },
      { rotation: combineRotations(rotationOfHeading(known?.heading ?? 0), restRotation) },
    );
    this.#known.set(id, { entity, restRotation, track: this.#known.get(id)?.track ?? new Track() });
    this.entities.set(id, entity);
    this.animations.refresh(id);
  }

  despawn(id: number): void {
    this.#reader.forget(id);
    this.#known.delete(id);
    this.animations.forget(id);
    this.entities.delete(id);
  }

  moveOrigin(origin: ServerMessage<'origin'>): void {
    this.#reader.moveOrigin(origin);
  }

  orient(orientations: ServerMessage<'orientations'>): void {
    this.#reader.orient(orientations);
  }

  applySnapshot(snapshot: ServerMessage<'snapshot'>): void {
    const { orientations } = this.#reader;
    this.#reader.read(
      snapshot,
      (id, tick, state) => this.#known.get(id)?.track.add(tick, state, orientations.get(id)),
      this.animations.set,
    );
    this.#before.clear();
  }

  latestStateOf(id: number): EntityState | undefined {
    return this.stateOf(id, Infinity);
  }

  stateOf(id: number, tick: number): EntityState | undefined {
    const track = this.#known.get(id)?.track;
    return track?.isEmpty === false ? track.stateAt(tick) : undefined;
  }

  /** Moves every entity to where it was at a tick, which may have a fraction. */
  showTick(tick: number): void {
    for (const [id, { track }] of this.#known) if (!track.isEmpty) this.show(id, track.stateAt(tick));
  }

  show(id: number, { position, heading, orientation, gait }: EntityState): void {
    const known = this.#known.get(id);
    if (!known) return;
    const { entity, restRotation } = known;
    if ((orientation ?? heading) !== known.facing) {
      known.facing = orientation ?? heading;
      const turn = orientation ? normalizeRotation(orientation) : rotationOfHeading(heading);
      entity.rotation = combineRotations(turn, restRotation);
    }
    entity.position = position;
    entity.heading = heading;
    entity.gait = gait;
  }
}
