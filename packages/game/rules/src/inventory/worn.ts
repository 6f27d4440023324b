import type { Player, PluginContext, SpawnedEntity } from 'portalspace';
import type { Inventory, Slot } from './api.ts';

/** Where on a figure each slot is. */
const MOUNTS = {
  hand: { bone: 'rightHand', rotation: undefined },
  arm: { bone: 'leftHand', rotation: undefined },
  back: { bone: 'back', rotation: { w: 0.653, x: 0.653, y: 0.271, z: -0.271 } },
  head: { bone: 'crown', rotation: undefined },
} as const satisfies Record<Slot, object>;

/** Returns a function that brings what a player is seen to carry up to date. */
export function showWorn(scope: PluginContext, player: Player, inventory: Inventory): () => void {
  const shown = new Map<Slot, SpawnedEntity>();
  return () => {
    const equipped = inventory.equippedBy(player);
    for (const slot of Object.keys(MOUNTS) as Slot[]) {
      const model = inventory.itemOf(equipped[slot] ?? '')?.model;
      const before = shown.get(slot);
      if (before?.model === model) continue;
      scope.onUndo(() => (before ? shown.set(slot, before) : shown.delete(slot)));
      before?.remove();
      shown.delete(slot);
      if (model === undefined) continue;
      const { rotation, bone } = MOUNTS[slot];
      shown.set(slot, scope.entities.spawn({ model, rotation, attachment: { to: player, bone }, at: player.position }));
    }
  };
}
