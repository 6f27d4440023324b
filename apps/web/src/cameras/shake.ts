import type { Aim } from './camera.ts';

/** At full strength. */
const SWING_DEGREES = 2.5;

/** Call the result once a frame, with the shakes that have come since the last. Only the strongest is felt. */
export function createShake(): (aim: Aim, begun: { strength: number; seconds: number }[], nowMs: number) => Aim {
  let current = { strength: 0, startMs: 0, endMs: 0 };
  const strengthAt = (nowMs: number): number =>
    nowMs < current.endMs ? (current.strength * (current.endMs - nowMs)) / (current.endMs - current.startMs) : 0;

  return (aim, begun, nowMs) => {
    for (const { strength, seconds } of begun) {
      if (strength >= strengthAt(nowMs)) current = { strength, startMs: nowMs, endMs: nowMs + 1000 * seconds };
    }
    const degrees = SWING_DEGREES * strengthAt(nowMs);
    // Waves of unrelated lengths never settle into a pattern.
    const swing = (slowMs: number, fastMs: number): number =>
      degrees * (0.6 * Math.sin(nowMs / slowMs) + 0.4 * Math.sin(nowMs / fastMs));
    return { heading: aim.heading + swing(23, 11), pitch: aim.pitch + swing(17, 9.5) };
  };
}
