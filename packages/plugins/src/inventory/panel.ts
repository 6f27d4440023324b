import type { Button, Panel, Player, PluginContext } from 'portalspace';
import type { Combat, Weapon } from '../combat/api.ts';
import { GOLD, murmur } from '../common/notices.ts';
import { type Inventory, type Item, SheetWriting } from './api.ts';

const GIFT_METERS = 6;
const RECIPIENTS_MAX = 4;
/** Health changes, and friends come and go, while it is open. */
const REFRESH_SECONDS = 0.5;

/** A button, and what pressing it does. Its id says exactly that, so a press that comes late never does something else. */
type Command = Button & { id: string; run(): unknown };

export interface PackPanel {
  toggle(): void;
  refresh(): void;
}

const describeWeapon = ({ damage, range, projectile }: Weapon): string =>
  projectile ? `Shoots for ${damage}, up to ${range} m` : `Strikes for ${damage}`;

function factsOf({ description, weapon, armour, heals, bound }: Item): string {
  const facts = [
    weapon && `${describeWeapon(weapon)}.`,
    armour && `Armour ${armour}.`,
    heals && `Heals ${heals}.`,
    bound && 'Cannot be dropped or given.',
  ];
  return [description, ...facts].filter(Boolean).join(' ');
}

/** One player's pack and character sheet. */
export function createPanel(
  scope: PluginContext,
  player: Player,
  inventory: Inventory,
  combat: Combat | undefined,
): PackPanel {
  let stopRefreshing: (() => void) | undefined;
  let selected: string | undefined;

  const itemOf = (id: string): Item =>
    inventory.itemOf(id) ?? { name: id, description: 'Nothing here knows this item.' };
  const isEquipped = (id: string): boolean => Object.values(inventory.equippedBy(player)).includes(id);
  const orSay = (done: boolean, why: string): unknown => done || murmur(scope, player, why);
  const friends = (): Player[] =>
    scope.entities
      .find({ kind: 'player', near: player.position, within: GIFT_METERS })
      .filter((other) => other !== player && other.isVisibleTo(player));

  function sheet(): string {
    const health = combat?.healthOf(player);
    const lines =
      combat && health
        ? [
            `Health ${health.now} of ${health.max} · Armour ${combat.armourOf(player)}`,
            combat.weaponsOf(player).map(describeWeapon).join(' · '),
          ]
        : [];
    return scope.events.emit(SheetWriting, { player, lines }).lines.join('\n');
  }

  function cellOf([id, count]: [string, number]): Command {
    const { name, icon = '📦' } = itemOf(id);
    const badge = [isEquipped(id) && '✔', count > 1 && count].filter(Boolean).join(' ') || undefined;
    return {
      id: `select ${id}`,
      label: name,
      icon,
      badge,
      color: id === selected ? GOLD : undefined,
      run: () => (selected = id),
    };
  }

  function commandsFor(id: string, count: number): Command[] {
    const { slot, heals, use, bound } = itemOf(id);
    const commands: Command[] = [];
    const offer = (verb: string, label: string, run: () => unknown): unknown =>
      commands.push({ id: `${verb} ${id}`, label, run });
    if (heals || use) offer('use', 'Use', () => orSay(inventory.use(player, id), 'You are not hurt'));
    if (slot && isEquipped(id)) offer('unequip', 'Take off', () => inventory.equip(player, id, false));
    else if (slot) offer('equip', 'Equip', () => inventory.equip(player, id));
    if (bound) return commands;
    const drop = (many: number): unknown => orSay(inventory.drop(player, id, many), 'There is no room on the ground');
    offer('drop', count > 1 ? 'Drop one' : 'Drop', () => drop(1));
    if (count > 1) offer('drop-all', 'Drop all', () => drop(count));
    for (const friend of friends().slice(0, RECIPIENTS_MAX)) {
      const give = (): unknown => orSay(inventory.give(player, friend, id), `${friend.name} has no room`);
      offer(`give ${friend.id}`, `Give ${count > 1 ? 'one ' : ''}to ${friend.name}`, give);
    }
    return commands;
  }

  function layOut(): { sections: Panel['sections']; commands: Command[] } {
    const held = Object.entries(inventory.packOf(player));
    const [id, count] = held.find(([item]) => item === selected) ?? held.at(0) ?? [];
    selected = id;
    const cells = held.map(cellOf);
    const buttons = id === undefined ? [] : commandsFor(id, count!);
    const plain = (commands: Command[]): Button[] => commands.map(({ run: _run, ...button }) => button);
    const sections = [
      { text: sheet() || undefined },
      { heading: 'Pack', text: cells.length === 0 ? 'It is empty.' : undefined, columns: 5, cells: plain(cells) },
      ...(id === undefined
        ? []
        : [{ heading: itemOf(id).name, text: factsOf(itemOf(id)) || undefined, buttons: plain(buttons) }]),
    ];
    return { sections, commands: [...cells, ...buttons] };
  }

  function onPress(pressed: string): void {
    // Laid out afresh, since the pack may have changed, or the friend walked off, since it was shown.
    const command = layOut().commands.find(({ id }) => id === pressed);
    if (combat?.healthOf(player)?.now !== 0) command?.run();
    refresh();
  }

  function close(): void {
    stopRefreshing?.();
    stopRefreshing = undefined;
    scope.ui.hide(player, 'pack');
  }

  function refresh(): void {
    if (!stopRefreshing) return;
    scope.ui.show(player, 'pack', {
      type: 'panel',
      title: player.name,
      sections: layOut().sections,
      onPress,
      onClose: close,
    });
  }

  function toggle(): void {
    if (stopRefreshing) return close();
    stopRefreshing = scope.time.every(REFRESH_SECONDS, refresh);
    refresh();
  }

  return { toggle, refresh };
}
