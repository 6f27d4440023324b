import type { Runtime } from '@portalspace/runtime';
import { Recording } from './recording.ts';

/** A page asks twice a second. Once nobody has for this long, the probe is taken out. */
const UNWATCHED_MS = 3000;
/** How long a recording that has stopped can still be saved. */
const KEPT_MS = 600_000;

/** Records the worlds that someone is watching, and no others. */
export class Profiler {
  readonly #recordings = new WeakMap<Runtime, { recording: Recording; timer: NodeJS.Timeout }>();

  /** Begins a recording, or keeps one going. */
  watch(runtime: Runtime): Recording {
    const known = this.#recordings.get(runtime);
    const recording = known && runtime.probe ? known.recording : new Recording();
    runtime.probe = recording;
    this.#keep(runtime, recording, UNWATCHED_MS, () => this.stop(runtime));
    return recording;
  }

  stop(runtime: Runtime): void {
    const recording = this.latestOf(runtime);
    runtime.probe = undefined;
    if (recording) this.#keep(runtime, recording, KEPT_MS, () => this.#recordings.delete(runtime));
  }

  latestOf(runtime: Runtime): Recording | undefined {
    return this.#recordings.get(runtime)?.recording;
  }

  #keep(runtime: Runtime, recording: Recording, ms: number, then: () => void): void {
    clearTimeout(this.#recordings.get(runtime)?.timer);
    this.#recordings.set(runtime, { recording, timer: setTimeout(then, ms).unref() });
  }
}
