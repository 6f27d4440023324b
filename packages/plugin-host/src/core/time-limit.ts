import { url as debuggerUrl } from 'node:inspector';
import { availableParallelism, loadavg } from 'node:os';
import { createContext, Script } from 'node:vm';

const sandbox: { code?: () => void } = createContext({});
const script = new Script('code()');

/** Generous, since an innocent plugin that reached it would be disabled. */
export const HANDLER_MS_MAX = 1000;
const STRETCH_MAX = 3;
const CORES = availableParallelism();

/** A limit is in wall time, so it grows on a machine that has more to run than it has cores. */
export function stretchForLoad(limitMs: number): number {
  return Math.round(limitMs * Math.min(STRETCH_MAX, Math.max(1, loadavg()[0] / CORES)));
}

export const tooLong = (limitMs: number): string =>
  `it ran for over ${Math.floor(limitMs / 1000)} s, as an endless loop does`;

/** Under a debugger there is no limit, since a breakpoint would reach it. */
export const isDebugged = (): boolean => debuggerUrl() !== undefined;

/** Whether the caller is inside `runWithin`. */
export const isLimited = (): boolean => sandbox.code !== undefined;

/**
 * Returns false if `code` had to be stopped, in which case none of its `finally` blocks ran. Each call starts a
 * thread, so put many handlers in one.
 */
export function runWithin(limitMs: number, code: () => void): boolean {
  sandbox.code = code;
  try {
    script.runInContext(sandbox, { timeout: isDebugged() ? undefined : limitMs, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    sandbox.code = undefined;
  }
}

/** Resolves with false if `work` takes longer than this, in wall time. */
export async function isOverWithin(limitMs: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, limitMs, false)));
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}
