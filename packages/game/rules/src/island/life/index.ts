// The town at work: grain goes to the mill, flour to the baker, and bread to the inn.
import type { PluginContext, SpawnedEntity } from 'portalspace';
import { Behaviours } from '../../behaviours/api.ts';
import type { Inventory } from '../../inventory/api.ts';
import { Npcs } from '../../npcs/api.ts';
import { residentOf, type Town } from '../town.ts';
import { offerBeds, offerLunch, offerSeats } from './comforts.ts';
import { Larder } from './larder.ts';
import { isResident, keyOf, type Life } from './life.ts';
import { GOODS, showLoads } from './looks.ts';
import { createMinds, keepsPost } from './people.ts';
import { allowTheft } from './theft.ts';
import { placeWork } from './workplaces.ts';

export function enlivenTown(ctx: PluginContext, town: Town, inventory: Inventory | undefined): void {
  const [behaviours, npcs] = [ctx.services.find(Behaviours), ctx.services.find(Npcs)];
  if (!behaviours || !npcs) return;
  const life: Life = { ctx, town, behaviours, larder: new Larder(ctx), folk: new Map() };
  const { larder, folk } = life;
  const behavioursOf = createMinds(life);
  placeWork(
    life,
    (stock, trestle) => inventory && GOODS[stock] === 'flour' && allowTheft(life, inventory, stock, trestle),
  );
  offerSeats(life);
  offerBeds(life);

  function arrive(npc: SpawnedEntity): void {
    const key = residentOf(npc);
    if (!key || !npc.exists || folk.get(key)?.exists) return;
    folk.set(key, npc);
    const show = showLoads(ctx, npc);
    larder.watch(npc, key, () => show(larder.person(key).load));
    if (keepsPost(key)) offerLunch(life, key, npc);
    npcs!.direct(ctx, npc, behavioursOf(key));
  }
  ctx.events.on('entitySpawned', (entity) => entity.kind === 'spawned' && arrive(entity));
  ctx.events.on('entityRemoved', (entity) => {
    if (entity.kind === 'spawned' && isResident(life, entity)) folk.delete(keyOf({ entity }));
  });
}
