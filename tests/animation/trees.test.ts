// Animation trees as plugins, clients and late joiners meet them.
import { readFileSync } from 'node:fs';
import { serverFrames } from '@portalspace/protocol';
import type { AnimationTree, PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { createFolder } from '../models/folders.ts';
import { Network } from '../network/harness.ts';
import { plugin, startWorld } from '../plugins/support.ts';
import { mannequin } from './mannequin.ts';

const model = 'bundled:villager';
const GUARD = {
  parameters: { alert: false, aim: { min: -90, max: 90 }, weapon: ['none', 'sword', 'bow'], salute: 'trigger' },
} satisfies AnimationTree;

async function startNetwork(isEdged: boolean) {
  const network = Object.assign(new Network(1), { isEdged });
  let ctx!: PluginContext;
  await network.runtime.plugins.enable(plugin('guards', (given) => void (ctx = given)));
  const remove = ctx.animations.add('guard', GUARD);
  const spawn = (y: number) => ctx.entities.spawn({ model, at: { x: 1000, y }, animationTree: 'guard' });
  return { network, ctx, remove, near: spawn(1005), far: spawn(1150) };
}

test.each([false, true])('parameters reach those who watch and those who come later (edges: %s)', async (isEdged) => {
  const { network, ctx, remove, near, far } = await startNetwork(isEdged);
  near.setParameters({ weapon: 'bow', aim: -12.34 });
  await network.run(2);
  const ada = await network.join('Ada');
  await network.run(10);
  const seenBy = ({ replica }, { id }) => replica.entities.get(id).parameters;
  expect(seenBy(ada, near)).toEqual({ alert: false, aim: -12.3, weapon: 'bow', salute: 0 });

  far.setParameters({ alert: true, aim: 500, salute: true });
  near.setParameters({ weapon: 'none' });
  await network.run(3);
  far.animate('salute');
  await network.run(3);
  const bob = await network.join('Bob');
  await network.run(10);
  expect(seenBy(ada, far)).toEqual({ alert: true, aim: 90, weapon: 'none', salute: 2 });
  expect(seenBy(bob, far)).toEqual({ alert: true, aim: 90, weapon: 'none', salute: 0 });
  expect(seenBy(bob, near)).toEqual(seenBy(ada, near));
  expect(far.parameters).toEqual({ alert: true, aim: 500 });

  remove();
  await network.run(3);
  expect(seenBy(ada, far)).toBeUndefined();
  ctx.animations.add('guard', { parameters: { a: true, ...GUARD.parameters, aim: { min: 0, max: 1000 } } });
  await network.run(3);
  expect(seenBy(ada, far)).toMatchObject({ a: true, alert: true, aim: 500, weapon: 'none' });
});

test('a change takes 7 bytes, each further one 5, and the same value none', async () => {
  const { network, near, far } = await startNetwork(false);
  const ada = await network.join('Ada');
  await network.run(30);
  async function bytesOf(change: () => void) {
    let bytes = 0;
    ada.onFrame = (messages) => {
      const sent = messages.filter(({ type }) => type !== 'self');
      const plain = sent.flatMap((message) =>
        message.type === 'snapshot' ? { ...message, parameters: undefined } : [],
      );
      bytes += serverFrames.encode(sent).length - serverFrames.encode(plain).length;
    };
    change();
    await network.run(4);
    return bytes;
  }
  expect(await bytesOf(() => near.setParameters({ aim: 33.3 }))).toBe(7);
  expect(await bytesOf(() => near.setParameters({ aim: 33.3 }))).toBe(0);
  expect(await bytesOf(() => far.setParameters({ salute: true, alert: true }))).toBe(12);
});

async function startArt(setup: (ctx: PluginContext) => unknown, given: Record<string, string> = {}) {
  const files = await createFolder();
  for (const [name, text] of Object.entries(given)) await files.save(name, text);
  let ctx!: PluginContext;
  const art = plugin('art', (context) => setup((ctx = context)), { folder: files.folder });
  const world = await startWorld([art]);
  const heard: string[] = [];
  ctx.events.on('animationEvent', ({ entity, name, clip }) => heard.push(`${entity.name} ${clip} ${name}`.trim()));
  const warnings = () => world.logs.filter(({ level }) => /warn|error/.test(level)).map(({ message }) => message);
  return { ...files, world, art, ctx, heard, warnings };
}

test('plugins hear footsteps in time with the walk, and the moment of a hit unless it is cut short', async () => {
  const events = { walk: { footstep: [0.25, 0.75] }, attack: { hit: 0.5, done: 1 } };
  const { world, ctx, heard, save, warnings } = await startArt(({ animations }) => animations.add('noisy', { events }));
  await world.join('Ada');
  const guard = ctx.entities.spawn({ model, at: { x: 0, y: 0 }, animationTree: 'noisy' });
  async function during(ticks: number, act: () => unknown) {
    await act();
    await world.tick(ticks);
    return heard.splice(0);
  }
  expect(await during(30, () => {})).toEqual([]);
  const { length: steps } = await during(150, () => guard.steer({ forward: 1 }));
  expect(steps).toBeGreaterThan(10);
  expect((await during(150, () => guard.steer({ forward: 0.5 }))).length / steps).toBeCloseTo(0.5, 0.7);
  await during(20, () => guard.stop());
  expect(await during(60, () => guard.animate('attack'))).toEqual(['attack hit', 'attack done']);
  await during(2, () => guard.animate('attack'));
  expect(await during(60, () => guard.animate('hurt'))).toEqual([]);

  await save('plain.glb', mannequin());
  const puppet = { model: 'plugin:art/plain.glb', name: 'Puppet', at: guard.position, animationTree: 'noisy' };
  expect(await during(60, () => ctx.entities.spawn(puppet).animate('attack'))).toContain('Puppet attack hit');
  expect(warnings()).toEqual([]);
});

const yamlOf = (clip: string, to = 'busy') => `
parameters: { working: false }
start: still
states:
  still: { clip: idle }
  busy: { clip: ${clip}, loop: true }
transitions:
  - { to: ${to}, when: { working: true } }
events:
  ${clip}: { beat: 0.5 }
`;

test('a file is read again when it is saved, and a fault is reported once and leaves the last good tree', async () => {
  const { world, ctx, heard, save, warnings, art } = await startArt(
    ({ animations }) => void animations.load('smith', 'smith.yaml'),
    { 'smith.yaml': yamlOf('attack') },
  );
  ctx.entities.spawn({ model, at: { x: 0, y: 0 }, animationTree: 'smith' }).setParameters({ working: true });
  async function beatsAfter(text?: string) {
    if (text) await save('smith.yaml', text);
    await world.tick(20);
    heard.length = 0;
    await world.tick(90);
    return [...new Set(heard)];
  }
  expect(await beatsAfter()).toEqual(['attack beat']);
  expect(await beatsAfter(yamlOf('wave'))).toEqual(['wave beat']);
  expect(await beatsAfter(yamlOf('attack', 'bussy'))).toEqual(['wave beat']);
  expect(await beatsAfter('states: [')).toEqual(['wave beat']);
  expect(warnings()).toEqual([
    'The animation tree smith (smith.yaml) cannot be used: a transition names the state "bussy", which is not among still, busy.',
    expect.stringMatching(/smith.yaml\) cannot be used: .* at line 1/),
  ]);
  await world.reload(art);
  const ada = await world.join('Ada');
  await world.tick(2);
  expect(ada.messages).toEqual([]);
  expect(warnings()).toHaveLength(3);
});

