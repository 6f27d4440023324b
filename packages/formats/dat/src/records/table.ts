import { ByteReader } from '../byte-reader.ts';
import { ByteWriter } from '../byte-writer.ts';
import { CHAR_GEN_ID, type DatKind, ITERATION_ID } from '../ids.ts';
import type { Layout } from '../layout.ts';
import { animation, motionTable } from './animation.ts';
import { charGen } from './characters.ts';
import { clothingTable, palSet } from './clothing.ts';
import { particleEmitter, physicsScript, physicsScriptTable, soundTable, wave } from './effects.ts';
import { environment, gfxObj, gfxObjDegradeInfo } from './geometry.ts';
import { envCell, landBlock, landBlockInfo } from './landblock.ts';
import { palette, renderSurface, surface, surfaceTexture } from './materials.ts';
import { region } from './region.ts';
import { scene } from './scene.ts';
import { setup } from './setup.ts';

/** Every type of record that we read and write. In the portal dat, the top byte of an id gives its type. */
const table = {
  LandBlock: { layout: landBlock, dat: 'cell', topBytes: [] },
  LandBlockInfo: { layout: landBlockInfo, dat: 'cell', topBytes: [] },
  EnvCell: { layout: envCell, dat: 'cell', topBytes: [] },
  GfxObj: { layout: gfxObj, dat: 'portal', topBytes: [0x01] },
  Setup: { layout: setup, dat: 'portal', topBytes: [0x02] },
  Animation: { layout: animation, dat: 'portal', topBytes: [0x03] },
  Palette: { layout: palette, dat: 'portal', topBytes: [0x04] },
  SurfaceTexture: { layout: surfaceTexture, dat: 'portal', topBytes: [0x05] },
  RenderSurface: { layout: renderSurface, dat: 'portal', topBytes: [0x06, 0x07] },
  Surface: { layout: surface, dat: 'portal', topBytes: [0x08] },
  MotionTable: { layout: motionTable, dat: 'portal', topBytes: [0x09] },
  Environment: { layout: environment, dat: 'portal', topBytes: [0x0d] },
  GfxObjDegradeInfo: { layout: gfxObjDegradeInfo, dat: 'portal', topBytes: [0x11] },
  Scene: { layout: scene, dat: 'portal', topBytes: [0x12] },
  Region: { layout: region, dat: 'portal', topBytes: [0x13] },
  PalSet: { layout: palSet, dat: 'portal', topBytes: [0x0f] },
  ClothingTable: { layout: clothingTable, dat: 'portal', topBytes: [0x10] },
  CharGen: { layout: charGen, dat: 'portal', topBytes: [] },
  Wave: { layout: wave, dat: 'portal', topBytes: [0x0a] },
  SoundTable: { layout: soundTable, dat: 'portal', topBytes: [0x20] },
  ParticleEmitter: { layout: particleEmitter, dat: 'portal', topBytes: [0x32] },
  PhysicsScript: { layout: physicsScript, dat: 'portal', topBytes: [0x33] },
  PhysicsScriptTable: { layout: physicsScriptTable, dat: 'portal', topBytes: [0x34] },
} satisfies Record<string, { layout: Layout<unknown>; dat: DatKind; topBytes: number[] }>;

export type RecordType = keyof typeof table;
export type RecordOf<T extends RecordType> = ReturnType<(typeof table)[T]['layout']['read']>;

const portalTypes = new Map(
  Object.entries(table).flatMap(([type, { topBytes }]) => topBytes.map((top) => [top, type as RecordType] as const)),
);

export function datOf(type: RecordType): DatKind {
  return table[type].dat;
}

/** The type that an id has in the given dat, if it is one that we know. */
export function recordTypeOf(dat: DatKind, id: number): RecordType | undefined {
  if (dat === 'portal') return id === CHAR_GEN_ID ? 'CharGen' : portalTypes.get(id >>> 24);
  const low = id & 0xffff;
  if (id === ITERATION_ID || low < 0x100) return undefined;
  return low === 0xffff ? 'LandBlock' : low === 0xfffe ? 'LandBlockInfo' : 'EnvCell';
}

/** Throws a `DatError` unless the bytes are exactly one record of that type. Image data remains a view of `bytes`. */
export function parseRecord<T extends RecordType>(type: T, bytes: Uint8Array): RecordOf<T> {
  const reader = new ByteReader(bytes);
  const record = table[type].layout.read(reader) as RecordOf<T>;
  reader.expectEnd();
  return record;
}

/** Throws a `RangeError` if a value does not fit its field or contradicts the record's flags. */
export function writeRecord<T extends RecordType>(type: T, record: RecordOf<T>): Uint8Array {
  const writer = new ByteWriter();
  (table[type].layout as Layout<unknown>).write(writer, record);
  return writer.finish();
}
