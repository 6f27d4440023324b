import { cosDegrees, createRandom, sinDegrees, type Vec3 } from '@portalspace/space';
import { describe, expect, test, vi } from 'vitest';
import { createBody } from '../src/index.ts';
import { bodyAt, boxFaces, createScene, drive, EAST, WEST } from './scene.ts';

const START = { x: 10, y: 10 };
const CYLINDER = { base: [0, 0, 0] as Vec3, radius: 0.5, height: 3 };
const SPHERE = { center: [0, 0, 0.475] as Vec3, radius: 1 };

async function build(fill: (scene: ReturnType<typeof createScene>) => void) {
  const scene = createScene();
  fill(scene);
  const space = await scene.load();
  return { space, body: bodyAt(space, START), problems: scene.problems };
}

describe('steps and ceilings', () => {
  test.each([
    [0.2, 0.2, true],
    [0.6, 0.2, true],
    [0.6, 1, true],
    [0.65, 1, false],
  ])('a step of %d m, pushed at by %d, is climbed: %s', async (height, forward, climbed) => {
    const { space, body } = await build((scene) => scene.block([11, 0, 0], [40, 20, height]));
    drive(body, space, { ...EAST, forward }, 90);
    expect(body.z).toBeCloseTo(climbed ? height + 0.005 : 0, 5);
  });

  test.each([false, true])('stairs are taken at full pace, up and down, on the ground (run: %s)', async (run) => {
    const { space, body } = await build((scene) => {
      for (let i = 0; i < 12; i++) scene.block([11 + 0.3 * i, 9, 0], [30, 11, 0.25 * (i + 1)]);
    });
    const path = [...drive(body, space, { ...EAST, run }, 60), ...drive(body, space, { ...WEST, run }, 60)];
    expect(path[59].z).toBeCloseTo(3.005, 5);
    expect(path.every(({ grounded }) => grounded)).toBe(true);
    expect(body.x).toBeCloseTo(10, 6);
  });

  test('a crate is jumped onto, and fallen from', async () => {
    const { space, body } = await build((scene) => scene.block([11, 0, 0], [15, 20, 1]));
    drive(body, space, { ...EAST, jump: true }, 1);
    expect(drive(body, space, EAST, 30).at(-1)!.z).toBeCloseTo(1.005, 5);
    expect(drive(body, space, EAST, 60).some(({ grounded }) => !grounded)).toBe(true);
    expect(body.z).toBe(0);
  });

  test('a ceiling ends a jump', async () => {
    const { space, body } = await build((scene) => scene.block([0, 0, 2.3], [20, 20, 2.4]));
    const highest = Math.max(...drive(body, space, { jump: true }, 60).map(({ z }) => z));
    expect(highest).toBeGreaterThan(0.3);
    expect(highest + 1.83).toBeLessThan(2.302);
    expect(body).toMatchObject(START);
  });

  test('a step with no headroom above it is a wall', async () => {
    const { space, body } = await build((scene) => {
      scene.block([11, 0, 0], [20, 20, 0.55]);
      scene.block([0, 0, 1.9], [20, 20, 2]);
    });
    drive(body, space, { forward: 1, heading: 45, run: true }, 30);
    expect(body.x).toBeLessThan(10.6);
    expect(body.y).toBeGreaterThan(14.5);
  });

  test.each([
    [45, true],
    [55, false],
  ])('a ramp of %i° is climbed: %s', async (degrees, climbed) => {
    const top = 10 * Math.tan((degrees * Math.PI) / 180);
    const { space, body } = await build((scene) =>
      scene.place(
        scene.mesh([
          [
            [11, 0, 0],
            [21, 0, top],
            [21, 20, top],
            [11, 20, 0],
          ],
        ]),
      ),
    );
    drive(body, space, EAST, 60);
    expect(body.z > 5).toBe(climbed);
    expect(body.grounded).toBe(true);
  });
});

