import { checkFunction, type Owner } from '@portalspace/plugin-host';
import type { CommandDefinition, Log, Random, Scope } from '@portalspace/sdk';
import { createFiles } from './assets/files.ts';
import { createEntities, createPlayers } from './entities/api.ts';
import { createEvents } from './entities/subscriptions.ts';
import { KeptState } from './kept.ts';
import { lazyObjects, originOf } from './lazy.ts';
import { createOutfits } from './outfits/api.ts';
import { createServices } from './services.ts';
import type { Stores } from './storage-limits.ts';
import { checkPlayer } from './ui/audience.ts';
import { playEffect } from './ui/effects.ts';
import type { Wiring } from './wiring.ts';
import { createInTick, createTime } from './world/time.ts';
import { createWorlds } from './worlds/worlds.ts';

/** What all the contexts of one run of a plugin share. */
interface RunState extends Stores {
  settings: unknown;
  random: Random;
}

interface Origin extends RunState {
  owner: Owner;
  contextFor: (owner: Owner) => Scope;
}

/** Nothing for what is no context. */
export const ownerOf = (context: object): Owner | undefined => originOf<Origin>(context)?.owner;

/**
 * The table of the API: each member of `ctx`, and the service behind it. Returns what makes a plugin's context or one of
 * its scopes. Whatever is made through that belongs to `owner`.
 */
export function defineContext(wiring: Wiring): (owner: Owner, state: RunState) => Scope {
  const { engine, files, runner, journal, writes, reporter, events, timers, names, sounds, world } = wiring;
  const { directory, spawner, placements, triggers, commands, actions, screens, dialogs, routes, services } = wiring;
  const kept = new KeptState();

  // Each player and each creature has several scopes, and uses little of any.
  const createLazily = lazyObjects<Origin, Scope>({
    settings: ({ settings }) => settings,
    storage: ({ storage }) => storage,
    random: ({ random }) => random,
    world: () => world,
    worlds: ({ owner, gameValues }) => createWorlds({ engine, events, writes }, owner, gameValues),
    log({ owner: { plugin } }) {
      const at =
        (level: keyof Log) =>
        (...parts: unknown[]): void =>
          reporter.log(level, plugin, plugin.candidate.engine!.format(parts));
      return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
    },
    events: ({ owner }) => createEvents({ runner, events }, directory, owner),
    commands: ({ owner }) => ({
      add: (name, definition) => commands.add(owner, name, definition as CommandDefinition),
    }),
    actions: ({ owner }) => ({ add: (name, definition) => actions.add(owner, name, definition) }),
    entities: ({ owner, saved }) => createEntities({ events, directory, spawner }, owner, saved),
    archetypes: ({ owner, contextFor }) => ({
      add: (name, archetype) => spawner.addArchetype(owner, name, archetype as never, contextFor),
      has: (name) => spawner.archetypes.get(name, owner.plugin) !== undefined,
    }),
    animations: ({ owner }) => wiring.trees.apiFor(owner, createFiles({ files, timers, runner }, owner)),
    placements: ({ owner }) => ({ add: (placement) => placements.add(owner, placement) }),
    names: ({ owner }) => ({ add: (kind, name, label) => names.add(owner, kind, { name, label }) }),
    players: ({ owner, contextFor }) => createPlayers({ engine, runner, events, directory }, owner, contextFor),
    outfits: ({ owner }) => createOutfits(wiring, owner),
    triggers: ({ owner }) => ({ add: (options) => triggers.add(owner, options) }),
    materials: ({ owner }) => ({
      add: (name, recipe) => wiring.buildings.addMaterial(owner, name, recipe),
      get: (name) => wiring.buildings.materialNamed(name),
    }),
    buildings: ({ owner }) => ({ place: (plan, at) => wiring.buildings.place(owner, plan, at) }),
    land: ({ owner }) => ({
      add: (name, rule) => wiring.land.add(owner, name, rule),
      sites: (name, near, radius) => wiring.land.sites(owner, name, near, radius),
      at: (place) => wiring.land.at(place),
      flatten: (at, meters) => wiring.buildings.flatten(owner, at, meters),
    }),
    ui: ({ owner }) => ({
      show: (to, key, item) => screens.show(owner, to, key, item),
      hide: (to, key) => screens.hide(owner, to, key),
      play: (to, effect) => playEffect({ engine, writes, sounds }, directory.players, owner.plugin, to, effect),
      setView: (to, view) => wiring.views.set(owner, to, view),
      ask: (player, dialog) => dialogs.ask(owner, checkPlayer(player, 'ask'), dialog) as never,
    }),
    chat: ({ owner }) => ({ addChannel: (name, options) => wiring.chat.addChannel(owner, name, options) }),
    time: ({ owner }) => createTime({ engine, timers, runner, writes }, owner),
    services: ({ owner }) => createServices(services, owner),
    files: ({ owner }) => createFiles({ files, timers, runner }, owner),
    http: ({ owner }) => ({ add: (route, definition) => routes.add(owner, route, definition) }),
    compileInk: () => (source) => {
      const compiled = files.compileInk(source);
      engine.track(compiled.catch(() => undefined));
      return compiled;
    },
    signal: ({ owner }) => owner.signal,
    task:
      ({ owner }) =>
      (work) => {
        owner.assertOpen();
        checkFunction(work, 'The work');
        runner.invoke({ owner, what: 'a task', code: () => work(owner.signal) });
      },
    inTick: ({ owner }) => createInTick({ engine, timers, runner }, owner),
    transaction: () => (code) => journal.transact(checkFunction(code, 'The code')),
    onUndo:
      ({ owner }) =>
      (code) => {
        checkFunction(code, 'The callback');
        journal.record(() => runner.invoke({ owner, what: 'onUndo', code }));
      },
    keep:
      ({ owner }) =>
      (key, initial) =>
        kept.keep(owner.plugin, key, initial) as typeof initial,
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

  const createContext = (owner: Owner, state: RunState): Scope =>
    createLazily({ ...state, owner, contextFor: (other) => createContext(other, state) });
  return createContext;
}
