// Starts and ends builders' scripts in one world. It is loaded when a world first has one.
import type { PoolLimits, ScriptEngine } from '@portalspace/plugin-host';
import { readScriptError, type ScriptActivity } from '@portalspace/protocol';
import type { ScriptList, ScriptSource } from '@portalspace/sdk';
import type { Wiring } from '../wiring.ts';
import { Output } from './output.ts';
import { type RunNeeds, ScriptRun, type Task } from './script-run.ts';
import { idsIn, isSameTask, tasksOf } from './tasks.ts';

/** Scripts beyond these wait until others end. */
const RUNNING_MAX = { author: 300, world: 500 };
/** A process may run many worlds and instances. */
const IN_PROCESS_MAX = 2000;
const ENTITIES_MAX = 4000;
/** Opening a sandbox takes some milliseconds. */
const STARTS_PER_TICK = 2;
const REVIEW_PERIOD_TICKS = 15;
/** For all of one author's scripts in a world. */
const POOL: PoolLimits = {
  fuel: 2_000_000,
  leastFuel: 10_000,
  holdings: 2000,
  most: { 'ctx.triggers.add': 16 },
};

interface Entry {
  task: Task;
  run?: ScriptRun;
  /** Why it is not running. */
  hindrance?: string;
  /** It stays so until it is saved again, or its things are loaded again. */
  isStopped?: boolean;
}

let runningInProcess = 0;

const isOrphan = ({ things }: Task): boolean => things.length > 0 && !things.some(({ exists }) => exists);

export class WorldScripts {
  readonly #wiring: Wiring;
  readonly #source: ScriptSource;
  readonly #needs: RunNeeds;
  readonly #entries = new Map<string, Entry>();
  readonly #output = new Output();
  readonly #pools = new Map<string | undefined, PoolLimits>();
  #seen: { list: ScriptList; revision: number } | undefined;
  #ids: { list: ScriptList; all: Set<string> } | undefined;
  /** Whether a script may be waiting for its turn to start, or to be cleared away. */
  #isDue = false;
  #starting = 0;

