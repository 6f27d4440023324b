// Makes the sandbox's WebAssembly: wasmoon's build of Lua 5.4, with every loop, call and copy of memory metered.
import { readFileSync } from 'node:fs';
import { cachedWasm } from './build-cache.ts';

const LUA = 'node_modules/wasmoon/dist/glue.wasm';
const ADDITIONS = 'scripts/lua-additions.wat';
/** Its data and its C stack take 17 pages. */
const FIRST_PAGES = 19;

const IMPORTS = `
(import "sandbox" "exhausted" (func $exhausted))
(import "sandbox" "call" (func $hostCall (param i32) (result i32)))
(import "sandbox" "resume" (func $hostResume (param i32 i32 i32) (result i32)))
(import "sandbox" "hook" (func $hostHook (param i32 i32)))
`;
const STEP = '(global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))\n';
const LAP = `\n${STEP}(if (i32.lt_s (global.get $fuel) (i32.const 0)) (then (call $exhausted)))`;

function addMetering(text: string): string {
  const exported = new Map(
    Array.from(text.matchAll(/\(export "(\w+)" \(func (\S+?)\)/g), ([, name, id]) => [name, id]),
  );
  const additions = readFileSync(ADDITIONS, 'utf8').replace(
    /(?<=call )\$(\w+)/g,
    (id, name) => exported.get(name) ?? id,
  );
  return text
    .replace(/^ +/gm, '') // most of the text, and of the time to parse it
    .replace(/^\(func .*\n(?:\(local \$.*\n)*/gm, (head) => head + STEP)
    .replace(/\(loop\b.*/g, (loop) => loop + LAP)
    .replaceAll('(memory.copy', '(call $meteredCopy')
    .replaceAll('(memory.fill', '(call $meteredFill')
    .replace(/(?<=\(memory \S+ )\d+/, String(FIRST_PAGES))
    .replace('(import ', (first) => IMPORTS + first)
    .replace(/\)\s*$/, (end) => additions + end);
}

async function meter(wasm: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import('binaryen');
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt } = binaryen.Features as never;
  const module = binaryen.parseText(addMetering(binaryen.readBinary(wasm).emitText()));
  module.setFeatures(BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt);
  if (!module.validate()) throw new Error("Lua's WebAssembly is not valid once it is metered.");
  return module.emitBinary();
}

/** Returns the path of the WebAssembly. */
export const buildLua = (): Promise<string> =>
  cachedWasm('lua', [LUA, ADDITIONS, 'scripts/build-lua.ts'], () => meter(readFileSync(LUA)));
