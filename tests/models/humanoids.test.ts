// Humanoids and borrowed clips, as a plugin and the command line meet them.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ModelCompiler } from '@portalspace/gltf';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { startArt } from './art.ts';
import { type Build, Figure } from './figures.ts';
import { createFolder, plainImage } from './folders.ts';
import { glbOf } from './glbs.ts';

const hasBlender = spawnSync('blender', ['--version']).status === 0;

function stepping(name: string, build?: Build, meters = 1) {
  const figure = new Figure({ hasMesh: false, ...build });
  const tracks = Object.values(figure.bones).map((bone): any => [
    bone,
    'rotation',
    [
      [0, 0, 0, 1],
      [0, 0, 0, 1],
    ],
  ]);
  return figure.clip(name, [
    [
      figure.bones.hips,
      'translation',
      [
        [0, 1, 0],
        [0, 1, meters],
      ],
    ],
    ...tracks,
  ]);
}
const art = (file: string) => `plugin:art/${file}` as const;

test('clips and expressions reach a client, a saved clip is sent anew, and a broken one changes nothing', async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save('ada.vrm', new Figure().vrm({ expressions: { preset: { happy: {} } } }));
  await save('Samba Dancing.glb', stepping('mixamo.com').bytes());
  await save('bow.vrma', stepping('').vrm());
  const bob = await world.join('Bob');
  const clips = [art('Samba Dancing.glb'), art('bow.vrma')];
  const ada = ctx.entities.spawn({
    model: art('ada.vrm'),
    clips,
    expressions: { happy: 2 },
    animation: 'Samba Dancing',
    at: bob.position,
  });
  ada.animate('bow');
  ctx.players.set(ctx.players.all()[0], { clips, animation: 'bow' });
  await world.tick(45);
  const look = () => bob.entities.get(ada.id)!;
  expect(look()).toMatchObject({
    clips: clips.map((name) => expect.stringContaining(`${name}#`)),
    expressions: [{ name: 'happy', weight: 1 }],
  });
  expect(warnings()).toEqual([]);

  const seen = [look().clips![1]];
  for (const bytes of [stepping('', {}, 2).vrm(), 'not a model', stepping('', {}, 3).vrm()]) {
    await save('bow.vrma', bytes);
    await world.tick(45);
    seen.push(look().clips![1]);
  }
  expect(seen.map((name) => seen.indexOf(name))).toEqual([0, 1, 1, 3]);
  expect(warnings()).toEqual([expect.stringMatching(/bow.vrma cannot be used/)]);
});

test('each mistake is reported once, by name', async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save('whole.glb', new Figure().bytes());
  await save('footless.glb', new Figure({ without: ['leftFoot'] }).bytes());
  await save('handless.vrm', new Figure({ without: ['rightHand'] }).vrm());
  for (const file of ['step.glb', 'hop.glb']) await save(file, stepping('Step').bytes());
  await save('headless.glb', stepping('Step', { without: ['head'], nameOf: (bone) => `rig:${bone}` }).bytes());
  const mistakes: [object, RegExp][] = [
    [
      { model: art('footless.glb'), clips: [art('step.glb'), art('hop.glb')] },
      /footless.glb cannot play .* lacks the bone leftFoot/,
    ],
    [{ model: art('handless.vrm'), clips: [art('step.glb')] }, /handless.vrm lacks the bone rightHand/],
    [{ model: art('whole.glb'), clips: [art('headless.glb')] }, /headless.glb, since that file lacks the bone head/],
    [{ model: 'bundled:chest', clips: [art('step.glb')] }, /bundled:chest cannot play .* two legs/],
    [{ model: art('whole.glb'), clips: [art('footless.glb')] }, /that file has no clips/],
    [{ model: art('whole.glb'), clips: [art('step.glb')], animation: 'Stap' }, /no clip "Stap". The nearest .*"Step"/],
    [{ model: art('whole.glb'), expressions: { happy: 1 } }, /no expression "happy"/],
    [{ model: art('step.glb') }, /step.glb cannot be used: it holds only animation/],
  ];
  for (const [traits, message] of mistakes) {
    const before = warnings().length;
    for (const x of [0, 1]) ctx.entities.spawn({ ...traits, at: { x, y: 0 } });
    await world.tick(2);
    expect(warnings().slice(before)).toEqual([expect.stringMatching(message)]);
  }
  expect(() => ctx.entities.spawn({ clips: ['bundled:villager'], model: 'bundled:guard', at: '0,0' })).toThrow(
    'clips names files',
  );
});

