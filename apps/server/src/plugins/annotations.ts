// What lets an editor with the Lua language server complete and check a script.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { DIST_FOLDER } from '../installation.ts';
import { jsonText } from '../project-files.ts';

/** In the plugins folder. It is hidden, so it is no plugin and goes into no cart. */
const FOLDER = '.types';

/** Replaces those of an earlier version. */
export const addAnnotations = (pluginsFolder: string): Promise<void> =>
  cp(join(DIST_FOLDER, 'lua'), join(pluginsFolder, FOLDER), { recursive: true });

/** `pluginsFolder` is relative to where the file will lie. */
export const luarcText = (pluginsFolder: string): string =>
  jsonText({
    'runtime.version': 'Lua 5.4',
    'runtime.builtin': { io: 'disable', os: 'disable', debug: 'disable' },
    'workspace.library': [`${pluginsFolder}/${FOLDER}`],
    // It cannot narrow an entity by its `kind`.
    'type.weakUnionCheck': true,
  });
