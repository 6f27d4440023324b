import type { Player, PluginContext, Sound } from 'portalspace';
import type { Combat } from '../combat/api.ts';
import type { Definitions } from '../common/definitions.ts';
import { GOLD, showFloater } from '../common/notices.ts';
import { spotAhead } from '../common/spots.ts';
import { type Inventory, type Item, PackChanged } from './api.ts';
import { describe, Ground } from './ground.ts';
import { checkCount, Packs } from './packs.ts';

const CHINK: Sound = { notes: 'E5 A5:2', noteSeconds: 0.06, volume: 0.3 };
const DROP_METERS = 0.9;

/**
 * Every move checks both ends, then writes both, and only then tells anyone. So no handler can see an item in two
 * places or in none.
 */
export function createInventory(
  ctx: PluginContext,
  items: Definitions<Item>,
  combat: Combat | undefined,
): { inventory: Inventory; ground: Ground } {
  const packs = new Packs(ctx.storage);
  const changed = (player: Player): unknown => ctx.events.emit(PackChanged, { player });
  const nameOf = (item: string, count: number): string => describe(items.get(item)?.name ?? item, count);
  const receive = (player: Player, item: string, count: number): void =>
    packs.change(player, item, count, items.get(item)?.slot);

  function greet(player: Player, item: string, count: number, from?: Player): void {
    const { icon = '', name = item } = items.get(item) ?? {};
    showFloater(ctx, player, `${icon} ${describe(name, count)}${from ? ` from ${from.name}` : ''}`.trim(), GOLD);
    ctx.ui.play(player, { type: 'sound', ...CHINK });
    changed(player);
  }

  function has(player: Player, item: string, count: number): boolean {
    checkCount(count);
    return packs.count(player, item) >= count;
  }

  const canPart = (player: Player, item: string, count: number): boolean =>
    has(player, item, count) && !items.get(item)?.bound;

  function remove(player: Player, item: string, count = 1): boolean {
    if (!has(player, item, count)) return false;
    packs.change(player, item, -count);
    changed(player);
    return true;
  }

  const ground = new Ground(ctx, {
    itemOf: (item) => items.get(item),
    take(player, { item, count }, clear) {
      if (combat?.healthOf(player)?.now === 0) return;
      if (!packs.hasRoom(player, item, count)) return showFloater(ctx, player, 'Your pack is full');
      clear();
      receive(player, item, count);
      greet(player, item, count);
    },
    giveBack(id, { item, count }, why) {
      packs.change({ id }, item, count);
      const player = ctx.players.all().find((present) => present.id === id);
      const reason = why === 'litter' ? 'Too much is lying about' : 'Nobody took what you dropped';
      player?.tell(`${reason}, so you have taken back ${nameOf(item, count)}.`);
      // A drop is under way, and its other end has yet to be written.
      if (player) ctx.time.after(0, () => player.exists && changed(player));
    },
  });

  const inventory: Inventory = {
    define(owner, declared) {
      for (const [id, item] of Object.entries(declared)) {
        if (typeof item?.name !== 'string') throw new TypeError(`The item "${id}" needs a name.`);
        items.add(owner, id, item);
        owner.names.add('item', id, item.name);
      }
    },
    itemOf: (item) => items.get(item),
    packOf: (player) => Object.fromEntries(packs.read(player).items),
    count: (player, item) => packs.count(player, item),
    equippedBy: (player) => packs.read(player).equipped,
    remove,
    add(player, item, count = 1) {
      checkCount(count);
      items.require(item, 'item');
      if (!packs.hasRoom(player, item, count)) return false;
      receive(player, item, count);
      greet(player, item, count);
      return true;
    },
    give(from, to, item, count = 1) {
      if (!canPart(from, item, count) || from.id === to.id || !packs.hasRoom(to, item, count)) return false;
      packs.change(from, item, -count);
      receive(to, item, count);
      from.tell(`You gave ${nameOf(item, count)} to ${to.name}.`);
      to.tell(`${from.name} gave you ${nameOf(item, count)}.`);
      changed(from);
      greet(to, item, count, from);
      return true;
    },
    drop(player, item, count = 1) {
      if (!canPart(player, item, count)) return false;
      const at = spotAhead(ctx, player.position, player.heading + 90 * (ctx.random.next() - 0.5), DROP_METERS);
      ground.put(item, count, at, player.id);
      return remove(player, item, count);
    },
    spill(at, item, count = 1) {
      checkCount(count);
      items.require(item, 'item');
      ground.put(item, count, at);
      return true;
    },
    lying: () => ground.piles.map(({ item, count, at }) => ({ item, count, at })),
    use(player, id) {
      const item = items.get(id);
      if (!item || !has(player, id, 1)) return false;
      const hasHealed = item.heals !== undefined && combat !== undefined && combat.heal(player, item.heals) > 0;
      if (item.use?.(player) === true || hasHealed) remove(player, id);
      return hasHealed || item.use !== undefined;
    },
    equip(player, item, equipped = true) {
      const slot = items.get(item)?.slot;
      if (!slot || !has(player, item, 1)) return false;
      if (equipped || packs.read(player).equipped[slot] === item)
        packs.equip(player, slot, equipped ? item : undefined);
      changed(player);
      return true;
    },
  };
  return { inventory, ground };
}
