// Models through the built bin: `model inspect`, and a server that is started twice.
import { existsSync, readdirSync } from 'node:fs';
import { cp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, runCliForJson } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { REAL } from './figures.ts';
import { createFolder, plainImage } from './folders.ts';
import { glbOf, withJson } from './glbs.ts';

const inspect = (...args: string[]) => runCli(['model', 'inspect', ...args]);
const arm = async () => withJson(await glbOf((glb) => glb.arm()), (json) => (json.animations[0].name = 'Rig|Waving'));

/** Starts a server whose plugin `art` spawns these files, and returns what it logs of each. */
async function outcomesOfStart({ root, save }: Awaited<ReturnType<typeof createFolder>>, files: string[]) {
  await save(
    'index.ts',
    `export default { name: 'art', apiVersion: 1, setup(ctx) {
      for (const file of ${JSON.stringify(files)}) ctx.entities.spawn({ model: 'plugin:art/' + file, at: '32532,34567' });
    } };`,
  );
  const args = ['--bare', '--log-level', 'debug'];
  const server = await startServer({ dats: FIXTURE, plugins: root, data: join(root, '.data'), args });
  const outcomes = () => Array.from(server.logs().matchAll(/The model plugin:art\/\S+ ([\w ]+)/g), ([, text]) => text);
  try {
    await expect.poll(() => outcomes().length, { timeout: 60_000 }).toBeGreaterThanOrEqual(files.length);
  } finally {
    await server.stop();
  }
  return outcomes();
}

describe('model inspect', () => {
  test('lists the triangles, nodes, clips and motions', async () => {
    const path = await (await createFolder()).save('arm.glb', arm());
    expect(await runCliForJson(['model', 'inspect', path, '--json'])).toEqual({
      triangles: 32,
      nodes: ['armature', 'hip', 'elbow', 'skin'],
      clips: ['Rig|Waving'],
      motions: { wave: 'Rig|Waving' },
    });
    const { stdout } = await inspect(path);
    expect(stdout).toContain('2.00 m high');
    expect(stdout).toContain('  armature\n    hip\n      elbow\n  skin\n');
    expect(stdout).toMatch(/wave +Rig\|Waving/);
  });

  test("reads anywhere in the file's plugin, and refuses what a server would", async () => {
    const { root, folder, save, saveFlag } = await createFolder();
    await save('index.ts', '');
    await save('textures/red.png', plainImage(255, 0, 0));
    await symlink(await save('../secret.png', plainImage(0, 0, 0)), join(folder, 'link.png'));
    expect((await inspect(await saveFlag('models/flag.gltf', '../textures/red.png'))).code).toBe(0);
    const refusals = {
      [await saveFlag('linked.gltf', 'link.png')]: "link.png, which is outside the plugin's folder",
      [join(root, 'absent.glb')]: 'does not exist',
      [await save('ada.fbx', arm())]: 'Export it as .glb',
    };
    for (const [path, cause] of Object.entries(refusals))
      expect(await inspect(path, '--json')).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

test('a second start compiles only the model whose texture has changed', async () => {
  const art = await createFolder();
  await art.save('arm.glb', arm());
  await art.saveFlag('flag.gltf', 'cloth.png');
  await art.save('cloth.png', plainImage(255, 0, 0));
  expect(await outcomesOfStart(art, ['arm.glb', 'flag.gltf'])).toEqual(['was compiled', 'was compiled']);
  await art.save('cloth.png', plainImage(0, 0, 255));
  expect(await outcomesOfStart(art, ['arm.glb', 'flag.gltf'])).toEqual(['was read from the cache', 'was compiled']);
});

test.skipIf(!existsSync(REAL))('every real model is compiled, and none again at a second start', async () => {
  const art = await createFolder();
  await cp(REAL, art.folder, { recursive: true });
  const files = readdirSync(REAL, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.gl(b|tf)$/.test(file) && file !== 'viverse/walk.glb');
  expect(files).toContain('kaykit/Knight.glb');
  expect(await outcomesOfStart(art, files)).toEqual(files.map(() => 'was compiled'));
  expect(await outcomesOfStart(art, files)).toEqual(files.map(() => 'was read from the cache'));
  expect((await inspect(join(REAL, 'viverse/walk.glb'))).stderr).toContain('it holds only animation');
});
