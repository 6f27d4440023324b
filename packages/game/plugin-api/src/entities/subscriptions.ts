import {
  check,
  checkFunction,
  checkKey,
  ENGINE_EVENTS,
  type EventBus,
  type Owner,
  type Runner,
} from '@portalspace/plugin-host';
import type { Entity, EventKey, Events, ListenOptions } from '@portalspace/sdk';
import { z } from 'zod';
import { type Directory, isShownTo } from './directory.ts';
import type { PlayerHandle } from './player.ts';

interface Needs {
  runner: Runner;
  events: EventBus;
}

const optionsSchema = z.strictObject({ priority: z.number().optional() }).optional();

const channelOf = (key: EventKey<unknown>): string => `own:${checkKey(key, 'event', 'defineEvent')}`;

/** One call around all of them, so that they share a time limit, and each fails by itself. */
function replay<Item>(
  { runner }: Needs,
  owner: Owner,
  what: string,
  items: Item[],
  handler: (item: Item) => unknown,
): void {
  function code(): void {
    for (const item of items) if (!owner.ended) runner.invoke({ owner, what, code: () => handler(item) });
  }
  if (items.length > 0) runner.invoke({ owner, what, code });
}

/** `ctx.events` */
export function createEvents(needs: Needs, directory: Directory, owner: Owner): Events {
  function on(
    event: string | EventKey<unknown>,
    handler: (event: never) => unknown,
    options?: ListenOptions,
  ): () => void {
    if (typeof event === 'string' && !Object.hasOwn(ENGINE_EVENTS, event))
      throw new TypeError(`There is no event "${event}". The events are ${Object.keys(ENGINE_EVENTS).join(', ')}.`);
    const [channel, what] = typeof event === 'string' ? [event, event] : [channelOf(event), event.name];
    const { priority } = check(optionsSchema, options, 'options') ?? {};
    checkFunction(handler, `The handler of ${what}`);
    const isShown = (entity: Entity): boolean => isShownTo(owner.plugin, entity);
    const accepts = event === 'entitySpawned' || event === 'entityRemoved' ? isShown : undefined;
    const unsubscribe = needs.events.on(channel, { owner, what, handler, priority, accepts });
    if (event === 'entitySpawned')
      replay(needs, owner, what, directory.announced().filter(isShown) as never[], handler);
    return unsubscribe;
  }

  return {
    on,
    emit(key, event) {
      needs.events.emit(channelOf(key), event);
      return event;
    },
  };
}

/** `ctx.players.each` */
export function forEachPlayer(
  needs: Needs,
  directory: Directory,
  parent: Owner,
  handler: (player: PlayerHandle, scope: Owner) => unknown,
): () => void {
  const owner = parent.child();
  const what = 'players.each';
  const enter = (player: PlayerHandle): unknown => player.exists && handler(player, directory.scopeFor(player, owner));
  needs.events.on('playerJoined', { owner, what, handler: enter, accepts: () => true });
  replay(needs, owner, what, [...directory.players.values()], enter);
  return () => owner.dispose();
}
