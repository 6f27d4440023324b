import type { Body, MoveInput, Shape } from '@portalspace/mover';
import type { Position, Quat } from '@portalspace/space';
import type { Appearance, PlayerInput } from './commands.ts';

/** Players and spawned entities together. A spawn beyond it is refused. Buildings and objects do not count. */
export const ENTITIES_MAX = 30_000;

export interface Controls {
  /** Which way the latest teleport turned them. Inputs that were on their way may turn them back before they hear of it. */
  placedHeading?: number;
  /** Oldest first. */
  queue: PlayerInput[];
  /** The last input that was applied. */
  ack: number;
  viewTick: number;
  ticksWithoutInput: number;
  /** Counts the times that the server has moved the player in a way that their client could not predict. */
  overrides: number;
}

/** Each array is indexed by an entity's slot, which is its bitecs id. Slots are reused; `Identity.id` never is. */
export interface Components {
  Identity: { id: Uint32Array; bornTick: Uint32Array; appearance: Appearance[] };
  /** Where the entity is, in the form that replication and history scan. `gait` indexes `GAITS`; a warp is a teleport. */
  Transform: {
    x: Float64Array;
    y: Float64Array;
    z: Float64Array;
    cell: Uint32Array;
    heading: Float64Array;
    gait: Uint8Array;
    warps: Uint32Array;
    warpTick: Int32Array;
    /** When any of the above, or its tilt, may last have changed. */
    publishedTick: Uint32Array;
  };
  /** For an entity that is not upright: how it lies at heading 0. Its heading turns that about z. */
  Tilt: { rotation: (Quat | undefined)[] };
  Mover: { body: Body[] };
  Player: { controls: (Controls | undefined)[] };
  Steered: { move: (MoveInput | undefined)[] };
  Hidden: { from: (Set<number> | undefined)[]; inverted: Uint8Array };
  Solid: { shape: (Shape | undefined)[] };
  /** How far it reaches from its position. */
  Extent: { meters: Float32Array };
  Glide: { to: (Position | undefined)[]; ticks: Uint32Array };
  Attached: object;
  Asleep: object;
  Removed: object;
}

/** Lengthens the arrays of objects, which start empty so that a small world stays small. */
export function growComponents(components: Components, slots: number): void {
  const { length } = components.Identity.appearance;
  if (length >= slots) return;
  const arrays = Object.values(components).flatMap((component: object) => Object.values(component) as unknown[]);
  for (const array of arrays) if (Array.isArray(array)) while (array.length < 2 * slots) array.push(undefined);
}

export function createComponents(slotCapacity: number): Components {
  const doubles = (): Float64Array => new Float64Array(slotCapacity);
  const words = (): Uint32Array => new Uint32Array(slotCapacity);
  const objects = <T>(): T[] => [];
  return {
    Identity: { id: words(), bornTick: words(), appearance: objects() },
    Transform: {
      x: doubles(),
      y: doubles(),
      z: doubles(),
      cell: words(),
      heading: doubles(),
      gait: new Uint8Array(slotCapacity),
      warps: words(),
      publishedTick: words(),
      warpTick: new Int32Array(slotCapacity),
    },
    Tilt: { rotation: objects() },
    Mover: { body: objects() },
    Player: { controls: objects() },
    Steered: { move: objects() },
    Hidden: { from: objects(), inverted: new Uint8Array(slotCapacity) },
    Solid: { shape: objects() },
    Extent: { meters: new Float32Array(slotCapacity) },
    Glide: { to: objects(), ticks: words() },
    Attached: {},
    Asleep: {},
    Removed: {},
  };
}
