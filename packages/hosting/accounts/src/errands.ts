import { setTimeout as delay } from 'node:timers/promises';
import type { Peers } from './peers.ts';

export interface ErrandTerms {
  /** Whether doing it twice does no harm. If not, it is never sent again after a try that may have arrived. */
  repeatable: boolean;
  /** How long to look for a home node. */
  patienceMs?: number;
  /** How long that node may take. */
  waitMs?: number;
}

/** Longer than a takeover. */
const PATIENCE_MS = 8000;
/** Longer than any errand waits for the store. */
const ANSWER_WAIT_MS = 3000;
const RETRY_MS = 100;

/** No home node has answered. */
export class NoHome extends Error {}

/** Returns a function that has `work` done by the home node, wherever it is called. Only plain data goes either way. */
export function atHome<Body, Result>(
  peers: Peers,
  topic: string,
  { repeatable, patienceMs = PATIENCE_MS, waitMs = ANSWER_WAIT_MS }: ErrandTerms,
  work: (body: Body) => Result | Promise<Result>,
): (body: Body) => Promise<Result> {
  type Answer = { isDone: true; result: Result } | { isDone: false };
  peers.answer(topic, async (body): Promise<Answer> =>
    peers.isHome ? { isDone: true, result: await work(body as Body) } : { isDone: false },
  );
  return async (body) => {
    let cause: unknown;
    const deadlineMs = performance.now() + patienceMs;
    do {
      if (peers.isHome) return work(body);
      const { home } = peers;
      try {
        const answer = home && home !== peers.self && ((await peers.ask(home, topic, body, waitMs)) as Answer);
        if (answer && answer.isDone) return answer.result;
      } catch (error) {
        cause = error;
        if (!repeatable) break;
      }
      await delay(RETRY_MS, undefined, { ref: false });
    } while (performance.now() < deadlineMs);
    throw new NoHome('The node that keeps the accounts has not answered.', { cause });
  };
}

/** Returns a function that has `work` done here at once, and on each other node that can be reached. */
export function everywhere<Body>(peers: Peers, topic: string, work: (body: Body) => void): (body: Body) => void {
  peers.answer(topic, (body) => work(body as Body));
  return (body) => {
    work(body);
    for (const node of peers.nodes())
      if (node !== peers.self) peers.ask(node, topic, body, ANSWER_WAIT_MS).catch(() => {});
  };
}
