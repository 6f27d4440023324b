import type { CompiledModel } from '@portalspace/gltf';
import type { MapNow } from '@portalspace/protocol';
import type { Plugin } from '@portalspace/sdk';
import type { ChunkKey } from '@portalspace/space';
import type { SoundFile } from './assets/sounds.ts';
import type { Engine } from './engine.ts';
import { Catalogue } from './entities/catalogue.ts';
import { follow } from './entities/changes.ts';
import { admit, type Applicant, type Verdict } from './input/admission.ts';
import { dispatch, type PlayerMessage } from './input/messages.ts';
import { candidateOf } from './loading/candidates.ts';
import { Costs, type HandlerCost, type PluginStatus } from './loading/costs.ts';
import { Lifecycle, type Offers } from './loading/lifecycle.ts';
import { Strays } from './loading/strays.ts';
import { createParts, type Parts } from './parts.ts';
import type { Route } from './routes.ts';
import { viewMap } from './ui/map.ts';

/** Handlers can answer one another's changes for ever. What is left after this many rounds waits for the next phase. */
const ROUNDS_MAX = 8;
const SAVE_PERIOD_TICKS = 15;

/** Runs the plugins of one world. Plugins are trusted: their mistakes are contained, but this is no sandbox. */
export class PluginHost {
  readonly catalogue: Catalogue;
  readonly strays: Strays;
  readonly #parts: Parts;
  readonly #lifecycle: Lifecycle;
  readonly #costs: Costs;
  /** What players have sent since the last tick. Each connection's rate limit bounds it. */
  readonly #messages: { playerId: number; message: PlayerMessage }[] = [];
  /** How many of this tick's changes have been followed. */
  #followed = 0;
  /** Whether placements and saved entities may have an archetype that they lacked. */
  #mustWake = false;

