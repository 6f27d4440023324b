import { definePlugin, type Plugin, type PluginContext } from 'portalspace';
import { createTestWorld, type TestWorld, type TestWorldOptions } from 'portalspace/testing';
import { onTestFinished } from 'vitest';
import { terrainOf } from '../navigation/support.ts';

export const model = 'bundled:villager';

/** In the fixture. The cottage has two rooms, and a ramp to a cellar that runs out under open ground. */
export const GREEN = { x: 32532.0242, y: 34658.4312, z: 55.5 };
export const ROOM = { x: 32529.7668, y: 34664.6332, z: 55.505, cell: 0xa9b40100 };
export const CELLAR = { x: 32534.4802, y: 34673.9043, z: 52.505, cell: 0xa9b40106 };
export const DUNGEON = { x: 202, y: 41654, z: 0.005, cell: 0x01d90100 };

export const plugin = (name: string, setup: (ctx: PluginContext) => unknown, more: Partial<Plugin> = {}) =>
  definePlugin({ name, apiVersion: 1, setup, ...more });

/** On level ground unless it is given dats. It closes when the running test ends. */
export async function startWorld(plugins: Plugin[], options: TestWorldOptions = {}) {
  const world = await createTestWorld({ plugins, terrain: options.dats ? undefined : terrainOf(), ...options });
  onTestFinished(() => world.close());
  return world;
}

/** A world, and the context of a plugin called `probe` for the test to act through. */
export async function startProbe(options: TestWorldOptions = {}) {
  let ctx!: PluginContext;
  const world = await startWorld([...(options.plugins ?? []), plugin('probe', (given) => (ctx = given))], {
    dats: options.dats,
    ...(options.seed && { seed: options.seed }),
  });
  async function join(...given: Parameters<TestWorld['join']>) {
    const client = await world.join(...given);
    return [client, ctx.players.find(client.name)!] as const;
  }
  return { world, ctx, join };
}

export const errorsIn = ({ logs }: Pick<TestWorld, 'logs'>) =>
  logs.filter(({ level }) => level === 'error').map(({ message }) => message);

export function spin(): never {
  for (;;);
}
