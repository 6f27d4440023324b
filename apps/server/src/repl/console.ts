import { EventEmitter } from 'node:events';
import { type Evaluator, messageOf, type Program } from '@portalspace/plugin-host';
import type { ConsoleReply } from '@portalspace/protocol';
import type { GameWorld } from '@portalspace/runtime';
import type { Plugin, PluginContext } from '@portalspace/sdk';

/** From one stretch of code. More are counted and dropped. */
const PRINTED_LINES_MAX = 10_000;

export type Opened = Pick<Evaluator, 'evaluate' | 'complete'> & Partial<Pick<Evaluator, 'close'>>;

/** The plugin that typed code runs as in one world. It starts when it is first needed, and again after it has run away. */
export class ConsolePlugin {
  readonly world: GameWorld;
  readonly #plugin: Omit<Plugin, 'setup'>;
  readonly #programOf: (plugin: Plugin) => Program;
  #starting: Promise<PluginContext> | undefined;

  constructor(world: GameWorld, name: string, folder?: string, programOf = (plugin: Plugin): Program => ({ plugin })) {
    this.world = world;
    this.#plugin = { name, apiVersion: 1, folder };
    this.#programOf = programOf;
  }

  /** Why it has ended. */
  get fate(): string {
    const problem = this.world.runtime.plugins.host.problemOf(this.#plugin.name);
    if (problem === undefined) return 'The console was cleared, or its world has closed.';
    const why = problem.replace(/^.*? is disabled: it was stopped in .*?: /, '');
    return `That was stopped: ${why}. Its last changes are undone, and what the console had made is removed.`;
  }

  context(): Promise<PluginContext> {
    return (this.#starting ??= this.#start());
  }

  /** Removes all that it has made. */
  async stop(): Promise<void> {
    await this.world.runtime.plugins.host.offer(new Map([[this.#plugin.name, undefined]]));
  }

  async #start(): Promise<PluginContext> {
    const { host } = this.world.runtime.plugins;
    const { name } = this.#plugin;
    let context: PluginContext | undefined;
    const setup = (ctx: PluginContext): void => (context = ctx).onDispose(() => (this.#starting = undefined));
    await host.offer(new Map([[name, { ...this.#programOf({ ...this.#plugin, setup }), isConsole: true }]]));
    if (context) return context;
    this.#starting = undefined;
    throw new Error(host.problemOf(name) ?? `The world ${this.world.id} has closed.`);
  }
}

/** One language's variables in one world. It emits `printed` with the lines that its code has printed. */
export class Console extends EventEmitter<{ printed: [lines: string[]] }> {
  readonly #plugin: ConsolePlugin;
  readonly #open: (ctx: PluginContext, print: (line: string) => void) => Opened | Promise<Opened>;
  #opened: { ctx: PluginContext; evaluator: Promise<Opened> } | undefined;
  /** Lines wait, since code that is stopped halfway through a write would leave a socket stuck. */
  readonly #printed: string[] = [];
  #droppedLines = 0;

  constructor(
    plugin: ConsolePlugin,
    open: (ctx: PluginContext, print: (line: string) => void) => Opened | Promise<Opened>,
  ) {
    super();
    this.#plugin = plugin;
    this.#open = open;
  }

  /** It never rejects. Once `signal` aborts it stops waiting for the code, which carries on. */
  async evaluate(code: string, signal: AbortSignal): Promise<ConsoleReply> {
    const { world } = this.#plugin;
    const waiting = new AbortController();
    const endOf = (ending: AbortSignal, explain: () => string): Promise<never> =>
      new Promise((_resolve, reject) => {
        const end = (): void => reject(new Error(explain()));
        if (ending.aborted) end();
        ending.addEventListener('abort', end, waiting);
      });
    let ctx: PluginContext | undefined;
    let reply: ConsoleReply;
    try {
      ctx = await this.#plugin.context();
      const ends = [endOf(ctx.signal, () => this.#plugin.fate), endOf(signal, () => messageOf(signal.reason))];
      // A world with nobody in it would not tick, and so a wait in it would never end.
      const text = await world.expecting(() => Promise.race([this.#run(ctx!, code), ...ends]));
      reply = { status: 'ok', text };
    } catch (error) {
      const name = error instanceof Error ? error.name : 'Thrown';
      const text = name === 'Error' || name === 'IncompleteInput' ? messageOf(error) : `${name}: ${messageOf(error)}`;
      reply = { status: name === 'IncompleteInput' ? 'incomplete' : 'error', text };
    }
    waiting.abort();
    // The next line finds the world as this one has left it.
    if (ctx?.signal.aborted === false) world.runtime.sync();
    this.#flush();
    return ctx?.signal.aborted ? { status: 'error', text: this.#plugin.fate } : reply;
  }

  /** What the name at the end of `text` could become, each in full. */
  async complete(text: string): Promise<string[]> {
    return (await this.#evaluatorIn(await this.#plugin.context())).complete(text);
  }

  /** Forgets a sandboxed language's variables, and removes what its code has made. */
  async clear(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    (await opened?.evaluator.catch(() => undefined))?.close?.();
  }

  async #run(ctx: PluginContext, code: string): Promise<string> {
    return (await this.#evaluatorIn(ctx)).evaluate(code);
  }

  async #evaluatorIn(ctx: PluginContext): Promise<Opened> {
    if (this.#opened?.ctx !== ctx)
      this.#opened = { ctx, evaluator: Promise.resolve(this.#open(ctx, (line) => this.#print(line))) };
    return this.#opened.evaluator.catch((error: unknown) => {
      // Fennel's compiler may be there next time.
      this.#opened = undefined;
      throw error;
    });
  }

  #print(line: string): void {
    if (this.#printed.length === 0) queueMicrotask(() => this.#flush());
    if (this.#printed.length < PRINTED_LINES_MAX) this.#printed.push(line);
    else this.#droppedLines++;
  }

  #flush(): void {
    const lines = this.#printed.splice(0);
    if (this.#droppedLines > 0) lines.push(`(${this.#droppedLines} more lines were dropped)`);
    this.#droppedLines = 0;
    if (lines.length > 0 && !this.emit('printed', lines)) for (const line of lines) this.#opened?.ctx.log.info(line);
  }
}
