import { definePlugin, type Player } from 'portalspace';
import { Combat, Died, Outfitting } from '../combat/api.ts';
import { Definitions, debounceToNextTick } from '../common/definitions.ts';
import { showFloater } from '../common/notices.ts';
import { Inventory, type Item, PackChanged } from './api.ts';
import { createPanel } from './panel.ts';
import { createInventory } from './service.ts';
import { showWorn } from './worn.ts';

/** The least that makes up what is missing, or else the most. */
function chooseHealingItem(inventory: Inventory, player: Player, missing: number): string | undefined {
  const remedies = Object.keys(inventory.packOf(player))
    .map((id) => ({ id, heals: inventory.itemOf(id)?.heals ?? 0 }))
    .filter(({ heals }) => heals > 0)
    .toSorted((a, b) => a.heals - b.heals);
  return (remedies.find(({ heals }) => heals >= missing) ?? remedies.at(-1))?.id;
}

export default definePlugin({
  name: 'inventory',
  apiVersion: 1,
  optionalDependencies: ['combat'],
  settings: {
    dropOnDeath: { type: 'boolean', default: false, help: 'A player who falls leaves their pack on the ground' },
  },
  setup(ctx) {
    const combat = ctx.services.find(Combat);
    const items = new Definitions<Item>(debounceToNextTick(ctx, itemsChanged));
    const { inventory, ground } = createInventory(ctx, items, combat);
    const views = new Map<Player, { toggle(): void; refresh(): void }>();
    let stopPackKey: (() => void) | undefined;
    let stopHealKey: (() => void) | undefined;

    function heal({ player }: { player: Player }): void {
      const { now = 0, max = 0 } = combat?.healthOf(player) ?? {};
      const remedy = chooseHealingItem(inventory, player, max - now);
      if (now === max) showFloater(ctx, player, 'You are not hurt');
      else if (remedy === undefined) showFloater(ctx, player, 'You have nothing that heals');
      else inventory.use(player, remedy);
    }

    /** A world that has no items gets no keys for them. */
    function itemsChanged(): void {
      const declared = items.names().map((id) => items.get(id)!);
      if (declared.length > 0)
        stopPackKey ??= ctx.actions.add('inventory.pack', {
          key: 'KeyI',
          label: 'Pack',
          run: ({ player }) => views.get(player)?.toggle(),
        });
      if (combat && declared.some(({ heals }) => heals))
        stopHealKey ??= ctx.actions.add('inventory.heal', { key: 'KeyR', label: 'Heal', run: heal });
      ground.restyle();
      for (const { refresh } of views.values()) refresh();
    }

    ctx.players.each((player, scope) => {
      const panel = createPanel(scope, player, inventory, combat);
      const dress = showWorn(scope, player, inventory);
      const refresh = (): void => {
        panel.refresh();
        // By the next tick it is settled whether the change stands.
        scope.time.after(0, dress);
      };
      views.set(player, { toggle: panel.toggle, refresh });
      scope.onDispose(() => views.delete(player));
      dress();
    });
    ctx.events.on(PackChanged, ({ player }) => views.get(player)?.refresh());

    ctx.events.on(Outfitting, (outfit) => {
      for (const id of Object.values(inventory.equippedBy(outfit.player))) {
        const { weapon, armour = 0 } = items.get(id) ?? {};
        if (weapon) outfit.weapons.push(weapon);
        outfit.armour += armour;
      }
    });
    ctx.events.on(Died, ({ victim }) => {
      if (victim.kind !== 'player' || !ctx.settings.dropOnDeath) return;
      for (const [item, count] of Object.entries(inventory.packOf(victim))) inventory.drop(victim, item, count);
    });
    ctx.services.provide(Inventory, inventory);
  },
});
