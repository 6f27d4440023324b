import type { Logger } from '@portalspace/common';
import type { Records } from '@portalspace/dats';
import { loadBounds, loadShape } from '@portalspace/mover';
import type { Engine } from '@portalspace/plugin-api';
import type { PlacementSource } from '@portalspace/sdk';
import type { Simulation } from '@portalspace/sim';
import { type Place, type Position, resolveModelName } from '@portalspace/space';
import type { Connections } from './connections.ts';
import type { DayClock } from './day-clock.ts';
import type { Inbox } from './inbox.ts';
import type { LandblockSource } from './landblocks.ts';
import type { Roster } from './roster.ts';
import type { Saves } from './saving/saves.ts';
import type { Streaming } from './streaming.ts';

/** What a runtime is given only for its plugins' sake. */
export interface EngineOptions {
  name?: string;
  places?: ReadonlyMap<string, Place>;
  /** The bundled models' Setup ids by name, and their records. */
  bundled?: { models: ReadonlyMap<string, number>; records: Records };
  /** The folder in which compiled models are kept between starts. */
  modelCache?: string;
  /** What has been imported or built. */
  placements?: PlacementSource;
  /** By plugin name: its settings, or false to turn it off. */
  pluginSettings?: Readonly<Record<string, object | false>>;
}

interface EngineParts extends EngineOptions {
  log: Logger;
  landblocks?: LandblockSource;
  sim: Simulation;
  inbox: Inbox;
  streaming: Streaming;
  saves: Saves;
  day: DayClock;
  roster: Roster;
  connections: Connections;
  spawnPosition(): Position;
}

/** A runtime as its plugin host sees it. */
export function createEngine(parts: EngineParts): Engine {
  const { log, sim, inbox, streaming, saves, roster, connections, landblocks, bundled, pluginSettings = {} } = parts;
  async function fromRecords<T>(
    model: string,
    load: (records: Records, id: number) => Promise<T>,
  ): Promise<T | undefined> {
    const address = resolveModelName(model, bundled?.models ?? new Map());
    const records = address?.library === 'bundled' ? bundled?.records : landblocks?.records;
    return address && records && load(records, address.id);
  }
  return {
    sim,
    log,
    modelCache: parts.modelCache,
    inbox,
    day: parts.day,
    world: {
      name: parts.name ?? landblocks?.region.name ?? '',
      get spawn() {
        return parts.spawnPosition();
      },
      places: parts.places ?? new Map(),
      hasLandblocks: landblocks !== undefined,
      bundledModels: bundled?.models,
      placements: parts.placements,
      startAgeSeconds: saves.startAgeSeconds,
    },
    storageOf: (name) => saves.storageOf(name),
    settingsOf: (name) => (Object.hasOwn(pluginSettings, name) ? pluginSettings[name] : undefined),
    memberOf: (id) => roster.byId(id),
    send: (id, message) => roster.byId(id)?.seat?.post(message),
    broadcast: (message) => connections.broadcast(message),
    reach: (place) => streaming.reach(place),
    loadShape: (model) => fromRecords(model, (records, id) => loadShape(records, id, landblocks?.pause)),
    loadBounds: (model) => fromRecords(model, loadBounds),
    track: (work) => streaming.track(work),
    trackSolid: (work) => streaming.trackSolid(work),
  };
}
