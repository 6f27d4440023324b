import type { Owner } from '@portalspace/plugin-host';
import type { Point, Position } from '@portalspace/sdk';
import { orientationOf, positionOf, velocityOf } from '@portalspace/sim';
import { type Attire, type Quat, rotationOfHeading } from '@portalspace/space';
import type { Engine, UploadedAvatar } from '../engine.ts';
import type { Style } from './style.ts';

/** Where a plugin has put an entity, or which way it has turned it. */
export interface Move {
  readonly type: 'teleport' | 'face';
  readonly position: Position;
  readonly heading: number;
  /** The inbox's count of flushes when the move's command was pushed. */
  sentAt?: number;
}

/** What a player has to say about their own looks. */
export interface Taste {
  chosen: Attire | undefined;
  unlocked: readonly string[];
  upload: UploadedAvatar | undefined;
}

/**
 * A player or a spawned entity, as plugins know it. What they set lives here, and the simulation is sent what follows
 * from it. Where it is lives in the simulation, and a move answers for it only until the simulation has applied that.
 */
export class EntityState {
  readonly id: number;
  exists = true;
  style: Style;
  taste: Taste | undefined;
  /** The model and traits of the body that its outfit gave it, when it was last published. */
  bodyTraits: Style['checked'] | undefined;
  data = new Map<string, unknown>();
  /** By player, in place of the `hidden` trait. */
  visibility: Map<number, boolean> | undefined;
  /** Scopes that end when it is removed. */
  scopes: Set<Owner> | undefined;
  /** The latest. It also answers while the simulation has no such entity: before its spawn and after its removal. */
  move: Move;
  /** Something here has changed since its commands were last pushed. */
  isDirty = false;
  /** Nothing has changed but its `move`. */
  hasOnlyMoved = false;
  readonly #engine: Pick<Engine, 'sim' | 'inbox'>;

  constructor(engine: Pick<Engine, 'sim' | 'inbox'>, id: number, move: Move, style: Style) {
    this.#engine = engine;
    this.id = id;
    this.move = move;
    this.style = style;
  }

  /** Its style as it is seen: over its body's, whose model it has. */
  get dressedStyle(): Style {
    const { style, bodyTraits: body } = this;
    if (!body) return style;
    const { scale = 1, clips } = style.checked;
    const both = {
      model: body.model,
      scale: scale * (body.scale ?? 1),
      clips: body.clips?.concat(clips ?? []) ?? clips,
    };
    return { given: style.given, checked: { ...body, ...style.checked, ...both } };
  }

  /** Its place in the simulation's components, while it has one. */
  get slot(): number | undefined {
    return this.exists ? this.#engine.sim.slots.get(this.id) : undefined;
  }

  /** Whether a teleport is yet to be applied. */
  get isTeleporting(): boolean {
    return this.move.type === 'teleport' && this.#isMovePending;
  }

  get position(): Position {
    const { slot } = this;
    return slot === undefined || this.isTeleporting ? { ...this.move.position } : positionOf(this.#engine.sim, slot);
  }

  get heading(): number {
    const { slot } = this;
    const { Transform } = this.#engine.sim.components;
    return slot === undefined || this.#isMovePending ? this.move.heading : Transform.heading[slot];
  }

  /** Its heading, and how it is tilted. */
  get orientation(): Quat {
    const { slot } = this;
    const tilted = slot === undefined || this.#isMovePending ? undefined : orientationOf(this.#engine.sim, slot);
    return tilted ?? rotationOfHeading(this.heading);
  }

  get velocity(): Point {
    const { slot } = this;
    if (slot === undefined || this.isTeleporting) return { x: 0, y: 0, z: 0 };
    return velocityOf(this.#engine.sim, slot);
  }

  /** It is leaving the simulation, and will be read as being here. */
  rememberPlace(position: Position, heading: number): void {
    this.move = { ...this.move, position, heading };
  }

  get #isMovePending(): boolean {
    const { sentAt } = this.move;
    return sentAt === undefined || sentAt === this.#engine.inbox.flushes;
  }
}