test('what a figure lacks, and what is set wrongly, is reported once by name', async () => {
  const { world, ctx, warnings } = await startArt(({ animations }) =>
    animations.add('guard', { ...GUARD, layers: [{ mask: ['spine', 'tail'], states: { on: { clip: 'atack' } } }] }),
  );
  for (const animationTree of ['guard', 'guard', 'gard', 'gard']) {
    const entity = ctx.entities.spawn({ model, at: { x: 0, y: 0 }, animationTree });
    entity.setParameters({ weapon: 'axe', alret: true });
    await world.tick(40);
  }
  expect(warnings().toSorted()).toEqual([
    'The animation tree gard does not exist. Add it with ctx.animations.',
    'The animation tree guard has no parameter "alret". It has aim, alert, salute, weapon.',
    expect.stringContaining('guard names the bone "tail", which bundled:villager lacks'),
    'The animation tree guard names the clip "atack", which bundled:villager lacks. The nearest name is "attack".',
    'The animation tree guard needs its parameter "weapon" to be one of none, sword, bow.',
  ]);
  const add = (tree) => () => ctx.animations.add('bad', tree);
  expect(add({ states: { a: { blend: 'mood', clips: [{ clip: 'idle', at: 0 }] } } })).toThrow('parameter "mood"');
  expect(add({ states: { a: { clips: 'idle' } } })).toThrow('states.a.clips');
  expect(add({ parameters: { speed: false } })).toThrow('the engine sets the parameter "speed"');
  expect(add({ sounds: { step: { notes: 'C4' } } })).toThrow('the event "step"');
  expect(() => ctx.animations.add('guard', {})).toThrow('already belongs to art');
});

