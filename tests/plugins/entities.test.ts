import { defineData, distance, type Outcome, type PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { CELLAR, DUNGEON, errorsIn, GREEN, model, plugin, ROOM, startProbe, startWorld } from './support.ts';

const wall = { width: 1, depth: 8, height: 3 };
const visits = defineData<number>('test.visits');

test('a handle works at once, a late joiner sees the latest state, and a removed one fails clearly', async () => {
  const { world, ctx } = await startProbe();
  const lamp = ctx.entities.spawn({ model: 'plugin:probe/lamp.glb', name: 'Lamp', at: '3,4', tags: ['light'] });
  lamp.set({ tint: '#f80', scale: 2, animation: 'on', glow: { color: '#ffffff' } });
  lamp.teleport({ x: 5, y: 6, z: 7, heading: 90 });
  lamp.data.set(visits, 3);
  expect([lamp.position.z, lamp.heading, lamp.traits.scale, lamp.data.get(visits)]).toEqual([7, 90, 2, 3]);
  await world.tick(30);
  const ada = await world.join('Ada');
  await world.tick();
  expect(lamp.position).toMatchObject({ x: 5, y: 6, z: 7 });
  expect(ada.entities.get(lamp.id)).toMatchObject({ name: 'Lamp', tint: 0xff8800, scale: 2, animation: 'on' });
  lamp.remove();
  await world.tick();
  expect(ada.entities.has(lamp.id)).toBe(false);
  expect(() => lamp.set({ scale: 1 })).toThrow(/Entity Lamp \(id \d+\) has been removed/);
});

test.each([
  [{ at: '0,0' }, 'An entity needs a model'],
  [{ model: 'bundled:dragonfly', at: '0,0' }, 'There is no model bundled:dragonfly'],
  [{ model, at: 'nowhere' }, '"nowhere" is not a place'],
  [{ model, at: { x: NaN, y: 0 } }, 'place.x'],
  [{ model, at: '0,0', tint: 'red' }, 'tint: expected a colour'],
  [{ model, at: '0,0', colour: '#fff' }, 'There is no trait "colour"'],
  [{ archetype: 'ghost', at: '0,0' }, 'There is no archetype "ghost"'],
])('spawning %j is refused with its cause', async (options, cause) => {
  const { ctx } = await startProbe();
  expect(() => ctx.entities.spawn(options)).toThrow(cause);
  expect(ctx.entities.count).toBe(0);
});

test('a hidden entity reaches only those who may see it', async () => {
  const { world, ctx, join } = await startProbe();
  const [[ada, player], [bob]] = [await join('Ada'), await join('Bob')];
  const portal = ctx.entities.spawn({ model, at: '1,1', hidden: true, prompt: 'Enter' });
  ctx.entities.onUse(portal, (user) => user.tell('in'));
  portal.setVisible(player, true);
  await world.tick(7);
  for (const client of [ada, bob]) client.use(portal);
  await world.tick();
  expect([ada, bob].map((client) => [client.entities.has(portal.id), client.messages])).toEqual([
    [true, ['in']],
    [false, []],
  ]);
});

test('an attachment follows its carrier, and goes with it', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  const hat = ctx.entities.spawn({
    model,
    at: player.position,
    attachment: { to: player, offset: { x: 0, y: 0, z: 2 } },
  });
  ada.setInput({ forward: 1, heading: 90 });
  await world.tick(30);
  expect(hat.position.x).toBeGreaterThan(1);
  expect(distance(hat.position, ada.position)).toBeCloseTo(2);
  ada.leave();
  await world.tick();
  expect(hat.exists).toBe(false);
});

test('a solid entity stops a player until it glides away', async () => {
  const { world, ctx } = await startProbe();
  const gate = ctx.entities.spawn({ model, at: '4,0', solid: wall });
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 90 });
  await world.tick(90);
  expect(ada.position.x).toBeCloseTo(3, 1);
  const moves = [gate.moveTo('4,50', { seconds: 9 }), gate.moveTo({ x: 4, y: 0, z: 5 }, { seconds: 1 })];
  await world.tick(90);
  expect(await Promise.all(moves)).toEqual(['interrupted', 'arrived']);
  expect([gate.position.z, ada.position.x > 6]).toEqual([5, true]);
});

test("a solid entity can collide with its model's own shape", async () => {
  const { world, ctx } = await startProbe();
  ctx.entities.spawn({ model, at: '4,0', solid: true });
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 90 });
  await world.tick(90);
  expect(ada.position.x).toBeLessThan(3.5);
});

