import type { PluginContext } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished } from 'vitest';
import { errorsIn, plugin } from '../plugins/support.ts';

export const PLACES = [
  ['at the origin', 0],
  ['30,000 km out', 30_000_000],
] as const;

export const speedOf = ({ velocity: { x, y, z } }) => Math.hypot(x, y, z);
export const uprightnessOf = ({ rotation: { x, y } }) => 1 - 2 * (x * x + y * y);
export const apart = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y);

/** A flat world with the rules, in which Ada stands by a vehicle that faces north from `far`, `far`. */
export async function startWith(archetype: string, { far = 0, sea, plugins = [], ...traits }: any = {}) {
  let ctx!: PluginContext;
  const world = await createTestWorld({
    world: { type: 'flat', spawn: `${far - 3},${far}`, ...(sea !== undefined && { sea }) },
    plugins: [...rulePlugins, ...plugins, plugin('probe', (given) => (ctx = given), { dependencies: ['combat'] })],
  });
  onTestFinished(async () => {
    await world.close();
    expect(errorsIn(world)).toEqual([]);
  });
  const vehicle = ctx.entities.spawn({ archetype, at: { x: far, y: far, z: sea ?? 0 }, ...traits });
  async function join(name: string) {
    const client = await world.join(name);
    return [client, ctx.players.find(name)!] as const;
  }
  const [ada, player] = await join('Ada');
  async function hold(input, ticks: number) {
    ada.setInput(input);
    await world.tick(ticks);
  }
  const block = (x, y, width, depth, height = 3, z = 0) =>
    ctx.entities.spawn({ model: 'bundled:chest', at: { x: far + x, y: far + y, z }, solid: { width, depth, height } });
  await world.tick(5);
  return { world, ctx, vehicle, ada, player, join, hold, block };
}

export async function startDriving(archetype: string, options = {}) {
  const scene = await startWith(archetype, options);
  scene.player.enter(scene.vehicle);
  await scene.world.tick(15);
  return scene;
}
