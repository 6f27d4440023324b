import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

const CACHE = 'node_modules/.cache/portalspace';

/** WebAssembly takes some seconds to make, so it is kept for as long as its inputs stay the same. Returns its path. */
export async function cachedWasm(name: string, inputs: string[], make: () => Promise<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(readFileSync(input));
  const path = `${CACHE}/${name}-${hash.digest('hex').slice(0, 16)}.wasm`;
  if (!existsSync(path)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await make());
    renameSync(`${path}.${process.pid}`, path);
  }
  return path;
}