test("players' traits combine, and end with the context that gave them", async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  async function stride() {
    await world.tick(15);
    const { x } = ada.position;
    await world.tick(30);
    return ada.position.x - x;
  }
  ada.setInput({ forward: 1, heading: 90 });
  const plain = await stride();
  const [haste, ice] = [ctx.scope(), ctx.scope()];
  haste.players.set(player, { speed: 2, tint: '#00f', plate: { text: 'Swift' }, model: 'bundled:villager-red' });
  ice.players.set(player, { frozen: true });
  expect(await stride()).toBe(0);
  expect(ada.entities.get(ada.id)).toMatchObject({
    tint: 0xff,
    plate: { text: 'Swift' },
    model: 'bundled:villager-red',
  });
  ice.dispose();
  expect(await stride()).toBeCloseTo(2 * plain);
  haste.dispose();
  expect(await stride()).toBeCloseTo(plain);
  ctx.players.set(player, { flying: true });
  ada.setInput({ jump: true });
  await world.tick(90);
  expect(ada.position.z).toBeGreaterThan(5);
});

test('queries go by range, tag and kind, nearest first', async () => {
  const { world, ctx, join } = await startProbe();
  const [, player] = await join('Ada');
  for (const x of [90, 10, 40])
    ctx.entities.spawn({ model, name: `${x}`, at: { x, y: 0 }, tags: x > 10 ? ['far'] : [] });
  await world.tick();
  const names = (query: object) => ctx.entities.find({ near: player.position, ...query }).map(({ name }) => name);
  expect(names({ within: 50 })).toEqual(['Ada', '10', '40']);
  expect(names({ tag: 'far' })).toEqual(['40', '90']);
  expect(names({ kind: 'player' })).toEqual(['Ada']);
  expect(ctx.world.groundAt(3, 3)).toEqual({ z: 0, normal: { x: 0, y: 0, z: 1 } });
});

test('a query finds entities where they are now, however they got there', async () => {
  const { world, ctx, join } = await startProbe();
  const [, player] = await join('Ada');
  const namesAt = (x: number) =>
    ctx.entities.find({ near: { x, y: 0, z: 0, cell: 1 }, within: 5 }).map(({ name }) => name);
  const [jumper, glider] = ['Jumper', 'Glider'].map((name) => ctx.entities.spawn({ model, name, at: '40,0' }));
  expect(namesAt(40)).toEqual(['Jumper', 'Glider']);
  await world.tick();
  jumper.teleport({ x: -80, y: 0 });
  expect([namesAt(40), namesAt(-80)]).toEqual([['Glider'], ['Jumper']]);
  void glider.moveTo({ x: 120, y: 0 }, { seconds: 0.1 });
  await world.tick(5);
  expect([namesAt(40), namesAt(-80), namesAt(120), namesAt(120 + 2048)]).toEqual([[], ['Jumper'], ['Glider'], []]);
  glider.remove();
  expect(namesAt(120)).toEqual([]);
  const arrival = player.teleport({ x: 120, y: 0 }).then(() => namesAt(120));
  await world.tick(3);
  expect(await arrival).toEqual(['Ada']);
});

test('rays and sight stop at bodies, solids and walls', async () => {
  const { world, ctx, join } = await startProbe({ dats: FIXTURE });
  const [, player] = await join('Ada', { at: GREEN });
  const [inRoom, inCellar] = [ROOM, CELLAR].map((at) => ctx.entities.spawn({ model, at }));
  await world.tick(3);
  const shoot = ({ position }: typeof inRoom) =>
    ctx.world.castRay(ctx.world.eyeOf(player), { ...position, z: position.z + 1.3 }, { by: player });
  expect([ctx.world.canSee(player, inRoom), ctx.world.canSee(player, inCellar)]).toEqual([true, false]);
  expect(shoot(inRoom)?.entity).toBe(inRoom);
  expect(shoot(inCellar)).toMatchObject({ entity: undefined, distance: expect.any(Number) });
  const at = { x: (GREEN.x + ROOM.x) / 2, y: (GREEN.y + ROOM.y) / 2 };
  const crate = ctx.entities.spawn({ model, at, solid: { width: 2, depth: 1, height: 3 } });
  await world.tick();
  expect([shoot(inRoom)?.entity, ctx.world.canSee(player, inRoom)]).toEqual([crate, false]);
});

test('walkTo goes through a door and down to the cellar, follows an entity, and says how it ended', async () => {
  const { world, ctx, join } = await startProbe({ dats: FIXTURE });
  const [, player] = await join('Ada', { at: GREEN });
  const guide = ctx.entities.spawn({ model, at: { x: GREEN.x + 2, y: GREEN.y } });
  async function outcomeOf(walk: Promise<Outcome>) {
    let outcome: Outcome | undefined;
    void walk.then((ended) => (outcome = ended));
    await world.until(() => outcome);
    return outcome;
  }
  const abandoned = guide.walkTo(ROOM);
  await world.tick(5);
  expect(await outcomeOf(guide.walkTo(CELLAR))).toBe('arrived');
  expect([await abandoned, guide.position.cell]).toEqual(['interrupted', CELLAR.cell]);
  expect(await outcomeOf(guide.walkTo(DUNGEON))).toBe('unreachable');
  expect(await outcomeOf(guide.walkTo(player, { within: 2, run: true }))).toBe('arrived');
  expect(distance(guide.position, player.position)).toBeLessThan(2.1);
  const cut = guide.walkTo(CELLAR);
  await world.tick(5);
  guide.remove();
  expect([await outcomeOf(cut), errorsIn(world)]).toEqual(['interrupted', []]);
});

