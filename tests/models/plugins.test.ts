// What a plugin does with its models and its other files.
import { rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { DiskFiles } from '@portalspace/loader';
import { expect, test } from 'vitest';
import { startArt } from './art.ts';
import { createFolder, plainImage } from './folders.ts';
import { glbOf } from './glbs.ts';

/** A wall along x with a door in it, of 4,804 triangles that have two sides. */
const doorway = () =>
  glbOf((glb) => {
    const material = glb.material().setDoubleSided(true);
    const rings = Array.from({ length: 601 }, (_, i) => i / 200);
    glb.node('door').setMesh(glb.quad(2, 3, material));
    glb
      .node('wall')
      .setMesh(glb.quad(4, 3, material))
      .setTranslation([3, 0, 0]);
    glb
      .node('pillar')
      .setMesh(glb.column(0.2, rings, material))
      .setTranslation([-5, 0, 4]);
  });

test('a model collides as it looks: by its triangles, without its hidden nodes, and turned by its facing', async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save('doorway.glb', doorway());
  const wall = ctx.entities.spawn({ model: 'plugin:art/doorway.glb', at: { x: 100, y: 100 }, solid: true });
  let walkers = 0;
  async function isOpenAt(...easts: number[]) {
    await world.tick(2);
    const players = await Promise.all(
      easts.map((east) => world.join(`Ada${++walkers}`, { at: { x: 100 + east, y: 98 } })),
    );
    for (const player of players) player.setInput({ forward: 1, heading: 0, run: true });
    await world.tick(40);
    return players.map(({ position }) => position.y > 100);
  }
  expect(await isOpenAt(-3, 0, 3)).toEqual([false, false, true]);
  wall.set({ nodes: { door: false } });
  expect(await isOpenAt(-3, 0, 3)).toEqual([false, true, true]);
  wall.set({ nodes: undefined, facing: 180 });
  expect(await isOpenAt(-3, 0, 3)).toEqual([true, false, false]);
  expect(warnings()).toEqual([]);
});

test('saving a texture beside a model reloads it, even one that was missing', async () => {
  const { world, ctx, save, saveFlag, warnings } = await startArt();
  await saveFlag('flag.gltf', 'Textures/the%20cloth.png');
  const ada = await world.join('Ada');
  const { id } = ctx.entities.spawn({ model: 'plugin:art/flag.gltf', at: ada.position });
  const names = new Set<string>();
  for (const color of [undefined, [255, 0, 0], [0, 0, 255]]) {
    if (color) await save('Textures/the cloth.png', plainImage(...color));
    await world.tick(45);
    names.add(ada.entities.get(id)!.model);
  }
  expect(names.size).toBe(3);
  expect(warnings()).toEqual([expect.stringMatching(/flag.gltf cannot be used: .*the cloth.png does not exist/)]);
});

test('a misspelt clip or node is warned of once, with the nearest names', async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save(
    'arm.glb',
    glbOf((glb) => glb.arm()),
  );
  const model = 'plugin:art/arm.glb';
  const ada = await world.join('Ada');
  const at = ada.position;
  const arm = ctx.entities.spawn({
    model,
    at,
    animation: 'Bend',
    nodes: { skn: false, hip: true },
    motions: { walk: 'stroll' },
  });
  const sword = ctx.entities.spawn({ model: 'bundled:sword', at, attachment: { to: arm, part: 'elbwo' } });
  for (const name of ['bend', 'attack', 'bent', 'bent']) arm.animate(name);
  for (const name of ['attack', '0x1300008A', 'atack']) sword.animate(name);
  await world.tick(10);
  expect(warnings().toSorted()).toEqual([
    'The model bundled:sword has no motion "atack". The nearest name is "attack".',
    `The model ${model} has no clip "Bend". The nearest name is "bend".`,
    `The model ${model} has no clip "bent". The nearest name is "bend".`,
    `The model ${model} has no clip "stroll". It has "bend".`,
    `The model ${model} has no node "elbwo". The nearest name is "elbow".`,
    `The model ${model} has no node "skn". The nearest name is "skin".`,
  ]);
  expect(() => arm.set({ motions: { atack: 'bend' } as never })).toThrow('the motions are idle, walk');
  const many = Array.from({ length: 300 }, (_, i) => [`a long name ${i}`, false]);
  expect(() => arm.set({ nodes: Object.fromEntries(many) })).toThrow('4000 characters');
});

test('a file of another type is refused where it is named', async () => {
  const { ctx } = await startArt();
  expect(() => ctx.entities.spawn({ model: 'plugin:art/ada.fbx', at: '0,0' })).toThrow('only .glb and .gltf files');
});

test("no model, sound or other file is reached outside the plugin's folder", async () => {
  const { ctx, root, folder, save } = await startArt();
  await symlink(root, join(folder, 'up'));
  const uses = {
    glb: (path: string) => ctx.entities.spawn({ model: `plugin:art/${path}`, at: '0,0' }),
    ogg: (file: string) => ctx.entities.spawn({ model: 'bundled:portal', at: '0,0', sound: { file } }),
    txt: (path: string) => ctx.files.text(path),
    bin: (path: string) => ctx.files.bytes(path),
    ink: (path: string) => ctx.files.watch(path, () => undefined),
  };
  for (const [type, use] of Object.entries(uses)) {
    const secret = await save(`../secret.${type}`, 'secret');
    await symlink(secret, join(folder, `link.${type}`));
    for (const path of [`../secret.${type}`, secret, `link.${type}`, `up/secret.${type}`, `up/absent.${type}`])
      expect(() => use(path), path).toThrow("outside the plugin's folder");
  }
  expect(() => ctx.files.list('up')).toThrow("outside the plugin's folder");
});

test('a sound that has been played is no longer served once a link leads it outside', async () => {
  const { folder, save } = await createFolder();
  const path = await save('bell.ogg', 'ding');
  const { sounds } = new DiskFiles();
  const [, id] = /sounds\/(\w+)/.exec(sounds.urlOf(folder, 'bell.ogg'))!;
  expect(sounds.find(id)).toMatchObject({ path });
  await rm(path);
  await symlink(await save('../secret.ogg', 'secret'), path);
  expect(sounds.find(id)).toBeUndefined();
});
