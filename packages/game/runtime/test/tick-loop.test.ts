import { expect, test } from 'vitest';
import { CATCH_UP_TICKS_MAX, startTickLoop } from '../src/tick-loop.ts';

/** Timers fire up to `lateMs` late, as real ones do. */
function fakeClock(lateMs = 0) {
  let timer: { atMs: number; callback: () => void } | undefined;
  let fired = 0;
  const clock = {
    now: 0,
    nowMs: () => clock.now,
    schedule(callback: () => void, delayMs: number) {
      timer = { atMs: clock.now + Math.max(1, Math.floor(delayMs)) + ((fired++ * 7) % (lateMs + 1)), callback };
      return () => (timer = undefined);
    },
    runUntil(ms: number) {
      while (timer && timer.atMs <= ms) {
        clock.now = Math.max(clock.now, timer.atMs);
        timer.callback();
      }
    },
  };
  return clock;
}

test.each([0, 12])('ticks 30 times a second, with timers up to %i ms late and ticks that take time', (lateMs) => {
  const clock = fakeClock(lateMs);
  let ticks = 0;
  startTickLoop(clock, () => {
    ticks++;
    clock.now += 10;
  });
  clock.runUntil(60_020);
  expect(ticks).toBe(1800);
});

test('catches up only a few ticks after a long hold-up', () => {
  const clock = fakeClock();
  let ticks = 0;
  startTickLoop(clock, () => ticks++);
  clock.now = 10_000;
  clock.runUntil(10_020);
  expect(ticks).toBe(CATCH_UP_TICKS_MAX);
});

test('stops when told to', () => {
  const clock = fakeClock();
  let ticks = 0;
  const stop = startTickLoop(clock, () => ticks++);
  clock.runUntil(110);
  stop();
  clock.runUntil(1000);
  expect(ticks).toBe(3);
});
