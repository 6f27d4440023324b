import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Combat, Inventory, Quests, rulePlugins, Stories } from 'portalspace/plugins';
import { onTestFinished } from 'vitest';
import { plugin, startWorld } from '../plugins/support.ts';

export const SAMPLES = fileURLToPath(new URL('ink', import.meta.url));

/** A world with a plugin whose stories are these files, or a copy of this folder. `note(text)` is a deed that it stores. */
export async function startTales(files: string | Record<string, string | Buffer>, plugins = rulePlugins) {
  const folder = mkdtempSync(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  function write(name: string, text: string | Buffer) {
    const path = join(folder, 'stories', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  if (typeof files === 'string') cpSync(files, join(folder, 'stories'), { recursive: true });
  else for (const [name, text] of Object.entries(files)) write(name, text);

  let ctx;
  const notesOf = (player) => ctx.storage.forPlayer(player).get('notes') ?? [];
  const note = (player, text) => ctx.storage.forPlayer(player).set('notes', [...notesOf(player), text]);
  const tales = plugin(
    'tales',
    async (given) => {
      ctx = given;
      const items = { gem: { name: 'Gem' }, coin: { name: 'Coin' }, key: { name: 'Key' } };
      ctx.services.get(Inventory).define(ctx, { ...items, axe: { name: 'Axe', slot: 'hand', model: 'bundled:sword' } });
      const steps = ['one', 'two'].map((id) => ({ id, text: `Do ${id}` }));
      ctx.services.get(Quests).define(ctx, { errand: { title: 'Errand', steps } });
      await ctx.services.get(Stories).load(ctx, 'stories', { note: { takes: 1, run: note } });
    },
    { folder, dependencies: ['inventory', 'quests', 'combat', 'stories'] },
  );
  const world = await startWorld([...plugins, tales]);

  async function save(name: string, text: string) {
    const { length } = world.logs;
    write(name, text);
    await world.until(() => world.logs.length > length);
  }

  /** Someone who talks to a speaker beside them, and can be cut off in each way. */
  async function visit(name: string, role = 'player') {
    const join = () => world.join(name, { role, at: '0,0' });
    let client = await join();
    const handle = () => ctx.players.find(name);
    const ticked = async () => (await world.tick(3), client.dialog);
    const visitor = {
      get client() {
        return client;
      },
      get player() {
        return handle();
      },
      get pack() {
        return ctx.services.get(Inventory).packOf(handle());
      },
      get notes() {
        return notesOf(handle());
      },
      talk(story: string) {
        const speaker = ctx.entities.find({ tag: 'speaker' })[0];
        const at = speaker ?? ctx.entities.spawn({ model: 'bundled:villager', at: '0,2', tags: ['speaker'] });
        ctx.task(() => ctx.services.get(Stories).talk(handle(), story, at));
        return ticked();
      },
      async answer(...choices: (string | number)[]) {
        for (const choice of choices) {
          client.answer(choice);
          await ticked();
        }
        return client.dialog;
      },
      interruptions: {
        async escape() {
          client.answer();
          await ticked();
        },
        async 'walking away'() {
          void handle().teleport('0,30');
          await world.until(() => !client.dialog);
          void handle().teleport('0,0');
          await ticked();
        },
        async 'a dropped link'() {
          client.disconnect();
          await ticked();
          client = await join();
        },
        async 'a new link'() {
          client = await join();
          await ticked();
        },
        async leaving() {
          client.leave();
          await ticked();
          client = await join();
        },
        async 'a restart'() {
          await world.restart();
          client = await join();
        },
        'a reload of its plugin': () => world.reload(tales),
        'a reload of the rules': () => world.reload(plugins.find((rule) => rule.name === 'stories')),
      },
    };
    return visitor;
  }
  const services = () => ({
    quests: ctx.services.get(Quests),
    inventory: ctx.services.get(Inventory),
    combat: ctx.services.get(Combat),
  });
  return { world, visit, save, services, context: () => ctx };
}