test('a saved entity is one entity across reloads and restarts, with its place and data', async () => {
  const keeper = plugin('keeper', (ctx) => {
    const guide = ctx.entities.spawn({ key: 'guide', model, name: 'Guide', at: '1,1' });
    guide.data.set(visits, (guide.data.get(visits) ?? 0) + 1);
    ctx.commands.add('plant', {
      help: '',
      run: () => ctx.entities.spawn({ key: 'tree', model, name: 'Tree', at: '9,9' }),
    });
  });
  const world = await startWorld([keeper]);
  const spawned = () => world.entities.find({ kind: 'spawned' });
  spawned()[0].teleport('20,30');
  (await world.join('Ada')).say('/plant');
  await world.tick();
  for (let i = 0; i < 10; i++) await world.reload(keeper);
  await world.restart();
  expect(spawned().map((entity) => [entity.name, entity.position.x, entity.data.get(visits)])).toEqual([
    ['Guide', 20, 12],
    ['Tree', 9, undefined],
  ]);
  spawned()[1].remove();
  await world.reload(plugin('keeper', () => {}));
  await world.restart();
  expect(spawned()).toEqual([]);
});

test('a placement is alive while its landblock is loaded and its archetype is known', async () => {
  const ended: string[] = [];
  const signs = (prefix: string) => (ctx: PluginContext) =>
    ctx.archetypes.add('sign', {
      props: { text: 'text', size: { type: 'number', default: 2 } },
      traits: ({ text, size }) => ({ model, name: prefix + text, scale: size }),
      setup: (sign, scope) => scope.onDispose(() => ended.push(sign.name)),
    });
  const { world, ctx } = await startProbe({ dats: FIXTURE });
  const names = () => ctx.entities.find({ archetype: 'sign' }).map(({ name }) => name);
  ctx.placements.add({ key: 'town', archetype: 'sign', position: GREEN, props: { text: 'town' } });
  ctx.placements.add({ key: 'deep', archetype: 'sign', position: DUNGEON, props: { text: 'deep' } });
  ctx.placements.add({ key: 'bad', archetype: 'sign', position: GREEN });
  await world.tick();
  expect([names(), errorsIn(world)]).toEqual([[], []]);

  await world.reload(plugin('signs', signs('')));
  expect(names()).toEqual(['town']);
  expect(errorsIn(world)).toEqual([expect.stringContaining("sign's props.text: it is missing")]);
  const ada = await world.join('Ada', { at: DUNGEON });
  await world.reload(plugin('signs', signs('new ')));
  expect(names()).toEqual(['new town', 'new deep']);
  ada.leave();
  await world.until(() => names().length === 1);
  expect(ended.toSorted()).toEqual(['deep', 'new deep', 'town']);
});

test('a move is read back until the simulation has it, and then gives way to the simulation', async () => {
  const { world, ctx } = await startProbe();
  const crate = ctx.entities.spawn({ model, at: '0,0' });
  await world.tick();
  crate.teleport('5,0');
  crate.face(90);
  const glide = crate.moveTo('5,10', { seconds: 1 });
  expect(crate).toMatchObject({ position: { x: 5, y: 0 }, heading: 90 });
  await world.tick(15);
  expect(crate).toMatchObject({ position: { x: 5, y: expect.closeTo(5) }, heading: 90 });

  // Neither a turn nor a change of traits puts it back where it was last put.
  crate.face(180);
  crate.set({ tint: '#f00' });
  await world.tick(16);
  expect(await glide).toBe('arrived');
  crate.remove();
  await world.tick();
  expect(crate).toMatchObject({ exists: false, position: { x: 5, y: 10 }, heading: 180 });
});

test('a room is indoors, and belongs to its own chunk wherever it lies', async () => {
  const { world } = (await startProbe()).ctx;
  expect([GREEN, ROOM, DUNGEON].map(world.isIndoors)).toEqual([false, true, true]);
  const farOut = { ...DUNGEON, y: DUNGEON.y - 500 };
  expect([GREEN, ROOM, farOut].map(world.chunkOf)).toEqual([0xa9b4, 0xa9b4, 0x01d9]);
  expect(() => world.isIndoors({ x: 1 })).toThrow('place.y: it is missing');
});
