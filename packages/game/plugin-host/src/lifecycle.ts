import { checkPlugin, type Imported, loadCandidate, orderByDependencies } from './candidates.ts';
import { type Candidate, dependenciesOf } from './instance.ts';
import { describeError, type Reporter } from './reporter.ts';
import type { Restarts } from './restarts.ts';
import { Run, type RunNeeds } from './run.ts';
import type { Script, ScriptEngine } from './script-engine.ts';
import { BUILT_IN_KEEPS_NAME, checkStanding, standingOf } from './standing.ts';

/** What is to run from each source: a version, nothing, or what was there before, because the new one did not load. */
export type Offers = ReadonlyMap<string, Offer>;
export type Offer = Script | Imported | undefined | Error;

export interface LifecycleNeeds extends RunNeeds {
  engines: readonly ScriptEngine[];
  reporter: Reporter;
  /** What the operator has set for a plugin, or false if it is turned off. */
  settingsOf(name: string): object | false | undefined;
  /** The plugins that may run, besides the built-in ones and any that replace them. Without a list, all may. */
  names?: readonly string[];
  /** It is one of many hosts that start the same plugins, so their starting is no news. */
  isCopy?: boolean;
  /** Is given the work of restarting, which nobody awaits. */
  track(work: Promise<unknown>): void;
}

export interface Problem {
  name: string;
  text: string;
  /** It is a built-in plugin that has failed, and is yet to be started again. */
  awaitsRestart?: boolean;
}

const isSame = (a: readonly Run[], b: readonly Run[]): boolean =>
  a.length === b.length && a.every((run, i) => run === b[i]);

/** A plugin that has not loaded has no name yet, so it goes by its file's or its folder's. */
const labelOf = (source: string): string =>
  source.replace(/[/\\](?:index\.\w+|main\.(?:lua|fnl))$/i, '').replace(/^.*[/\\]/s, '');

/** Decides which version of which plugin runs, and starts and stops them in the order of their dependencies. */
export class Lifecycle {
  /** By name, in the order in which they started. */
  readonly running = new Map<string, Run>();
  /** By source: why its latest version is not running. */
  readonly problems = new Map<string, Problem>();
  readonly restarts: Restarts;
  readonly #needs: LifecycleNeeds;
  readonly #onChange: (ended?: Run) => void;
  /** By source: the latest version that loaded, and the latest that ran. */
  readonly #wanted = new Map<string, Candidate>();
  readonly #proven = new Map<string, Candidate>();
  /** A version that failed is tried again only on top of other dependencies. */
  readonly #failed = new WeakMap<Candidate, readonly Run[]>();
  readonly #ranks = new Map<string, number>();
  #lastRank = 0;
  #queue = Promise.resolve();
  #queued = 0;
  #isClosed = false;

  constructor(needs: LifecycleNeeds, restarts: Restarts, onChange: (ended?: Run) => void) {
    this.restarts = restarts;
    this.#needs = needs;
    this.#onChange = onChange;
  }

