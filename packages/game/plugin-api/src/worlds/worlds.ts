import { checkFunction, checkKey, type EventBus, type Owner, type Runner, type Writes } from '@portalspace/plugin-host';
import type { Values, Worlds } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';
import type { Letter } from './game-port.ts';
import { createGameValues } from './game-values.ts';

interface Needs {
  engine: Engine;
  events: EventBus;
  writes: Writes;
}

const channelOf = (plugin: string, event: string): string => `copies:${plugin}/${event}`;

export function checkWorldId(id: unknown, what: string): string {
  if (typeof id === 'string') return id;
  throw new TypeError(`${what} needs a world's id, such as 'lobby' or the "id" of an instance.`);
}

/** Queues the handlers of a letter that has reached this world. */
export function deliver({ events, runner }: { events: EventBus; runner: Runner }, letter: Letter): void {
  runner.later(() => {
    for (const call of events.callsFor(channelOf(letter.plugin, letter.event), letter)) runner.soon(call);
  });
}

/** `ctx.worlds` */
export function createWorlds({ engine, events, writes }: Needs, owner: Owner, gameValues: Values): Worlds {
  const { game, world } = engine;
  const { plugin } = owner;

  /** The work starts outside the time limit, which could cut it short, and its result is for a context that still lasts. */
  function start<Result>(work: () => Promise<Result>): Promise<Result> {
    owner.assertOpen();
    const result = Promise.resolve().then(work);
    return owner.promise<Result>((resolve) => {
      void Promise.allSettled([result]).then(() => resolve(result as Result));
      return () => {};
    });
  }

  return {
    templates: game.templates,
    storage: createGameValues(engine, gameValues, plugin),
    list: () => game.list(),
    open: (template) => start(() => game.open(checkWorldId(template, 'open'))),
    close: (id) => start(() => game.close(checkWorldId(id, 'close'))),
    send(key, event, to) {
      const name = checkKey(key, 'event', 'defineEvent');
      const json = event === undefined ? undefined : engine.encodeValue(name, event);
      if (to !== undefined) checkWorldId(to, 'send');
      writes.push(() => game.send({ plugin: plugin.name, event: name, json, from: world.id, to }), undefined, plugin);
    },
    on(key, handler) {
      const name = checkKey(key, 'event', 'defineEvent');
      checkFunction(handler, `The handler of ${name}`);
      return events.on(channelOf(plugin.name, name), {
        owner,
        what: name,
        handler: ({ json, from }: Letter) => handler(json === undefined ? undefined : JSON.parse(json), from),
      });
    },
  };
}
