import { nodeScripting } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import { Runtime, type RuntimeOptions } from '@portalspace/runtime';
import { type Command, positionOf } from '@portalspace/sim';
import { NO_ROTATION, type Place, type Point, type Terrain } from '@portalspace/space';
import { expect, onTestFinished } from 'vitest';

const ignore = () => undefined;
export const metersBetween = (a: Place, b: Place) => Math.hypot(a.x - b.x, a.y - b.y);

/** Level unless `heightAt` says otherwise. Where that gives nothing there is no ground. */
export function terrainOf(heightAt: (x: number, y: number) => number | undefined = () => 0): Terrain {
  return {
    groundAt(x, y) {
      const z = heightAt(x, y);
      return z === undefined
        ? { ok: false, code: 'missing' }
        : { ok: true, z, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 };
    },
  };
}

/** A runtime that is driven through its inbox, with no players or plugins. */
export async function startWalkingWorld(options: Omit<RuntimeOptions, 'seed' | 'log'>) {
  const errors: unknown[] = [];
  const log = { debug: ignore, info: ignore, warn: ignore, error: (fields: object) => void errors.push(fields) };
  const outcomes = new Map<number, string>();
  const recording: Command[][] = [[]];
  const runtime: Runtime = new Runtime({
    scripting: nodeScripting(),
    seed: 1,
    log,
    startPathfinder,
    journal: {
      command: (command) =>
        recording.at(-1)!.push(command.type === 'load' ? command : JSON.parse(JSON.stringify(command))),
      stepped(sim) {
        recording.push([]);
        for (const change of sim.changes) if (change.type === 'walked') outcomes.set(change.walk, change.outcome);
      },
    },
    ...options,
  });
  onTestFinished(() => runtime.close());
  await runtime.start();
  const { sim, inbox } = runtime;
  let walks = 0;

  const at = (id: number) => positionOf(sim, sim.slots.get(id)!);

  async function spawn(place: Place, kind: 'spawned' | 'player' = 'spawned') {
    const id = inbox.nextId();
    const appearance = { name: '', model: 'bundled:villager', rotation: NO_ROTATION, scale: 1 };
    inbox.push({ type: 'spawn', id, kind, appearance, position: (await runtime.streaming.reach(place))!, heading: 0 });
    inbox.flush();
    return id;
  }

  function startWalk(id: number, to: Place | number, { within = 0.5, run = false } = {}) {
    inbox.push({ type: 'walk', id, walk: ++walks, to, within, run, speed: 1 });
    return walks;
  }

  async function tick(count = 1) {
    for (let i = 0; i < count; i++) {
      runtime.tick();
      await runtime.navigation.idle();
    }
  }

  /** Ticks until those walks have ended, and returns how. */
  async function finish(started: number[], eachTick: () => void = ignore) {
    const deadline = sim.tick + 9000;
    while (!started.every((walk) => outcomes.has(walk))) {
      if (sim.tick > deadline) expect.fail('A walk has not ended in five minutes');
      await tick();
      eachTick();
    }
    return started.map((walk) => outcomes.get(walk));
  }

  /** One walk from start to end, with the position after each tick. */
  async function walk(id: number, to: Place | number, walkOptions?: Parameters<typeof startWalk>[2]) {
    const trail = [at(id)];
    const [outcome] = await finish([startWalk(id, to, walkOptions)], () => trail.push(at(id)));
    const meters = trail.slice(1).reduce((sum, point: Point, i) => sum + metersBetween(point, trail[i]), 0);
    return { outcome, trail, meters, end: at(id), cells: [...new Set(trail.map(({ cell }) => cell))] };
  }

  return { runtime, sim, inbox, errors, recording, at, spawn, startWalk, tick, finish, walk };
}
