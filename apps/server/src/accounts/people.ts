import {
  Admission,
  ALONE,
  type Claim,
  type Community,
  createCommunity,
  createModerationPlugin,
  Door,
  fail,
  watchOrders,
} from '@portalspace/accounts';
import { isPrivateEntry } from '@portalspace/catalog/node';
import type { Logger } from '@portalspace/common';
import { Capacity, CAPACITY_REFUSALS } from '@portalspace/edge';
import type { Game } from '@portalspace/runtime';
import type { Plugin } from '@portalspace/sdk';
import type { Store } from '@portalspace/store';
import { Gallery } from '../avatars/gallery.ts';
import { watchBuilders } from '../build/builders.ts';
import { type ClusterNode, peersOf } from '../forward/node.ts';
import type { Atlas } from '../serve/atlas.ts';
import { sendPlayers } from '../serve/game.ts';
import { worldOfPlayer } from '../serve/locate.ts';
import { hasManyWorlds, type Settings } from '../serve/settings.ts';

export interface PeopleParts {
  settings: Settings;
  store: Store;
  game: Game;
  atlas: Atlas;
  /** Absent on a plain server. */
  node?: ClusterNode;
  log: Logger;
}

export interface People {
  community: Community;
  admission: Admission;
  door: Door;
  /** Absent unless the host takes uploaded avatars. */
  gallery: Gallery | undefined;
  /** The staff's commands. */
  moderation: Plugin;
  close(): void;
}

/** A running server's accounts, and the ways to them. Nothing here needs a world to be open. */
export function openPeople({ settings, store, game, atlas, node, log }: PeopleParts): People {
  const { presence } = game;
  const send = (ids: string[], to: string): Promise<void> => node?.span.send(ids, to) ?? sendPlayers(game, ids, to);
  const peers = node ? peersOf(node, store) : ALONE;
  const gallery = settings.avatarUploads ? new Gallery({ data: settings.data, store, peers, log }) : undefined;
  const community = createCommunity(
    store,
    {
      worldId: atlas.first.id,
      fixedInvite: settings.invite,
      presence: {
        has: (id) => presence.has(id) || (node?.span.presence.has(id) ?? false),
        tell: (id, text) => presence.tell(id, text),
        dismiss: (id, code, message) => presence.dismiss(id, code, message),
      },
      peers,
      avatars: gallery,
      whereIs: (id) => (hasManyWorlds(settings) ? worldOfPlayer({ game, node }, id) : undefined),
      send: (ids, to) => void send(ids, to).catch((error: Error) => log.error({}, error.message)),
      forgetPlayer: (id) => game.forget(id),
    },
    log,
  );
  const hasPrivateFiles = settings.worlds.some(({ entry }) => isPrivateEntry(entry)) && !settings.public;
  const admission = new Admission(community, { invite: settings.invite, hasPrivateFiles }, atlas.avatars);
  // Each node holds itself to `max-connections`, so only an address's limits are counted over them all.
  const capacity = new Capacity({ ...settings, maxConnections: Infinity });
  function claim(address: string): ReturnType<Claim> {
    const slot = capacity.claim(address, performance.now());
    return slot.ok ? { ok: true, release: () => slot.value.release() } : fail(slot.code, CAPACITY_REFUSALS[slot.code]);
  }
  const door = new Door(community, admission, node && { claim, needsSaving: true });
  const stops = [watchOrders(community, log), watchBuilders(presence), () => door.close(), () => gallery?.close()];
  return {
    community,
    admission,
    door,
    gallery,
    moderation: createModerationPlugin(community, (id) => presence.byId(id)?.key),
    close: () => stops.forEach((stop) => stop()),
  };
}
