import type { DiskFiles } from '@portalspace/loader';
import { builtInPlugins } from '@portalspace/rules';
import { NoSpawn, Runtime, type RuntimeOptions } from '@portalspace/runtime';
import { gameOptionsOf, type GameParts } from '../game.ts';

/** Nothing that builders have placed is rehearsed, so it has no uploads. */
const preparing = (files: DiskFiles): RuntimeOptions['files'] => ({
  open: (folder) => files.open(folder),
  refusalOfModel: (path) => files.refusalOfModel(path),
  compileInk: (source) => files.prepareInk(source),
});

/**
 * Opens a world with no saves, and closes it. A node that could not run it is thus refused before it replaces any other,
 * and a takeover finds the spawn point's chunks loaded, the bundled models made and the built-in stories compiled.
 * The game's own plugins and builders' scripts do not run, since they may act on what lies outside the world.
 */
export async function rehearse(parts: GameParts, id: string, chunks: RuntimeOptions['chunks']): Promise<void> {
  const { settings, pluginFiles, log } = parts;
  const quiet = { ...parts, recorder: undefined, log: log.child({}, { level: 'silent' }) };
  const options = await gameOptionsOf(quiet).optionsOf({ id, listedId: id, isInstance: false });
  const files = preparing(pluginFiles);
  const runtime = new Runtime({ ...options, id, chunks, files, placements: undefined, startPathfinder: undefined });
  try {
    if (!(await runtime.start())) throw new NoSpawn(id);
    const plugins = settings.bare ? [] : builtInPlugins;
    await runtime.plugins.host.offer(new Map(plugins.map((plugin) => [`built-in ${plugin.name}`, { plugin }])));
    runtime.tick();
    await runtime.streaming.idle();
  } finally {
    await runtime.close();
  }
}
