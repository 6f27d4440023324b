import { boxShape, entityCollider } from '@portalspace/mover';
import { isIndoors, NO_ROTATION } from '@portalspace/space';
import { describe, expect, onTestFinished, test } from 'vitest';
import { metersBetween, pointAhead } from '../src/cameras/camera.ts';
import { createRig } from '../src/cameras/rig.ts';
import { AT_REST } from '../src/input/intent.ts';
import { GREEN, INTO_COTTAGE, loadVillage, outdoors, ROOM_A } from './village.ts';

const space = await loadVillage();
const world = { bounds: { minX: 0, minY: 0, maxX: 48_960, maxY: 48_960 } };
const holding = (change) => ({ ...AT_REST, ...change });
const headOf = (position) => ({ ...position, z: position.z + 1.55 });
const ALONG_THE_GREEN = INTO_COTTAGE - 270;

function rigAt(position, heading) {
  const scene = { me: { position, heading }, world, space, spaceReady: true };
  const rig = createRig(scene, undefined, position);
  return { rig, scene, boom: () => metersBetween(rig.shot.eye, headOf(scene.me.position)) };
}

const spectate = (eye, target, scene = { world, space, spaceReady: true }) => createRig(scene, { eye, target }, GREEN);

describe('follow', () => {
  test('starts behind the avatar and a little above, looking at its head', () => {
    const { rig, boom } = rigAt(GREEN, ALONG_THE_GREEN);
    const { eye, aim, hidesAvatar } = rig.shot;
    expect([rig.camera.mode, aim.heading, hidesAvatar]).toEqual(['follow', ALONG_THE_GREEN, false]);
    expect(boom()).toBeCloseTo(5);
    expect(eye.z).toBeGreaterThan(headOf(GREEN).z);
    expect(metersBetween(pointAhead(eye, aim, 5), headOf(GREEN))).toBeLessThan(1e-6);
  });

  test('pulls in at once before a wall, and eases back out', () => {
    const { rig, scene, boom } = rigAt(GREEN, ALONG_THE_GREEN);
    scene.me.position = ROOM_A;
    expect(rig.update(AT_REST, 1 / 60).eye.cell).toBe(ROOM_A.cell);
    const pulledIn = boom();
    expect(pulledIn).toBeLessThan(4);

    scene.me.position = GREEN;
    rig.update(AT_REST, 1 / 60);
    expect(boom()).toBeGreaterThan(pulledIn);
    expect(boom()).toBeLessThan(pulledIn + 0.5);
    rig.update(AT_REST, 3);
    expect(boom()).toBeCloseTo(5);
  });

  test("looks along a teleport's heading though the avatar is still steered another way, unless it was a nudge", () => {
    const { rig, scene } = rigAt(GREEN, 10);
    scene.me = { position: outdoors(GREEN.x + 1, GREEN.y, GREEN.z), heading: 10 };
    rig.arrive(200);
    expect(rig.update(AT_REST, 0).aim.heading).toBe(10);
    scene.me.position = outdoors(GREEN.x + 100, GREEN.y, 100);
    rig.arrive(200);
    expect(rig.update(AT_REST, 0).aim.heading).toBe(200);
  });

  /** Something solid, so many metres from the green along a heading. */
  function putUp(size, heading, meters) {
    const at = { ...GREEN, ...pointAhead(GREEN, { heading, pitch: 0 }, meters) };
    space.setCollider(7, entityCollider(boxShape(size), at, heading, { rotation: NO_ROTATION, scale: 1 }));
    onTestFinished(() => space.removeCollider(7));
  }

  test('sees through a door that shuts behind the avatar, and not through a wall', () => {
    const { rig, scene, boom } = rigAt(GREEN, ALONG_THE_GREEN);
    scene.entities = new Map([[7, { look: { prompt: { text: 'Open the door' } } }]]);
    putUp({ width: 1.8, depth: 0.1, height: 2.5 }, ALONG_THE_GREEN, -0.6);
    expect(rig.update(AT_REST, 0.1)).toMatchObject({ hidesAvatar: false, seesThrough: [7] });
    expect(boom()).toBeCloseTo(5);
    rig.camera.look(180, 0);
    expect(rig.update(AT_REST, 0.1).seesThrough).toEqual([]);
    rig.camera.look(180, 0);
    scene.entities.set(7, { look: {} });
    expect(rig.update(AT_REST, 0.1)).toMatchObject({ hidesAvatar: true, seesThrough: [] });
  });

  test('looks past a pillar that a short teleport has put in front of the avatar, once the place has loaded', () => {
    const { rig, scene } = rigAt(outdoors(GREEN.x + 12, GREEN.y, GREEN.z), 0);
    Object.assign(scene, { me: { position: GREEN, heading: ALONG_THE_GREEN }, spaceReady: false });
    rig.arrive(ALONG_THE_GREEN);
    expect(rig.update(AT_REST, 1 / 60).aim.heading).toBe(ALONG_THE_GREEN);
    putUp({ width: 1, depth: 1, height: 4 }, ALONG_THE_GREEN, 1.5);
    scene.spaceReady = true;
    expect(Math.abs(rig.update(AT_REST, 1 / 60).aim.heading - ALONG_THE_GREEN)).toBe(45);
    rig.camera.look(ALONG_THE_GREEN - rig.camera.aim.heading, 0);
    expect(rig.update(AT_REST, 1 / 60).aim.heading).toBe(ALONG_THE_GREEN);
  });

  test('stays above the ground when looking up', () => {
    const { rig } = rigAt(GREEN, ALONG_THE_GREEN);
    rig.camera.look(0, 70);
    expect(rig.update(AT_REST, 1).eye.z).toBeGreaterThan(GREEN.z + 0.15);
  });

  test('hides an avatar whose back is to the wall', () => {
    const atBackWall = { ...ROOM_A, x: 32527.9199, y: 34669.7077 };
    expect(rigAt(atBackWall, INTO_COTTAGE - 180).rig.shot.hidesAvatar).toBe(true);
    expect(rigAt(atBackWall, INTO_COTTAGE).rig.shot.hidesAvatar).toBe(false);
  });

  test('is still in the street when the avatar has gone through the door', () => {
    const { rig, boom } = rigAt(ROOM_A, INTO_COTTAGE);
    rig.camera.look(0, -rig.camera.aim.pitch);
    expect(isIndoors(rig.update(AT_REST, 3).eye.cell)).toBe(false);
    expect(boom()).toBeCloseTo(5);
  });

  test('walks relative to the camera, and keeps the avatar’s heading at rest', () => {
    const { rig } = rigAt(GREEN, 0);
    rig.camera.look(-60, 0);
    expect(rig.steer(holding({ forward: 1, fast: true }))).toEqual({
      forward: 1,
      heading: 300,
      run: true,
      jump: false,
    });
    expect(rig.steer(holding({ strafe: 1 }))).toMatchObject({ forward: 1, heading: 30 });
    expect(rig.steer(holding({ forward: -1, strafe: -1 })).heading).toBeCloseTo(165);
    expect(rig.steer(holding({ rise: 1 }))).toEqual({ jump: true });
    rig.update(holding({ turn: 1 }), 0.5);
    expect(rig.steer(holding({ forward: 1 })).heading).toBe(0);
  });
});

