import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/plugin-host';
import { openStore, STORE_FILE } from '@portalspace/store';
import { Refusal } from '@portalspace/world';
import { type Community, createCommunity } from '../accounts/community.ts';
import { isLocalUrl, urlFor } from '../accounts/links.ts';
import { type Order, placeOrder, takeOrders } from '../accounts/orders.ts';
import type { Presence } from '../accounts/presence.ts';
import { STORE_WORKER } from '../installation.ts';
import { listensEverywhere, publicUrlOf } from '../serve/banner.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { warn } from './output.ts';

/** A data folder as a command sees it, whether or not a server is running on it. */
export interface Desk {
  community: Community;
  /** What printed links start with. */
  url(): string;
  /** Resolves once it has taken effect. */
  order(order: Order): Promise<void>;
}

const SAVE_WAIT_MS = 5000;
/** A running server looks twice a second. One that is generating its world looks when it has finished. */
const PICKUP_WAIT_MS = 5000;
const PICKUP_CHECK_MS = 50;

const ignore = (): void => {};
const NOBODY: Presence = { has: () => false, keys: () => [], tell: ignore, dismiss: ignore };
/** A command's failure is its one message. */
export const SILENCE: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

async function submit(community: Community, order: Order): Promise<void> {
  const { store } = community;
  const id = placeOrder(community, order);
  if (store.isOwner) takeOrders(community);
  if (!(await store.savedWithin(SAVE_WAIT_MS))) throw new Refusal('That could not be saved.');
  for (const deadlineMs = performance.now() + PICKUP_WAIT_MS; store.tables.orders.get(id); await store.readOrders()) {
    if (performance.now() > deadlineMs)
      return warn('The server has not answered yet. It will apply this when it does.');
    await delay(PICKUP_CHECK_MS);
  }
}

/** It never starts a data folder, so that a mistyped path is noticed. */
export async function atDesk(flags: Flags, work: (desk: Desk) => Promise<void>): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  if (!existsSync(resolve(settings.data, STORE_FILE)))
    throw new Refusal(`No server has run in ${resolve(settings.data)}. Name its data folder with --data.`);
  const store = await openStore({ folder: settings.data, worker: STORE_WORKER, log: SILENCE, besideServer: true });
  try {
    const [served] = store.tables.dats.all().toSorted((a, b) => b.servedAt - a.servedAt);
    const venue = {
      worldId: served?.world ?? '',
      fixedInvite: settings.invite,
      presence: NOBODY,
      forgetPlayer: ignore,
    };
    const community = createCommunity(store, venue, SILENCE);
    if (store.isOwner) takeOrders(community);
    function url(): string {
      const found = settings.url ?? urlFor(store) ?? publicUrlOf(settings);
      if (listensEverywhere(settings) && isLocalUrl(found))
        warn('This link works only on this machine. For a friend, give the address that they use as --url.');
      return found;
    }
    await work({ community, url, order: (order) => submit(community, order) });
  } finally {
    await store.close();
  }
}
