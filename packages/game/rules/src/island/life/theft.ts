import { distance, type SpawnedEntity } from 'portalspace';
import { onToggle } from '../../common/using.ts';
import type { Inventory } from '../../inventory/api.ts';
import { type Stock, STOCK_MAX } from './larder.ts';
import type { Life } from './life.ts';

const EARSHOT_METERS = 25;
const CRIES = { baker: 'Oi! My flour!', farmer: "That's a morning's grinding!" } as const;

/** Lets a player take all the flour from a trestle, and put some on one that is bare. */
export function allowTheft(
  { ctx, larder, folk }: Life,
  inventory: Inventory,
  stock: Stock,
  trestle: SpawnedEntity,
): void {
  larder.watch(trestle, stock, () =>
    trestle.set({ prompt: larder.count(stock) > 0 ? 'Take the flour' : 'Leave flour here' }),
  );
  onToggle(ctx, trestle, (player) => {
    const sacks = larder.count(stock);
    if (sacks === 0) {
      const brought = Math.min(STOCK_MAX, inventory.count(player, 'flour'));
      if (brought > 0 && inventory.remove(player, 'flour', brought)) larder.add(stock, brought);
      else ctx.ui.play(player, { type: 'floater', at: player, text: 'You have no flour' });
    } else if (inventory.add(player, 'flour', sacks)) {
      larder.add(stock, -sacks);
      for (const key of ['baker', 'farmer'] as const) {
        const witness = folk.get(key);
        if (witness && distance(witness.position, player.position) < EARSHOT_METERS)
          ctx.ui.play('everyone', { type: 'floater', at: witness, text: CRIES[key] });
      }
    }
  });
}
