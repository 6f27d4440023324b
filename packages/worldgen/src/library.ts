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
}

export function createLibrary(): Library {
  const records = new Map<number, Uint8Array>();
  const nextIds = { ...FIRST_IDS };
  const made = new Map<object, number>();
  return {
    records,
    add(type, make) {
      const id = nextIds[type]++;
      records.set(id, writeRecord(type, make(id)));
      return id;
    },
    once(key, make) {
      const id = made.get(key) ?? make();
      made.set(key, id);
      return id;
    },
  };
}
