import { setTimeout as delay } from 'node:timers/promises';
import {
  type Community,
  createCommunity,
  isLocalUrl,
  type Order,
  placeOrder,
  type Presence,
  takeOrders,
  urlFor,
} from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import type { Store } from '@portalspace/store';
import { listensEverywhere, publicUrlOf } from '../serve/banner.ts';
import { listKnownWorlds } from '../serve/known-worlds.ts';
import { type Flags, resolveSettings, type Settings } from '../serve/settings.ts';
import { SILENCE, withStore } from './data-folder.ts';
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
const NOBODY: Presence = { has: () => false, tell: ignore, dismiss: ignore };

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

/** The people of the world that was served last. */
export function openCommunity(store: Store, { invite }: Settings): Community {
  const [served] = listKnownWorlds(store);
  const venue = { worldId: served?.world ?? '', fixedInvite: invite, presence: NOBODY, forgetPlayer: ignore };
  const community = createCommunity(store, venue, SILENCE);
  if (store.isOwner) takeOrders(community);
  return community;
}

export function atDesk(flags: Flags, work: (desk: Desk) => Promise<void>): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  return withStore(settings, { withoutFiles: true }, (store) => {
    const community = openCommunity(store, settings);
    function url(): string {
      const found = settings.url ?? urlFor(store) ?? publicUrlOf(settings);
      if (listensEverywhere(settings) && isLocalUrl(found))
        warn('This link works only on this machine. For a friend, give the address that they use as --url.');
      return found;
    }
    return work({ community, url, order: (order) => submit(community, order) });
  });
}
