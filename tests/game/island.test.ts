import { builtInPlugins } from 'portalspace/plugins';
import { createTestWorld, type TestPlayer, type TestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { errorsIn } from '../plugins/support.ts';
import { FIXTURE } from '../support/fixture.ts';
import { createAdventurer, taskOf } from './adventurer.ts';

async function start(options = {}) {
  const world = await createTestWorld({ plugins: builtInPlugins, ...options });
  onTestFinished(() => world.close());
  return world;
}

/** Plays until `isOver`, and adds each task that a player is shown to their list. */
async function play(world: TestWorld, tasks: Map<string, Set<string>>, isOver: (player: TestPlayer) => unknown) {
  const players = [await world.join('Ada'), await world.join('Bea')];
  const turns = players.map((player) => createAdventurer(world, player));
  await world.tick(3);
  for (let round = 0; !players.every(isOver); round++) {
    const where = players.map((player) => [taskOf(player), player.position]);
    if (round === 2000) expect.fail(`They are stuck: ${JSON.stringify(where)}`);
    for (const player of players) if (taskOf(player)) tasks.get(player.name)!.add(taskOf(player));
    for (const turn of turns) turn();
    await world.tick(3);
  }
  return players;
}

async function openPack(world: TestWorld, player: TestPlayer) {
  player.act('KeyI');
  await world.tick();
  const [sheet, pack] = player.hud['inventory/pack'].sections;
  return { sheet: sheet.text, items: pack.cells.map(({ label }) => label) };
}

test('two newcomers follow the markers through all three quests, across a restart', { timeout: 300_000 }, async () => {
  const world = await start();
  const tasks = new Map(['Ada', 'Bea'].map((name) => [name, new Set<string>()]));

  await play(world, tasks, (player) => tasks.get(player.name)!.has('Bring three to the apothecary'));
  await world.restart();
  const players = await play(world, tasks, (player) => !taskOf(player) && !player.dialog);

  for (const player of players) {
    expect([...tasks.get(player.name)!]).toEqual([
      'Talk to the mayor',
      'Get a sword from the smith',
      'Squash slimes by the windmill',
      'Tell the mayor',
      'Visit the apothecary',
      'Pick moonleaf in the Barrow',
      'Bring three to the apothecary',
      'Talk to Brother Tam',
      'Pull the lever, one level down',
      'Defeat the Barrow King',
      'Take his crown to the mayor',
    ]);
    const { sheet, items } = await openPack(world, player);
    expect(sheet).toContain('Quests done: Trouble at the Mill, A Leaf in the Dark, The Barrow King');
    expect(items).toEqual(expect.arrayContaining(['Sword', 'Bow', 'Shield', 'Crown', 'Coin']));
    expect(items).not.toContain('Cold crown');
  }
  expect(world.logs.filter(({ level }) => level === 'error' || level === 'warn')).toEqual([]);
});

test('each of the twelve townsfolk has a model and a story, and goes home through the door at night', async () => {
  const world = await start();
  const folk = world.entities.find({ kind: 'spawned', tag: 'npc' });
  expect(new Set(folk.map(({ model }) => model)).size).toBe(12);
  for (const npc of folk) {
    const visitor = await world.join(npc.key!, { at: npc.position, role: 'admin' });
    visitor.use(npc);
    await world.tick(2);
    expect(visitor.dialog).toMatchObject({ title: npc.name, text: expect.stringMatching(/\w+ \w+/) });
    // The last answer is always the way out.
    for (let turn = 0; visitor.dialog && turn < 5; turn++) {
      visitor.answer(visitor.dialog.choices.at(-1));
      await world.tick(3);
    }
    expect(visitor.dialog, npc.key).toBeUndefined();
    if (npc !== folk.at(-1)) visitor.leave();
    else visitor.say('/time 23:30');
  }
  const outdoors = () => folk.filter(({ position }) => (position.cell & 0xffff) < 0x100).map(({ key }) => key);
  await world.until(() => outdoors().length === 1, { seconds: 60 }).catch(() => undefined);
  expect(outdoors()).toEqual(['guard']);
  expect(errorsIn(world)).toEqual([]);
});

test('on other dats the rules add no entity, chat line, key or HUD item', async () => {
  const world = await start({ dats: FIXTURE });
  const ada = await world.join('Ada');
  await world.tick(60);
  expect([world.entities.find({ kind: 'spawned' }), ada.messages, ada.actions, ada.hud, ada.effects]).toEqual([
    [],
    [],
    [],
    {},
    [],
  ]);
});

test('the town stays peopled when the operator turns combat off', async () => {
  const world = await start({ settings: { combat: false } });
  const ada = await world.join('Ada');
  await world.tick(40);
  expect(world.entities.find({ tag: 'npc' })).toHaveLength(12);
  expect([ada.actions.map(({ label }) => label), ada.hud, errorsIn(world)]).toEqual([['Pack'], {}, []]);
});
