import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TextureInfo } from '@gltf-transform/core';
import { SOURCES } from '@portalspace/catalog';
import { openSession } from '@portalspace/client';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { lookFrom, placeOf } from '../browser/viewing.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { FIXTURE } from '../support/fixture.ts';
import { largestDifference } from '../support/pixels.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { glbOf, quartered } from './glbs.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });
const { CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
const [RED, GREEN, BLUE, YELLOW, MAGENTA] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
  [255, 0, 255],
];
/** Above the fixture's spawn point, with only the sky behind. The models face north, and the viewer. */
const STAGE = { x: 32532, y: 34567, z: 160 };
const VIEW = { eye: [STAGE.x, STAGE.y + 6, STAGE.z + 1], target: [STAGE.x, STAGE.y, STAGE.z + 1] };

const PLUGIN = `
  import { definePlugin } from 'portalspace';
  export default definePlugin({
    name: 'flags',
    apiVersion: 1,
    setup(ctx) {
      const { x, y, z } = ${JSON.stringify(STAGE)};
      ctx.entities.spawn({ model: 'plugin:flags/banner.glb', at: { x: x + 2.5, y, z } });
      ctx.entities.spawn({ model: 'plugin:flags/props/arm.glb', at: { x, y, z }, animation: 'bend' });
      ctx.entities.spawn({ model: 'plugin:flags/broken.glb', at: { x: x - 2.5, y, z } });
      ctx.entities.spawn({ model: 'plugin:flags/absent.glb', at: { x, y, z: z + 50 } });
      ctx.entities.spawn({ name: 'Wall', model: 'plugin:flags/wall.glb', at: { x: x + 3, y }, heading: 90, solid: true });
      ctx.entities.spawn({ model: 'plugin:flags/wraps.glb', at: { x: x + 2.5, y, z: z + 2.2 } });
      const puppet = ctx.entities.spawn({
        model: 'plugin:flags/puppet.glb',
        at: { x: x - 2.5, y, z: z + 2 },
        facing: 180,
        nodes: { mask: false },
        motions: { idle: 'raise' },
      });
      ctx.entities.spawn({ model: 'plugin:flags/tile.glb', at: puppet.position, attachment: { to: puppet, part: 'hand' } });
      ctx.commands.add('board', {
        help: 'Go to a new deck',
        run({ player }) {
          ctx.entities.spawn({ model: 'plugin:flags/deck.glb', at: { x: x - 30, y, z }, solid: true });
          void player.teleport({ x: x - 30, y, z });
        },
      });
      try {
        ctx.entities.spawn({ model: 'plugin:flags/../outside.glb', at: { x, y, z } });
      } catch (error) {
        ctx.log.info(error.message);
      }
    },
  });`;

const plugins = await mkdtemp(join(tmpdir(), 'portalspace-'));
const save = async (name: string, bytes: string | Promise<Uint8Array>) =>
  writeFile(join(plugins, 'flags', name), await bytes);
let server: TestServer;

beforeAll(async () => {
  const cloth = await quartered('png', [...RED, 255], [...GREEN, 255], [...BLUE, 255], [...RED, 0]);
  await mkdir(join(plugins, 'flags/props'), { recursive: true });
  await save('index.ts', PLUGIN);
  await save(
    'banner.glb',
    glbOf((glb) => glb.node().setMesh(glb.quad(2, 2, glb.material(undefined, cloth).setAlphaMode('MASK')))),
  );
  await save(
    'props/arm.glb',
    glbOf((glb) => glb.arm(glb.material([1, 1, 0, 1]))),
  );
  await save(
    'wall.glb',
    glbOf((glb) => glb.node().setMesh(glb.quad(20, 8)).setTranslation([0, -3, 0])),
  );
  await save(
    'wraps.glb',
    glbOf((glb) => {
      const material = glb.material(undefined, cloth);
      material.getBaseColorTextureInfo()!.setWrapS(MIRRORED_REPEAT).setWrapT(CLAMP_TO_EDGE);
      glb.node().setMesh(glb.quad(2, 1.6, material, { TEXCOORD_0: ['VEC2', [0, 1, 2, 1, 2, -1, 0, -1]] }));
    }),
  );
  // It faces backwards, behind a mask, and its hand is empty.
  await save(
    'puppet.glb',
    glbOf((glb) => {
      const body = glb.node().setRotation([0, 1, 0, 0]);
      glb.node('face', body).setMesh(glb.quad(1, 1, glb.material([0, 0, 1, 1])));
      glb
        .node('mask', body)
        .setMesh(glb.quad(1, 1, glb.material([1, 0, 0, 1])))
        .setTranslation([0, 0, 0.1]);
      glb.animate('raise', glb.node('hand', body), 'translation', [[0, [-1.5, 1, 0]]]);
    }),
  );
  await save(
    'tile.glb',
    glbOf((glb) => glb.node().setMesh(glb.quad(0.6, 0.6, glb.material([0, 1, 0, 1])))),
  );
  await save(
    'deck.glb',
    glbOf((glb) =>
      glb.node().setMesh(glb.quad(8, 8)).setRotation([-Math.SQRT1_2, 0, 0, Math.SQRT1_2]).setTranslation([0, 0, 4]),
    ),
  );
  await save('broken.glb', 'This is no model.');
  server = await startServer({ dats: FIXTURE, plugins, args: ['--bare'] });
});
afterAll(async () => {
  await server.stop();
  await rm(plugins, { recursive: true, force: true });
});

