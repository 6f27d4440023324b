// Text that is run on a context which the caller has.
import { ownerOf } from '@portalspace/plugin-api';
import { type Evaluator, type EvaluatorOptions, Ended, readRights, type Rights } from '@portalspace/plugin-host';
import type { Scope } from '@portalspace/sdk';
import { FennelCompiler } from './fennel.ts';
import { createKeyOrder } from './key-order.ts';
import { Stopped } from './machine.ts';
import { type Imports, Modules } from './modules.ts';
import { Pool } from './pool.ts';
import { Sandbox } from './sandbox.ts';
import { ScriptError } from './tasks.ts';

export interface EvaluatorNeeds {
  wasm: WebAssembly.Module;
  imports: Imports;
  /** The source of Fennel's compiler. */
  fennel: string | undefined;
}

const LINE_FILE = 'console';
const CODE_LENGTH_MAX = 256 * 1024;
const UNFINISHED = /<eof>$|Parse error: expected closing delimiter|unterminated string|Premature end of source/i;
const NAME_AT_END = { lua: /[\w.]*$/, fennel: /[\w.?!-]*$/ };
const COMPLETED_LENGTH_MAX = 200;

function markIfUnfinished(error: unknown): never {
  if (error instanceof Error && UNFINISHED.test(error.message)) error.name = 'IncompleteInput';
  throw error;
}

export class LuaEvaluator implements Evaluator {
  readonly #needs: EvaluatorNeeds;
  readonly #options: EvaluatorOptions;
  readonly #rights: Rights;
  #compiler: FennelCompiler | undefined;
  #session: { sandbox: Sandbox; scope: Scope } | undefined;
  /** For the text that ran last. */
  #orderOf = createKeyOrder(() => []);
  #isClosed = false;

  /** Throws if the rights are bad, or Fennel's compiler is missing. */
  constructor(needs: EvaluatorNeeds, options: EvaluatorOptions) {
    this.#needs = needs;
    this.#options = options;
    this.#rights = readRights(options.rights);
    if (options.language === 'fennel') this.#compiler = new FennelCompiler(needs.wasm, needs.fennel);
  }

  async evaluate(line: string): Promise<string> {
    const code = await this.#toLua(line, LINE_FILE, true).catch(markIfUnfinished);
    return this.#inTask((sandbox) => {
      const compile = (text: string): unknown => sandbox.compile(text, LINE_FILE, {});
      let chunk: unknown;
      try {
        chunk = compile(`return ${code}`);
      } catch {
        try {
          chunk = compile(code);
        } catch (error) {
          markIfUnfinished(error);
        }
      }
      return sandbox.ask('evaluate', chunk) as string;
    });
  }

  async run(code: string, file: string): Promise<void> {
    const lua = await this.#toLua(code, file, false);
    // A compiler takes far more memory than most scripts do.
    this.#compiler = undefined;
    await this.#inTask((sandbox) => sandbox.compile(lua, file, { ignoresResult: true })());
  }

  complete(text: string): string[] {
    const [name] = NAME_AT_END[this.#options.language].exec(text.slice(-COMPLETED_LENGTH_MAX))!;
    const path = name.split('.');
    const start = path.pop()!;
    try {
      const { sandbox } = this.#open();
      sandbox.renew();
      return (sandbox.ask('namesIn', path) as unknown[])
        .filter((key): key is string => typeof key === 'string' && key.startsWith(start))
        .toSorted()
        .map((key) => [...path, key].join('.'));
    } catch {
      return []; // what is being typed may be anything
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#session?.scope.dispose();
  }

  async #toLua(code: string, file: string, isLine: boolean): Promise<string> {
    if (code.length > CODE_LENGTH_MAX) throw new RangeError(`A script may have ${CODE_LENGTH_MAX} characters.`);
    if (this.#options.language === 'fennel' && (!this.#compiler || this.#compiler.isStopped))
      this.#compiler = new FennelCompiler(this.#needs.wasm, this.#needs.fennel);
    const lua = (await this.#compiler?.compile(code, file, isLine)) ?? code;
    this.#orderOf = createKeyOrder(() => [lua]);
    return lua;
  }

  /** The host times it, and applies what it writes, as for any task. */
  #inTask<Result>(work: (sandbox: Sandbox) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { sandbox, scope } = this.#open();
      sandbox.renew();
      scope.task(() => {
        try {
          resolve(work(sandbox));
        } catch (error) {
          reject(error as Error);
        }
      });
    });
  }

  #open(): { sandbox: Sandbox; scope: Scope } {
    if (this.#session) return this.#session;
    if (this.#isClosed) throw new Error('This evaluator has been closed.');
    const { ctx, globals, permit, print, pool } = this.#options;
    const scope = ctx.scope();
    const sandbox: Sandbox = new Sandbox({
      wasm: this.#needs.wasm,
      rights: this.#rights,
      modules: new Modules({}, '', this.#needs.imports),
      orderOf: (keys) => this.#orderOf(keys),
      permit,
      print,
      pool: pool && Pool.of(pool),
      contain: (piece) => {
        try {
          return this.#contain(scope, piece);
        } finally {
          sandbox.settle();
        }
      },
    });
    scope.onDispose(() => {
      sandbox.close();
      this.#session = undefined;
    });
    ownerOf(scope)!.quota = sandbox.allowance;
    sandbox.start(scope);
    for (const [name, value] of Object.entries({ ...globals, ctx: scope })) sandbox.ask('setGlobal', name, value);
    return (this.#session = { sandbox, scope });
  }

  /** Only being stopped undoes what a piece has done. */
  #contain<Result>(scope: Scope, piece: () => Result): Result {
    let outcome!: { value: Result } | { error: unknown };
    try {
      scope.transaction(() => {
        try {
          outcome = { value: piece() };
        } catch (error) {
          if (error instanceof Stopped) throw error;
          outcome = { error };
        }
      });
    } catch (error) {
      const why = `The script was stopped: ${(error as Error).message}`;
      if (!scope.signal.aborted) {
        scope.dispose();
        (this.#options.onStop ?? this.#options.ctx.log.error)(why);
      }
      throw new ScriptError(why, { cause: new Ended(why) });
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }
}
