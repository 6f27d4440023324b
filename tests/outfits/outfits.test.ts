// The catalogue, the outfit trait and players' choices, as other players see them.
import { serverFrames } from '@portalspace/protocol';
import { BUNDLED_WARDROBE, OUTFIT_DYES, OUTFIT_SLOTS } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder } from '../models/folders.ts';
import { glbOf } from '../models/glbs.ts';
import { errorsIn, plugin, startProbe, startWorld } from '../plugins/support.ts';
import { boxOf, figureOf } from './figures.ts';

/** A garb, read back into names and colours. */
function garbOf(entity) {
  const garb = entity.outfit?.garb;
  return (
    garb && {
      ...Object.fromEntries(OUTFIT_SLOTS.map((slot, i) => [slot, BUNDLED_WARDROBE[slot][garb[i] - 1]])),
      colors: Object.fromEntries(OUTFIT_DYES.map((dye, i) => [dye, garb[OUTFIT_SLOTS.length + i]])),
    }
  );
}

test('a player looks as before until they choose, and then keeps the rest of that look', async () => {
  const { world, ctx, join } = await startProbe();
  const [[ada, player], [bea]] = [await join('Ada'), await join('Bea')];
  await world.tick(6);
  const seen = () => bea.entities.get(ada.id)!;
  const { model } = seen();
  expect(seen().outfit).toBeUndefined();
  ada.say('/outfit hat beret hat #c33');
  await world.tick(2);
  expect(garbOf(seen())).toMatchObject({ hat: 'beret', top: 'traveller', colors: { hat: 0xcc3333, top: 0x3f6fba } });
  expect([seen().model, player.model]).toEqual([model, model]);
  expect(ctx.outfits.of(player)).toMatchObject({ body: 'classic', hat: 'beret', colors: { hat: '#cc3333' } });

  const spawn = { type: 'spawn', entityId: 1, kind: '', name: '', model, rotation: [0, 0, 0, 0], scale: 1 } as const;
  const bytesOf = (look) => serverFrames.encode([{ ...spawn, look } as never]).length;
  expect(bytesOf({ outfit: seen().outfit }) - bytesOf(undefined)).toBeLessThanOrEqual(60);

  ada.say('/outfit reset');
  await world.tick(31);
  expect(seen().outfit).toBeUndefined();
});

test('/outfit suggests items, and gives way to a plugin that has a command of that name', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada] = await join('Ada');
  expect(await ada.complete('/outfit hat ber')).toEqual([expect.stringContaining('hat beret')]);
  ctx.commands.add('outfit', { help: 'Ours', run: ({ player }) => player.tell('The tailor is out.') });
  ada.say('/outfit hat beret');
  await world.tick(2);
  expect(ada.messages.at(-1)).toBe('The tailor is out.');
});

test('others are sent one change a second, and the last one stands', async () => {
  const { world, join } = await startProbe();
  const [ada] = await join('Ada');
  const hats = new Set();
  for (let tick = 0; tick < 45; tick++) {
    if (tick < 12) ada.say(`/outfit hat ${BUNDLED_WARDROBE.hat[tick]}`);
    await world.tick();
    hats.add(garbOf(ada.entities.get(ada.id))?.hat);
  }
  expect([...hats]).toEqual(['feathered-cap', 'cat-ears']);
});