describe('walls', () => {
  test('a body slides along one, keeping its speed in that direction', async () => {
    const { space, body } = await build((scene) => scene.block([11, 0, 0], [12, 40, 3]));
    drive(body, space, { forward: 1, heading: 60 }, 60);
    expect(body.x).toBeCloseTo(10.52, 3);
    expect(body.y).toBeCloseTo(13.12, 6);
    expect(body.vx).toBeCloseTo(0, 6);
  });

  test('a body pushed into a sharp corner keeps still there', async () => {
    const { space, body } = await build((scene) => {
      for (const heading of [-12, 12])
        scene.place(scene.mesh(boxFaces([-9, -0.01, 0], [1, 0.01, 3])), [16, 10, 0], { heading });
    });
    const path = drive(body, space, { forward: 1, heading: 85, run: true }, 60).slice(30);
    for (const { x, y } of path) expect(Math.hypot(x - body.x, y - body.y)).toBeLessThan(0.002);
    expect(body.x).toBeCloseTo(16 - 0.49 / Math.sin((12 * Math.PI) / 180), 2);
  });

  test.each([1, 2, 3])('a body pushed among posts never shakes between two places (seed %i)', async (seed) => {
    const random = createRandom(seed);
    const { space } = await build((scene) => {
      scene.block([14, 0, 0], [15, 60, 3]);
      for (let y = 2; y < 60; y += 2) scene.place(scene.setup({ cylinders: [CYLINDER] }), [12.4 + random(), y, 0]);
    });
    for (let y = 5; y < 55; y += 0.5) {
      const heading = 30 + 120 * random();
      const path = drive(bodyAt(space, { x: 11, y }), space, { forward: 1, heading, run: true }, 30);
      const progress = path.map((at) => at.x * sinDegrees(heading) + at.y * cosDegrees(heading));
      expect(progress.filter((meters, i) => meters < progress[i - 1] - 1e-9)).toEqual([]);
    }
  });

  test('a body wedged between two steep faces rests, and can jump', async () => {
    const { space } = await build((scene) => {
      scene.place(
        scene.mesh([
          [
            [20, 0, 1],
            [22, 0, 6],
            [22, 20, 6],
            [20, 20, 1],
          ],
          [
            [18, 0, 6],
            [20, 0, 1],
            [20, 20, 1],
            [18, 20, 6],
          ],
        ]),
      );
    });
    const body = bodyAt(space, { x: 20.5, y: 10, z: 7 });
    const resting = drive(body, space, {}, 90).at(-1)!;
    expect(drive(body, space, {}, 1)).toEqual([{ ...resting, grounded: true }]);
    expect(drive(body, space, { jump: true }, 10).at(-1)!.z).toBeGreaterThan(resting.z + 0.9);
  });

  test.each([
    [10, EAST],
    [50, WEST],
  ])('a lone sheet stops 50 m/s from x = %i', async (x, input) => {
    const { space } = await build((scene) =>
      scene.place(
        scene.mesh([
          [
            [30, 0, 0],
            [30, 20, 0],
            [30, 20, 3],
            [30, 0, 3],
          ],
        ]),
      ),
    );
    const body = { ...bodyAt(space, { x, y: 10 }), speed: 99 };
    drive(body, space, input, 30);
    expect(body.x).toBeCloseTo(x < 30 ? 29.52 : 30.48, 3);
  });

  test('a thin floor stops a long fall', async () => {
    const { space } = await build((scene) => scene.block([0, 0, 4.99], [20, 20, 5]));
    expect(drive(bodyAt(space, { ...START, z: 400 }), space, {}, 400).at(-1)!.z).toBeCloseTo(5.005, 5);
  });

  test('a wall that overhangs from the next landblock is solid', async () => {
    const next = createScene(0x0100);
    next.block([180, 0, 0], [200, 20, 3]);
    const space = await next.load(await createScene().load());
    expect(drive(bodyAt(space, { x: 178, y: 10 }), space, EAST, 30).at(-1)!.x).toBeCloseTo(179.52, 3);
  });
});

