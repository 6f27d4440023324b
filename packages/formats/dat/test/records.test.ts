// What retail files have and the conformance fixture lacks.
import { parseId } from '@portalspace/common';
import { describe, expect, test } from 'vitest';
import { ByteReader } from '../src/byte-reader.ts';
import { ByteWriter } from '../src/byte-writer.ts';
import { parseRecord, type RecordType, recordTypeOf, writeRecord } from '../src/index.ts';
import { cuint } from '../src/layout.ts';
import { f32, f64, filled, join, u16, u32 } from './bytes.ts';

/** Parses, and checks on the way that writing gives the bytes back. */
function roundTrip<T extends RecordType>(type: T, bytes: Uint8Array) {
  const record = parseRecord(type, bytes);
  expect(Buffer.compare(writeRecord(type, record), bytes)).toBe(0);
  return record;
}

const expectRefused = (type: RecordType, bytes: Uint8Array, code: string) =>
  expect(() => parseRecord(type, bytes)).toThrow(expect.objectContaining({ name: 'DatError', code }));

const tag = (name: string) => Buffer.from(name).toReversed();
const FRAME = f32(1, 2, 3, 1, 0, 0, 0);
const PLANE = f32(0, 0, 1, -2);
const SPHERE = f32(1, 2, 3, 4);
const NO_VERTICES = u32(1, 0);
const EMPTY_PHYSICS_LEAF = join(tag('LEAF'), u32(0, 0), SPHERE, u32(0));

const drawnMesh = (tree: Uint8Array, polygons = join([0])) =>
  join(u32(0x01000001, 2), [0], NO_VERTICES, f32(0, 0, 0), polygons, tree);

describe('BSP trees', () => {
  const tail = (polygon: number) => join(SPHERE, u32(1), u16(polygon));

  test.each(['BpIn', 'BPOL', 'BPFL', 'Xyz?'])('%s has the body of a split and no children', (name) => {
    expect(roundTrip('GfxObj', drawnMesh(join(tag(name), PLANE, tail(7)))).drawingBsp).toEqual({
      tag: name,
      plane: { normal: [0, 0, 1], d: -2 },
      sphere: { center: [1, 2, 3], radius: 4 },
      polygons: [7],
    });
  });

  test.each([
    ['BPnn', 1, undefined],
    ['BPIn', 1, undefined],
    ['BpnN', undefined, 1],
    ['BpIN', undefined, 1],
    ['BPnN', 1, 2],
    ['BPIN', 1, 2],
  ])('%s has its children before its own lists', (name, positive, negative) => {
    const leaves = [positive, negative].flatMap((index) => (index ? [tag('LEAF'), u32(index)] : []));
    const tree = roundTrip('GfxObj', drawnMesh(join(tag(name), PLANE, ...leaves, tail(7)))).drawingBsp!;
    expect([tree.positive?.index, tree.negative?.index, tree.polygons]).toEqual([positive, negative, [7]]);
  });

  test('uninitialised floats survive', () => {
    const tree = roundTrip('GfxObj', drawnMesh(join(tag('BPOL'), filled(16, 0xcd), tail(0)))).drawingBsp!;
    expect(tree.plane!.d).toBe(-431602080);
  });

  test('a room may end its cell tree in BPFL and have no drawing tree', () => {
    const cellTree = join(tag('BPnn'), PLANE, tag('BPFL'), f32(1, 0, 0, 5));
    const shape = join(u32(0, 0, 1), NO_VERTICES, u16(9, 0), cellTree, EMPTY_PHYSICS_LEAF, u32(0));
    const room = roundTrip('Environment', join(u32(0x0d000001, 1, 3), shape)).cells.get(3)!;
    expect(room.cellBsp.positive).toEqual({ tag: 'BPFL', plane: { normal: [1, 0, 0], d: 5 } });
    expect([room.portals, room.drawingBsp]).toEqual([[9], undefined]);
  });

  test('several hundred levels are read, and a bottomless tree is refused', () => {
    const levels = (count: number, piece: Uint8Array) => Array.from({ length: count }, () => piece);
    const nested = (depth: number) =>
      drawnMesh(join(...levels(depth, join(tag('BPnn'), PLANE)), tag('LEAF'), u32(0), ...levels(depth, tail(0))));
    roundTrip('GfxObj', nested(900));
    expectRefused('GfxObj', nested(20_000), 'too_large');
  });
});

test('a polygon whose back has a surface of its own lists UVs for both sides', () => {
  const polygon = join(u16(0), [3, 0], u32(2), u16(4, 5), u16(0, 1, 2), [1, 2, 3], [4, 5, 6]);
  const { polygons } = roundTrip('GfxObj', drawnMesh(join(tag('LEAF'), u32(0)), join([1], polygon)));
  expect(polygons!.get(0)).toMatchObject({ frontSurface: 4, backSurface: 5, frontUvs: [1, 2, 3], backUvs: [4, 5, 6] });
});

