// Compiles the rasteriser's kernel.
import { readdirSync, readFileSync } from 'node:fs';
import { cachedWasm } from './build-cache.ts';

const PACKAGE = 'packages/view/draw-cpu';
const OPTIONS = ['-O3', '--noAssert', '--runtime', 'minimal', '--use', 'abort=', '--disableWarning', '112,201', '--outFile', 'kernel.wasm'];

/** The product has only the SIMD path. Tests and the benchmark compare it with the scalar one. */
export type RasterPath = 'simd' | 'scalar';

async function compile(path: RasterPath): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let wasm: Uint8Array | undefined;
  const features = path === 'simd' ? ['--enable', 'simd'] : [];
  const { error, stderr } = await main([`${PACKAGE}/kernel/index.ts`, ...OPTIONS, ...features], {
    // A decorator on a function is not TypeScript, and the linter and the formatter could not read it.
    readFile: (name) =>
      sources().includes(name)
        ? readFileSync(name, 'utf8').replaceAll(/^\/\/ @inline$/gm, '@inline').replace("'./simd'", `'./${path}'`)
        : null,
    writeFile: (_, contents) => void (wasm = contents as Uint8Array),
  });
  if (error) throw new Error(`The rasteriser did not compile.\n${stderr.toString()}`);
  return wasm!;
}

function sources(): string[] {
  const names = readdirSync(`${PACKAGE}/kernel`, { recursive: true, encoding: 'utf8' }).toSorted();
  const own = names.filter((name) => name.endsWith('.ts')).map((name) => `kernel/${name.replaceAll('\\', '/')}`);
  return [...own, 'src/layout.ts'].map((name) => `${PACKAGE}/${name}`);
}

/** Returns the path of the WebAssembly. Run it from the root. */
export const buildRaster = (path: RasterPath): Promise<string> =>
  cachedWasm(`raster-${path}`, [...sources(), 'scripts/build-raster.ts', 'node_modules/assemblyscript/package.json'], () => compile(path));