test('the log says which files cannot be used, and why', async () => {
  await eventually(server.logs).toMatch(/plugin:flags\/broken.glb cannot be used: it is not a .glb file/);
  await eventually(server.logs).toMatch(/plugin:flags\/absent.glb cannot be used: .*absent.glb does not exist/);
  expect(server.logs()).toContain("is outside the plugin's folder");
});

test('a solid model stops a player, whose client predicts it, and is served only with the invite', async () => {
  const session = await openSession(server.url, { name: 'Ada', invite: server.invite, sources: SOURCES });
  onTestFinished(() => session.close());
  await eventually(() => session.spaceReady && session.space.colliders.byKey.size).toBe(1);
  session.setInput({ forward: 1, heading: 90, run: true });
  await eventually(() => session.me!.position.x).toBeCloseTo(STAGE.x + 3 - 0.48, 1);
  const pressedAt = session.worldSeconds;
  await eventually(() => session.worldSeconds).toBeGreaterThan(pressedAt + 1);
  expect(session.me!.position.x).toBeLessThan(STAGE.x + 3);

  const { model } = [...session.entities.values()].find(({ name }) => name === 'Wall')!;
  const url = `${server.url}/assets/${model.split('#')[1]}/v1/model`;
  const { headers } = session.world.libraries.world;
  expect((await fetch(url)).status).toBe(403);
  expect((await fetch(url, { headers })).headers.get('cache-control')).toContain('immutable');
  expect((await fetch(`${server.url}/assets/0123/v1/model`, { headers })).status).toBe(404);
});

test('whoever is sent to a solid model that is still being compiled stands on it', async () => {
  const session = await openSession(server.url, { name: 'Bea', invite: server.invite, predict: false });
  onTestFinished(() => session.close());
  session.say('/board');
  await eventually(() => session.me?.position.x).toBeCloseTo(STAGE.x - 30, 1);
  const arrivedAt = session.worldSeconds;
  await eventually(() => session.worldSeconds).toBeGreaterThan(arrivedAt + 1);
  expect(session.me!.position.z).toBeCloseTo(STAGE.z, 1);
});

describe('in a browser', () => {
  const openPage = useBrowser();

  test('textures, wraps, a posed skin, a variant, an attachment and a placeholder are drawn, and a saved file replaces its model', async () => {
    const { page, warnings } = await lookFrom(openPage, server, VIEW);
    const named = { RED, GREEN, BLUE, YELLOW, MAGENTA };
    async function colorsAt(...spots: [east: number, up: number][]) {
      const picture = await takeScreenshot(page);
      return spots.map(([east, up]) => {
        const shown = picture.at(...placeOf([STAGE.x + east, STAGE.y, STAGE.z + up], VIEW));
        return Object.keys(named).find((name) => largestDifference(named[name], shown) < 30) ?? 'sky';
      });
    }
    await eventually(() =>
      colorsAt([3, 1.5], [2, 1.5], [3, 0.5], [2, 0.5], [0, 0.3], [0.85, 1], [0, 1.8], [-2.5, 0.5]),
    ).toEqual(['RED', 'GREEN', 'BLUE', 'sky', 'YELLOW', 'YELLOW', 'sky', 'MAGENTA']);
    // Mirrored across, and clamped above.
    await eventually(() =>
      colorsAt([3.25, 2.8], [2.75, 2.8], [2.25, 2.8], [1.75, 2.8], [3.25, 2.4], [3.25, 3.2]),
    ).toEqual(['RED', 'GREEN', 'GREEN', 'RED', 'BLUE', 'RED']);
    await eventually(() => colorsAt([-2.5, 2.5], [-1, 3.3])).toEqual(['BLUE', 'GREEN']);
    await save(
      'broken.glb',
      glbOf((glb) => glb.node().setMesh(glb.quad(2, 2, glb.material([0, 1, 0, 1])))),
    );
    await eventually(() => colorsAt([-2.5, 0.5])).toEqual(['GREEN']);
    expect([...errorsOf(page), ...warnings]).toEqual([]);
  });
});