  constructor(wiring: Wiring, source: ScriptSource, sandbox: ScriptEngine, createContext: RunNeeds['createContext']) {
    this.#wiring = wiring;
    this.#source = source;
    this.#needs = {
      ...wiring,
      sandbox,
      createContext,
      pluginsFolder: source.pluginsFolder,
      exists: (id) => this.#exists(id),
      assertRoomForEntity: () => this.#assertRoomForEntity(),
      write: ({ holder, script }, kind, text) => this.#output.add(holder, { kind, text, version: script.savedAt }),
      stopped: (task, why) => this.#noteStop(task, why),
    };
  }

  activityOf(holder: string): ScriptActivity {
    const entries = [...this.#entries.values()].filter(({ task }) => task.holder === holder);
    return {
      running: entries.filter(({ run, isStopped }) => run && !isStopped).length,
      hindrance: entries.find(({ hindrance }) => hindrance !== undefined)?.hindrance,
      lines: this.#output.of(holder),
    };
  }

  #follow(): void {
    const [list, { stored }] = [this.#source.list(), this.#wiring];
    if (this.#seen?.list === list && this.#seen.revision === stored.revision) return;
    this.#seen = { list, revision: stored.revision };
    const tasks = new Map(tasksOf(list, stored.scripted).map((task) => [task.id, task]));
    for (const [id, entry] of this.#entries) {
      if (tasks.has(id) && isSameTask(tasks.get(id)!, entry.task)) continue;
      this.#entries.delete(id);
      // So that a prefab's next run finds its things as the first one did.
      this.#end(entry, true);
    }
    for (const [id, task] of tasks) if (!this.#entries.has(id)) this.#entries.set(id, { task });
    this.#isDue = true;
  }

  /** Call from a step, once a tick. */
  update(): void {
    this.#follow();
    // Things that have just been reset come alive first.
    if (this.#seen!.revision !== this.#wiring.stored.revision) return;
    for (const { run, task } of this.#entries.values()) this.#isDue ||= run !== undefined && isOrphan(task);
    if (!this.#isDue && this.#wiring.engine.sim.tick % REVIEW_PERIOD_TICKS !== 0) return;
    this.#isDue = false;
    const counts = new Map<string | undefined, number>();
    for (const entry of this.#entries.values()) {
      this.#review(entry);
      const { author } = entry.task.script;
      if (entry.run) counts.set(author, (counts.get(author) ?? 0) + 1);
    }
    let inWorld = [...counts.values()].reduce((sum, count) => sum + count, 0);
    for (const entry of this.#entries.values()) {
      if (entry.run ?? entry.isStopped) continue;
      const { script } = entry.task;
      const byAuthor = counts.get(script.author) ?? 0;
      entry.hindrance =
        this.#source.objectionTo?.(script) ??
        lackOfRoom(script.author === undefined ? 0 : byAuthor, inWorld, this.#source);
      if (entry.hindrance !== undefined || isOrphan(entry.task)) continue;
      if (this.#starting >= STARTS_PER_TICK) return void (this.#isDue = true);
      this.#start(entry);
      counts.set(script.author, byAuthor + 1);
      inWorld++;
    }
  }

  close(): void {
    for (const entry of this.#entries.values()) this.#end(entry, false);
    this.#entries.clear();
  }

  /** Ends a script that may run no longer. */
  #review(entry: Entry): void {
    const { run, task } = entry;
    if (!run) return;
    if (run.fault !== undefined) this.#noteStop(task, `The script was stopped: ${run.fault}`);
    if (this.#source.objectionTo?.(task.script) !== undefined) return this.#end(entry, true);
    if (isOrphan(task)) Object.assign(entry, { isStopped: true, hindrance: 'Its thing was removed while it ran.' });
    if (entry.isStopped) this.#end(entry, false);
  }

  #start(entry: Entry): void {
    const { author } = entry.task.script;
    if (!this.#pools.has(author)) this.#pools.set(author, { ...POOL });
    entry.run = new ScriptRun(this.#needs, entry.task);
    runningInProcess++;
    this.#starting++;
    this.#wiring.engine.track(entry.run.start(this.#pools.get(author)!).finally(() => this.#starting--));
  }

  /** With `resets`, its things become what they were before it ran. */
  #end(entry: Entry, resets: boolean): void {
    const { run, task } = entry;
    entry.run = undefined;
    if (run) runningInProcess--;
    run?.end();
    if (resets && (run ?? entry.isStopped)) this.#wiring.stored.reset(task.things);
  }

  #noteStop(task: Task, why: string): void {
    const entry = this.#entries.get(task.id);
    if (entry?.task !== task || entry.isStopped) return;
    Object.assign(entry, { isStopped: true, hindrance: 'It was stopped. Save it to run it again.' });
    this.#isDue = true;
    this.#needs.write(task, 'error', why);
    const { engine, runner, directory } = this.#wiring;
    const { line, text } = readScriptError(why.replace(/^The script was stopped: /, ''));
    const news = `script of ${task.label} was stopped${line === undefined ? '' : ` at line ${line}`}: ${text}`;
    const { author } = task.script;
    runner.later(() => {
      engine.log.warn({ script: task.id }, `The ${news}`);
      for (const player of directory.players.values())
        if (author !== undefined && engine.memberOf(player.id)?.key === author) player.notify(`Your ${news}`);
    });
  }

  #exists(id: string): boolean {
    const list = this.#source.list();
    if (this.#ids?.list !== list) this.#ids = { list, all: idsIn(list) };
    return this.#ids.all.has(id);
  }

  #assertRoomForEntity(): void {
    let count = 0;
    for (const { run } of this.#entries.values()) count += run?.entityCount ?? 0;
    if (count >= ENTITIES_MAX) throw new RangeError(`A world's scripts may have ${ENTITIES_MAX} entities together.`);
  }
}

function lackOfRoom(
  byAuthor: number,
  inWorld: number,
  { runningMax = IN_PROCESS_MAX }: ScriptSource,
): string | undefined {
  const waits = (whose: string, max: number): string => `It waits, since ${whose} ${max} scripts running.`;
  if (byAuthor >= RUNNING_MAX.author) return waits('its author has', RUNNING_MAX.author);
  if (inWorld >= RUNNING_MAX.world) return waits('this world has', RUNNING_MAX.world);
  return runningInProcess >= runningMax ? waits('this server has', runningMax) : undefined;
}
