import { expect, test } from 'vitest';
import { gather, layOut, rearranged } from '../src/build/arranging.ts';
import { withValueAt } from '../src/build/field-values.ts';

/** A slope that rises a metre for each one east. */
const ground = {
  groundAt: (x) => x,
  positionOf: (spot) => ({ ...spot, z: spot.z ?? spot.x }),
  spotAt: ({ x, y, z }, cell) => (Math.abs(z - x) < 0.02 ? { x, y, cell } : { x, y, z, cell }),
};
const thing = (key, position) => ({
  placement: { key, archetype: 'prop', position: { cell: 1, heading: 0, ...position } },
  look: { scale: 1 },
});
const table = thing('table', { x: 10, y: 0 });
const lamp = thing('lamp', { x: 14, y: 0, z: 17 });
const positionsOf = (things) => things.map(({ placement }) => placement.position);

test('a group turns clockwise about its middle, and what stood on the terrain still does', () => {
  expect(positionsOf(rearranged(ground, [table, lamp], { degrees: 90 }))).toEqual([
    { x: 12, y: 2, cell: 1, heading: 90 },
    { x: 12, y: -2, z: 17, cell: 1, heading: 90 },
  ]);
});

test('a group grows from its middle and its lowest member, within the range of scales', () => {
  const grown = rearranged(ground, [table, lamp], { factor: 2 });
  expect(positionsOf(grown)).toMatchObject([{ x: 8 }, { x: 16, z: 24 }]);
  expect(grown.map(({ placement }) => placement.traits)).toEqual([{ scale: 2 }, { scale: 2 }]);
  expect(rearranged(ground, [table], { factor: 500 })[0].look.scale).toBe(100);
});

test('a copy on a floor stands on it, whatever the terrain does under it', () => {
  const copy = layOut(ground, gather(ground, [table, lamp], ''), { x: 0, y: 5, z: 50, cell: 0x100 }, ['a', 'b']);
  expect(positionsOf(copy)).toMatchObject([
    { x: -2, y: 5, z: 50 },
    { x: 2, y: 5, z: 57 },
  ]);
});

test('a nested property is set and cleared without touching the original', () => {
  const props = { loot: [{ item: 'sword' }, { item: 'herb' }] };
  expect(withValueAt(props, ['loot', 1, 'count'], 2)).toEqual({
    loot: [{ item: 'sword' }, { item: 'herb', count: 2 }],
  });
  expect(withValueAt(props, ['loot', 0], undefined)).toEqual({ loot: [{ item: 'herb' }] });
  expect(props.loot).toEqual([{ item: 'sword' }, { item: 'herb' }]);
});

test("a moved thing stays in its prefab's copy, and a copied one starts another with the same script", () => {
  const script = { language: 'lua', code: 'print(1)' };
  const things: any[] = [0, 1].map((piece) => ({
    look: { scale: 1 },
    placement: {
      key: `k${piece}`,
      archetype: 'prop',
      position: { x: piece, y: 0, z: 50, cell: 1 },
      script,
      part: { prefab: 'Camp', copy: 'old', piece },
    },
  }));
  const copies = layOut(ground, gather(ground, things, ''), { x: 0, y: 5, z: 50, cell: 1 }, ['a', 'b']);
  expect(copies.map(({ placement }) => placement)).toMatchObject(
    [0, 1].map((piece) => ({ script, part: { copy: 'a', piece } })),
  );
  expect(rearranged(ground, [things[1]], { degrees: 90 })[0].placement).toMatchObject({
    script,
    part: { copy: 'old' },
  });
});
