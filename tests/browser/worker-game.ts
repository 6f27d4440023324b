// A short game on the runtime and the rules, which uses nothing of Node's.
import { createFlatSource } from '@portalspace/flat';
import { memoryFiles, type PluginFiles } from '@portalspace/plugin-api';
import { workerScripting } from '@portalspace/plugin-host';
import { builtInPlugins, Combat, Creatures, Inventory, Stories } from '@portalspace/rules';
import { roleCan, Runtime } from '@portalspace/runtime';
import { definePlugin, type PluginContext } from '@portalspace/sdk';
import { hashSimulation } from '@portalspace/sim';
import { Screen } from '../../packages/game/testing/src/screen.ts';
import { createTestPlayer } from '../../packages/game/testing/src/test-player.ts';

/** Ada greets everyone, is given bread by the island's baker, and kills a rat. `stories` are the island's, by path. */
export async function play(stories: Record<string, string>, compileInk: PluginFiles['compileInk']) {
  const errors: string[] = [];
  const log = { debug() {}, info() {}, warn() {}, error: (_fields, message) => void errors.push(message) };
  let ctx!: PluginContext;
  const bakery = definePlugin({
    name: 'bakery',
    apiVersion: 1,
    folder: 'portalspace:island',
    dependencies: ['combat', 'creatures', 'inventory', 'npcs', 'quests', 'stories'],
    async setup(given) {
      const { get } = (ctx = given).services;
      get(Inventory).define(ctx, { bread: { name: 'Bread' } });
      get(Creatures).define(ctx, { rat: { name: 'Rat', model: 'bundled:slime', health: 1, behaviours: [] } });
      get(Combat).arm();
      ctx.commands.add('oops', { run: () => JSON.parse('{') });
      await get(Stories).load(ctx, 'stories');
    },
  });
  const runtime = new Runtime({
    seed: 1,
    spawn: { x: 0, y: 0 },
    log,
    source: createFlatSource({}),
    scripting: workerScripting,
    files: memoryFiles({ 'portalspace:island': stories }, compileInk),
  });
  await runtime.start();
  await runtime.plugins.enable(...builtInPlugins, bakery);
  const baker = ctx.entities.spawn({ archetype: 'npc', name: 'Baker', at: '1,0', props: { story: 'baker' } });
  const rat = ctx.entities.spawn({ archetype: 'rat', at: '0,6' });

  const screen = new Screen();
  const can = (permission: string) => roleCan('player', permission);
  const identity = { key: 'Ada', name: 'Ada', model: 'bundled:villager', role: 'player', can } as const;
  const joined = await runtime.join(identity, screen.link);
  runtime.sync();
  const connection = Object.assign(joined.value, { world: { id: 'flat', runtime } });
  const { player: ada, sendInput } = createTestPlayer(connection, 'Ada', screen, () => tick(1));
  async function tick(count: number) {
    for (let i = 0; i < count; i++) {
      sendInput();
      runtime.tick();
      await runtime.streaming.idle();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  await tick(5);
  ada.say('Hello');
  ada.say('/oops');
  ada.use(baker);
  await tick(5);
  const greeting = ada.dialog?.text;
  ada.answer(0);
  ada.setInput({ forward: 1, heading: 0 });
  for (let i = 0; i < 150 && ada.position.y < 4.5; i++) await tick(1);
  ada.setInput({});
  ada.act('combat.attack');
  await tick(30);
  const result = {
    errors,
    greeting,
    messages: ada.messages,
    bread: ctx.services.get(Inventory).count(ctx.players.all()[0], 'bread'),
    ratHealth: ctx.services.get(Combat).healthOf(rat)?.now ?? 0,
    running: runtime.plugins.status.filter(({ running }) => running).length,
    hash: hashSimulation(runtime.sim),
  };
  await runtime.close();
  return result;
}
