import { startJolt } from '#start';
import type Jolt from 'jolt-physics/wasm';

export type JoltModule = typeof Jolt;

/** Room for a step's own work and for the bodies that it makes, which must never find the heap full: Jolt would abort. */
const RESERVE_BYTES = 16 * 1024 * 1024;

/** The thread's one instance, once `loadJolt` has resolved. What its methods return is reused by the next call: copy it at once. */
export let jolt: JoltModule;
let loading: Promise<JoltModule> | undefined;

/** Nothing of Jolt is read or downloaded until this is called. After a failure, calling it again tries again. */
export function loadJolt(): Promise<JoltModule> {
  loading ??= startJolt()
    .then((started) => (jolt = started))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

export const freeBytes = (): number => jolt.JoltInterface.prototype.sGetFreeMemory();

export const hasRoomFor = (bytes: number): boolean => freeBytes() > bytes + RESERVE_BYTES;
