import type { Player, PluginContext, SpawnedEntity } from 'portalspace';

/** About as long as a door takes to swing, and a page to show it. */
const SETTLE_SECONDS = 0.8;

/** `onUse` for something that toggles. Two friends who reach for it together would otherwise undo each other. */
export function onToggle(scope: PluginContext, entity: SpawnedEntity, handler: (player: Player) => unknown): void {
  let settledAt = 0;
  scope.entities.onUse(entity, (player) => {
    if (scope.time.seconds < settledAt) return;
    settledAt = scope.time.seconds + SETTLE_SECONDS;
    handler(player);
  });
}
