import { format } from 'node:util';
import { checkFunction, type Owner } from '@portalspace/plugin-host';
import type { CommandDefinition, Entities, Log, Players, PluginStorage, Random, Scope, Ui } from '@portalspace/sdk';
import { createFiles } from './assets/files.ts';
import { createInkCompiler } from './assets/ink.ts';
import { isShownTo } from './entities/directory.ts';
import { LiveHandle } from './entities/live.ts';
import type { SavedEntities } from './entities/saved.ts';
import { createEvents, forEachPlayer } from './entities/subscriptions.ts';
import { foldCase } from './input/arguments.ts';
import { lazyObjects } from './lazy.ts';
import type { Parts } from './parts.ts';
import { createServices } from './services.ts';
import { checkPlayer } from './ui/audience.ts';
import { playEffect } from './ui/effects.ts';
import { createInTick, createTime } from './world/time.ts';

/** What all the contexts of one run of a plugin share. */
export interface Belongings {
  settings: unknown;
  storage: PluginStorage;
  random: Random;
  saved: SavedEntities;
}

function createLog({ core: { reporter } }: Parts, { plugin }: Owner): Log {
  const at =
    (level: keyof Log) =>
    (...parts: unknown[]): void =>
      reporter.log(level, plugin, format(...parts));
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

function createEntities({ core, directory, spawner }: Parts, owner: Owner, saved: SavedEntities): Entities {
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
      core.events.on(entity, { owner: scope, what: 'onUse', handler });
      return () => scope.dispose();
    },
  };
}

function createPlayers({ core, directory }: Parts, owner: Owner, contextFor: (owner: Owner) => Scope): Players<Scope> {
  const all = (): ReturnType<Players<Scope>['all']> => [...directory.players.values()];
  return {
    all,
    find: (name) => all().find((player) => foldCase(player.name) === foldCase(name)),
    each(handler) {
      checkFunction(handler, 'The handler');
      return forEachPlayer(core, directory, owner, (player, scope) => handler(player, contextFor(scope)));
    },
    tell: (text) => all().forEach((player) => player.tell(text)),
    set: (player, traits) => checkPlayer(player, 'players.set').setLayer(owner, traits),
  };
}

function createUi({ core, directory, screens, dialogs }: Parts, owner: Owner): Ui {
  return {
    show: (to, key, item) => screens.show(owner, to, key, item),
    hide: (to, key) => screens.hide(owner, to, key),
    play: (to, effect) => playEffect(core, directory.players, owner.plugin, to, effect),
    ask: (player, dialog) => dialogs.ask(owner, checkPlayer(player, 'ask'), dialog) as never,
  };
}

interface Origin extends Belongings {
  parts: Parts;
  owner: Owner;
  contextFor: (owner: Owner) => Scope;
}

/** Each player and each creature has several scopes, and uses little of any. */
const createLazyContext = lazyObjects<Origin, Scope>({
  settings: ({ settings }) => settings,
  storage: ({ storage }) => storage,
  random: ({ random }) => random,
  world: ({ parts }) => parts.world,
  log: ({ parts, owner }) => createLog(parts, owner),
  events: ({ parts, owner }) => createEvents(parts.core, parts.directory, owner),
  commands: ({ parts, owner }) => ({
    add: (name, definition) => parts.commands.add(owner, name, definition as CommandDefinition),
  }),
  actions: ({ parts, owner }) => ({ add: (name, definition) => parts.actions.add(owner, name, definition) }),
  entities: ({ parts, owner, saved }) => createEntities(parts, owner, saved),
  archetypes: ({ parts, owner, contextFor }) => ({
    add: (name, archetype) => parts.spawner.addArchetype(owner, name, archetype as never, contextFor),
  }),
  placements: ({ parts, owner }) => ({ add: (placement) => parts.placements.add(owner, placement) }),
  names: ({ parts, owner }) => ({ add: (kind, name, label) => parts.core.names.add(owner, kind, { name, label }) }),
  players: ({ parts, owner, contextFor }) => createPlayers(parts, owner, contextFor),
  triggers: ({ parts, owner }) => ({ add: (options) => parts.triggers.add(owner, options) }),
  ui: ({ parts, owner }) => createUi(parts, owner),
  time: ({ parts, owner }) => createTime(parts.core, owner),
  services: ({ parts, owner }) => createServices(parts.services, owner),
  files: ({ parts, owner }) => createFiles(owner, parts.core),
  http: ({ parts, owner }) => ({ add: (route, definition) => parts.routes.add(owner, route, definition) }),
  compileInk: ({ parts }) => createInkCompiler(parts.core.engine),
  signal: ({ owner }) => owner.signal,
  task:
    ({ parts, owner }) =>
    (work) => {
      owner.assertOpen();
      checkFunction(work, 'The work');
      parts.core.runner.invoke({ owner, what: 'a task', code: () => work(owner.signal) });
    },
  inTick: ({ parts, owner }) => createInTick(parts.core, owner),
  transaction:
    ({ parts }) =>
    (code) =>
      parts.core.journal.transact(checkFunction(code, 'The code')),
  onUndo:
    ({ parts: { core }, owner }) =>
    (code) => {
      checkFunction(code, 'The callback');
      core.journal.record(() => core.runner.invoke({ owner, what: 'onUndo', code }));
    },
  scope:
    ({ owner, contextFor }) =>
    () =>
      contextFor(owner.child()),
  onDispose:
    ({ owner }) =>
    (callback) =>
      owner.onDispose(checkFunction(callback, 'The callback')),
  dispose:
    ({ owner }) =>
    () => {
      if (owner === owner.root) throw new TypeError("A plugin's own context ends only when it is unloaded.");
      owner.dispose();
    },
});

/** A plugin's context, or one of its scopes. Whatever is made through it belongs to `owner`. */
export function createContext(parts: Parts, owner: Owner, belongings: Belongings): Scope {
  return createLazyContext({
    ...belongings,
    parts,
    owner,
    contextFor: (other) => createContext(parts, other, belongings),
  });
}