describe('orbit', () => {
  test('circles the avatar, and zooms within its limits', () => {
    const { rig, boom } = rigAt(GREEN, ALONG_THE_GREEN);
    rig.toggle('orbit');
    const before = rig.shot.eye;
    rig.camera.look(180, 0);
    expect(metersBetween(before, rig.update(AT_REST, 0).eye)).toBeGreaterThan(30);
    expect(boom()).toBeCloseTo(20);
    rig.camera.zoom(-1000);
    rig.update(AT_REST, 5);
    expect(boom()).toBeCloseTo(2);
    rig.toggle('orbit');
    expect([rig.camera.mode, rig.shot.aim.heading]).toEqual(['follow', ALONG_THE_GREEN + 180]);
  });

  test('keeps a spectator’s view, then circles what is in the middle of it', () => {
    const eye = outdoors(GREEN.x + 10, GREEN.y, GREEN.z + 20);
    const rig = spectate(eye, GREEN);
    rig.toggle('fly');
    expect(rig.camera.mode).toBe('orbit');
    expect(metersBetween(rig.shot.eye, eye)).toBeLessThan(1e-6);
    rig.camera.look(180, 0);
    expect(metersBetween(rig.update(AT_REST, 0).eye, { ...eye, x: GREEN.x - 10 })).toBeLessThan(1);
  });
});

