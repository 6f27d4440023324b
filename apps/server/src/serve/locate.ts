import type { Community } from '@portalspace/accounts';
import { WORLD_HEADER } from '@portalspace/protocol';
import type { Game, GameWorld } from '@portalspace/runtime';
import type { FastifyRequest } from 'fastify';
import { tokenOf } from '../accounts/routes.ts';
import type { ClusterNode } from '../forward/node.ts';
import { forwardingOf } from '../forward/parcels.ts';

export const NO_SUCH_WORLD = 'That world is not open.';

/** A world or an instance, on whichever node. */
export interface Located {
  id: string;
  listedId: string;
}

/** The open worlds of the whole game: the settings' in their order, and then the instances, oldest first. */
export function allWorlds(game: Game): Located[] {
  return game.list().map(({ id, template }) => ({ id, listedId: template ?? id }));
}

/** The id of the world that a player is in, on whichever node. */
export function worldOfPlayer({ game, node }: Pick<Parts, 'game' | 'node'>, key: string): string | undefined {
  return game.worldOf(key)?.id ?? node?.span.presence.whereIs(key);
}

/** A template's id stands for its oldest instance. */
export function locateWorld(game: Game, id: string): Located | undefined {
  const [folded, all] = [id.toLowerCase(), allWorlds(game)];
  return all.find((world) => world.id === folded) ?? all.find(({ listedId }) => listedId === folded);
}

/** The open world with this id on this node. A template's id stands for its oldest instance. */
export function findOpenWorld(game: Game, id: string): GameWorld | undefined {
  const folded = id.toLowerCase();
  return game.get(folded) ?? game.copiesOf(folded).at(0);
}

interface Parts {
  game: Game;
  community: Community;
  node?: ClusterNode;
}

/** The world that a request names, or else the one that its player is in, or else the first. */
export function locateAsked(request: FastifyRequest, parts: Parts): Located | undefined {
  const { game, community, node } = parts;
  const named = forwardingOf(request)?.world ?? request.headers[WORLD_HEADER];
  if (typeof named === 'string') return locateWorld(game, named);
  const account = community.accounts.byToken(tokenOf(request));
  const id = account && worldOfPlayer({ game, node }, account.id);
  return locateWorld(game, id ?? game.firstId) ?? locateWorld(game, game.firstId);
}

/** The same, if this node runs it. It does for a route whose `config` says `at: 'world'`. */
export function worldAskedOf(request: FastifyRequest, parts: Parts): GameWorld | undefined {
  return parts.game.get(forwardingOf(request)?.world ?? locateAsked(request, parts)?.id ?? '');
}