describe('what a model collides by', () => {
  type Scene = ReturnType<typeof createScene>;
  const post = (scene: Scene) => scene.mesh(boxFaces([-0.2, -1, 0], [0.2, 1, 3]));

  test.each<[string, (scene: Scene) => number, number, number]>([
    [
      'polygons first',
      (scene) => scene.setup({ parts: [post(scene)], cylinders: [CYLINDER], spheres: [SPHERE] }),
      1,
      14.32,
    ],
    ['then cylinders', (scene) => scene.setup({ cylinders: [CYLINDER], spheres: [SPHERE] }), 1, 14.02],
    ['then spheres', (scene) => scene.setup({ spheres: [SPHERE] }), 1, 13.52],
    ['else nothing', (scene) => scene.setup({}), 1, 16.24],
    ['scaled polygons', post, 3, 13.92],
    ['scaled cylinders', (scene) => scene.setup({ cylinders: [CYLINDER] }), 3, 13.02],
    ['a mirrored part', (scene) => scene.setup({ flags: 2, parts: [post(scene)], scales: [[-2, 1, 1]] }), 1, 14.12],
  ])('%s', async (_, model, scale, x) => {
    const { space, body } = await build((scene) => scene.place(model(scene), [15, 10, 0], { scale }));
    expect(drive(body, space, EAST, 60).at(-1)!.x).toBeCloseTo(x, 3);
  });

  test('a tree is walked around, and a stump is stood on', async () => {
    const { space, body } = await build((scene) => {
      scene.place(scene.setup({ cylinders: [CYLINDER] }), [12, 10.3, 0]);
      scene.place(scene.setup({ cylinders: [{ ...CYLINDER, radius: 2, height: 0.5 }] }), [16, 9, 0]);
    });
    drive(body, space, EAST, 65);
    expect(body.y).toBeCloseTo(9.32, 1);
    expect(body.z).toBeCloseTo(0.505, 5);
  });

  test('a body that finds itself inside a solid walks out', async () => {
    const { space } = await build((scene) => {
      scene.block([18, 8, 0], [22, 12, 4]);
      scene.place(scene.setup({ cylinders: [{ ...CYLINDER, radius: 2 }] }), [20, 30, 0]);
    });
    for (const y of [10, 30])
      expect(drive(createBody({ x: 20, y, z: 0, cell: 1 }), space, EAST, 40).at(-1)!.x).toBeGreaterThan(24);
  });
});

describe('large and damaged models', () => {
  test('a mesh of 20,000 triangles is built once, with pauses, and walked on', async () => {
    const scene = createScene();
    const at = (x: number, y: number): Vec3 => [x / 4, y / 4, 2 + Math.sin(x / 8) / 2];
    const quads = Array.from({ length: 10_000 }, (_, i) => [i % 100, Math.floor(i / 100)]);
    scene.place(scene.mesh(quads.map(([x, y]) => [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)])));
    const pause = vi.fn();
    const space = await scene.load(undefined, pause);
    expect(pause.mock.calls.length).toBeGreaterThan(40);
    await scene.load(space, () => expect.fail('the shape was built again'));
    const path = drive(bodyAt(space, { x: 1, y: 10, z: 4 }), space, EAST, 200).slice(30);
    for (const { x, z } of path) expect(z).toBeCloseTo(at(4 * x, 0)[2], 1);
  });

  test('bad polygons are reported once and left out, and the rest stay solid', async () => {
    const { space, body, problems } = await build((scene) => {
      const junk: Vec3[][] = [
        [
          [NaN, 0, 0],
          [1, 1, 1],
          [2, 0, 0],
        ],
        [
          [1e30, 0, 0],
          [1, 1, 1],
          [2, 0, 0],
        ],
        [
          [1, 1, 1],
          [1, 1, 1],
          [1, 1, 1],
        ],
        [[1, 1, 1]],
        [],
      ];
      scene.place(scene.mesh([...boxFaces([11, 0, 0], [12, 20, 3]), ...junk], 0, (mesh) => mesh.vertices.delete(4)));
      scene.place(
        scene.setup({
          cylinders: [
            { ...CYLINDER, radius: NaN },
            { ...CYLINDER, height: Infinity },
          ],
        }),
        [10, 10, 0],
      );
      scene.place(scene.setup({ spheres: [SPHERE] }), [10, 10, 0], { scale: NaN });
      scene.place(0x01000099);
    });
    expect(drive(body, space, EAST, 30).at(-1)!.x).toBeCloseTo(10.52, 3);
    expect(problems).toEqual([expect.stringContaining('GfxObj 0x01000001 is damaged'), 'GfxObj 0x01000099 is missing']);
  });

  test.each([1, 2, 3])('a heap of random triangles never yields NaN or sinks a body (seed %i)', async (seed) => {
    const random = createRandom(seed);
    const corner = (): Vec3 => [4 + 12 * random(), 4 + 12 * random(), 4 * random() - 1];
    const { space, body } = await build((scene) =>
      scene.place(
        scene.mesh(
          Array.from({ length: 25 }, () => [corner(), corner(), corner()]),
          seed % 2,
        ),
      ),
    );
    for (let i = 0; i < 100; i++) {
      const heading = (Math.atan2(10 - body.x, 10 - body.y) * 180) / Math.PI + 120 * random() - 60;
      const path = drive(body, space, { forward: 1, heading, run: true, jump: random() < 0.3 }, 15);
      expect(path.every(({ x, y, z, vx, vy, vz }) => Number.isFinite(x + y + vx + vy + vz) && z >= 0)).toBe(true);
    }
  });
});
