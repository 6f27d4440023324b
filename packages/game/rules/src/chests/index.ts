import {
  definePlugin,
  parseAmounts,
  type Player,
  type PluginContext,
  type Sound,
  type SpawnedEntity,
  type Values,
} from 'portalspace';
import { trackPlayers } from '../common/nearby.ts';
import { GOLD, showFloater } from '../common/notices.ts';
import { createStaggeredTimer } from '../common/staggered-timer.ts';
import { Inventory } from '../inventory/api.ts';

const OPEN_SECONDS = 4;
const LOOK_SECONDS = 1;
const SIGHT_METERS = 200;
const HINGE: Sound = { notes: 'C3 E3 G3 C4:2', noteSeconds: 0.05, wave: 'sawtooth', volume: 0.1, range: 15 };

const PROPS = {
  items: {
    type: 'text',
    names: 'item',
    counted: true,
    default: '',
    help: 'What each player finds, such as "potion, 5 coin"',
  },
  refillSeconds: { type: 'number', min: 0, default: 0, help: 'Until the same player finds it again; 0 is never' },
} as const;

type Chest = SpawnedEntity<{ readonly items: string; readonly refillSeconds: number }>;

/** Each player has a share of their own, so friends never race for it. When they took it is saved with what they took. */
function giveLoot(
  ctx: PluginContext,
  inventory: Inventory | undefined,
  hoard: Chest,
): { isFullFor(player: Player): boolean; take(player: Player): boolean } {
  const { refillSeconds } = hoard.props;
  const { x, y } = hoard.position;
  const isFirstWorld = ctx.worlds.list()[0]?.id === ctx.world.id;
  const name = hoard.key ?? `${Math.round(x)},${Math.round(y)}`;

  /** Another world's chest may have the same name, and an instance's chests are full for everyone when it opens. */
  function recordOf(player: Player): { values: Values; key: string } {
    const { id, template } = ctx.world;
    if (template) return { values: ctx.storage, key: `taken/${player.id}/${name}` };
    return { values: ctx.storage.forPlayer(player), key: isFirstWorld ? `taken/${name}` : `taken-in/${id}/${name}` };
  }

  function isFullFor(player: Player): boolean {
    const { values, key } = recordOf(player);
    const takenAt = values.get<number>(key);
    return takenAt === undefined || (refillSeconds > 0 && ctx.time.seconds >= takenAt + refillSeconds);
  }

  function take(player: Player): boolean {
    if (!inventory || !isFullFor(player)) return false;
    const contents = parseAmounts(hoard.props.items);
    const unknown = contents.find(({ name }) => !inventory.itemOf(name));
    if (unknown) throw new Error(`${hoard.key ?? hoard.archetype} holds "${unknown.name}", and there is no such item.`);
    const added = contents.filter(({ name, count }) => inventory.add(player, name, count));
    if (added.length === 0) return false;
    const { values, key } = recordOf(player);
    values.set(key, ctx.time.seconds);
    for (const { name, count } of contents.filter((part) => !added.includes(part)))
      inventory.spill(player.position, name, count);
    return true;
  }
  return { isFullFor, take };
}

/** Chests, and things to gather. */
export default definePlugin({
  name: 'chests',
  apiVersion: 1,
  optionalDependencies: ['inventory'],
  setup(ctx) {
    const inventory = ctx.services.find(Inventory);
    const everyLook = createStaggeredTimer(LOOK_SECONDS);
    const nearby = trackPlayers(ctx);

    ctx.archetypes.add('chest', {
      props: PROPS,
      traits: { model: 'bundled:chest', plate: false, prompt: 'Open the chest', animation: 'off' },
      setup(chest, scope) {
        const { take } = giveLoot(scope, inventory, chest);
        let cancelClosing: (() => void) | undefined;
        chest.set({ solid: chest.traits.solid ?? !chest.traits.hidden });
        scope.entities.onUse(chest, (player) => {
          chest.set({ animation: 'on' });
          scope.ui.play('everyone', { type: 'sound', at: chest, ...HINGE });
          cancelClosing?.();
          cancelClosing = scope.time.after(OPEN_SECONDS, () => chest.set({ animation: 'off' }));
          if (take(player))
            scope.ui.play(player, { type: 'particles', at: chest, color: GOLD, rise: 2, speed: 1, size: 0.1 });
          else showFloater(scope, player, 'It is empty');
        });
      },
    });

    ctx.archetypes.add('pickup', {
      props: PROPS,
      traits: { model: 'bundled:pouch', plate: false },
      setup(pickup, scope) {
        const { isFullFor, take } = giveLoot(scope, inventory, pickup);
        function look(): void {
          for (const player of nearby.within(pickup.position, SIGHT_METERS))
            pickup.setVisible(player, isFullFor(player));
        }
        pickup.set({ prompt: pickup.traits.prompt ?? `Take ${pickup.name || 'it'}`, hidden: true });
        everyLook(scope, look);
        scope.entities.onUse(pickup, (player) => take(player) && pickup.setVisible(player, false));
      },
    });
  },
});
