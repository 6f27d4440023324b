import { distance } from 'portalspace';
import { builtInPlugins, Inventory } from 'portalspace/plugins';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { POSES } from '../../packages/game/rules/src/island/life/looks.ts';
import { plugin } from '../plugins/support.ts';

async function startTown(hour: number) {
  let ctx;
  const dependencies = ['inventory'];
  const probe = plugin('probe', (given) => (ctx = given), { dependencies });
  const world = await createTestWorld({ plugins: [...builtInPlugins, probe] });
  onTestFinished(async () => {
    expect(world.logs.filter(({ level }) => level === 'error' || level === 'warn')).toEqual([]);
    await world.close();
  });
  ctx.time.setHour(hour, { hold: true });
  const all = () => world.entities.find({ kind: 'spawned' });
  const placed = (key: string) => all().find((entity) => entity.key === key)!;
  const shownOn = (key: string) =>
    all()
      .filter(({ traits }) => traits.attachment?.to.key === key)
      .map(({ model }) => model.replace('bundled:', ''));
  const poseOf = ({ traits }) => Object.keys(POSES).find((pose) => POSES[pose] === traits.animation);
  return { world, ctx: () => ctx, placed, shownOn, poseOf };
}

test('in a day, flour becomes bread at the inn, and people fish, sit, eat and sleep', async () => {
  const { world, ctx, placed, shownOn, poseOf } = await startTown(5);
  await world.join('Ada');
  const folk = world.entities.find({ kind: 'spawned', tag: 'npc' });
  const places = ['millstone', 'oven', 'pond', 'grain', 'millFlour', 'bakeryFlour', 'bread', 'fish'];
  const positions = new Map(places.map((name) => [name, placed(`trade-${name}`).position]));
  const seen = new Set<string>();
  // An hour lasts five minutes, and here twenty seconds. The day ends at one in the morning.
  for (let second = 0; second < 20 * 20; second++) {
    ctx().time.setHour((5 + second / 20) % 24, { hold: true });
    await world.tick(30);
    for (const npc of folk.filter(poseOf)) {
      const away = (name: string) => distance(positions.get(name)!, npc.position);
      const [nearest] = places.toSorted((a, b) => away(a) - away(b));
      const isAtWork = /toil|angle/.test(poseOf(npc)!) && away(nearest) < 4;
      seen.add([npc.key, poseOf(npc), ...(isAtWork ? [nearest] : []), ...shownOn(npc.key!)].join(' '));
    }
  }
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'farmer toil bakeryFlour sack',
      'baker toil oven sack',
      'baker toil bread bread-basket',
      'fisher angle pond',
      'fisher toil fish creel',
      'innkeeper toil bread-basket',
      expect.stringMatching(/ rest$/),
      expect.stringMatching(/ dine (bread-basket|creel)$/),
      expect.stringMatching(/ snack (bread-basket|creel)$/),
    ]),
  );
  const asleep = folk.filter((npc) => poseOf(npc) === 'sleep').map(({ key }) => key);
  expect(new Set(asleep)).toEqual(new Set(['baker', 'child', 'farmer', 'weaver']));

  const baker = placed('baker');
  expect([baker.heading, placed('farmer').heading]).toEqual([90, 270]);
  const visitor = await world.join('Bea', { at: { ...baker.position, x: baker.position.x + 2 } });
  visitor.use(baker);
  await world.tick(10);
  expect([visitor.dialog?.title, poseOf(baker)]).toEqual(['Pip the baker', undefined]);
});

test('robbed of flour, the baker grinds grain himself, and the theft outlasts a restart', async () => {
  const { world, ctx, placed, shownOn } = await startTown(5);
  async function useTrestle(key: string) {
    const { x, y } = placed(key).position;
    const ada = await world.join('Ada', { at: { x, y: y - 1.5 } });
    ada.use(placed(key));
    await world.tick(30);
    return ada;
  }
  const flour = () => ctx().services.get(Inventory).count(ctx().players.find('Ada'), 'flour');
  expect(shownOn('trade-bakeryFlour')).toEqual(['sack', 'sack']);
  (await useTrestle('trade-millFlour')).leave();
  await world.tick(2);
  await useTrestle('trade-bakeryFlour');
  await world.restart();
  await world.join('Ada');
  expect([flour(), shownOn('trade-bakeryFlour'), shownOn('trade-millFlour')]).toEqual([4, [], []]);

  ctx().time.setHour(9, { hold: true });
  const baker = placed('baker');
  const isAt = (place: string, load: string) =>
    distance(baker.position, placed(`trade-${place}`).position) < 2.5 && shownOn('baker')[0] === load;
  for (const [place, load] of [
    ['millstone', 'sheaf'],
    ['oven', 'sack'],
    ['bread', 'bread-basket'],
  ])
    for (let seconds = 0; !isAt(place, load); seconds++) {
      expect(seconds, `the baker with a ${load} at the ${place}`).toBeLessThan(90);
      await world.tick(30);
    }
  await world.until(() => shownOn('farmer')[0] === 'sheaf' && shownOn('trade-grain').length === 0, { seconds: 60 });
});
