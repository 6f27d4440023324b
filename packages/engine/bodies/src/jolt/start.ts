import type Jolt from 'jolt-physics/wasm';

/**
 * In a browser, which runs one world, and has room in the 128 MB that Jolt is built with. Jolt's script imports a module
 * of Node's, which a bundler would refuse, so its two files are named by URL, for the bundler to copy as they are.
 */
export async function startJolt(): Promise<typeof Jolt> {
  const script = new URL('../../../../../node_modules/jolt-physics/dist/jolt-physics.wasm.js', import.meta.url);
  const code = new URL('../../../../../node_modules/jolt-physics/dist/jolt-physics.wasm.wasm', import.meta.url);
  const { default: start } = (await import(/* @vite-ignore */ script.href)) as { default: typeof Jolt };
  return start({ locateFile: () => code.href });
}
