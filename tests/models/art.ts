import type { PluginContext } from 'portalspace';
import { plugin, startWorld } from '../plugins/support.ts';
import { createFolder } from './folders.ts';

/** A world with one plugin, `art`, whose folder starts empty. */
export async function startArt() {
  const files = await createFolder();
  let ctx!: PluginContext;
  const world = await startWorld([plugin('art', (given) => (ctx = given), { folder: files.folder })]);
  const warnings = () => world.logs.filter(({ level }) => /warn|error/.test(level)).map(({ message }) => message);
  return { ...files, world, ctx, warnings };
}
