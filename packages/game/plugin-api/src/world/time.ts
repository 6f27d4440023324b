import {
  check,
  checkFunction,
  type Owner,
  ticksIn,
  type Timers,
  type Runner,
  type Writes,
} from '@portalspace/plugin-host';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { PluginContext, Time } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';
import { between } from '../schemas.ts';

interface Needs {
  engine: Engine;
  timers: Timers;
  runner: Runner;
  writes: Writes;
}

export function createTime({ engine, timers, runner, writes }: Needs, owner: Owner): Time {
  function start(seconds: number, handler: () => unknown, repeats: boolean): () => void {
    const ticks = ticksIn(seconds);
    checkFunction(handler, 'The handler');
    let isSet = true;
    const stop = owner.own(() => {
      isSet = false;
      cancel();
    });
    function code(): unknown {
      if (!isSet) return undefined;
      if (!repeats) stop();
      return handler();
    }
    const cancel = timers.set(ticks, () => runner.soon({ owner, what: 'a timer', code }), owner, repeats);
    return stop;
  }

  return {
    get tick() {
      return engine.sim.tick;
    },
    get seconds() {
      return engine.world.startAgeSeconds + engine.sim.tick / TICKS_PER_SECOND;
    },
    get hour() {
      return engine.day.hour;
    },
    get isHourHeld() {
      return engine.day.setting.stopped;
    },
    setHour(hour, { hold = false } = {}) {
      owner.assertOpen();
      const undo = engine.day.set(check(between(0, 24), hour, 'hour') % 24, Boolean(hold));
      writes.push(() => engine.day.publish(), undo, owner.plugin);
    },
    after: (seconds, handler) => start(seconds, handler, false),
    every: (seconds, handler) => start(seconds, handler, true),
    wait(seconds) {
      const ticks = ticksIn(seconds);
      return owner.promise((resolve) => timers.set(ticks, resolve, owner));
    },
  };
}

/** A throw rejects the promise, and is also logged, since it may be that nobody awaits it. */
export function createInTick({ engine, timers, runner }: Omit<Needs, 'writes'>, owner: Owner): PluginContext['inTick'] {
  return <Result>(work: () => Result) => {
    checkFunction(work, 'The code');
    engine.game.wake();
    return owner.promise<Awaited<Result>>((resolve) => {
      function code(): unknown {
        const result = (async () => work())();
        resolve(result as Awaited<Result>);
        return result;
      }
      return timers.set(1, () => runner.soon({ owner, what: 'inTick', code }), owner);
    });
  };
}