test('what cannot be worn is refused with advice, and changes nothing', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada] = await join('Ada');
  for (const line of ['hat berett', 'top beret', 'hat', 'shoes red', 'body upload', 'body none'])
    ada.say(`/outfit ${line}`);
  await world.tick(2);
  expect(ada.messages.slice(-6)).toEqual([
    'There is no "berett" for the hat. Did you mean beret?',
    expect.stringContaining('There is no "beret" for the top. There are none, traveller,'),
    expect.stringContaining('Give a slot and an item'),
    expect.stringContaining('Give a slot and an item'),
    expect.stringContaining('There is no "upload" for the body'),
    expect.stringContaining('There is no "none" for the body'),
  ]);
  expect(ada.entities.get(ada.id)!.outfit).toBeUndefined();
  const at = ada.position;
  expect(() => ctx.entities.spawn({ at, outfit: { hat: 'tophat' } })).toThrow('Did you mean top-hat?');
  expect(() => ctx.entities.spawn({ at, outfit: { colors: { shoes: '#fff' } as never } })).toThrow('the dyes are skin');
  const add = (name, item) => () => ctx.outfits.add(name, item);
  expect(add('none', { slot: 'hat', model: 'bundled:crown' })).toThrow('meanings of their own');
  expect(add('fez', { slot: 'hat' })).toThrow('either a model or nodes');
  expect(add('fez', { slot: 'hat', nodes: ['Fez'] })).toThrow('nodes need the bodies');
  expect(add('fez', { slot: 'hat', model: 'plugin:nobody/fez.glb' })).toThrow('no plugin "nobody"');
  expect(add('ghost', { slot: 'body', model: 'bundled:skeleton', traits: { hidden: true } })).toThrow('cannot include');
  for (let i = 0; i < 256; i++) ctx.outfits.add(`hat-${i}`, { slot: 'hat', model: 'bundled:crown' });
  expect(add('fez', { slot: 'hat', model: 'bundled:crown' })).toThrow('may add 256');
  const holder = ctx.entities.spawn({ at, outfit: {} });
  const attachment = { to: holder, part: 15, bone: 'rightHand' } as const;
  expect(() => ctx.entities.spawn({ at, model: 'bundled:sword', attachment })).toThrow('a part or a bone');
});

test("a game's outfit goes over a player's, and its model replaces it until that is taken back", async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  const seen = () => ada.entities.get(ada.id)!;
  ada.say('/outfit hat beret top gown top #00f');
  ctx.players.set(player, { outfit: { top: 'jersey', colors: { top: '#f00' } } });
  await world.tick(2);
  expect(garbOf(seen())).toMatchObject({ hat: 'beret', top: 'jersey', colors: { top: 0xff0000 } });
  ctx.players.set(player, { outfit: undefined, model: 'bundled:villager-red' });
  ada.say('/outfit hat toque');
  await world.tick(2);
  expect([seen().model, seen().outfit, ada.messages.at(-1)]).toEqual([
    'bundled:villager-red',
    undefined,
    'This game decides how you look.',
  ]);
  ctx.players.set(player, { model: undefined });
  await world.tick(2);
  expect(garbOf(seen())).toMatchObject({ hat: 'beret', top: 'gown' });
});

test('a look travels, outlasts a restart, and gets back an item that another world lacked', async () => {
  const guide = plugin('guide', (ctx) => {
    if (ctx.world.id === 'town') ctx.outfits.add('coronet', { slot: 'hat', model: 'bundled:crown' });
    ctx.commands.add('go', { help: 'Travel', run: ({ player, text }) => player.travel(text) });
  });
  const world = await createTestWorld({ worlds: { town: { type: 'flat' }, moor: { type: 'flat' } }, plugins: [guide] });
  onTestFinished(() => world.close());
  let ada = await world.join('Ada');
  async function after(line: string) {
    ada.say(line);
    await world.tick(35);
    const seen = ada.entities.get(ada.id)!;
    return [ada.world, garbOf(seen).top, seen.outfit!.worn?.[0].model ?? garbOf(seen).hat];
  }
  expect(await after('/outfit hat coronet top robe')).toEqual(['town', 'robe', 'bundled:crown']);
  expect(await after('/go moor')).toEqual(['moor', 'robe', 'feathered-cap']);
  expect(await after('/outfit top cloak')).toEqual(['moor', 'cloak', 'feathered-cap']);
  await world.restart();
  ada = await world.join('Ada');
  expect(await after('/go town')).toEqual(['town', 'cloak', 'bundled:crown']);
  expect(errorsIn(world)).toEqual([]);
});

