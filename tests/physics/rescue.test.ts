import { shapeOfTriangles, boxShape } from '@portalspace/mover';
import { chunkAt, chunksAround, NO_ROTATION } from '@portalspace/space';
import { expect, test } from 'vitest';
import { Network } from '../network/harness.ts';
import { model, startProbe } from '../plugins/support.ts';
import { startOnPlain } from './plain.ts';

const SEA = Array.from({ length: 81 }, (_, vertex) => ({ vertex, type: 17 }));

test.each([
  { radius: 0, lands: 'on the nearest shore', x: expect.closeTo(2878, -1) },
  { radius: 2, lands: 'at the spawn point', x: 1000 },
])('whoever stands where open sea is painted lands $lands, and can walk', async ({ radius, x }) => {
  const { network, edits } = await startOnPlain();
  const ada = await network.join('Ada', {}, { x: 2910, y: 2976 });
  await network.run(20);
  for (const id of chunksAround(chunkAt(2910, 2976)!, radius)) {
    edits.set(id, SEA);
    network.runtime.streaming.reload(id);
  }
  await network.run(3);
  const landed = network.positionOf(ada.id);
  expect(landed.x).toEqual(x);
  ada.replica.inputs.set({ forward: 1, heading: 270 });
  await network.run(30);
  expect(network.positionOf(ada.id).x).toBeLessThan(landed.x - 2);
});

test('a solid that appears, grows or glides around someone puts them beside it, or on top if that is nearer', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada] = await join('Ada', { at: '0,0' });
  const rock = ctx.entities.spawn({ model, at: '0,0', solid: { width: 3, depth: 3, height: 3 } });
  const gap = () => Math.max(Math.abs(ada.position.x - rock.position.x), Math.abs(ada.position.y - rock.position.y));
  await world.tick(3);
  expect([gap() > 1.9, ada.position.z]).toEqual([true, 0]);
  rock.set({ solid: { width: 100, depth: 100, height: 3 } });
  await world.tick(3);
  expect([gap() < 3, ada.position.z]).toEqual([true, expect.closeTo(3.005, 3)]);
  void rock.moveTo({ x: 0, y: 0, z: 2 }, { seconds: 0 });
  await world.tick(5);
  expect(ada.position.z).toBeCloseTo(5.005, 3);
});

test.each([
  { floor: 'that comes late', wasThere: false, z: 10.105 },
  { floor: 'that has opened under them and closes', wasThere: true, z: 0 },
])('one who arrives on a floor $floor ends at a height of $z', async ({ wasThere, z }) => {
  const { world, ctx, join } = await startProbe();
  const solid = { width: 4, depth: 4, height: 0.1 };
  const floor = ctx.entities.spawn({ model, at: '0,0,10', solid: wasThere && solid });
  await world.tick(2);
  const [ada] = await join('Ada', { at: '0,0,10.105' });
  await world.tick(2);
  floor.set({ solid: false });
  await world.tick(60);
  floor.set({ solid });
  await world.tick(5);
  expect(ada.position.z).toBeCloseTo(z, 3);
});

test.each([
  { thing: 'a rock', width: 4, walls: 1, isMoved: true },
  { thing: 'a cell with thick walls', width: 4, walls: 2, isMoved: false },
  { thing: 'a hall', width: 30, walls: 1, isMoved: false },
])('$thing of two-sided faces moves one who is inside: $isMoved', async ({ width, walls, isMoved }) => {
  const network = new Network(1);
  await network.runtime.start();
  const ada = await network.join('Ada');
  const skins = [0, 0.5]
    .slice(0, walls)
    .flatMap((more) => [...boxShape({ width: width + more, depth: width + more, height: 4 + more }).triangles]);
  const points = Array.from({ length: skins.length / 3 }, (_, i) => skins.slice(3 * i, 3 * i + 3));
  const shape = await shapeOfTriangles(Float32Array.from([...points, ...points.toReversed()].flat()));
  const { inbox } = network.runtime;
  const appearance = { name: '', model: 'thing', rotation: NO_ROTATION, scale: 1, look: { solid: {} } };
  inbox.push({
    type: 'spawn',
    id: inbox.nextId(),
    kind: 'spawned',
    appearance,
    position: { ...network.positionOf(ada.id), z: -0.1 },
    heading: 0,
  });
  await network.run(2);
  inbox.push({ type: 'shape', model: 'thing', shape });
  await network.run(3);
  const { x, y } = network.positionOf(ada.id);
  expect(Math.hypot(x - 1000, y - 1000) > 2.4).toBe(isMoved);
});
