import type { Body, Shape } from '@portalspace/mover';
import type { Position, Quat } from '@portalspace/space';
import type { Appearance, PlayerInput } from './commands.ts';

/** Players and spawned entities together. A spawn beyond it is refused. Buildings and objects do not count. */
export const ENTITIES_MAX = 100_000;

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

/**
 * Each array is indexed by an entity's slot, which is its bitecs id. Slots are reused; `Identity.id` never is. A spawn
 * may replace the typed arrays with longer ones, so keep none across a command.
 */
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
  /** The typed arrays repeat parts of `body`, and are far quicker to go through. */
  Mover: {
    body: Body[];
    /** As last published. */
    vx: Float64Array;
    vy: Float64Array;
    /** Its `speed` while it is known to be steady on its feet, and otherwise 0. See `unsettle`. */
    steadySpeed: Float64Array;
  };
  Player: { controls: (Controls | undefined)[] };
  /** The move that a spawned entity makes on every tick. See `moves.ts`. */
  Steered: {
    isOn: Uint8Array;
    forward: Float64Array;
    strafe: Float64Array;
    heading: Float64Array;
    run: Uint8Array;
    jump: Uint8Array;
    /** 1 while no player is near. */
    sleeps: Uint8Array;
    /** 1 once it has been found to stand still. */
    rests: Uint8Array;
    /** For so many ticks its way is known to be clear, and rises by so much in each. See `clearWayAhead`. */
    clearTicks: Uint8Array;
    riseMeters: Float64Array;
  };
  Hidden: { from: (Set<number> | undefined)[]; inverted: Uint8Array };
  Solid: { shape: (Shape | undefined)[] };
  /** How far it reaches from its position. */
  Extent: { meters: Float32Array };
  Glide: { to: (Position | undefined)[]; ticks: Uint32Array };
  Attached: object;
  Removed: object;
}

type Column = unknown[] | Uint8Array | Uint32Array | Int32Array | Float32Array | Float64Array;

function lengthened(column: Column, length: number): Column {
  if (Array.isArray(column)) {
    while (column.length < length) column.push(undefined);
    return column;
  }
  const longer = new (column.constructor as Float64ArrayConstructor)(length);
  longer.set(column);
  return longer;
}

/** Makes room for so many slots. The arrays start empty, so that a small world stays small. */
export function growComponents(components: Components, slots: number): void {
  if (components.Identity.id.length >= slots) return;
  for (const component of Object.values(components) as Record<string, Column>[])
    for (const [name, column] of Object.entries(component)) component[name] = lengthened(column, 2 * slots);
}

export function createComponents(): Components {
  const doubles = (): Float64Array => new Float64Array();
  const words = (): Uint32Array => new Uint32Array();
  const bytes = (): Uint8Array => new Uint8Array();
  const objects = <T>(): T[] => [];
  return {
    Identity: { id: words(), bornTick: words(), appearance: objects() },
    Transform: {
      x: doubles(),
      y: doubles(),
      z: doubles(),
      cell: words(),
      heading: doubles(),
      gait: bytes(),
      warps: words(),
      publishedTick: words(),
      warpTick: new Int32Array(),
    },
    Tilt: { rotation: objects() },
    Mover: { body: objects(), vx: doubles(), vy: doubles(), steadySpeed: doubles() },
    Player: { controls: objects() },
    Steered: {
      isOn: bytes(),
      forward: doubles(),
      strafe: doubles(),
      heading: doubles(),
      run: bytes(),
      jump: bytes(),
      sleeps: bytes(),
      rests: bytes(),
      clearTicks: bytes(),
      riseMeters: doubles(),
    },
    Hidden: { from: objects(), inverted: bytes() },
    Solid: { shape: objects() },
    Extent: { meters: new Float32Array() },
    Glide: { to: objects(), ticks: words() },
    Attached: {},
    Removed: {},
  };
}