test('a locked item shows only while it is unlocked', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  ctx.outfits.add('coronet', { slot: 'hat', model: 'bundled:crown', locked: true });
  async function isWornAfter(change: () => unknown) {
    change();
    await world.tick(2);
    return ada.entities.get(ada.id)!.outfit?.worn !== undefined;
  }
  expect(await isWornAfter(() => ada.say('/outfit hat coronet'))).toBe(false);
  const lock = ctx.outfits.unlock(player, 'coronet');
  expect(await isWornAfter(() => ada.say('/outfit hat coronet'))).toBe(true);
  expect(await isWornAfter(lock)).toBe(false);
  expect(await isWornAfter(() => ctx.players.set(player, { outfit: { hat: 'coronet' } }))).toBe(true);
});

test("a plugin's bodies and pieces serve entities, follow their files, and go with their scope", async () => {
  const { folder, save } = await createFolder();
  const fez = (height) => glbOf((glb) => glb.node('fez').setMesh(boxOf(glb, [0.3, height, 0.3], [0, 0, 0], [1, 1, 1])));
  await save('fez.glb', fez(0.2));
  const more = (glb, bones) =>
    glb.node('Visor', bones.get('head')).setMesh(boxOf(glb, [0.3, 0.1, 0.3], [0, 0, 0], [1, 1, 1]));
  await save('robot.glb', figureOf({ more }));
  let ctx!: PluginContext;
  const world = await startWorld([plugin('art', (given) => (ctx = given), { folder })]);
  const ada = await world.join('Ada');
  const shop = ctx.scope();
  shop.outfits.add('robot', { slot: 'body', model: 'plugin:art/robot.glb', traits: { scale: 0.5 } });
  shop.outfits.add('visor', { slot: 'hat', bodies: ['robot'], nodes: ['Visor'] });
  shop.outfits.add('fez', { slot: 'hat', model: 'plugin:art/fez.glb' });
  const robot = ctx.entities.spawn({
    at: ada.position,
    scale: 3,
    outfit: { body: 'robot', hat: 'visor', top: 'gown' },
  });
  const seen = () => ada.entities.get(robot.id)!;
  await world.tick(6);
  expect(seen()).toMatchObject({ model: expect.stringContaining('robot.glb {"nodes":{"Visor":true}}#'), scale: 1.5 });
  expect([robot.model, seen().outfit]).toEqual(['plugin:art/robot.glb', undefined]);

  robot.set({ outfit: { body: 'robot', hat: 'fez', colors: { hat: '#f00' } } });
  await world.tick(2);
  expect(seen().model).toContain('{"Visor":false}');
  const [worn] = seen().outfit!.worn!;
  expect(worn).toEqual({ slot: 'hat', model: expect.stringMatching(/^plugin:art\/fez.glb#/), color: 0xff0000 });
  await save('fez.glb', fez(0.35));
  await expect
    .poll(async () => (await world.tick(30), seen().outfit!.worn![0].model), { timeout: 30_000 })
    .not.toBe(worn.model);

  const sword = { model: 'bundled:sword', at: ada.position };
  const post = ctx.entities.spawn({ model: 'plugin:art/fez.glb', at: ada.position });
  for (const to of [robot, post, post]) ctx.entities.spawn({ ...sword, attachment: { to, bone: 'rightHand' } });
  await world.tick(2);
  shop.dispose();
  await world.tick(31);
  expect([seen().model, garbOf(seen()).hat]).toEqual(['bundled:villager', 'feathered-cap']);
  expect(world.logs.filter(({ level }) => /warn|error/.test(level)).map(({ message }) => message)).toEqual([
    expect.stringMatching(/fez.glb lacks the bones hips, .* so equipment does not show on it/),
  ]);
});
