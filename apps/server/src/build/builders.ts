import { eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';

type Roster = Pick<Runtime['roster'], 'keys' | 'byKey'>;

const CHECK_PERIOD_MS = 250;

export function tellBuilders(roster: Roster, message: ServerMessage): void {
  for (const key of roster.keys()) {
    const member = roster.byKey(key)!;
    if (member.can('build')) member.downlink?.post(message);
  }
}

/** Tells each page whether to offer build mode, however a role comes to change. Returns a function that stops it. */
export function watchBuilders(roster: Roster): () => void {
  const allowedSeats = new WeakSet<object>();
  const timer = setInterval(() => {
    for (const key of roster.keys()) {
      const member = roster.byKey(key)!;
      const allowed = member.can('build');
      if (!member.downlink || allowed === allowedSeats.has(member.downlink)) continue;
      allowedSeats[allowed ? 'add' : 'delete'](member.downlink);
      member.downlink.post(eventMessage('builder', { allowed }));
    }
  }, CHECK_PERIOD_MS);
  return () => clearInterval(timer);
}
