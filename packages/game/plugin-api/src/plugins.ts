import {
  type Binding,
  type Instance,
  type Offers,
  type Owner,
  PluginHost,
  type PluginStatus,
  type Scripting,
} from '@portalspace/plugin-host';
import type { MapNow } from '@portalspace/protocol';
import type { Plugin, Where } from '@portalspace/sdk';
import type { ChunkKey, Place, Position } from '@portalspace/space';
import type { Trees } from './animation/trees.ts';
import type { PluginFiles } from './assets/plugin-files.ts';
import { defineContext } from './context.ts';
import type { Engine } from './engine.ts';
import { Catalogue } from './entities/catalogue.ts';
import { SavedEntities } from './entities/saved.ts';
import { admit, type Applicant, type Verdict } from './input/admission.ts';
import { listPlugins } from './input/list-plugins.ts';
import type { PlayerMessage } from './input/messages.ts';
import { Inspection } from './inspection.ts';
import { Migrations } from './migrations.ts';
import type { Route } from './routes.ts';
import { ScriptGate } from './scripts/gate.ts';
import { readSettings } from './settings.ts';
import { StagedStorage } from './storage.ts';
import { limitStores } from './storage-limits.ts';
import { viewMap } from './ui/map.ts';
import { wire, type Wiring } from './wiring.ts';
import { readPlace } from './world/places.ts';
import { createPluginRandom } from './world/random.ts';
import type { Letter } from './worlds/game-port.ts';
import { wearerOf } from './entities/wearers.ts';
import { deliver } from './worlds/worlds.ts';

const SAVE_PERIOD_TICKS = 15;

/** The plugins of one world as its runtime sees them: a host, bound to the API. */
export class WorldPlugins {
  readonly host: PluginHost;
  readonly catalogue: Catalogue;
  readonly inspection: Inspection;
  readonly scripts: ScriptGate;
  readonly #wiring: Wiring;
  readonly #createContext: ReturnType<typeof defineContext>;
  readonly #saved = new WeakMap<Instance, SavedEntities>();
  /** How many of this tick's changes have been followed. */
  #followed = 0;
  /** Whether placements and saved entities may have an archetype that they lacked. */
  #mustWake = false;

