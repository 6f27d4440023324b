// Only the process that has the data folder changes accounts. A command that runs beside it leaves an order in the store.
import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';
import { ROLES } from '@portalspace/runtime';
import { z } from 'zod';
import { CONSOLE } from './audit.ts';
import type { Community } from './community.ts';

const orderSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('grant'), name: z.string(), role: z.enum(ROLES) }),
  z.object({ type: z.literal('reset'), name: z.string(), linkHash: z.string() }),
  z.object({ type: z.literal('invite'), id: z.string(), note: z.string(), expiresAt: z.number() }),
  z.object({ type: z.literal('revoke'), code: z.string() }),
  z.object({ type: z.literal('send'), names: z.array(z.string()), world: z.string() }),
]);

export type Order = z.infer<typeof orderSchema>;

const WATCH_PERIOD_MS = 500;

function carryOut({ accounts, invites, moderation, signIn, send }: Community, order: Order): void {
  switch (order.type) {
    case 'grant':
      return void moderation.grant(CONSOLE, order.name, order.role);
    case 'reset': {
      const account = accounts.byName(order.name);
      return account && signIn.reset(account, order.linkHash);
    }
    case 'invite':
      return void invites.add(CONSOLE, order);
    case 'revoke':
      return invites.revoke(CONSOLE, order.code);
    case 'send':
      return send?.(
        order.names.flatMap((name) => accounts.byName(name)?.id ?? []),
        order.world,
      );
  }
}

/** Returns its id. Ids sort by time. */
export function placeOrder({ store }: Community, order: Order): string {
  const id = `${new Date().toISOString()} ${randomBytes(4).toString('hex')}`;
  store.tables.orders.put({ id, json: JSON.stringify(order) });
  return id;
}

/** An order leaves the store in the same transaction as its effects. One from a newer version's command is dropped. */
export function takeOrders(community: Community): void {
  const { orders } = community.store.tables;
  for (const { id, json } of orders.all()) {
    orders.delete(id);
    const order = orderSchema.safeParse(JSON.parse(json));
    if (order.success) carryOut(community, order.data);
  }
}

/** Carries out orders as they come, until the returned function is called. */
export function watchOrders(community: Community, log: Logger): () => void {
  const { peers, store } = community;
  const stop = new AbortController();
  async function watch(): Promise<void> {
    while (!stop.signal.aborted) {
      try {
        if (peers.isHome) takeOrders(community);
        // Reading before they are deleted would bring them back.
        await store.saved();
        await delay(WATCH_PERIOD_MS, undefined, { signal: stop.signal });
        if (peers.isHome) await store.readOrders();
      } catch (error) {
        if (!stop.signal.aborted) log.debug({ err: error }, 'The orders of commands could not be read');
      }
    }
  }
  void watch();
  return () => stop.abort();
}
