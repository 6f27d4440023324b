// Checking a text without running it.
import type { SandboxedText } from '@portalspace/plugin-host';
import { FennelCompiler } from './fennel.ts';
import { Machine } from './machine.ts';

const PARSER_BYTES = 8 * 1024 * 1024;
const PARSER_FUEL = 20_000_000;
/** Many things may have the same script, and Fennel is slow to compile. */
const REMEMBERED_MAX = 256;

const remembered = new Map<string, string>();
/** Each compiler may take tens of megabytes, so they take turns. */
let queue: Promise<unknown> = Promise.resolve();

function checkSyntax(wasm: WebAssembly.Module, lua: string, file: string): void {
  const machine = new Machine(wasm, PARSER_BYTES, { call: () => 0, resume: () => 0 });
  machine.refuel(PARSER_FUEL);
  if (!machine.load(machine.main, lua, `@${file}`)) throw new SyntaxError(machine.popError(machine.main));
}

/** Resolves with Lua that has the text's own lines. `findFennel` is asked only for Fennel. */
export async function compileText(
  wasm: WebAssembly.Module,
  { language, code, file }: SandboxedText,
  findFennel: () => Promise<string | undefined> | undefined,
): Promise<string> {
  if (language === 'lua') return (checkSyntax(wasm, code, file), code);
  const key = `${file}\n${code}`;
  async function compile(): Promise<string> {
    if (remembered.has(key)) return remembered.get(key)!;
    const lua = await new FennelCompiler(wasm, await findFennel()).compile(code, file);
    checkSyntax(wasm, lua, file);
    if (remembered.size >= REMEMBERED_MAX) remembered.delete(remembered.keys().next().value!);
    remembered.set(key, lua);
    return lua;
  }
  const compiled = queue.then(compile);
  queue = compiled.catch(() => undefined);
  return compiled;
}
