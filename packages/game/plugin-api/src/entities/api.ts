import { checkFunction, type EventBus, type Owner, type Runner } from '@portalspace/plugin-host';
import type { Entities, Players, Scope } from '@portalspace/sdk';
import type { Engine } from '../engine.ts';
import { foldCase } from '../input/arguments.ts';
import { checkPlayer } from '../ui/audience.ts';
import { type Directory, isShownTo } from './directory.ts';
import { LiveHandle } from './live.ts';
import type { SavedEntities } from './saved.ts';
import type { Spawner } from './spawner.ts';
import { forEachPlayer } from './subscriptions.ts';

/** `ctx.entities` */
export function createEntities(
  { events, directory, spawner }: { events: EventBus; directory: Directory; spawner: Spawner },
  owner: Owner,
  saved: Pick<SavedEntities, 'spawn'>,
): Entities {
  const { plugin } = owner;
  return {
    get count() {
      return directory.all(plugin).length;
    },
    all: () => directory.all(plugin).values(),
    get(id) {
      const entity = directory.get(id);
      return entity && isShownTo(plugin, entity) ? entity : undefined;
    },
    find: (query) => directory.find(plugin, query) as never,
    spawn(options) {
      owner.assertOpen();
      return options.key === undefined ? spawner.spawn(owner, options) : saved.spawn(options);
    },
    onUse(entity, handler) {
      if (!(entity instanceof LiveHandle)) throw new TypeError('onUse needs a player or a spawned entity.');
      entity.assertExists();
      checkFunction(handler, 'The handler');
      const scope = directory.scopeFor(entity, owner);
      events.on(entity, { owner: scope, what: 'onUse', handler });
      return () => scope.dispose();
    },
  };
}

/** `ctx.players` */
export function createPlayers(
  { engine, runner, events, directory }: { engine: Engine; runner: Runner; events: EventBus; directory: Directory },
  owner: Owner,
  contextFor: (owner: Owner) => Scope,
): Players<Scope> {
  const all = (): ReturnType<Players<Scope>['all']> => [...directory.players.values()];
  return {
    all,
    find: (name) => all().find((player) => foldCase(player.name) === foldCase(name)),
    known: () => engine.records.players(),
    findKnown: (who) =>
      typeof who === 'number'
        ? engine.records.player(who)
        : engine.records.players().find(({ name }) => foldCase(name) === foldCase(who)),
    each(handler) {
      checkFunction(handler, 'The handler');
      return forEachPlayer({ runner, events }, directory, owner, (player, scope) => handler(player, contextFor(scope)));
    },
    tell: (text, options) => all().forEach((player) => player.tell(text, options)),
    set: (player, traits) => checkPlayer(player, 'players.set').setLayer(owner, traits),
  };
}
