import { join } from 'node:path';
import { distance } from 'portalspace';
import { builtInPlugins } from 'portalspace/plugins';
import { createTestWorld, type TestPlayer } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { taskOf } from './adventurer.ts';

const headingTo = (from, to) => ((Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI + 360) % 360;
const level = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const voyageOf = ({ hud }: TestPlayer) => hud['quests/voyage']?.rows.at(-1).text;

async function start(options = {}) {
  const world = await createTestWorld({ plugins: builtInPlugins, ...options });
  onTestFinished(async () => {
    expect(world.logs.filter(({ level }) => level === 'error' || level === 'warn')).toEqual([]);
    await world.close();
  });
  const all = (archetype?: string) => world.entities.find({ kind: 'spawned', ...(archetype && { archetype }) });
  const placed = (key: string) => all().find((entity) => entity.key === key)!;

  async function walk(player: TestPlayer, to, within = 0.5) {
    await world.until(
      () => {
        player.setInput({ forward: 1, heading: headingTo(player.position, to) });
        return level(player.position, to) < within;
      },
      { seconds: 20 },
    );
    player.setInput({});
  }

  /** Down the jetty from the shore, and into the boat. */
  async function board(player: TestPlayer) {
    const { x, y, heading } = world.places.get('lake')!;
    const radians = (heading! * Math.PI) / 180;
    await walk(player, { x: x + 18 * Math.sin(radians), y: y + 18 * Math.cos(radians) });
    const [boat] = world.entities.find({ kind: 'spawned', archetype: 'boat', near: player.position, within: 4 });
    await use(player, boat);
    return boat;
  }

  async function use(player: TestPlayer, entity) {
    player.use(entity);
    await world.tick(45);
  }

  function steer(player: TestPlayer, boat, to, forward = 1) {
    const off = ((headingTo(boat.position, to) - boat.heading + 540) % 360) - 180;
    player.setInput({ forward, strafe: Math.max(-1, Math.min(1, off / 15)) });
  }
  return { world, all, placed, walk, board, use, steer };
}

test("Nessa's errand leads by boat to the beacon and the captain's hat, and the islet outlasts a restart", async () => {
  const { world, all, placed, walk, board, use, steer } = await start();
  async function visitNessa(...answers: number[]) {
    const player = await world.join('Ada', { at: placed('fisher').position });
    await use(player, placed('fisher'));
    for (const answer of answers) {
      player.answer(answer);
      await world.tick(15);
    }
    return player;
  }
  async function rejoin(player: TestPlayer, at?) {
    player.leave();
    await world.tick(2);
    return world.join('Ada', { at });
  }
  let ada = await visitNessa(0, 0);
  expect([voyageOf(ada), all('boat'), all('crate')]).toEqual(['Take the boat at the jetty', [], []]);

  ada = await rejoin(ada, 'lake');
  const boat = await board(ada);
  const islet = placed('islet').position;
  expect([voyageOf(ada), ada.entities.has(placed('islet').id)]).toEqual(['Light the beacon on Gull Rock', true]);
  await world.until(() => (steer(ada, boat, islet), level(boat.position, islet) < 19), { seconds: 30 });
  await world.tick(30);
  // It has hit the bank at full speed, and is not aground.
  ada.setInput({ forward: -1 });
  await world.until(() => level(boat.position, islet) > 20, { seconds: 5 });
  ada.setInput({ forward: 0.4 });
  await world.tick(240);
  ada.setInput({});
  await use(ada, boat);
  await walk(ada, islet, 3);
  await use(ada, placed('beacon'));
  expect([...ada.entities.values()].map(({ model }) => model)).toContain('bundled:bonfire');
  expect(all('crate')).toHaveLength(5);

  const stood = ada.position;
  await world.restart();
  ada = await world.join('Ada');
  await world.tick(30);
  expect(distance(ada.position, stood)).toBeLessThan(0.1);
  await walk(ada, placed('wreck-chest').position, 2);
  await use(ada, placed('wreck-chest'));
  expect([...ada.entities.values()].map(({ model }) => model)).toContain('bundled:tricorn');
  expect(voyageOf(ada)).toBe('Tell Nessa the fisher');

  ada.leave();
  await world.tick(2);
  ada = await visitNessa();
  ada.act('KeyI');
  await world.tick(2);
  const [sheet, pack] = ada.hud['inventory/pack'].sections;
  expect(sheet.text).toContain('Quests done: The Light on Gull Rock');
  expect(pack.cells.map(({ label }) => label)).toEqual(expect.arrayContaining(["Captain's hat", 'Coin', 'Potion']));
  expect(taskOf(ada)).toBe('Talk to the mayor');
});

test('a lap of the buoys wins the prize, a friend gets a boat too, and an abandoned one goes home', async () => {
  const { world, all, placed, board, steer } = await start();
  const ada = await world.join('Ada', { at: 'lake' });
  const boat = await board(ada);
  const berth = boat.position;
  const first = placed('gate-0').position;
  await world.until(() => {
    steer(ada, boat, ada.hud['island/gate']?.at ?? first);
    return ada.hud['island/announcement'];
  });
  expect(ada.hud['island/announcement'].text).toMatch(/^\d\d\.\d s\. A record for the lake! You win 30 coins\.$/);
  ada.setInput({});

  const bea = await world.join('Bea', { at: 'lake' });
  const other = await board(bea);
  expect(other).not.toBe(boat);
  ada.leave();
  await world.until(() => !boat.exists, { seconds: 25 });
  await world.until(() => (steer(bea, other, first), level(other.position, berth) > 50));
  bea.leave();
  await world.join('Cy', { at: { x: berth.x - 100, y: berth.y } });
  await world.until(() => level(other.position, berth) < 1, { seconds: 25 });
  expect(all('boat')).toEqual([other]);
});

test("a small island's pond has only the boat, and without vehicles the lake has nothing", async () => {
  const dats = join(await scratchFolder(), 'isle');
  await runCli(['world', 'generate', '--out', dats, '--size', '5']);
  const pond = await start({ dats });
  const ada = await pond.world.join('Ada', { at: 'lake' });
  await pond.board(ada);
  expect([pond.all('boat').length, pond.placed('islet'), voyageOf(ada)]).toEqual([1, undefined, undefined]);

  const { world, all, placed } = await start({ settings: { vehicles: false } });
  await world.join('Ada', { at: 'lake' });
  await world.tick(60);
  expect([all('boat'), placed('islet')]).toEqual([[], undefined]);
});
