/** World metres: x east, y north, z up. `cell` is 0xXXYYCCCC, and indoors it alone says which landblock this is. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly cell: number;
}

/** A unit quaternion. */
export interface Rotation {
  readonly w: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** `building` and `object` are the read-only contents of loaded landblocks. */
export type EntityKind = 'player' | 'spawned' | 'building' | 'object';

/** Something in the world. Its properties are always current; once it is removed they keep their last values. */
export interface Entity {
  /** Never used for anything else. A building, an object or a player that comes back has the same id again. */
  readonly id: number;
  readonly kind: EntityKind;
  /** Empty for buildings and objects. */
  readonly name: string;
  /** Such as `0x02000001` or `bundled:villager`. */
  readonly model: string;
  readonly position: Position;
  readonly rotation: Rotation;
}

export interface Player extends Entity {
  readonly kind: 'player';
  /** Shows a line in this player's chat. It is shown as plain text. */
  tell(text: string): void;
}

export interface Entities {
  readonly count: number;
  all(): IterableIterator<Entity>;
  get(id: number): Entity | undefined;
}
