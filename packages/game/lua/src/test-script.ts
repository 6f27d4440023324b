// A file of tests, run in a machine of its own and outside any world.
import { readRights } from '@portalspace/plugin-host';
import type { Calling } from './callbacks.ts';
import type { LuaScript } from './engine.ts';
import { createKeyOrder } from './key-order.ts';
import { Stopped } from './machine.ts';
import { type Imports, Modules } from './modules.ts';
import { Sandbox } from './sandbox.ts';
import { ScriptError } from './tasks.ts';

/** Gives one of the test's functions, called in another way. */
export type Recast = (code: unknown, calling: Calling) => () => unknown;

const KIT = 'portalspace/testing';
/** The fuel is for the work between two waits, and only ends an endless loop. */
const RIGHTS = { limits: { fuel: 100_000_000, memoryMiB: 256 } };

class TestModules extends Modules {
  kit: object = {};

  override find(name: string): string {
    return name.replace('.', '/') === KIT ? KIT : super.find(name);
  }

  override read(file: string): string | object {
    return file === KIT ? this.kit : super.read(file);
  }
}

/** Runs the file's top level, which can require what `createKit` makes. */
export function runTestScript(
  wasm: WebAssembly.Module,
  imports: Imports,
  script: LuaScript,
  createKit: (recast: Recast) => object,
  print: (line: string) => void,
): void {
  const modules = new TestModules(script.sources, script.isFolder ? `${script.label}/` : '', imports);
  const sandbox: Sandbox = new Sandbox({
    wasm,
    rights: readRights(RIGHTS),
    modules,
    orderOf: createKeyOrder(() => []),
    print,
    contain(piece) {
      sandbox.renew();
      try {
        return piece();
      } catch (error) {
        throw error instanceof Stopped ? new ScriptError(`The test was stopped: ${error.message}`) : error;
      }
    },
  });
  modules.kit = createKit((code, calling) => sandbox.recast(code, calling) as () => unknown);
  const calling = { cannotWait: true, ignoresResult: true };
  sandbox.compile(modules.read(script.main) as string, modules.titleOf(script.main), calling)();
}
