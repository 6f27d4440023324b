import type { Logger } from '@portalspace/common';
import { loadBounds, loadShape } from '@portalspace/mover';
import type { Engine, GamePort } from '@portalspace/plugin-api';
import type { PlacementSource } from '@portalspace/sdk';
import type { Simulation } from '@portalspace/sim';
import {
  CELL_NOTATION,
  type ModelAddress,
  type ModelKey,
  type ModelLibrary,
  type Place,
  type Position,
  resolveModelName,
  type WorldSource,
} from '@portalspace/space';
import type { ChunkSupply } from './chunks.ts';
import type { Connections } from './connections.ts';
import type { DayClock } from './day-clock.ts';
import type { Inbox } from './inbox.ts';
import type { Roster } from './roster.ts';
import { encodeValue } from './saving/encode.ts';
import type { Saves } from './saving/saves.ts';
import type { Streaming } from './streaming.ts';

/** What a runtime is given only for its plugins' sake. */
export interface EngineOptions {
  /** Absent in a world that is only a `terrain`. */
  source?: WorldSource;
  pause?: ChunkSupply['pause'];
  /** For `ctx.world.id`. The default is `world`. */
  id?: string;
  name?: string;
  places?: ReadonlyMap<string, Place>;
  /** The bundled models' keys by name, and their library. */
  bundled?: { models: ReadonlyMap<string, ModelKey>; library: ModelLibrary };
  /** What has been imported or built. */
  placements?: PlacementSource;
  /** What builders have drawn and removed, for routes. */
  builtRoads?: Engine['world']['builtRoads'];
  /** By plugin name: its settings, or false to turn it off. */
  pluginSettings?: Readonly<Record<string, object | false>>;
}

interface EngineParts extends EngineOptions {
  log: Logger;
  sim: Simulation;
  inbox: Inbox;
  streaming: Streaming;
  saves: Saves;
  day: DayClock;
  works: Engine['works'];
  roster: Roster;
  connections: Connections;
  game: GamePort;
  /** For an instance, the id of the world that it was opened from. */
  template: string | undefined;
  pluginNames: readonly string[] | undefined;
  spawnPosition(): Position;
  applyWrites(): void;
  takePicture: Engine['takePicture'];
}

/** A runtime as its plugin host sees it. */
export function createEngine(parts: EngineParts): Engine {
  const { log, sim, inbox, streaming, saves, roster, connections, source, pause, bundled, pluginSettings = {} } = parts;
  async function fromLibrary<T>(
    model: string,
    load: (library: ModelLibrary, key: ModelKey, address: ModelAddress) => Promise<T>,
  ): Promise<T | undefined> {
    const address = resolveModelName(model, bundled?.models ?? new Map());
    const library = address?.library === 'bundled' ? bundled?.library : source?.models;
    return address && library && load(library, address.id, address);
  }
  return {
    sim,
    log,
    inbox,
    applyWrites: parts.applyWrites,
    day: parts.day,
    works: parts.works,
    game: parts.game,
    records: saves.records,
    pluginNames: parts.pluginNames,
    encodeValue,
    world: {
      id: parts.id ?? 'world',
      template: parts.template,
      name: parts.name ?? source?.name ?? '',
      get spawn() {
        return parts.spawnPosition();
      },
      places: parts.places ?? new Map(),
      bounds: source?.bounds,
      notation: source?.notation ?? CELL_NOTATION,
      hasChunks: source !== undefined,
      bundledModels: bundled?.models,
      placements: parts.placements,
      land: source?.land,
      roads: source?.roads,
      builtRoads: parts.builtRoads,
      pause,
      startAgeSeconds: saves.startAgeSeconds,
    },
    storageOf: (name) => saves.storageOf(name),
    settingsOf: (name) => (Object.hasOwn(pluginSettings, name) ? pluginSettings[name] : undefined),
    memberOf: (id) => roster.byId(id),
    send: (id, message) => roster.byId(id)?.downlink?.post(message),
    sendToOnlookers: (message, notice) => connections.sendToOnlookers(message, notice),
    broadcast: (message) => connections.broadcast(message),
    focus: (id, focus) => connections.focus(id, focus),
    setSpectatorView: (view, focus) => connections.setSpectatorView(view, focus ?? parts.spawnPosition()),
    reach: (place) => streaming.reach(place),
    takePicture: parts.takePicture,
    loadShape: (model) => fromLibrary(model, (library, key) => loadShape(library, key, pause)),
    loadBounds: (model) => fromLibrary(model, loadBounds),
    loadRig: (model, commands) =>
      fromLibrary(model, async (library, _, address) => library.loadRig?.(address, commands)),
    track: (work) => streaming.track(work),
    trackSolid: (work) => streaming.trackSolid(work),
  };
}