test('a humanoid that is saved without a bone stays as it was, until it is mended', async () => {
  const { world, ctx, save, warnings } = await startArt();
  const bob = await world.join('Bob');
  const names: string[] = [];
  let id;
  for (const without of [[], ['leftLowerLeg'], ['neck']]) {
    await save('ada.glb', new Figure({ without }).bytes());
    id ??= ctx.entities.spawn({ model: art('ada.glb'), at: bob.position }).id;
    await world.tick(45);
    names.push(bob.entities.get(id)!.model);
  }
  expect(names.map((name) => names.indexOf(name))).toEqual([0, 0, 2]);
  expect(warnings()).toEqual([expect.stringContaining('now lacks the bone leftLowerLeg')]);
});

test('model inspect describes a VRM and a file of clips', async () => {
  const { save } = await createFolder();
  const meta = { name: 'Ada', authors: ['Bo'] };
  const vrm = await runCli([
    'model',
    'inspect',
    await save('ada.vrm', new Figure().vrm({ meta, expressions: { custom: { pout: {} } } })),
  ]);
  expect(vrm.stdout).toMatch(/Human bones\n  hips +hips\n[^]*Expressions\n  pout\n[^]*authors +Bo/);
  const clip = await runCli(['model', 'inspect', '--json', await save('Fast Run.glb', stepping('mixamo.com').bytes())]);
  expect(JSON.parse(clip.stdout)).toMatchObject({
    triangles: 0,
    clips: ['Fast Run'],
    motions: { run: 'Fast Run' },
    bones: { head: 'head' },
  });
  expect(clip).toMatchObject({ code: 0, stderr: expect.stringContaining('it holds only animation') });
});

test("a rig that is no humanoid borrows clips by its nodes' names", async () => {
  const { world, ctx, save, warnings } = await startArt();
  await save(
    'arm.glb',
    glbOf((glb) => glb.arm()),
  );
  for (const node of ['elbow', 'knee'])
    await save(
      `${node}.glb`,
      glbOf((glb) => glb.animate('', glb.node(node), 'translation', [[0, [0, 1, 0]]])),
    );
  ctx.entities.spawn({
    model: art('arm.glb'),
    clips: [art('elbow.glb'), art('knee.glb')],
    animation: 'elbow',
    at: '0,0',
  });
  await world.tick(2);
  expect(warnings()).toEqual([
    expect.stringMatching(/knee.glb, since that file moves the node "knee", which the model lacks/),
  ]);
});

test.skipIf(!hasBlender)(
  'a .blend file is a model, with its action and its shape key, and takes nothing from outside its plugin',
  async () => {
    const { folder, save } = await createFolder();
    const secret = await save('../secret.png', plainImage(0, 0, 0));
    const [path, leaking] = ['cube.blend', 'leaking.blend'].map((name) => join(folder, name));
    const script = `
import bpy
cube = bpy.data.objects['Cube']
cube.shape_key_add(name='Basis')
cube.shape_key_add(name='Dent').data[0].co.z += 1
for frame in (1, 25):
    cube.location.z = frame / 25
    cube.keyframe_insert('location', frame=frame)
cube.animation_data.action.name = 'Open'
bpy.ops.wm.save_as_mainfile(filepath=${JSON.stringify(path)})
cube.active_material.node_tree.nodes.new('ShaderNodeTexImage').image = bpy.data.images.load(${JSON.stringify(secret)})
bpy.ops.wm.save_as_mainfile(filepath=${JSON.stringify(leaking)})`;
    execFileSync('blender', ['--background', '--factory-startup', '--python-expr', script]);
    const compiler = new ModelCompiler();
    expect((await compiler.compile({ folder, path })).model.summary).toMatchObject({
      triangles: 12,
      motions: { on: 'Open' },
      expressions: ['Dent'],
    });
    await expect(compiler.compile({ folder, path: leaking })).rejects.toThrow(
      "secret.png, which is outside the plugin's folder",
    );
  },
  60_000,
);
