// Items that are never made or destroyed after a player's first visit, and enough history to tell if a write was lost.
import { randomUUID } from 'node:crypto';
import type { Player, Plugin, PluginContext, Values } from '@portalspace/sdk';
import { itemsOf, LASTING_WORLDS, type Receipt, type Reign, type Request, TEMPLATE } from '../../deeds.ts';

const itemsIn = (values: Values): string[] => values.get<string[]>('items') ?? [];

function moveItem(from: Values, to: Values): void {
  const [item, ...rest] = itemsIn(from);
  if (item === undefined) return;
  from.set('items', rest);
  to.set('items', [...itemsIn(to), item]);
}

/** An owner that committed after its successor had loaded the world would change its beats, or fork the line of reigns. */
function beginReign({ storage, time }: PluginContext): void {
  const id = randomUUID();
  const last = storage.get<string>('reigning');
  const reign: Reign = { beats: 0 };
  if (last !== undefined) reign.after = { id: last, beats: storage.get<Reign>(`reign/${last}`)!.beats };
  const beat = (): void => {
    storage.set('reigning', id);
    storage.set(`reign/${id}`, { ...reign, beats: ++reign.beats });
  };
  beat();
  time.every(0.1, beat);
}

async function travel({ worlds }: PluginContext, player: Player, pick: number): Promise<void> {
  const instances = worlds.list().filter(({ template }) => template !== undefined);
  const choices = [...LASTING_WORLDS, ...instances.slice(-1).map(({ id }) => id), TEMPLATE];
  const choice = choices[pick % choices.length];
  // An instance may fail to open while nodes are down, and the player then stays.
  const to = choice === TEMPLATE ? await worlds.open(TEMPLATE).catch(() => undefined) : { id: choice };
  if (to && player.exists) await player.travel(to.id);
}

async function carryOut(ctx: PluginContext, player: Player, request: Request): Promise<void> {
  const { number, acknowledged, deed, pick } = request;
  const { storage, world } = ctx;
  const own = storage.forPlayer(player);
  const isLasting = world.template === undefined;
  if (own.get('items') === undefined) own.set('items', itemsOf(player.name));
  const done = own.get<number[]>('done') ?? [];
  own.set('done', [...done.filter((earlier) => earlier >= acknowledged), number]);
  const receipt: Receipt = { number, pid: process.pid, isAmnesic: acknowledged > 0 && !done.includes(acknowledged) };
  if (isLasting) {
    const deeds = (storage.get<number>('deeds') ?? 0) + 1;
    storage.set('deeds', deeds);
    receipt.stamp = `${world.id} ${deeds}`;
  }

  const partners = ctx.players.all().filter((other) => other !== player && storage.forPlayer(other).get('items'));
  if (deed === 'give' && partners.length > 0) moveItem(own, storage.forPlayer(partners[pick % partners.length]));
  if (deed === 'put' && isLasting) moveItem(own, storage);
  if (deed === 'take' && isLasting) moveItem(storage, own);
  if (deed === 'travel') return travel(ctx, player, pick);
  if (deed === 'count') {
    const { storage: shared } = ctx.worlds;
    receipt.count = await (pick % 2 ? shared.increment('count') : shared.update<number>('count', (n = 0) => n + 1));
    await shared.flush();
  }
  await storage.flush();
  if (player.exists) player.tell(JSON.stringify(receipt));
}

export default {
  name: 'trade',
  apiVersion: 1,
  setup(ctx) {
    if (ctx.world.template === undefined) beginReign(ctx);
    ctx.commands.add('do', {
      help: 'Carry out a deed',
      run: ({ player, text }) => carryOut(ctx, player, JSON.parse(text) as Request),
    });
  },
} satisfies Plugin;
