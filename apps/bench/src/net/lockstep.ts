import { systemClock } from '@portalspace/server';
import type { Answered } from './messages.ts';

/** A busy server holds a frame back for one tick, so the bots cannot have answered that one. */
const TICKS_AHEAD = 1;

/** From now on the server starts a tick only when every bot has answered those before it, however long that takes. */
export function stepInLockstep(tickNow: () => number): void {
  const { schedule } = systemClock;
  let answered = 0;
  let waiting: (() => void) | undefined;
  const isDue = (): boolean => tickNow() - answered <= TICKS_AHEAD;

  systemClock.schedule = (callback, delayMs) =>
    schedule(() => (isDue() ? callback() : void (waiting = callback)), delayMs);
  process.on('message', (message: Answered) => {
    answered = message.answeredTick;
    if (!waiting || !isDue()) return;
    const callback = waiting;
    waiting = undefined;
    callback();
  });
}