test('a transaction that fails takes its parameters back, and a saved entity may look at a player', async () => {
  const { world, ctx, warnings } = await startArt(({ animations }) => animations.add('guard', GUARD));
  const ada = await world.join('Ada');
  const lookAt = ctx.players.all()[0];
  const guard = ctx.entities.spawn({ model, key: 'guard', at: ada.position, animationTree: 'guard', lookAt });
  const fail = () => (guard.setParameters({ alert: true }), guard.setParameters({ aim: NaN }));
  expect(() => ctx.transaction(fail)).toThrow('parameters.aim');
  await world.tick(20);
  expect(guard.parameters).toEqual({});
  expect(ada.entities.get(guard.id)).toMatchObject({ lookAt: { entityId: ada.id } });
  await world.restart();
  await world.tick(2);
  expect([...world.entities.all()].filter(({ kind }) => kind === 'spawned')).toHaveLength(1);
  expect(warnings()).toEqual([]);
});

test('a Lua script adds a tree, sets its parameters and hears its events', async () => {
  const { save } = await createFolder();
  const script = await save(
    'waver.lua',
    `return { name = "waver", apiVersion = 1, setup = function(ctx)
      ctx.animations.add("waver", {
        parameters = { hello = "trigger" },
        layers = { { mask = { "rightUpperArm" }, start = "none", states = { none = {}, wave = { clip = "wave" } },
          transitions = { { to = "wave", when = { hello = true } }, { from = "wave", to = "none", after = 1 } } } },
        events = { wave = { high = 0.5 } },
      })
      ctx.events.on("animationEvent", function(event) ctx.log.info(event.name) end)
      ctx.entities.spawn({ model = "${model}", at = { x = 0, y = 0 }, animationTree = "waver" }).setParameters({ hello = true })
    end }`,
  );
  const world = await startWorld([script as never]);
  await world.tick(150);
  expect(world.logs.filter(({ message }) => message === 'high')).toHaveLength(1);
});

test('the trees and the plugin in docs/animation.md run', async () => {
  const page = readFileSync(new URL('../../docs/animation.md', import.meta.url), 'utf8');
  const [guard, code, strafing] = Array.from(page.matchAll(/```\w+\n(.*?)```/gs), ([, block]) => block);
  const { save } = await createFolder();
  await save('guards/guard.yaml', guard);
  await save('guards/strafing.yaml', strafing);
  const more =
    "await ctx.animations.load('strafing', 'strafing.yaml'); ctx.time.after(1, () => guard.animate('attack'));";
  const world = await startWorld([(await save('guards/index.ts', code.replace('ctx.events', `${more}$&`))) as never]);
  await world.join('Ada');
  await world.tick(90);
  const said = world.logs.filter(({ level, message }) => level !== 'debug' && !message.endsWith('is enabled'));
  expect(said.map(({ message }) => message)).toEqual(['The blow lands.']);
});
