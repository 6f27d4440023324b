import { decodeText } from '@portalspace/common';
import { checkFunction, type Owner, type Runner, type Timers } from '@portalspace/plugin-host';
import type { Files } from '@portalspace/sdk';
import { type Folder, folderOf, type PluginFiles } from './plugin-files.ts';

/** `ctx.files` */
export function createFiles(
  { files, timers, runner }: { files: PluginFiles; timers: Timers; runner: Runner },
  owner: Owner,
): Files {
  function folder(): Folder {
    const { name, candidate } = owner.plugin;
    if (candidate.sandboxed?.ownsFolder !== false) return folderOf(files, owner.plugin);
    throw new Error(
      `A script reads files only in a folder of its own. Move it to ${name}/main.lua or main.fnl, with its files.`,
    );
  }
  return {
    bytes: (path) => folder().read(path),
    text(path) {
      const content = folder().read(path);
      try {
        return decodeText(content).replace(/\r\n?/g, '\n');
      } catch (error) {
        throw new Error(`"${path}" cannot be read: ${(error as Error).message}.`, { cause: error });
      }
    },
    list: (path = '.') => folder().list(path).toSorted(),
    watch(path, handler) {
      const call = { owner, what: `the watcher of ${path}`, code: checkFunction(handler, 'The handler') };
      const cancels: { watch?: () => void; timer?: () => void } = {};
      const stop = owner.own(() => Object.values(cancels).forEach((cancel) => cancel()));
      cancels.watch = folder().watch(path, () => {
        cancels.timer?.();
        cancels.timer = timers.set(1, () => runner.later(call), owner);
      });
      return stop;
    },
  };
}
