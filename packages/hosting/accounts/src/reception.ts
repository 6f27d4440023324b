// What the home node does for the sockets of every node.
import type { Admission, Hello, Pass } from './admission.ts';
import type { Community } from './community.ts';
import { type Decision, fail } from './decision.ts';
import { atHome } from './errands.ts';
import { rememberUrl } from './links.ts';
import type { Claim, Entry, Roll } from './register.ts';
import { hashSecret } from './secrets.ts';
import type { Source } from './source.ts';

export interface ReceptionRules {
  /** Holds an address to its limits over all nodes. */
  claim?: Claim;
  /** Whether a newcomer whose token cannot be saved is turned away. Otherwise they play, and may lose it in a crash. */
  needsSaving?: boolean;
}

export interface Knock {
  node: string;
  ticket: number;
  hello: Hello;
  source: Source;
  /** The token for a newcomer. It is the same at each try, so one whose answer was lost does not take their name. */
  offered: string;
}

/** What a server prints as it starts. */
export interface Printed {
  /** Absent if anyone may come in. */
  invite: string | undefined;
  adminSecret: string | undefined;
}

export interface Reception {
  judge(knock: Knock): Promise<Decision<Pass>>;
  leave(socket: { node: string; ticket: number }): Promise<void>;
  report(roll: Roll): Promise<void>;
  /** Nobody will ever have this newcomer's token, and without it the name is free for their second try. */
  withdraw(newcomer: { token: string; isUnseated: boolean; key?: string }): Promise<void>;
  noteDeed(key: string): Promise<void>;
  open(address: { node: string; url: string; isGuess: boolean }): Promise<Printed>;
}

/** A newcomer's token is saved before they get it, unless the disk takes longer than this. */
const SAVE_WAIT_MS = 1000;
const STRICT_SAVE_WAIT_MS = 2500;
/** The home node may be generating its world. */
const OPENING_PATIENCE_MS = 300_000;
const DEED_PATIENCE_MS = 60_000;

export const NOT_NOW = fail('timed_out', 'The server cannot let anyone in just now. Try again in a moment.');

export function entryOf({ ticket, source }: Knock, { key, token, invite }: Pass): Entry {
  const who = key === undefined ? { invite } : { player: { key, tokenId: hashSecret(token) } };
  return { ticket, since: Date.now(), source, ...who };
}

export function createReception(community: Community, admission: Admission, rules: ReceptionRules): Reception {
  const { accounts, peers, register, signIn, store, tokens } = community;
  const { claim = () => ({ ok: true, release: undefined }), needsSaving } = rules;
  const repeatable = true;

  async function isSaved({ isNew }: Pass): Promise<boolean> {
    if (!isNew) return true;
    if (needsSaving) return store.savedWithin(STRICT_SAVE_WAIT_MS);
    if (store.health.problem === undefined) await store.savedWithin(SAVE_WAIT_MS);
    return true;
  }

  async function judge(knock: Knock): Promise<Decision<Pass>> {
    const { node, ticket, hello, source, offered } = knock;
    register.keepOnly(peers.nodes());
    register.delete(node, ticket);
    const place = claim(source.address);
    if (!place.ok) return place;
    const pass = admission.judge(hello, source, offered);
    if (!pass.ok) {
      place.release?.();
      return pass;
    }
    register.add(node, entryOf(knock, pass), place.release);
    return (await isSaved(pass)) ? pass : NOT_NOW;
  }

  function report(roll: Roll): void {
    register.keepOnly(peers.nodes());
    for (const entry of register.compare(roll)) {
      const place = claim(entry.source.address);
      register.add(roll.node, entry, place.ok ? place.release : undefined);
      if (entry.player) tokens.recallVisit(entry.player.key, entry.player.tokenId, entry.source);
    }
  }

  return {
    judge: atHome(peers, 'judge', { repeatable }, judge),
    leave: atHome(peers, 'leave', { repeatable }, ({ node, ticket }) => register.delete(node, ticket)),
    // An old roll would bring back sockets that have left since.
    report: atHome(peers, 'report', { repeatable: false, patienceMs: 0 }, report),
    withdraw: atHome(peers, 'withdraw', { repeatable }, ({ token, isUnseated, key = tokens.holderOf(token) }) => {
      if (key === undefined) return;
      tokens.revoke(key, token);
      if (isUnseated && !tokens.hasAny(key)) accounts.forgetIfIdle(key);
    }),
    noteDeed: atHome(peers, 'deed', { repeatable, patienceMs: DEED_PATIENCE_MS }, (key) => admission.noteDeed(key)),
    open: atHome(peers, 'open', { repeatable, patienceMs: OPENING_PATIENCE_MS }, async ({ node, url, isGuess }) => {
      if (node === peers.self || !isGuess) rememberUrl(store, url, isGuess);
      const printed = { invite: admission.printedInvite(), adminSecret: signIn.adminSecret };
      // A server waits for its own store before it prints them.
      if (node !== peers.self && !(await store.savedWithin(STRICT_SAVE_WAIT_MS))) throw new Error('Not saved yet.');
      return printed;
    }),
  };
}