  /** The latest version from each source. */
  get candidates(): Candidate[] {
    return [...this.#wanted.values()];
  }

  get isSettled(): boolean {
    return this.#queued === 0;
  }

  /** Resolves once every plugin that can run does. Failures are reported, and never reject. */
  offer(offers: Offers): Promise<void> {
    return this.#enqueue(async () => {
      let scripts = 0;
      for (const [source, offer] of offers) {
        // Each top level may use its whole budget, and several in a row would pass for a hung process.
        if (offer && 'language' in offer && scripts++ > 0) await new Promise((resolve) => setTimeout(resolve));
        this.#take(source, offer && 'language' in offer ? await this.#prepare(offer) : offer);
      }
      await this.#reconcile();
    });
  }

  /** Stops the plugins that have run away. Call outside the time limit. */
  reap(): void {
    let found = false;
    for (const run of this.running.values()) {
      const { broken, fault, candidate, name } = run.instance;
      if (!broken) continue;
      found = true;
      const fate = candidate.replaceable ? 'will be restarted' : 'is disabled';
      this.#proven.delete(candidate.source!);
      this.#report(candidate.source!, name, `Plugin ${name} ${fate}: ${fault}`);
      this.#noteFailure(candidate, run.dependencies);
      this.#stop(run);
    }
    if (found) this.#needs.track(this.offer(new Map()));
  }

  close(): void {
    this.#isClosed = true;
    for (const run of [...this.running.values()].toReversed()) this.#stop(run);
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    this.#queued++;
    return (this.#queue = this.#queue.then(work).finally(() => this.#queued--));
  }

  #isListed(name: string): boolean {
    const { names } = this.#needs;
    if (!names || names.includes(name)) return true;
    return this.candidates.some(
      ({ replaceable, isConsole, plugin }) => (replaceable ?? isConsole) && plugin.name === name,
    );
  }

  async #prepare(script: Script): Promise<Offer> {
    const engine = this.#needs.engines.find(({ language }) => language === script.language);
    try {
      await engine?.prepare?.();
      return script;
    } catch (error) {
      return error as Error;
    }
  }

  #take(source: string, offer: Offer): void {
    this.problems.delete(source);
    if (offer === undefined) {
      this.#wanted.delete(source);
      this.#proven.delete(source);
      return;
    }
    let candidate: Candidate | undefined;
    try {
      if (offer instanceof Error) throw offer;
      candidate = loadCandidate(this.#needs.engines, offer);
      checkPlugin(candidate.plugin);
      checkStanding(candidate, this.#needs.settingsOf(candidate.plugin.name));
      this.#wanted.set(source, { ...candidate, source });
    } catch (error) {
      const given = candidate?.plugin?.name;
      const name = this.#wanted.get(source)?.plugin.name ?? (typeof given === 'string' ? given : labelOf(source));
      this.#report(
        source,
        name,
        `Plugin ${name} did not load: ${describeError(error, {})}${this.#fallbackNote(source)}`,
      );
    }
  }

  async #reconcile(): Promise<void> {
    const chosen = this.#choose();
    const sources = new Set(Array.from(chosen.values(), ({ source }) => source));
    for (const [name, run] of this.running) {
      if (chosen.has(name) || sources.has(run.instance.candidate.source)) continue;
      this.#stop(run);
      this.#needs.reporter.log('info', run.instance, `Plugin ${name} was unloaded`);
    }
    const { order, loops } = orderByDependencies(chosen);
    for (const name of order) {
      const candidate = chosen.get(name)!;
      const loop = loops.get(name);
      if (loop) this.#refuse(candidate, `its dependencies form a loop: ${loop}.`);
      else await this.#ensure(candidate);
      // It may have been stopped along with a dependency.
      const proven = this.#proven.get(candidate.source!);
      if (proven && proven !== candidate && !this.running.has(name)) await this.#ensure(proven, true);
    }
  }

  /** One for each name that the operator has not turned off. Whoever has a name keeps it. */
  #choose(): Map<string, Candidate> {
    const chosen = new Map<string, Candidate>();
    for (const candidate of this.#wanted.values()) {
      const { name } = candidate.plugin;
      const settings = this.#needs.settingsOf(name);
      if (settings === false || !this.#isListed(name)) continue;
      const rival = chosen.get(name);
      const isRunning = this.running.get(name)?.instance.candidate.source === candidate.source;
      const lead = rival ? standingOf(candidate, settings) - standingOf(rival, settings) : 1;
      const wins = !rival || lead > 0 || (lead === 0 && !candidate.replaceable && isRunning);
      if (wins) chosen.set(name, candidate);
      const [winner, loser] = wins ? [candidate, rival] : [rival, candidate];
      if (loser && !loser.replaceable)
        this.#refuse(
          loser,
          winner.replaceable
            ? BUILT_IN_KEEPS_NAME
            : `${labelOf(winner.source!)} has taken that name, so ${labelOf(loser.source!)} needs another.`,
        );
    }
    return chosen;
  }

  async #ensure(candidate: Candidate, isFallback = false): Promise<void> {
    const { name, dependencies: required = [] } = candidate.plugin;
    const dependencies = dependenciesOf(candidate.plugin).flatMap((other) => this.running.get(other) ?? []);
    const current = this.running.get(name);
    if (current?.instance.candidate === candidate && isSame(current.dependencies, dependencies)) return;
    const failedOn = this.#failed.get(candidate);
    if (this.#isClosed || (failedOn && isSame(failedOn, dependencies))) return;
    const missing = required.find((other) => !this.running.has(other));
    if (missing === undefined) await this.#start(candidate, dependencies, isFallback);
    else if (!isFallback) this.#refuse(candidate, `it needs the plugin ${missing}, which is not running.`);
  }

  async #start(candidate: Candidate, dependencies: Run[], isFallback: boolean): Promise<void> {
    const { settingsOf, reporter } = this.#needs;
    const { name } = candidate.plugin;
    const source = candidate.source!;
    const renamed = this.#runFrom(source);
    const previous = this.running.get(name) ?? renamed;
    const rank = previous?.instance.rank ?? this.#ranks.get(name) ?? ++this.#lastRank;
    const run = new Run(this.#needs, candidate, rank, dependencies);
    previous?.binding.handOver();
    try {
      await run.setUp(settingsOf(name) || {});
      if (this.#isClosed || dependencies.some(({ instance }) => !instance.isRunning)) return run.end();
      for (const old of new Set([previous, renamed])) if (old) this.#stop(old);
      run.activate();
    } catch (error) {
      run.end();
      const text = `Plugin ${name} failed in setup: ${describeError(error, candidate)}${this.#fallbackNote(source)}`;
      if (this.problems.get(source)?.text !== text) this.#report(source, name, text, error, candidate);
      this.#noteFailure(candidate, dependencies);
      return this.#onChange();
    }
    if (renamed) this.#ranks.delete(renamed.instance.name);
    this.#ranks.set(name, rank);
    this.running.set(name, run);
    this.#proven.set(source, candidate);
    if (!isFallback) this.problems.delete(source);
    reporter.forgetRepeats();
    reporter.log(
      this.#needs.isCopy ? 'debug' : 'info',
      run.instance,
      `Plugin ${name} ${previous ? 'was reloaded' : 'is enabled'}`,
    );
    if (!candidate.replaceable && this.candidates.some((other) => other.replaceable && other.plugin.name === name))
      reporter.log('warn', run.instance, `Plugin ${name} replaces the built-in one. To keep both, rename yours.`);
    this.#onChange();
  }

  /** Call once it has been reported. */
  #noteFailure(candidate: Candidate, dependencies: readonly Run[]): void {
    this.#failed.set(candidate, dependencies);
    if (!candidate.replaceable) return;
    this.problems.get(candidate.source!)!.awaitsRestart = true;
    this.restarts.schedule(candidate.plugin.name, () => {
      const retry = (): Promise<void> => {
        this.#failed.delete(candidate);
        return this.#reconcile();
      };
      this.#needs.track(this.#enqueue(retry));
    });
  }

  /** Those that depend on it go first. */
  #stop(run: Run): void {
    if (this.running.get(run.instance.name) !== run) return;
    for (const other of [...this.running.values()].toReversed())
      if (other.dependencies.includes(run)) this.#stop(other);
    this.running.delete(run.instance.name);
    run.end();
    this.#onChange(run);
  }

  #runFrom(source: string): Run | undefined {
    return [...this.running.values()].find(({ instance }) => instance.candidate.source === source);
  }

  #fallbackNote(source: string): string {
    return this.#runFrom(source) ? '\nIts previous version is still running.' : '';
  }

  #refuse({ source, plugin: { name } }: Candidate, why: string): void {
    const text = `Plugin ${name} cannot start: ${why}`;
    if (this.problems.get(source!)?.text !== text) this.#report(source!, name, text);
  }

  #report(source: string, name: string, text: string, error?: unknown, candidate?: Candidate): void {
    const { reporter } = this.#needs;
    this.problems.set(source, { name, text: reporter.redact(text) });
    reporter.announce(name, text, error, candidate);
  }
}
