import { expect, test } from 'vitest';
import { parseRecord, type RecordType, recordTypeOf, writeRecord } from '../src/index.ts';
import { f32, f64, filled, join, u16, u32 } from './bytes.ts';

/** Parses bytes as the type of their id, and checks that they are written back the same and refused if cut short. */
function read(...pieces: (Uint8Array | number[])[]) {
  const bytes = join(...pieces);
  const type = recordTypeOf('portal', Buffer.from(bytes).readUInt32LE(0)) as RecordType;
  const record = parseRecord(type, bytes);
  expect(writeRecord(type, record)).toEqual(bytes);
  expect(() => parseRecord(type, bytes.subarray(0, -1))).toThrow(/past the end/);
  return record;
}

test('a ClothingTable has part swaps by wearer and dyes by template', () => {
  expect(
    read(
      join(u32(0x10000001), u16(1, 8), u32(0x02000001, 1, 9, 0x01000005, 1, 0x05000001, 0x05000002)),
      join(u16(1, 32), u32(62, 0x06000001, 1, 1, 320, 64, 0x0f000001)),
    ),
  ).toMatchObject({
    bases: new Map([
      [0x02000001, [{ part: 9, gfxObjId: 0x01000005, textures: [{ oldId: 0x05000001, newId: 0x05000002 }] }]],
    ]),
    templates: new Map([
      [62, { iconId: 0x06000001, dyes: [{ ranges: [{ start: 320, count: 64 }], palSetId: 0x0f000001 }] }],
    ]),
  });
  expect(read(u32(0x0f000001, 2, 0x04000001, 0x04000002))).toMatchObject({ palettes: [0x04000001, 0x04000002] });
});

test('a Wave has both lengths first, and a SoundTable is a tree', () => {
  expect(read(u32(0x0a000001, 18, 3), filled(18, 1), [7, 8, 9])).toMatchObject({ data: Uint8Array.of(7, 8, 9) });
  expect(read(u32(0x20000001, 0, 0, 1, 70, 1, 0x0a000001), f32(1, 0.5, 0.25), u32(0))).toMatchObject({
    root: { children: [{ key: 70, sounds: [{ waveId: 0x0a000001, priority: 1, probability: 0.5, volume: 0.25 }] }] },
  });
  const endless = join(u32(0x20000001), ...Array.from({ length: 40 }, () => u32(0, 0, 1)));
  expect(() => parseRecord('SoundTable', endless)).toThrow(/deeper than 16/);
});

test('emitters, scripts and script tables', () => {
  const spreads = f32(...Array.from({ length: 20 }, (_, index) => index));
  expect(
    read(
      u32(0x32000001, 0, 1, 6, 0x01000001, 0x01000002),
      f64(0.2),
      u32(20, 2, 0),
      f64(10, 1, 0),
      spreads,
      f32(1, 2, 3, 4, 5, 6),
      u32(1),
    ),
  ).toMatchObject({
    particleType: 6,
    birthRate: 0.2,
    totalSeconds: 10,
    c: { min: 18, max: 19 },
    finalTrans: 5,
    parentLocal: true,
  });
  expect(read(u32(0x33000001, 1), f64(1.5), u32(26, 0, 0x32000001, 2), f32(0, 0, 1, 1, 0, 0, 0), u32(3))).toMatchObject(
    {
      steps: [{ start: 1.5, hook: { type: 26, emitterId: 0x32000001, part: 2, handle: 3 } }],
    },
  );
  expect(read(u32(0x34000001, 1, 7, 1), f32(0.5), u32(0x33000001))).toMatchObject({
    effects: new Map([[7, [{ limit: 0.5, scriptId: 0x33000001 }]]]),
  });
});

test('the character-creation table pads each list of swaps on both sides', () => {
  const name = (text: string) => [text.length, ...Buffer.from(text)];
  const upToSwaps = join(
    join(u32(0x0e000002, 0), [0, 1, 1], u32(1), name('Vale'), u32(0, 0, 0, 330, 52), [0, 0, 0, 0, 1, 1]),
    join(u32(2), name('Female'), u32(100, 0x0200004e, 0, 0, 0x0400007e, 0x0f000001, 0, 0x09000001, 0)),
  );
  const head = join([0x11, 0, 0, 1, 16], u16(0x123), [0]);
  const clothes = join([0, 1], name('Smock'), u32(0x10000001, 130), [0, 0, 0]);
  const record = read(upToSwaps, filled(-upToSwaps.length & 3), head, filled(6), clothes);
  const body = {
    swaps: { parts: [{ part: 16, gfxObjId: 0x01000123 }] },
    shirts: [{ name: 'Smock', clothingTableId: 0x10000001 }],
  };
  expect('heritages' in record && record.heritages.get(1)?.bodies.get(2)).toMatchObject(body);
});