describe('animation hooks', () => {
  const animationWith = (...hooks: Uint8Array[]) => join(u32(0x03000001, 2, 1, 1), FRAME, u32(hooks.length), ...hooks);
  const hooksOf = (...hooks: Uint8Array[]) => roundTrip('Animation', animationWith(...hooks)).poses[0].hooks;
  const BODY_BYTES = [0, 4, 4, 28, 0, 4, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40];

  test('each of the 27 types has its length', () => {
    const hooks = hooksOf(...BODY_BYTES.map((length, type) => join(u32(type, -1), filled(length))));
    expect(hooks.map(({ type, direction }) => [type, direction])).toEqual(BODY_BYTES.map((_, type) => [type, -1]));
  });

  test('a replaced part is one byte, and its model a packed id of either length', () => {
    expect(
      hooksOf(join(u32(5, 0), [1], u16(0x0bb4), [0]), join(u32(5, 0), [2], u16(0x8001, 0x2345), [0, 0, 0])),
    ).toEqual([
      { type: 5, direction: 0, part: 1, gfxObjId: 0x01000bb4 },
      { type: 5, direction: 0, part: 2, gfxObjId: 0x01012345 },
    ]);
  });

  test('a tweaked sound has its probability before its priority', () => {
    expect(hooksOf(join(u32(21, 0, 9), f32(0.5, 3, 1)))[0]).toMatchObject({ probability: 0.5, priority: 3, volume: 1 });
  });

  test('an unknown type fails the record', () => expectRefused('Animation', animationWith(u32(27, 0)), 'unsupported'));
});

describe('a region', () => {
  const text = (bytes: Uint8Array | number[]) => join(u16(bytes.length), bytes, filled(-(2 + bytes.length) & 3));
  const regionNamed = (name: Uint8Array, landSurfType = 0) =>
    join(
      join(u32(0x13000000, 1, 3), name, filled(32 + 4 * 256)),
      join(f64(3600), u32(10), f32(7620), u32(360), text([]), u32(0, 0, 0)),
      u32(0xc, 0, landSurfType, 1024, 0, 0, 0, 0),
    );

  test('needs no sky, sounds or scenery, and has mask bits that add nothing', () => {
    const region = roundTrip('Region', regionNamed(text([0x41])));
    expect([region.name, region.time.dayLength, region.sky]).toEqual(['A', 7620, undefined]);
  });

  test('has its text in Windows-1252, without the final NUL', () => {
    expect(roundTrip('Region', regionNamed(text([0x80, 0xe9, 0x92, 0]))).name).toBe('€é’');
  });

  test('may have a string too long for two bytes of length', () => {
    const name = join(u16(0xffff), u32(70_002), filled(70_002, 0x61));
    expect(roundTrip('Region', regionNamed(name)).name).toHaveLength(70_002);
  });

  test('with palette-shifted land is refused', () => expectRefused('Region', regionNamed(text([]), 1), 'unsupported'));
});

test.each([
  [0x7f, [0x7f]],
  [0x80, [0x80, 0x80]],
  [0x123, [0x81, 0x23]],
  [0x4000, [0xc0, 0x00, 0x00, 0x40]],
  [0x12345, [0xc0, 0x01, 0x45, 0x23]],
])('the compressed count %i', (value, bytes) => {
  const writer = new ByteWriter();
  cuint.write(writer, value);
  expect([...writer.finish()]).toEqual(bytes);
  expect(cuint.read(new ByteReader(join(bytes)))).toBe(value);
});

test.each([
  ['Palette', u32(1, 0xffffffff, 0), 'past_end'],
  ['Palette', u32(1, 1, 0, 0), 'trailing_bytes'],
  ['RenderSurface', u32(1, 0, 1, 1, 21, 0x7fffffff), 'past_end'],
  ['Animation', u32(1, 0, 0, 0xffffffff), 'past_end'],
  ['Animation', u32(1, 0, 0xffffffff, 1, 0), 'past_end'],
  ['GfxObj', join(u32(1, 0), [0], u32(2, 0)), 'unsupported'],
] as const)('a damaged %s is refused (%#)', (type, bytes, code) => expectRefused(type, bytes, code));

test('a value that does not fit, or that the flags leave out, is not written', () => {
  const lit = { translucency: 0, luminosity: 0, diffuse: 1 };
  expect(() => writeRecord('Palette', { id: -1, colors: [] })).toThrow(RangeError);
  expect(() => writeRecord('Surface', { type: 2, color: 0, ...lit })).toThrow('textureId is missing');
  expect(() => writeRecord('LandBlock', { id: 1, hasInfo: false, terrain: [], height: [] })).toThrow('expected 81');
});

test('an id has its type from its dat, and kinds that no world needs have none', () => {
  const cellTypes = [0x01000100, 0xa9b4fffe, 0xa9b4ffff, 0xa9b40019, 0xffff0001].map((id) => recordTypeOf('cell', id));
  expect(cellTypes).toEqual(['EnvCell', 'LandBlockInfo', 'LandBlock', undefined, undefined]);
  const portalTypes = [0x01000100, 0x07000001, 0x0e000003, 0x21000001].map((id) => recordTypeOf('portal', id));
  expect(portalTypes).toEqual(['GfxObj', 'RenderSurface', undefined, undefined]);
});

test('ids are read as hex in any case', () => {
  expect(['0xA9B4FFFF', ' 0Xa9b4ffff ', 'a9b4ffff'].map(parseId)).toEqual([0xa9b4ffff, 0xa9b4ffff, 0xa9b4ffff]);
  expect(['', '0x', '-1', '0x123456789', '12g'].map(parseId).filter((id) => id !== undefined)).toEqual([]);
});
