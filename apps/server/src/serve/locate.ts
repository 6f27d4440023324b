import type { Community } from '@portalspace/accounts';
import { WORLD_HEADER } from '@portalspace/protocol';
import type { Game, GameWorld } from '@portalspace/runtime';
import type { FastifyRequest } from 'fastify';
import { tokenOf } from '../accounts/routes.ts';

export const NO_SUCH_WORLD = 'That world is not open.';

/** The open world with this id. A template's id stands for its oldest instance. */
export function findOpenWorld(game: Game, id: string): GameWorld | undefined {
  const folded = id.toLowerCase();
  return game.get(folded) ?? game.copiesOf(folded).at(0);
}

/** The world that a request names, or else the one that its player is in, or else the first. */
export function worldAskedOf(
  request: FastifyRequest,
  { game, community }: { game: Game; community: Community },
): GameWorld | undefined {
  const named = request.headers[WORLD_HEADER];
  if (typeof named === 'string') return findOpenWorld(game, named);
  const account = community.accounts.byToken(tokenOf(request));
  return (account && game.worldOf(account.id)) ?? game.first;
}
