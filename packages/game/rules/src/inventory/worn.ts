import type { Player, PluginContext, Point, Rotation, SpawnedEntity } from 'portalspace';
import type { Inventory, Slot } from './api.ts';

/** Where on the bundled villagers each slot is. Other models have other parts, so nothing shows on them. */
const MOUNTS: Record<Slot, { part: number; offset?: Point; rotation?: Rotation }> = {
  hand: { part: 15 },
  arm: { part: 12 },
  back: { part: 9, offset: { x: 0, y: -0.36, z: 0.3 }, rotation: { w: 0.653, x: 0.653, y: 0.271, z: -0.271 } },
  head: { part: 16, offset: { x: 0, y: 0, z: 0.37 } },
};

/** Returns a function that brings what a player is seen to carry up to date. */
export function showWorn(scope: PluginContext, player: Player, inventory: Inventory): () => void {
  const shown = new Map<Slot, SpawnedEntity>();
  return () => {
    const equipped = player.model.startsWith('bundled:villager') ? inventory.equippedBy(player) : {};
    for (const slot of Object.keys(MOUNTS) as Slot[]) {
      const model = inventory.itemOf(equipped[slot] ?? '')?.model;
      const before = shown.get(slot);
      if (before?.model === model) continue;
      scope.onUndo(() => (before ? shown.set(slot, before) : shown.delete(slot)));
      before?.remove();
      shown.delete(slot);
      if (model === undefined) continue;
      const { rotation, ...mount } = MOUNTS[slot];
      shown.set(
        slot,
        scope.entities.spawn({ model, rotation, attachment: { to: player, ...mount }, at: player.position }),
      );
    }
  };
}
