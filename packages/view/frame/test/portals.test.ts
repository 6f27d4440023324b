import { parseRecord, writeRecord } from '@portalspace/dat';
import { meshModel } from '@portalspace/dats/meshes';
import { add, NO_ROTATION, OUTDOORS, times } from '@portalspace/space';
import { sphereAround, wingOf } from '@portalspace/space/scene';
import { beforeAll, describe, expect, test } from 'vitest';
import { expected } from '../../../../tests/support/fixture.ts';
import { createCamera, WHOLE_PICTURE } from '../src/camera.ts';
import { walkPortals } from '../src/portal-walk.ts';
import { actorAt, FIGURE, frameOf, instancesIn, loadScene, openFixture, VILLAGE } from './scenes.ts';

const [ROOM_A, DOORWAY, CELLAR, HUT] = [0xa9b40100, 0xa9b40102, 0xa9b40106, 0xa9b40108];
const views = expected('views').views.map((view) => ({ ...view, cell: Number(view.cell ?? 1) }));
const viewNamed = (start) => views.find(({ name }) => name.startsWith(start));
const visited = (frame) => frame.outdoors?.visits.flatMap(({ cells }) => cells) ?? [];

let scene, figure, door;
/** A point `meters` outside the cottage's door, at eye height. */
const atDoor = (meters) => add(door.center, times(door.plane.normal, meters));

beforeAll(async () => {
  const source = await openFixture();
  scene = await loadScene(source);
  figure = await meshModel(source, { id: FIGURE, role: 'entity' });
  door = scene.interiors
    .get(VILLAGE)
    .get(DOORWAY)
    .openings.find(({ to }) => to === OUTDOORS);
});

test.each(views)('the frame holds all that the ray caster hit: $name', (view) => {
  const frame = frameOf(scene, view);
  for (const { u, v, hit, cell } of view.samples) {
    if (hit === 'cell') expect([...(frame.indoors?.cells ?? []), ...visited(frame)]).toContain(Number(cell));
    else {
      const { left, right, bottom, top } = frame.outdoors.rect;
      expect([left < 2 * u - 1, 2 * u - 1 < right, bottom < 1 - 2 * v, 1 - 2 * v < top]).not.toContain(false);
    }
  }
});

describe('the view narrows', () => {
  test('facing a back wall, there is one room and no outdoors', () => {
    expect(frameOf(scene, viewNamed('room A, facing the back'))).toMatchObject({
      indoors: { cells: [ROOM_A] },
      outdoors: undefined,
    });
  });

  test('furniture that reaches into the room is drawn, though the room that lists it is out of sight', async () => {
    const view = viewNamed('room A, facing the back');
    const floor = add(view.eye, [-192 * 0xa9, -192 * 0xb4, -1]);
    const changed = await openFixture((_, { cell }) => {
      const doorway = parseRecord('EnvCell', cell.get(DOORWAY));
      doorway.objects = [{ modelId: 0x0100002e, frame: { origin: floor, rotation: NO_ROTATION } }];
      cell.set(DOORWAY, writeRecord('EnvCell', { ...doorway, flags: doorway.flags | 2 }));
    });
    const cornersIn = ({ indoors }) =>
      indoors.furniture.reduce((sum, it) => sum + it.solid.count + it.blended.count, 0);
    const frame = frameOf(await loadScene(changed), view);
    expect(frame.indoors.cells).toEqual([ROOM_A]);
    expect(cornersIn(frame)).toBeGreaterThan(cornersIn(frameOf(scene, view)));
  });

  test('the outdoors is culled to the door, and the hut is entered through it', () => {
    const view = viewNamed('room A, facing the door');
    const inside = frameOf(scene, view).outdoors;
    const outside = frameOf(scene, { ...view, eye: atDoor(0.5), cell: 1 }).outdoors;
    expect(inside.rect.right - inside.rect.left).toBeLessThan(1.1);
    expect(instancesIn(inside.scenery)).toBeLessThan(instancesIn(outside.scenery));
    expect(inside.visits.map(({ cells }) => cells.includes(HUT))).toEqual([true]);
  });

  test('the outdoors shows from the cellar through the rooms above, and not from a dungeon', () => {
    expect(frameOf(scene, viewNamed('cellar, looking up')).indoors.exits).toHaveLength(1);
    const { outdoors, indoors, lighting } = frameOf(scene, viewNamed('dungeon room 1'));
    expect(outdoors).toBeUndefined();
    expect(indoors.cells.length).toBeLessThan(6);
    expect(lighting.roomAmbient.map((channel) => channel.toFixed(3))).toEqual(['0.200', '0.200', '0.200']);
  });

  test('a cellar is not drawn from the ground above it, nor rooms from behind their building', () => {
    expect(visited(frameOf(scene, viewNamed('outside, above the buried')))).not.toContain(CELLAR);
    expect(visited(frameOf(scene, { eye: atDoor(-25), target: atDoor(0) }))).not.toContain(ROOM_A);
  });

  test('a walk through 2,000 cells that are all open to one another ends, with those ahead', () => {
    const side = 45;
    const interior = new Map();
    for (let id = 1; id <= side * side; id++) {
      const [x, y] = [(id - 1) % side, Math.floor((id - 1) / side)];
      const openings = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].flatMap(([east, north]) => {
        const [cx, cy] = [10 * x + 5 * east, 10 * y + 5 * north];
        const corners = [
          [-1, 0],
          [1, 0],
          [1, 3],
          [-1, 3],
        ].map(([along, z]) => [cx + along * north, cy + along * east, z]);
        const isInside = Math.min(x + east, y + north) >= 0 && Math.max(x + east, y + north) < side;
        const plane = { normal: [east, north, 0], d: -(east * cx + north * cy) };
        return isInside ? { to: id + east + side * north, corners, plane, ...sphereAround(corners) } : [];
      });
      interior.set(id, { id, openings });
    }
    const { rooms } = walkPortals(createCamera([0, 0, 1.5], [1, 0, 0], 1.5), interior, [
      { cell: 1, rect: WHOLE_PICTURE },
    ]);
    expect(rooms.map(({ id }) => id)).toEqual(Array.from({ length: side }, (_, i) => i + 1));
  });
});

