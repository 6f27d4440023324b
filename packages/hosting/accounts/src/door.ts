import type { Identity, Link } from '@portalspace/runtime';
import { isBanned } from './accounts.ts';
import type { Admission, Hello, Pass } from './admission.ts';
import type { Community } from './community.ts';
import { type Decision, fail, type Failure } from './decision.ts';
import { banNotice } from './moderation.ts';
import {
  createReception,
  entryOf,
  type Knock,
  NOT_NOW,
  type Printed,
  type Reception,
  type ReceptionRules,
} from './reception.ts';
import { newSecret } from './secrets.ts';
import type { Source } from './source.ts';

/** A socket that has been let in. The door closes its link if its right to stay ends. */
export interface Visit {
  /** A spectator has none, and an empty token. */
  identity: Identity | undefined;
  token: string;
  /** Call when the link has ended. If that was before the welcome, `missed` has seen to it. */
  end(): void;
  /** Call instead if they were given no seat. A newcomer is then forgotten. */
  abandon(): void;
}

export interface Visitor {
  link: Pick<Link, 'close'>;
  source: Source;
  /** It aborts if the link ends before the welcome has been sent. */
  missed: AbortSignal;
}

/** An invite expires without anybody's doing, and a new home node knows nobody until it is told. */
const ROUND_MS = 500;
/** This mends what lost messages have left wrong. */
const ROLL_PERIOD_MS = 10_000;

const ignore = (): void => {};

/** One node's way in. The home node judges each hello, and a plain server is its own. */
export class Door {
  readonly #community: Community;
  readonly #admission: Admission;
  readonly #reception: Reception;
  readonly #pending = new Set<number>();
  readonly #timer = setInterval(() => this.#makeRound(), ROUND_MS).unref();
  #lastTicket = 0;
  #told: { home: string | undefined; atMs: number } | undefined;

  constructor(community: Community, admission: Admission, rules: ReceptionRules = {}) {
    this.#community = community;
    this.#admission = admission;
    this.#reception = createReception(community, admission, rules);
  }

  /** What to print, which is the same on every node. `url` is what this node's links start with. */
  async open(url: string, isGuess: boolean): Promise<Printed> {
    const { peers, signIn } = this.#community;
    const printed = await this.#reception.open({ node: peers.self, url, isGuess });
    if (printed.adminSecret !== undefined) signIn.adoptAdminSecret(printed.adminSecret);
    return printed;
  }

  /** It waits out a change of the home node, and never rejects. Close the link on a refusal. */
  async enter({ name, invite, token }: Hello, { link, source, missed }: Visitor): Promise<Decision<Visit>> {
    const { peers, sockets } = this.#community;
    const [node, ticket] = [peers.self, ++this.#lastTicket];
    const knock = { node, ticket, hello: { name, invite, token }, source, offered: newSecret() };
    this.#pending.add(ticket);
    const pass = await this.#judge(knock);
    this.#pending.delete(ticket);
    let drop: (() => void) | undefined = ignore;
    const end = (): void => {
      if (drop) this.#reception.leave({ node, ticket }).catch(ignore);
      drop?.();
      drop = undefined;
    };
    const giveUp = (isUnseated: boolean): void => {
      end();
      if (pass.ok && !pass.isNew) return;
      this.#reception.withdraw({ token: knock.offered, isUnseated, key: pass.ok ? pass.key : undefined }).catch(ignore);
    };
    const refusal = pass.ok ? this.#check(pass, source) : pass;
    if (!pass.ok || refusal || missed.aborted) {
      if (pass.ok || pass.code === NOT_NOW.code) giveUp(true);
      return refusal ?? NOT_NOW;
    }
    drop = sockets.add({ entry: entryOf(knock, pass), link, check: () => this.#check(pass, source) });
    missed.addEventListener('abort', () => giveUp(false));
    const identity = pass.key === undefined ? undefined : this.#admission.identityOf(pass.key);
    return { ok: true, identity, token: pass.token, end, abandon: () => giveUp(true) };
  }

  /** A player whom any node has let in, with rights that follow their account. Nothing if they are banned or forgotten. */
  async identify(key: string): Promise<Identity | undefined> {
    const { accounts, peers } = this.#community;
    const mayPlay = (): boolean => {
      const account = accounts.byId(key);
      return account !== undefined && !isBanned(account);
    };
    if (!mayPlay()) await peers.catchUp();
    return mayPlay() ? this.#admission.identityOf(key) : undefined;
  }

  /** The player has moved, spoken or acted, and so is never forgotten. Any node may say so. */
  noteDeed(key: string): void {
    if (!this.#community.accounts.byId(key)?.kept) this.#reception.noteDeed(key).catch(ignore);
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #judge(knock: Knock): Promise<Decision<Pass>> {
    const { log, peers } = this.#community;
    try {
      const pass = await this.#reception.judge(knock);
      if (!pass.ok || peers.isHome || !this.#check(pass, knock.source)) return pass;
      await peers.catchUp();
      // This node's copy may still be behind, so only home may refuse for good.
      return this.#check(pass, knock.source) ? NOT_NOW : pass;
    } catch (error) {
      log.warn({ err: error }, 'A hello could not be judged');
      return NOT_NOW;
    }
  }

  /** Why they may not stay, as far as this node's copy of the ledger knows. */
  #check({ key, token, invite }: Pass, source: Source): Failure | undefined {
    if (key === undefined) return this.#admission.check({ ...source, invite, token: undefined });
    const account = this.#community.accounts.byToken(token);
    if (!account) return fail('signed_out', 'Sign in to play on.');
    return isBanned(account) ? fail('banned', banNotice(account)) : undefined;
  }

  #makeRound(): void {
    const { peers, register, sockets } = this.#community;
    const { self: node, home } = peers;
    sockets.review();
    register.keepOnly(peers.isHome ? peers.nodes() : []);
    const told = this.#told;
    if (told && told.home === home && (peers.isHome || performance.now() - told.atMs < ROLL_PERIOD_MS)) return;
    this.#told = { home, atMs: performance.now() };
    this.#reception
      .report({ node, entries: sockets.entries(), pending: [...this.#pending], lastTicket: this.#lastTicket })
      .catch(() => (this.#told = undefined));
  }
}
