// What is built on every planet.
import { NO_MODELS } from '@portalspace/space';
import type { Land } from './land/land.ts';
import type { Works } from './works.ts';

export function createWorks(land: Land): Works {
  return {
    worksIn: () => Promise.resolve(undefined),
    furnish: () => Promise.resolve({}),
    models: NO_MODELS,
    start() {
      let x = 20_000_000;
      while (x < 39_000_000 && land.heightAt(x, 20_000_000) < land.shape.sea + 5) x += 5000;
      return { spawn: { x, y: 20_000_000 }, places: new Map() };
    },
  };
}
