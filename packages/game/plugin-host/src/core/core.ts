import type { Engine } from '../engine.ts';
import type { Models } from '../outside/models.ts';
import type { Sounds } from '../outside/sounds.ts';
import type { Walks } from '../world/walks.ts';
import type { EventBus } from './events.ts';
import type { Journal } from './journal.ts';
import type { Names } from './names.ts';
import type { Reporter } from './reporter.ts';
import type { Runner } from './runner.ts';
import type { Timers } from './timers.ts';
import type { Writes } from './writes.ts';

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
