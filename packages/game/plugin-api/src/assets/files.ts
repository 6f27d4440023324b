import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@portalspace/common';
import { resolveInside } from '@portalspace/common/node';
import { checkFunction, type Instance, type Owner, type Runner, type Timers } from '@portalspace/plugin-host';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Files } from '@portalspace/sdk';

export const WATCH_PERIOD_TICKS = TICKS_PER_SECOND / 3;

/** Short, and safe in a URL. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Changes whenever the file does, and is empty while there is none. */
export function signatureOf(path: string): string {
  try {
    const { mtimeMs, ctimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${ctimeMs} ${size} ${ino}`;
  } catch {
    return '';
  }
}

function deepSignatureOf(path: string): string {
  try {
    return readdirSync(path)
      .map((name) => name + signatureOf(join(path, name)))
      .join();
  } catch {
    return signatureOf(path);
  }
}

export function pathIn({ name, candidate: { folder } }: Instance, path: string): string {
  if (folder === undefined) throw new Error(`Plugin ${name} has no folder.`);
  const full = resolveInside(folder, path);
  if (full !== undefined) return full;
  throw new Error(`"${path}" is outside the plugin's folder.`);
}

export function createFiles(owner: Owner, { timers, runner }: { timers: Timers; runner: Runner }): Files {
  const bytes = (path: string): Uint8Array => readFileSync(pathIn(owner.plugin, path));
  return {
    bytes,
    text(path) {
      const content = bytes(path);
      try {
        return decodeText(content).replace(/\r\n?/g, '\n');
      } catch (error) {
        throw new Error(`"${path}" cannot be read: ${(error as Error).message}.`, { cause: error });
      }
    },
    list: (path = '.') => readdirSync(pathIn(owner.plugin, path)).toSorted(),
    watch(path, handler) {
      const code = checkFunction(handler, 'The handler');
      const full = pathIn(owner.plugin, path);
      let known = deepSignatureOf(full);
      function look(): void {
        const before = known;
        known = deepSignatureOf(full);
        if (known !== before) runner.later({ owner, what: `the watcher of ${path}`, code });
      }
      const stop = owner.own(() => cancel());
      const cancel = timers.set(WATCH_PERIOD_TICKS, look, owner, true);
      return stop;
    },
  };
}
