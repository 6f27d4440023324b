import { Gone, isEnding, messageOf } from './errors.ts';
import type { Candidate } from './instance.ts';
import type { Lifecycle } from './lifecycle.ts';
import { describeError, type Reporter } from './reporter.ts';
import type { Runner } from './runner.ts';

/** Finds the plugin behind what happens outside the calls that the host makes. */
export class Strays {
  readonly #runner: Runner;
  readonly #reporter: Reporter;
  readonly #lifecycle: Lifecycle;

  constructor(runner: Runner, reporter: Reporter, lifecycle: Lifecycle) {
    this.#runner = runner;
    this.#reporter = reporter;
    this.#lifecycle = lifecycle;
  }

  /** False in a library's own callbacks, which only a stack gives away. */
  get isPluginRunning(): boolean {
    return this.#runner.watchdog.isLimited() || this.#runner.looping !== undefined;
  }

  /** The plugin whose code is innermost in an error's stack. */
  originOf(error: unknown): Candidate | undefined {
    const stack = error instanceof Error ? String(error.stack) : '';
    const running = Array.from(this.#lifecycle.running.values(), ({ instance }) => instance.candidate);
    const depthOf = ({ stacks }: Candidate): number => stacks?.depthIn(stack) ?? -1;
    return [...running, ...this.#lifecycle.candidates]
      .filter((candidate) => depthOf(candidate) >= 0)
      .toSorted((a, b) => depthOf(a) - depthOf(b))[0];
  }

  /** Names the plugin and the line at which an error was made, after its message. */
  describe(error: Error): string {
    const origin = this.originOf(error);
    return origin ? `${describeError(error, origin)}, in plugin ${origin.plugin.name}` : messageOf(error);
  }

  /** For an error that nothing caught. Returns whether it came from a plugin, in which case it has been dealt with. */
  claim(error: unknown): boolean {
    if (isEnding(error)) return true;
    const origin = this.originOf(error);
    const name = origin?.plugin.name ?? '';
    const instance = origin ? this.#lifecycle.running.get(name)?.instance : this.#runner.looping?.owner.plugin;
    if (instance) this.#reporter.failure(instance, 'work that it did not await', error);
    else if (error instanceof Gone) return true;
    else if (origin)
      this.#reporter.announce(name, `Plugin ${name} failed while not running: ${describeError(error, origin)}`);
    return (instance ?? origin) !== undefined;
  }
}
