// Compiles the rasteriser's kernel.
import { readdirSync, readFileSync } from 'node:fs';
import { cachedWasm } from './build-cache.ts';

const PACKAGE = 'packages/view/draw-cpu';
/** The kernel leaves these bytes of its memory to `poolConstants`. */
const POOL = { start: 1024, end: 4096 };
/** The two warnings are about exporting vectors, and about 64-bit memory. */
const OPTIONS = [
  '-O3',
  '--noAssert',
  '--runtime',
  'minimal',
  '--use',
  'abort=',
  '--disableWarning',
  '112',
  '--disableWarning',
  '201',
  '--memoryBase',
  String(POOL.end),
  '--textFile',
  'kernel.wat',
];

/** The product has only the SIMD path. Tests and the benchmark compare it with the scalar one. */
export type RasterPath = 'simd' | 'scalar';

/** V8 builds a vector constant from three instructions each time that it is used, and a load takes one. */
function poolConstants(text: string): string {
  const addresses = new Map<string, number>();
  const loading = text.replaceAll(/\(v128\.const i32x4 ([^)]+)\)/g, (constant, words: string) => {
    if (!/[1-9a-f]/.test(words)) return constant;
    if (!addresses.has(words)) addresses.set(words, POOL.start + 16 * addresses.size);
    return `(v128.load (i32.const ${addresses.get(words)}))`;
  });
  const bytes = Buffer.from(
    Uint32Array.from(
      [...addresses.keys()].flatMap((words) => words.split(' ')),
      Number,
    ).buffer,
  );
  if (POOL.start + bytes.length > POOL.end) throw new Error('The rasteriser has more constants than its pool holds.');
  const data = `(data (i32.const ${POOL.start}) "${bytes.toString('hex').replaceAll(/../g, '\\$&')}")`;
  return loading.replace(/\)\s*$/, (end) => data + end);
}

async function compile(path: RasterPath): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let text = '';
  const features = path === 'simd' ? ['--enable', 'simd'] : [];
  const { error } = await main([`${PACKAGE}/kernel/index.ts`, ...OPTIONS, ...features], {
    stderr: process.stderr,
    // A decorator on a function is not TypeScript, and the linter and the formatter could not read it.
    readFile: (name) =>
      sources().includes(name)
        ? readFileSync(name, 'utf8')
            .replaceAll(/^\/\/ @inline$/gm, '@inline')
            .replace("'./simd'", `'./${path}'`)
        : null,
    writeFile: (_, contents) => void (text = contents as string),
  });
  if (error) throw error;
  const { default: binaryen } = await import('binaryen');
  const module = binaryen.parseText(poolConstants(text));
  module.setFeatures(binaryen.Features.All);
  return module.emitBinary();
}

function sources(): string[] {
  const names = readdirSync(`${PACKAGE}/kernel`, { recursive: true, encoding: 'utf8' }).toSorted();
  const own = names.filter((name) => name.endsWith('.ts')).map((name) => `kernel/${name.replaceAll('\\', '/')}`);
  return [...own, 'src/layout.ts'].map((name) => `${PACKAGE}/${name}`);
}

/** Returns the path of the WebAssembly. Run it from the root. */
export const buildRaster = (path: RasterPath): Promise<string> =>
  cachedWasm(
    `raster-${path}`,
    [...sources(), 'scripts/build-raster.ts', 'node_modules/assemblyscript/package.json'],
    () => compile(path),
  );
