import { type Admission, type Community, isMuted, networkOf, RateLimit } from '@portalspace/accounts';
import { type Logger, Refusal } from '@portalspace/common';
import { AVATAR_PATH, type AvatarReceipt, UPLOAD_PIECE_BYTES } from '@portalspace/protocol';
import type { Account } from '@portalspace/store';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { tokenOf } from '../accounts/routes.ts';
import { acceptPieces, Arrivals, readPiece } from '../build/arrivals.ts';
import { answerAllAt } from '../forward/destination.ts';
import type { Gallery } from './gallery.ts';

export interface AvatarParts {
  /** Absent unless the host allows uploads. */
  gallery: Gallery | undefined;
  community: Community;
  admission: Admission;
  log: Logger;
}

/** Of files that are begun, and of deletions. Anyone can make more accounts, so an address has a rate too. */
const RATES = { account: { perSecond: 1 / 120, burst: 10 }, address: { perSecond: 1 / 60, burst: 30 } };
const TOO_FAST = 'You have tried many avatars just now. Wait two minutes, and try again.';

function addRoutes(app: FastifyInstance, { gallery, community: { accounts }, admission, log }: AvatarParts): void {
  const owners = new WeakMap<FastifyRequest, Account>();
  const limits = new LRUCache<string, RateLimit>({ max: 10_000 });
  const arrivals = new Arrivals();
  answerAllAt(app, 'home');
  acceptPieces(app);

  function takeTurn(request: FastifyRequest): void {
    const nowMs = performance.now();
    const keys = { account: owners.get(request)!.id, address: networkOf(request.ip) };
    const buckets = (['account', 'address'] as const).map((kind) => {
      const limit = limits.get(`${kind} ${keys[kind]}`) ?? new RateLimit(RATES[kind], nowMs);
      limits.set(`${kind} ${keys[kind]}`, limit);
      return limit;
    });
    if (!buckets.every((limit) => limit.allows(nowMs))) throw new Refusal(TOO_FAST);
    for (const limit of buckets) limit.take(nowMs);
  }

  // Before any body is read.
  app.addHook('onRequest', (request, reply, proceed) => {
    const refuse = (status: number, code: string, message: string): void =>
      void reply.code(status).send({ code, message });
    void reply.header('cache-control', 'no-store');
    const account = accounts.authenticate(tokenOf(request));
    if (!account) return refuse(401, 'signed_out', 'You are not signed in.');
    if (!admission.admits(account))
      return refuse(403, 'forbidden', 'You must first enter this world by an invite link.');
    if (!gallery)
      return refuse(409, 'off', 'This server takes no avatars. Its host can allow them with --avatar-uploads.');
    owners.set(request, account);
    proceed();
  });

  app.put(`/${AVATAR_PATH}`, { bodyLimit: UPLOAD_PIECE_BYTES }, async (request): Promise<AvatarReceipt> => {
    const [account, piece] = [owners.get(request)!, readPiece(request)];
    if (isMuted(account)) throw new Refusal('You cannot upload an avatar while you are muted.');
    const refusal = gallery!.refusalFor(account.id, piece.size);
    if (refusal) throw refusal;
    // A trickle of small pieces would hold one of the few places for good.
    if (piece.bytes.length !== Math.min(UPLOAD_PIECE_BYTES, piece.size - piece.offset))
      throw new Refusal(`Each piece but the last must have ${UPLOAD_PIECE_BYTES} bytes.`);
    if (piece.offset === 0) takeTurn(request);
    const avatar = await arrivals.take(account.id, piece, (content) => gallery!.add(account.id, content));
    if (!avatar) return {};
    accounts.keep(account.id);
    log.info({ player: account.name, title: avatar.title }, 'A player uploaded an avatar');
    return { credit: avatar.credit };
  });

  app.delete(`/${AVATAR_PATH}`, async (request) => {
    const { id } = owners.get(request)!;
    if (!gallery!.of(id)) return {};
    takeTurn(request);
    await gallery!.discard(id);
    return {};
  });
}

/** A player's own avatar. It is served with the other assets, to those who may enter. */
export function registerAvatarRoutes(root: FastifyInstance, parts: AvatarParts): void {
  void root.register((app, _options, done) => {
    addRoutes(app, parts);
    done();
  });
}
