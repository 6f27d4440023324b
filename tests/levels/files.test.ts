import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { definePlugin } from '@portalspace/sdk';
import draco from 'draco3dgltf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filesOfLevel } from '../../packages/worlds/level/src/node/index.ts';
import { quartered } from '../models/glbs.ts';
import { scratchFolder } from '../support/fixture.ts';
import { Level, levelFile, problemsOf, worldOn } from './support.ts';

const hasBlender = spawnSync('blender', ['--version']).status === 0;

const flags = definePlugin({
  name: 'flags',
  apiVersion: 1,
  setup(ctx) {
    ctx.archetypes.add('flag', {
      props: { team: { type: 'text' }, isTall: { type: 'boolean', default: false } },
      traits: ({ team, isTall }) => ({ model: 'bundled:signpost', name: `${team} ${isTall ? 'tall' : 'short'}` }),
    });
  },
});

test('empties are the spawn point, places and entities, which a restart or a reload does not double', async () => {
  const file = await levelFile((level) => {
    level.floor();
    level.empty('Spawn', [1, 2, 0]).setRotation([0, -Math.SQRT1_2, 0, Math.SQRT1_2]);
    level
      .node('Base')
      .setTranslation([5, 0, 0])
      .addChild(level.empty('Red Gate', [1, -3, 0]));
    level.box('Stand-in', [-1, -1, 0], [1, 1, 2]).setExtras({ archetype: 'flag', team: 'red', isTall: 'true' });
    level.empty('flag.001', [-4, 0, 0], { team: 'blue', 'traits.scale': 2 });
    level.empty('Ogre', [0, -5, 0], { archetype: 'orge' });
  });
  const world = await worldOn(file, { scale: 2 }, [flags]);
  const ada = await world.join('Ada');
  await world.tick(2);
  expect(ada.position).toMatchObject({ x: 2, y: 4 });
  expect(world.places.get('Spawn')).toEqual({ x: 2, y: 4, z: 0, heading: 90 });
  expect(world.places.get('Red Gate')).toMatchObject({ x: 12, y: -6 });
  expect(problemsOf(world)).toEqual([expect.stringMatching(/"Ogre" .* archetype "orge", which no plugin/)]);
  expect((await world.join('Bea', { at: '0,0' })).position.z, 'the stand-in is gone').toBeCloseTo(0, 1);

  const found = () =>
    world.entities.find({ archetype: 'flag' }).map(({ name, position }) => `${name} at ${position.x}`);
  for (const change of [() => world.tick(), () => world.reload(flags), () => world.restart()]) {
    await change();
    await world.tick(2);
    expect(found().toSorted()).toEqual(['blue short at -8', 'red tall at 0']);
  }
});

test('a .gltf brings its side files, does without a missing texture, and not without its buffer', async () => {
  const folder = await scratchFolder();
  const level = new Level();
  level.floor(level.material(undefined, await quartered('png', ...Array(4).fill([0, 255, 0, 255]))));
  const [file, buffer, image] = ['yard.gltf', 'yard.bin', 'baseColor.png'].map((name) => join(folder, name));
  await new NodeIO().write(file, level.document);
  expect(await filesOfLevel(file)).toEqual({ base: folder, files: [file, buffer, image] });
  await rm(image);
  expect(problemsOf(await worldOn(file))).toEqual([
    expect.stringMatching(/baseColor.png does not exist.* without that texture/),
  ]);
  await rm(buffer);
  await expect(worldOn(file)).rejects.toThrow(/yard.gltf cannot be used: it refers to yard.bin, .* does not exist/);
});

test("a level reaches its game's folder, however the settings file is spelt", async () => {
  const folder = await scratchFolder();
  await mkdir(join(folder, 'maps'));
  await writeFile(join(folder, 'Portalspace.yml'), '');
  const level = new Level();
  level.floor();
  level.document.getRoot().listBuffers()[0].setURI('../yard.bin');
  const file = join(folder, 'maps/yard.gltf');
  await new NodeIO().write(file, level.document);
  expect(await filesOfLevel(file)).toEqual({ base: folder, files: [file, join(folder, 'yard.bin')] });
});

test('a compressed level 30,000 km out holds a player up', async () => {
  const level = new Level();
  level.box('Floor', [-8, -8, -1], [8, 8, 0.25]).setTranslation([30_000_000.5, 0, 0]);
  level.document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const file = join(await scratchFolder(), 'far.glb');
  await writeFile(file, await level.bytes({ 'draco3d.encoder': await draco.createEncoderModule() }));
  const world = await worldOn(file);
  const { position } = await world.join('Ada');
  expect([Math.abs(position.x - 30_000_000.5) < 8, position.z]).toEqual([true, expect.closeTo(0.25, 1)]);
});

test('a file that is missing, cut short or too large is refused with the fix', async () => {
  const file = await levelFile((level) => {
    const copies = level.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    copies.setAttribute('TRANSLATION', level.accessor('VEC3', Array(3 * 170_000).fill(0)));
    level.floor().setExtension('EXT_mesh_gpu_instancing', copies);
  });
  await expect(worldOn(file)).rejects.toThrow(
    /over 2,000,000 triangles. Simplify it from 2,040,000.* "Floor" has the most/,
  );
  await writeFile(file, (await readFile(file)).subarray(0, 1000));
  await expect(worldOn(file)).rejects.toThrow(/arena.glb cannot be used: it is cut short/);
  await rm(file);
  await expect(worldOn(file)).rejects.toThrow(/arena.glb cannot be used: it does not exist. Check the path/);
});

test('a .blend file without Blender says what to do', async () => {
  const file = join(await scratchFolder(), 'yard.blend');
  await writeFile(file, 'BLENDER');
  vi.stubEnv('BLENDER', join(file, '..', 'no-blender'));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(worldOn(file)).rejects.toThrow(/needs Blender, .* Install it, .* or export the level as .glb/);
});

test.skipIf(!hasBlender)('a .blend file is a level, and its own script is not run', async () => {
  const folder = await scratchFolder();
  const [file, trace] = ['yard.blend', 'ran'].map((name) => join(folder, name));
  const script = `
import bpy
bpy.data.objects['Cube'].scale = (10, 10, 1)
bpy.ops.object.empty_add(location=(3, 4, 1))
bpy.context.object.name = 'spawn'
text = bpy.data.texts.new('start.py')
text.write(${JSON.stringify(`open(${JSON.stringify(trace)}, 'w')`)})
text.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=${JSON.stringify(file)})`;
  execFileSync('blender', ['--background', '--factory-startup', '--python-expr', script]);
  const world = await worldOn(file);
  expect((await world.join('Ada')).position).toMatchObject({ x: 3, y: 4, z: expect.closeTo(1, 2) });
  expect(existsSync(trace)).toBe(false);
});
