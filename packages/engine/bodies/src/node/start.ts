import type Jolt from 'jolt-physics/wasm';

/** WebAssembly's memory section, which declares one memory with 2,048 pages of 64 kB, at least and at most. */
const BUILT = Uint8Array.of(0x05, 0x06, 0x01, 0x01, 0x80, 0x10, 0x80, 0x10);
/** The same with 16,383 pages, the most that keeps its length. */
const ENLARGED = Uint8Array.of(0x05, 0x06, 0x01, 0x01, 0xff, 0x7f, 0xff, 0x7f);

/** A bot's author may bundle it for a browser, and their bundler would refuse these modules if it saw their names. */
const importUnseen = <Module>(name: string): Promise<Module> => import(/* @vite-ignore */ name) as Promise<Module>;

/** Jolt's heap cannot grow, and all of a server's worlds share it, so it is given 1 GB. Pages that nothing touches take no memory. */
export async function startJolt(): Promise<typeof Jolt> {
  const { readFile } = await importUnseen<typeof import('node:fs/promises')>('node:fs/promises');
  const { createRequire } = await importUnseen<typeof import('node:module')>('node:module');
  const { default: start } = await importUnseen<{ default: typeof Jolt }>('jolt-physics/wasm');
  const bytes = await readFile(createRequire(import.meta.url).resolve('jolt-physics/jolt-physics.wasm.wasm'));
  const at = bytes.indexOf(BUILT);
  if (at < 0) throw new Error('jolt-physics is not the version that Portalspace depends on.');
  bytes.set(ENLARGED, at);
  const module = await WebAssembly.compile(bytes);
  return start({
    instantiateWasm: (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
      receive(new WebAssembly.Instance(module, imports)),
  });
}