  constructor(engine: Engine, scripting: Scripting, files: PluginFiles) {
    this.#wiring = wire(engine, scripting, files, () => (this.#mustWake = true));
    this.inspection = new Inspection(this.#wiring);
    this.#createContext = defineContext(this.#wiring);
    this.scripts = new ScriptGate(this.#wiring, scripting.engines, this.#createContext);
    const { runner, writes, reporter, timers, actions, commands, models, spawner, stored, choices } = this.#wiring;
    this.host = new PluginHost({
      engines: scripting.engines,
      runner,
      writes,
      reporter,
      timers,
      clock: engine.sim,
      settingsOf: engine.settingsOf,
      names: engine.pluginNames,
      isCopy: engine.world.template !== undefined,
      track: engine.track,
      bind: (owner) => this.#bind(owner),
      changed: () => {
        this.#mustWake = true;
        actions.refresh();
      },
      applyWrites: engine.applyWrites,
    });
    this.catalogue = new Catalogue({ runner, models, spawner, stored, choices }, () => this.host.running);
    commands.addBuiltIn('plugins', {
      help: 'List the plugins, and what each costs',
      run: ({ player }) => listPlugins(this.status, player),
    });
  }

  get status(): PluginStatus[] {
    return this.host.status;
  }

  /** Whether anything waits to be run or committed. */
  get hasWork(): boolean {
    const { engine, runner, writes } = this.#wiring;
    return this.#mustWake || !runner.isIdle || !writes.isEmpty || this.#followed < engine.sim.changes.length;
  }

  offer(offers: Offers): Promise<void> {
    return this.host.offer(offers);
  }

  enable(...plugins: Plugin[]): Promise<string[]> {
    return this.host.enable(...plugins);
  }

  get trees(): Pick<Trees, 'store' | 'list' | 'originalOf'> {
    return this.#wiring.trees;
  }

  findRoute(method: string, plugin: string, path: string): Route | undefined {
    return this.#wiring.routes.find(method, plugin, path);
  }

  /** What the world's placement source has for this chunk has changed. */
  refreshPlacements(chunk: ChunkKey): void {
    this.#wiring.stored.load(chunk);
  }

  admit(applicant: Applicant): Promise<Verdict> {
    const { engine, runner, events, reporter } = this.#wiring;
    return admit({ engine, runner, events, reporter }, applicant);
  }

  /** Throws for what is no place in this world. */
  readPlace(where: Where): Place {
    return readPlace(this.#wiring.engine, where);
  }

  /** An event has come from a plugin's copy in another world. */
  deliver(letter: Letter): void {
    deliver(this.#wiring, letter);
  }

  /** What a player's world map shows, or a spectator's. */
  viewMap(playerId: number | undefined): Promise<MapNow> {
    const { engine, runner, events, views, directory } = this.#wiring;
    return viewMap({ engine, runner, events, views }, directory.players, playerId);
  }

  /** It is dealt with in the next tick. */
  receive(playerId: number, message: PlayerMessage): void {
    this.#wiring.messages.receive(playerId, message);
  }

  /** The player is back on a new connection. */
  resumed(playerId: number): void {
    this.#wiring.messages.resumed(playerId);
  }

  /** The player fell off the world, and has been brought back. */
  fell(playerId: number, from: Position): void {
    const { runner, events, directory } = this.#wiring;
    runner.later(() => {
      const player = directory.players.get(playerId);
      if (player) events.queue('playerFell', { player, from });
    });
  }

  /** The plugins' phase of a tick, after everything has moved. It is queued whole, so that it shares one time limit. */
  tick(): void {
    const { engine, runner, events, timers, messages, triggers, directory, spawner, dialogs, actions, models } =
      this.#wiring;
    const { tick } = engine.sim;
    this.#follow();
    if (this.host.isSettled) this.scripts.update();
    messages.update();
    this.#wiring.chat.update(tick);
    this.#wiring.figures.update(this.host.isSettled);
    runner.later(() => triggers.update(directory.players.values()));
    runner.later(() => timers.update());
    runner.later(() => events.queue('tick', tick));
    runner.drain();
    spawner.update();
    dialogs.update();
    actions.update(tick);
    this.#wiring.fitting.update();
    models.update(() => [...directory.live().map(wearerOf), ...this.#wiring.land.wearers]);
    this.#wiring.land.update();
    this.host.update(tick);
    this.#wiring.stored.reportUnmatched();
    if (tick % SAVE_PERIOD_TICKS === 0) for (const saved of this.#allSaved()) saved.storePlaces();
  }

  /** Puts what plugins have written into the inbox. */
  commit(): void {
    this.host.reap();
    this.#wiring.writes.commit();
  }

  /** Tells plugins of what has changed. Returns false if there was nothing to run. */
  react(): boolean {
    const { runner } = this.#wiring;
    this.#follow();
    if (this.#mustWake) this.#wake();
    if (runner.isIdle) return false;
    runner.drain();
    return true;
  }

  sendUi(): void {
    const { screens, views, chat, actions, directory } = this.#wiring;
    screens.send();
    views.send();
    chat.send();
    actions.send(directory.players.values());
  }

  /** Call when the simulation has cleared its changes. */
  endTick(): void {
    this.#followed = 0;
  }

  /** Unloads every plugin, the last loaded first. */
  dispose(): void {
    this.scripts.close();
    this.host.close();
    this.#wiring.models.close();
  }

  #bind(owner: Owner): Binding {
    const { engine, runner, journal, writes, reporter, models, spawner, directory } = this.#wiring;
    const { plugin } = owner;
    models.addPlugin(plugin);
    const migrations = new Migrations({ engine, journal }, plugin);
    const values = new StagedStorage({ engine, journal, writes }, plugin, plugin.name, (stored, id) =>
      migrations.of(stored, id),
    );
    // No plugin's name has a slash. Saved worlds depend on this one.
    const entities = new StagedStorage({ engine, journal, writes }, plugin, `${plugin.name}/entities`);
    const saved = new SavedEntities({ engine, journal, runner, reporter }, spawner, owner, entities.storage);
    this.#saved.set(plugin, saved);
    return {
      createContext: (given) =>
        this.#createContext(owner, {
          settings: readSettings(engine, reporter, plugin, given),
          random: createPluginRandom(engine.sim.seed, plugin.name),
          ...limitStores(engine, owner, { storage: values.storage, gameValues: migrations.ofGame(), saved }),
        }),
      rehearse: () => migrations.rehearse(directory.players.keys()),
      activate() {
        values.commit();
        entities.commit();
      },
      handOver: () => saved.storePlaces(),
    };
  }

  #allSaved(): SavedEntities[] {
    return this.host.running.map((plugin) => this.#saved.get(plugin)!);
  }

  #follow(): void {
    const { changes } = this.#wiring.engine.sim;
    while (this.#followed < changes.length) this.#wiring.follow(changes[this.#followed++]);
  }

  #wake(): void {
    const { runner, placements, stored } = this.#wiring;
    this.#mustWake = false;
    runner.later(() => {
      placements.wakeAll();
      stored.wakeAll();
      for (const saved of this.#allSaved()) saved.restore();
    });
  }
}
