import type { PluginContext } from 'portalspace';
import { expect, onTestFinished, test } from 'vitest';
import { openSite } from '../build/support.ts';
import { HUT, MOSSY, work } from '../houses/support.ts';
import { Network } from '../network/harness.ts';
import { plugin } from '../plugins/support.ts';
import { lua, startScripts } from '../scripts/support.ts';
import { PLANET, VALLEY } from './support.ts';

test('only so many drawn roads pass near one chunk', async () => {
  const { order } = await openSite({ entry: PLANET });
  const draw = (key: number, north = key) =>
    order(work('road', `r${key}`, undefined, { points: [0, 20].map((east) => [VALLEY.x + east, VALLEY.y + north]) }));
  for (let key = 0; key < 64; key++) await draw(key);
  await expect(draw(64)).rejects.toThrow('64 drawn roads');
  await draw(64, 1000);
});

test('what plugins build in one tick is sent once', async () => {
  const network = new Network(1);
  onTestFinished(() => network.runtime.close());
  let ctx!: PluginContext;
  await network.runtime.start();
  await network.runtime.plugins.enable(plugin('probe', (given) => (ctx = given)));
  const ada = await network.join('Ada');
  await network.run(3);
  const events: any[] = [];
  ada.onFrame = (messages) => events.push(...messages.filter(({ type }) => type === 'event'));
  for (let at = 0; at < 10; at++) {
    ctx.materials.add(`moss-${at}`, MOSSY as never);
    void ctx.buildings.place(HUT, { x: 980 + 10 * at, y: 1050, z: 0 });
  }
  await network.run(3);
  expect(events.map(({ name }) => name)).toEqual(['materials', 'works']);
  expect(Object.keys(events[0].data.recipes)).toHaveLength(10);
});

test('a script pays for asking about land that is far from the last', async () => {
  const body = `for name, step in pairs({ near = 10, far = 1e4 }) do
    ctx.commands.add(name, { help = "", run = function()
      for i = 1, 200 do ctx.land.at({ x = step * i, y = 0 }) end
      print("asked")
    end })
  end`;
  const { type } = await startScripts({ 's.lua': lua('s', body) }, { world: { type: 'flat' } });
  expect(await type('/near')).toEqual(['asked']);
  expect((await type('/far')).join()).toContain('ran out of fuel');
});
