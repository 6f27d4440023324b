// A script on the runtime, with nothing of Node's.
import { createFlatSource } from '@portalspace/flat';
import { workerScripting } from '@portalspace/plugin-host';
import { Runtime } from '@portalspace/runtime';
import { createLuaEngine } from '../../packages/game/lua/src/lazy.ts';

/** What it logs, and its fuel and memory after each tick. */
export async function run(wasm: number[], code: string) {
  const lines: unknown[] = [];
  const write = (_fields, message) => void lines.push(message);
  const engine = createLuaEngine({ loadWasm: () => WebAssembly.compile(new Uint8Array(wasm)), imports: {} });
  const runtime = new Runtime({
    seed: 1,
    spawn: { x: 0, y: 0 },
    log: { debug: write, info: write, warn: write, error: write },
    source: createFlatSource({}),
    scripting: { ...workerScripting, engines: [engine] },
  });
  await runtime.start();
  const script = {
    language: 'lua',
    code: '',
    path: 's.lua',
    folder: '',
    files: [],
    label: 's',
    main: 's.lua',
    isFolder: false,
  };
  await runtime.plugins.offer(new Map([['s.lua', { ...script, sources: { 's.lua': code } }]]));
  for (let tick = 0; tick < 6; tick++) {
    runtime.tick();
    await new Promise((resolve) => setTimeout(resolve));
    lines.push(runtime.plugins.host.running[0]?.candidate.sandboxed!.gauges() ?? 'gone');
  }
  await runtime.close();
  return lines;
}
