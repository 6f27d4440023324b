import type { EventBus, Journal, Reporter, Runner, Timers, Writes } from '@portalspace/plugin-host';
import type { Models } from './assets/models.ts';
import type { Sounds } from './assets/sounds.ts';
import type { Engine } from './engine.ts';
import type { Names } from './fields/names.ts';
import type { Walks } from './world/walks.ts';

/** What every part of the host builds on. */
export interface Core {
  engine: Engine;
  runner: Runner;
  writes: Writes;
  journal: Journal;
  events: EventBus;
  timers: Timers;
  reporter: Reporter;
  models: Models;
  names: Names;
  sounds: Sounds;
  walks: Walks;
}
