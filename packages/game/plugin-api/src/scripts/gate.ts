// The only part of builders' scripts that every world loads.
import type { ScriptEngine } from '@portalspace/plugin-host';
import { hasScripts, type ScriptActivity } from '@portalspace/protocol';
import type { defineContext } from '../context.ts';
import type { Wiring } from '../wiring.ts';
import type { WorldScripts } from './world-scripts.ts';

export class ScriptGate {
  readonly #wiring: Wiring;
  readonly #sandbox: ScriptEngine | undefined;
  readonly #createContext: ReturnType<typeof defineContext>;
  #scripts: WorldScripts | undefined;
  #isAsked = false;
  #isClosed = false;

  constructor(wiring: Wiring, engines: readonly ScriptEngine[], createContext: ReturnType<typeof defineContext>) {
    this.#wiring = wiring;
    this.#sandbox = engines.find(({ openEvaluator }) => openEvaluator !== undefined);
    this.#createContext = createContext;
  }

  /** Of the script that a thing, a prefab or the world has, by `idOfHolder`. */
  activityOf(holder: string): ScriptActivity {
    return this.#scripts?.activityOf(holder) ?? { running: 0, lines: [] };
  }

  /** Call once a tick, when the plugins have started. */
  update(): void {
    const { engine, runner } = this.#wiring;
    const [scripts, sandbox, source] = [this.#scripts, this.#sandbox, engine.world.placements?.scripts];
    if (scripts) return runner.later(() => scripts.update());
    if (this.#isAsked || !source || !sandbox || !hasScripts(source.list())) return;
    this.#isAsked = true;
    const open = async (): Promise<void> => {
      const { WorldScripts } = await import('./world-scripts.ts');
      if (!this.#isClosed) this.#scripts = new WorldScripts(this.#wiring, source, sandbox, this.#createContext);
    };
    engine.track(open());
  }

  close(): void {
    this.#isClosed = true;
    this.#scripts?.close();
  }
}
