import type { PluginStatus } from '@portalspace/plugin-host';
import type { Player } from '@portalspace/sdk';

/** `/plugins`. An error may name the server's files, so only admins see one. */
export function listPlugins(all: readonly PluginStatus[], player: Player): void {
  if (all.length === 0) player.tell('No plugins are running.');
  for (const { name, running, tickMs, entities, problem } of all) {
    const state = running
      ? `${tickMs.toFixed(3)} ms a tick, ${entities} ${entities === 1 ? 'entity' : 'entities'}`
      : 'disabled';
    player.tell(`${name}: ${state}${problem && player.can('admin') ? `. ${problem}` : ''}`);
  }
}
