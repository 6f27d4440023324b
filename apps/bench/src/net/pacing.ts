import { systemClock } from '@portalspace/runtime';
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

/** Node accepts one connection in each turn of its loop, and a late server has one turn a tick. */
const JOINING_REST_MS = 100;

/** The server rests between ticks until the returned function is called, so that thousands can join in little time. */
export function restBetweenTicks(): () => void {
  const { schedule } = systemClock;
  systemClock.schedule = (callback) => schedule(callback, JOINING_REST_MS);
  return () => {
    systemClock.schedule = schedule;
  };
}
