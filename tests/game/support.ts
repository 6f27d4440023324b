import type { PluginContext } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import type { TestWorldOptions } from 'portalspace/testing';
import { expect, onTestFinished } from 'vitest';
import { errorsIn, plugin, startWorld } from '../plugins/support.ts';

export const origin = { x: 0, y: 0 };

/** The rules on level ground, and a plugin that builds on them. `game.ctx` follows its reloads. No error may be logged. */
export async function startGame(setup: (ctx: PluginContext) => unknown = () => {}, options: TestWorldOptions = {}) {
  let ctx!: PluginContext;
  const optionalDependencies = rulePlugins.map(({ name }) => name);
  const content = plugin('content', (given) => setup((ctx = given)), { optionalDependencies });
  const world = await startWorld([...rulePlugins, content], options);
  onTestFinished(() => expect(errorsIn(world)).toEqual([]));
  return {
    world,
    content,
    get ctx() {
      return ctx;
    },
    async join(...given: Parameters<typeof world.join>) {
      const client = await world.join(...given);
      return [client, ctx.players.find(client.name)!] as const;
    },
    all: (archetype: string) => world.entities.find({ kind: 'spawned', archetype }),
  };
}

export const floatersOf = ({ effects }) => effects.flatMap((effect) => (effect.type === 'floater' ? effect.text : []));