describe('on the threshold', () => {
  const cases = [-0.05, -0.001, 0, 0.001, 0.05].flatMap((meters) => [DOORWAY, 1].map((cell) => ({ meters, cell })));

  test.each(cases)('at $meters m, told cell $cell, both the room and the street are seen', ({ meters, cell }) => {
    const inwards = frameOf(scene, { eye: atDoor(meters), target: atDoor(-5), cell });
    expect([...(inwards.indoors?.cells ?? []), ...visited(inwards)]).toContain(ROOM_A);
    const { rect } = frameOf(scene, { eye: atDoor(meters), target: atDoor(5), cell }).outdoors;
    expect(Object.values(rect)).toEqual([-1, 1, -1, 1].map((edge) => expect.closeTo(edge)));
  });
});

describe('an actor is drawn in every pass whose cells it touches', () => {
  const drawnIn = (meters, cell) => {
    const actors = [actorAt(figure, add(atDoor(meters), [0, 0, -1.2]), cell)];
    const { outdoors } = frameOf(scene, { eye: atDoor(8), target: atDoor(0), actors });
    const fromWithin = frameOf(scene, { eye: atDoor(-4.5), target: atDoor(0), cell: ROOM_A, actors });
    const sets = [outdoors, outdoors.visits[0], fromWithin.outdoors, fromWithin.indoors];
    return sets.map(({ entities }) => instancesIn(entities));
  };

  test('in the street', () => expect(drawnIn(3, 1)).toEqual([1, 0, 1, 0]));
  test('just outside', () => expect(drawnIn(0.1, 1)).toEqual([1, 1, 1, 1]));
  test('just inside', () => expect(drawnIn(-0.1, DOORWAY)).toEqual([1, 1, 1, 1]));
  test('in the room', () => expect(drawnIn(-2.5, ROOM_A)).toEqual([0, 1, 0, 1]));
});

test('a figure has a spot of shade indoors, unless it is in the air', () => {
  const spots = (motion) => {
    const playback = { motion, seconds: 0 };
    const actors = [actorAt(figure, add(atDoor(-2.5), [0, 0, -1.2]), ROOM_A, { daylight: 0, playback })];
    return frameOf(scene, { eye: atDoor(-6), target: atDoor(0), cell: ROOM_A, actors }).indoors.sprites.instances;
  };
  expect(['idle', 'air'].map(spots)).toEqual([1, 0]);
});

describe('while loading', () => {
  const outside = viewNamed('outside, looking in');

  test('rooms are not seen before their shell', () => {
    expect(visited(frameOf({ ...scene, shells: new Map() }, outside))).toEqual([]);
  });

  test('a shell without its rooms is shuttered', () => {
    const isShuttered = ({ outdoors, instances }) => instances[4 * outdoors.shells[0].firstTexel + 7] === 1;
    const wings = new Map([...scene.wings].filter(([id]) => id !== wingOf(ROOM_A)));
    expect(isShuttered(frameOf({ ...scene, wings }, outside))).toBe(true);
    expect(isShuttered(frameOf(scene, outside))).toBe(false);
  });
});