  constructor(engine: Engine) {
    this.#parts = createParts(engine, () => (this.#mustWake = true));
    this.#lifecycle = new Lifecycle(this.#parts, (ended) => {
      if (ended) this.#costs.take(ended.instance);
      this.#mustWake = true;
      this.#parts.actions.refresh();
      // Those that start next must find the world as this one's setup has left it.
      if (!ended) this.#applyWrites();
    });
    this.catalogue = new Catalogue(this.#parts, () =>
      Array.from(this.#lifecycle.running.values(), (run) => run.instance),
    );
    this.strays = new Strays(this.#parts.core, this.#lifecycle);
    this.#costs = new Costs(this.#lifecycle);
    this.#parts.commands.addBuiltIn('plugins', {
      help: 'List the plugins, and what each costs',
      run: ({ player }) => this.#costs.tell(player),
    });
  }

  get status(): PluginStatus[] {
    return this.#costs.list();
  }

  /** How much plugins hold. It stays level across reloads. */
  get census(): Record<'handlers' | 'timers' | 'entities' | 'commands' | 'triggers' | 'hudItems', number> {
    const { core, directory, commands, triggers, screens } = this.#parts;
    return {
      handlers: core.events.listenerCount,
      timers: core.timers.size,
      entities: directory.size,
      commands: commands.size,
      triggers: triggers.size,
      hudItems: screens.size,
    };
  }

  /** The names of all that have loaded, whether or not they run. */
  get names(): string[] {
    return this.#lifecycle.candidates.map(({ plugin }) => plugin.name);
  }

  /** Adds, replaces and removes plugins. One that fails is reported, and leaves nothing behind. */
  async offer(offers: Offers): Promise<void> {
    await this.#lifecycle.offer(offers);
    this.#applyWrites();
  }

  /** Starts imported plugins, each in place of any of its name. Resolves with the failures. */
  async enable(...plugins: Plugin[]): Promise<string[]> {
    const sources = plugins.map((plugin) => String(plugin?.name));
    await this.offer(new Map(plugins.map((plugin, index) => [sources[index], candidateOf(plugin)])));
    return sources.flatMap((source) => this.#lifecycle.problems.get(source)?.text ?? []);
  }

  /** Where a running plugin's own files are. */
  folderOf(name: string): string | undefined {
    return this.#lifecycle.running.get(name)?.instance.candidate.folder;
  }

  findRoute(method: string, plugin: string, path: string): Route | undefined {
    return this.#parts.routes.find(method, plugin, path);
  }

  findModel(revision: string): Promise<CompiledModel> | undefined {
    return this.#parts.core.models.find(revision);
  }

  findSound(id: string): SoundFile | undefined {
    return this.#parts.core.sounds.find(id);
  }

  /** The handler that has taken the most time since this was last called. */
  takeCostliest(): HandlerCost | undefined {
    return this.#costs.takeCostliest();
  }

  /** What the world's placement source has for this landblock has changed. */
  refreshPlacements(landblock: ChunkKey): void {
    this.#parts.stored.load(landblock);
  }

  admit(applicant: Applicant): Promise<Verdict> {
    return admit(this.#parts.core, applicant);
  }

  /** What a player's world map shows, or a spectator's. */
  viewMap(playerId: number | undefined): Promise<MapNow> {
    return viewMap(this.#parts.core, this.#parts.directory.players, playerId);
  }

  /** It is dealt with in the next tick. */
  receive(playerId: number, message: PlayerMessage): void {
    this.#messages.push({ playerId, message });
  }

  /** The player is back on a new connection. */
  resumed(playerId: number): void {
    const { core, directory, screens, actions, dialogs } = this.#parts;
    core.runner.later(() => {
      const player = directory.players.get(playerId);
      if (!player) return;
      dialogs.dismiss(player);
      screens.reset(player);
      actions.reset(player);
      core.events.queue('playerResumed', player);
    });
  }

  /** The plugins' phase of a tick, after everything has moved. It is queued whole, so that it shares one time limit. */
  tick(): void {
    const parts = this.#parts;
    const { core, directory } = parts;
    const { runner, events } = core;
    const { tick } = core.engine.sim;
    this.#follow();
    for (const { playerId, message } of this.#messages.splice(0)) {
      runner.later(() => {
        const player = directory.players.get(playerId);
        if (player) dispatch(parts, player, message);
      });
    }
    runner.later(() => parts.triggers.update(directory.players.values()));
    runner.later(() => core.timers.update());
    runner.later(() => events.queue('tick', tick));
    runner.drain();
    parts.spawner.update();
    parts.dialogs.update();
    parts.actions.update(tick);
    core.models.update(() => directory.live());
    core.reporter.update(tick);
    this.#costs.update(tick);
    if (tick % SAVE_PERIOD_TICKS === 0) for (const { saved } of this.#lifecycle.running.values()) saved.storePlaces();
  }

  /** Ends a phase: applies what plugins have written, and tells them of what has changed. */
  settle(): void {
    const { core, screens, actions, directory } = this.#parts;
    for (let round = 0; round < ROUNDS_MAX; round++) {
      this.#applyWrites();
      this.#follow();
      if (this.#mustWake) this.#wake();
      if (core.runner.isIdle) break;
      core.runner.drain();
    }
    screens.send();
    actions.send(directory.players.values());
  }

  /** Call when the simulation has cleared its changes. */
  endTick(): void {
    this.#followed = 0;
  }

  /** Unloads every plugin, the last loaded first. */
  dispose(): void {
    this.#lifecycle.close();
    this.#parts.core.reporter.forgetRepeats();
  }

  #applyWrites(): void {
    const { writes, engine } = this.#parts.core;
    this.#lifecycle.reap();
    writes.commit();
    engine.inbox.flush();
  }

  #follow(): void {
    const { changes } = this.#parts.core.engine.sim;
    while (this.#followed < changes.length) follow({ ...this.#parts.core, ...this.#parts }, changes[this.#followed++]);
  }

  #wake(): void {
    this.#mustWake = false;
    this.#parts.core.runner.later(() => {
      this.#parts.placements.wakeAll();
      this.#parts.stored.wakeAll();
      for (const { saved } of this.#lifecycle.running.values()) saved.restore();
    });
  }
}
