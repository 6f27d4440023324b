import { type RecordOf, type RecordType, writeRecord } from '@portalspace/dat';

/** Numbering starts high enough to stay clear of the retail human's ids, by which a server picks its avatar. */
const FIRST_IDS = {
  GfxObj: 0x01000100,
  Setup: 0x02000100,
  Animation: 0x03000100,
  SurfaceTexture: 0x05000100,
  RenderSurface: 0x06000100,
  Surface: 0x08000100,
  MotionTable: 0x09000100,
  Environment: 0x0d000100,
  GfxObjDegradeInfo: 0x11000100,
  Scene: 0x12000100,
} satisfies Partial<Record<RecordType, number>>;

type NumberedType = keyof typeof FIRST_IDS;

/** The records of a portal dat, as they are made. */
export interface Library {
  readonly records: Map<number, Uint8Array>;
  /** Writes a record under the next free id of its type, and returns that id. */
  add<T extends NumberedType>(type: T, make: (id: number) => RecordOf<T>): number;
  /** The id that `make` gave the first time this key was asked for. */
  once(key: object, make: () => number): number;
  /** A library whose ids are those of another shelf, from 1 to 255. It uses what this one has made so far. */
  branch(shelf: number): Library;
}

const IDS_PER_SHELF = 0x10000;
export const shelfOf = (id: number): number => Math.floor(id / IDS_PER_SHELF) & 0xff;
export const firstIdOf = (type: NumberedType, shelf: number): number => FIRST_IDS[type] + shelf * IDS_PER_SHELF;

export function createLibrary(shelf = 0, made = new Map<object, number>()): Library {
  const records = new Map<number, Uint8Array>();
  const nextIds = { ...FIRST_IDS };
  return {
    records,
    add(type, make) {
      const id = shelf * IDS_PER_SHELF + nextIds[type]++;
      records.set(id, writeRecord(type, make(id)));
      return id;
    },
    once(key, make) {
      const id = made.get(key) ?? make();
      made.set(key, id);
      return id;
    },
    branch: (other) => createLibrary(other, new Map(made)),
  };
}
