// A node of a cluster keeps the files that it started with, since the others have been promised that they are alike.
import type { Logger } from '@portalspace/common';
import { resolveInside } from '@portalspace/common/node';
import { watchFiles } from '@portalspace/loader';
import type { Settings } from './settings.ts';

export const reloadsFiles = ({ nats }: Settings): boolean => nats === undefined;

export function warnOfChange(log: Logger, what: string): void {
  log.warn(
    {},
    `${what} changed, and a node of a cluster does not reload its files. To roll the change out, restart the nodes with a higher --release.`,
  );
}

/** For plugins' models, stories and other files. Uploads reach every node, and so are still followed. */
export function watchOfPluginFiles(settings: Settings, uploads: string, log: Logger): typeof watchFiles {
  return (watch) =>
    reloadsFiles(settings) || watch.paths.every((path) => resolveInside(uploads, path))
      ? watchFiles(watch)
      : watchFiles({ ...watch, onChange: () => warnOfChange(log, `${watch.paths[0]} has`) });
}
