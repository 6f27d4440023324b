import { EventBus, Journal, Registry, Reporter, Runner, Timers, type Work, Writes } from '@portalspace/plugin-host';
import type { World } from '@portalspace/sdk';
import { Models } from './assets/models.ts';
import { Sounds } from './assets/sounds.ts';
import type { Core } from './core.ts';
import type { Engine } from './engine.ts';
import { Directory } from './entities/directory.ts';
import { Placements } from './entities/placements.ts';
import type { PlayerHandle } from './entities/player.ts';
import { Spawner } from './entities/spawner.ts';
import { StoredPlacements } from './entities/stored.ts';
import { Names } from './fields/names.ts';
import { Actions } from './input/actions.ts';
import { Commands } from './input/commands.ts';
import { Routes } from './routes.ts';
import { Dialogs } from './ui/dialogs.ts';
import { Screens } from './ui/screens.ts';
import { createWorldQueries } from './world/queries.ts';
import { Triggers } from './world/triggers.ts';
import { Walks } from './world/walks.ts';

/** What the plugins of one world share. */
export interface Parts {
  core: Core;
  /** The players in the simulation. The directory follows it a step later. */
  avatars: Map<number, PlayerHandle>;
  directory: Directory;
  spawner: Spawner;
  placements: Placements;
  stored: StoredPlacements;
  triggers: Triggers;
  commands: Commands;
  actions: Actions;
  screens: Screens;
  dialogs: Dialogs;
  routes: Routes;
  services: Registry<unknown>;
  world: World;
}

function createCore(engine: Engine, players: ReadonlyMap<number, PlayerHandle>): Core {
  function ranAway({ owner: { plugin }, what }: Work, why: string): void {
    reporter.trim(plugin.name);
    if (plugin.broken) return;
    plugin.fault = `it was stopped in ${what}: ${why}`;
    // Otherwise it is reported as a failed setup, or when the plugin is disabled.
    if (plugin.state === 'stopping' || plugin.state === 'stopped')
      reporter.announce(plugin.name, `Plugin ${plugin.name} ran on after it was unloaded, and ${plugin.fault}`);
  }
  function tellAdmins(text: string): void {
    for (const player of players.values()) if (player.can('admin')) player.notify(text);
  }
  const journal = new Journal();
  const runner: Runner = new Runner(journal, {
    failed: ({ owner, what }, error) => reporter.failure(owner.plugin, what, error),
    ranAway,
    warned: (work, warning) => reporter.warning(work, warning),
    unguarded: () => reporter.release(),
  });
  const reporter = new Reporter(engine.log, () => runner.isGuarding || runner.looping !== undefined, tellAdmins);
  return {
    engine,
    runner,
    journal,
    writes: new Writes(runner, journal),
    reporter,
    events: new EventBus(runner),
    timers: new Timers(engine.sim),
    models: new Models(engine, reporter),
    names: new Names(),
    sounds: new Sounds(),
    walks: new Walks(engine.inbox),
  };
}

export function createParts(engine: Engine, onArchetypesChanged: () => void): Parts {
  const avatars = new Map<number, PlayerHandle>();
  const core = createCore(engine, avatars);
  const directory = new Directory(core);
  const spawner = new Spawner({ ...core, players: directory.players }, directory, onArchetypesChanged);
  return {
    core,
    avatars,
    directory,
    spawner,
    placements: new Placements(core, spawner),
    stored: new StoredPlacements(core, spawner),
    triggers: new Triggers(core),
    commands: new Commands(core, directory.players),
    actions: new Actions(core),
    screens: new Screens(core),
    dialogs: new Dialogs(core),
    routes: new Routes(core),
    services: new Registry((name) => `The service ${name}`),
    world: createWorldQueries(engine, directory),
  };
}
