import { expect, test } from 'vitest';
import { errorsIn, model, plugin, startProbe, startWorld } from '../plugins/support.ts';

const USUAL = { fly: true, map: true, minimap: true };

test('a view reaches newcomers, outlasts a reconnect, and ends with its plugin', async () => {
  const rules = plugin('rules', (ctx) => ctx.ui.setView('everyone', { camera: { type: 'first-person' }, map: false }));
  const world = await startWorld([rules]);
  const set = { camera: { type: 'first-person' }, fly: false, map: false, minimap: true };
  const ada = await world.join('Ada');
  await world.tick();
  expect(ada.view).toEqual(set);

  ada.disconnect();
  await world.tick(5);
  const back = await world.join('Ada');
  await world.tick();
  expect(back.view).toEqual(set);

  await world.unload(rules);
  await world.tick();
  expect(back.view).toEqual(USUAL);
});

test("a player's own keys win, a scope takes back only its own, and nothing follows them out of the world", async () => {
  const { world, ctx, join } = await startProbe();
  const [[ada, handle], [bob]] = [await join('Ada'), await join('Bob')];
  ctx.ui.setView(handle, { fly: true });
  ctx.ui.setView('everyone', { fly: false, minimap: false });
  const scene = ctx.scope();
  scene.ui.setView(handle, { camera: { type: 'fixed', at: { x: 5, y: 0, z: 9 } } });
  await world.tick();
  expect(ada.view).toMatchObject({ fly: true, minimap: false, camera: { type: 'fixed', at: { x: 5, y: 0, z: 9 } } });
  expect(bob.view).toEqual({ fly: false, map: true, minimap: false });

  scene.dispose();
  ctx.ui.setView('everyone', { minimap: undefined });
  await world.tick();
  expect(ada.view).toEqual(USUAL);

  ada.leave();
  await world.tick(3);
  const again = await world.join('Ada');
  await world.tick();
  expect(again.view).toEqual({ ...USUAL, fly: false });
});

test('a camera that follows someone far away shows what is there, until they hide', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, handle] = await join('Ada');
  const [near, far] = [5, 900].map((x) => ctx.entities.spawn({ model, at: { x, y: 0, z: 0 } }));
  const seen = () => [near.id, far.id, ada.id].map((id) => ada.entities.has(id));
  ctx.ui.setView(handle, { camera: { type: 'follow', target: far, distance: 8, heading: { min: -30, max: 30 } } });
  await world.tick(15);
  expect(seen()).toEqual([false, true, true]);
  expect(ada.view.camera).toMatchObject({
    target: { entityId: far.id },
    distance: { min: 8, max: 8 },
    heading: { min: 330, max: 390 },
  });

  far.setVisible(handle, false);
  await world.tick(15);
  expect(ada.view.camera!.target).toBeUndefined();
  expect(seen()).toEqual([true, false, true]);
  expect(errorsIn(world)).toEqual([]);
});

test.for([
  [{ camera: { type: 'drone' } }, 'camera.type: expected first-person, follow or fixed'],
  [{ camera: { type: 'follow', distance: { min: 9, max: 3 } } }, 'camera.distance: its min is above its max'],
  [{ camera: { type: 'follow', pitch: -90 } }, 'camera.pitch.min: expected at least -89'],
  [{ camera: { type: 'follow', target: 'Bob' } }, 'camera.target: expected a player or a spawned entity'],
  [{ camera: { type: 'first-person', heading: { min: 0, max: 90, start: 180 } } }, 'its start is not between'],
  [{ camera: { type: 'fixed' } }, 'camera.at: it is missing'],
  [{ flying: false }, '"flying"'],
] as const)('%j is refused by name', async ([view, message]) => {
  const { ctx } = await startProbe();
  expect(() => ctx.ui.setView('everyone', view as never)).toThrow(message);
});