describe('fly', () => {
  const aloft = outdoors(GREEN.x, GREEN.y, 100);

  test.each([
    [{ forward: 1 }, [12, 0, 0]],
    [{ strafe: 1 }, [0, -12, 0]],
    [{ rise: -1 }, [0, 0, -12]],
    [{ forward: -1, fast: true }, [-48, 0, 0]],
  ])('facing east with %o moves by %o in a second', (keys, [east, north, up]) => {
    const { eye } = spectate(aloft, { ...aloft, x: aloft.x + 1 }).update(holding(keys), 1);
    expect(metersBetween(eye, { x: aloft.x + east, y: aloft.y + north, z: aloft.z + up })).toBeLessThan(1e-6);
  });

  test('goes from a stroll to crossing the map, keeps its speed between flights, and cannot get lost', () => {
    const rig = spectate(aloft, { ...aloft, x: aloft.x - 1 });
    rig.camera.zoom(100);
    expect(aloft.x - rig.update(holding({ forward: 1 }), 1).eye.x).toBeCloseTo(1);
    rig.camera.zoom(-100);
    rig.flyTo({ eye: aloft, target: { ...aloft, x: 0 } });
    expect(aloft.x - rig.update(holding({ forward: 1 }), 1).eye.x).toBeCloseTo(2000);
    expect(rig.update(holding({ forward: 1 }), 1000).eye.x).toBe(-20_000);
  });

  test('flies on where it is, 39,999 km out in a world that reaches so far', () => {
    const wide = { bounds: { minX: -4e7, minY: -4e7, maxX: 4e7, maxY: 4e7 } };
    const far = { x: 39_999_000, y: -39_999_000, z: 100 };
    const rig = spectate(far, { ...far, x: far.x + 1 }, { world: wide, space, spaceReady: true });
    expect(metersBetween(rig.update(holding({ forward: 1 }), 1).eye, { ...far, x: far.x + 12 })).toBeLessThan(1e-6);
  });

  test('shows a viewpoint straight down exactly, and looks no further than 89° by hand', () => {
    const rig = spectate(aloft, GREEN);
    expect(pointAhead(rig.shot.eye, rig.shot.aim, 1)).toEqual({ x: aloft.x, y: aloft.y, z: 99 });
    rig.camera.look(0, -10);
    expect(rig.camera.aim.pitch).toBe(-89);
    rig.camera.look(0, 500);
    expect(rig.camera.aim.pitch).toBe(89);
  });

  test('finds the cell of a viewpoint once the place has loaded', () => {
    const scene = { world, space, spaceReady: false };
    const { x, y, z } = headOf(ROOM_A);
    const rig = spectate({ x, y, z }, GREEN, scene);
    expect(isIndoors(rig.shot.eye.cell)).toBe(false);
    scene.spaceReady = true;
    expect(rig.update(AT_REST, 0).eye.cell).toBe(ROOM_A.cell);
  });

  test('knows its cell after going in by the door and out through the roof', () => {
    const rig = spectate(headOf(GREEN), headOf(ROOM_A));
    expect(rig.update(holding({ forward: 1 }), metersBetween(GREEN, ROOM_A) / 12).eye.cell).toBe(ROOM_A.cell);
    expect(isIndoors(rig.update(holding({ rise: 1 }), 1).eye.cell)).toBe(false);
  });

  test('takes off from where the camera was, leaves the avatar standing, and comes back', () => {
    const { rig } = rigAt(GREEN, ALONG_THE_GREEN);
    const behind = rig.shot;
    rig.toggle('fly');
    expect(behind).toMatchObject(rig.shot);
    expect(rig.steer(holding({ forward: 1, rise: 1 }))).toEqual({});
    rig.camera.look(90, 30);
    rig.update(holding({ forward: 1 }), 1);
    rig.toggle('fly');
    expect(metersBetween(rig.shot.eye, behind.eye)).toBeLessThan(1e-6);
  });
});

test('over a planet it flies 100 km a second, above the ground and inside the edge, and loads only where it stops', () => {
  const planet = { bounds: { minX: 0, minY: 0, maxX: 4e7, maxY: 4e7 }, source: { type: 'planet' } };
  const eye = { x: 4e7 - 150_000, y: 2e7, z: 10 };
  const viewpoint = { eye, target: { ...eye, x: eye.x + 1 } };
  const rig = createRig({ world: planet, space, spaceReady: true } as any, viewpoint, GREEN, (x) =>
    x > eye.x ? undefined : 900,
  );
  rig.camera.zoom(-100);
  const flying = rig.update(holding({ forward: 1, fast: true }), 1);
  expect(flying).toMatchObject({ eye: { x: expect.closeTo(eye.x + 100_000) }, isPassing: true });
  expect(flying.eye.z).toBeGreaterThan(900);
  expect(rig.update(holding({ forward: 1 }), 1).eye.x).toBe(4e7 - 1);
  expect(rig.update(AT_REST, 1).isPassing).toBeUndefined();
});
