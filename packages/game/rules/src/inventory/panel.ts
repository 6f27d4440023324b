import type { Button, Panel, Player, PluginContext } from 'portalspace';
import type { Combat, Weapon } from '../combat/api.ts';
import { GOLD, showFloater } from '../common/notices.ts';
import { type Inventory, type Item, SheetWriting } from './api.ts';
import { describe } from './ground.ts';

const GIFT_METERS = 6;
/** The nearest are offered. */
const RECIPIENTS_MAX = 8;
/** With every place taken, a button that has been disabled for this long may go to someone else. */
const VACANT_SECONDS = 3;
const AMOUNT_STEPS = [1, 10, 100, 1000];
/** As many as a panel can show. Only a full pack that is given its litter back holds more. */
const CELLS_MAX = 256;
/** Health changes, and friends come and go, while it is open. */
const REFRESH_SECONDS = 0.5;

/** A button, and what pressing it does. Its id says exactly that, so a press that comes late never does something else. */
type Command = Button & { id: string; run(): unknown };

type Section = Omit<Panel['sections'][number], 'cells' | 'buttons'> & { cells?: Command[]; buttons?: Command[] };

/**
 * What the player has picked. Until they pick again, every cell and button keeps its place and its item, and is disabled
 * when it no longer applies. So a second click never lands on something else.
 */
interface Selection {
  item: string;
  /** Its place in the grid. */
  cell: number;
  /** The most that they have had of it since. */
  most: number;
  amount: number;
  /** Those who have been near since, in the order of their buttons. */
  friends: { friend: Player; nearAt: number }[];
}

export interface PackPanel {
  toggle(): void;
  refresh(): void;
}

const plain = (commands: Command[] = []): Button[] => commands.map(({ run: _run, ...button }) => button);

const describeWeapon = ({ damage, range, projectile }: Weapon): string =>
  projectile ? `Shoots for ${damage}, up to ${range} m` : `Strikes for ${damage}`;

function describeItem({ description, weapon, armour, heals, bound }: Item): string {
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
  let selection: Selection | undefined;

  const itemOf = (id: string): Item =>
    inventory.itemOf(id) ?? { name: id, description: 'Nothing here knows this item.' };
  const isEquipped = (id: string): boolean => Object.values(inventory.equippedBy(player)).includes(id);
  const orSay = (done: boolean, why: string): unknown => done || showFloater(scope, player, why);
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

  function select(item: string): void {
    const cell = Object.keys(inventory.packOf(player)).indexOf(item);
    selection = { item, cell, most: 1, amount: 1, friends: [] };
  }

  function cellOf([id, count]: [string, number]): Command {
    const { name, icon = '📦' } = itemOf(id);
    return {
      id: `select ${id}`,
      label: name,
      icon,
      badge: [isEquipped(id) && '✔', count > 1 && count].filter(Boolean).join(' ') || undefined,
      color: id === selection?.item ? GOLD : undefined,
      disabled: count === 0,
      run: () => select(id),
    };
  }

  function usesOf({ item }: Selection, count: number): Command[] {
    const { slot, heals, use } = itemOf(item);
    const uses: Command[] = [];
    const offer = (verb: string, label: string, run: () => unknown): unknown =>
      uses.push({ id: `${verb} ${item}`, label, disabled: count === 0, run });
    if (heals || use) offer('use', 'Use', () => orSay(inventory.use(player, item), 'You are not hurt'));
    if (slot && isEquipped(item)) offer('unequip', 'Take off', () => inventory.equip(player, item, false));
    else if (slot) offer('equip', 'Equip', () => inventory.equip(player, item));
    return uses;
  }

  function amountsOf(chosen: Selection, count: number): Command[] {
    const offer = (label: string, wanted: number): Command => {
      const amount = Math.max(1, Math.min(count, wanted));
      const disabled = count === 0 || amount === chosen.amount;
      return { id: `amount ${label} ${chosen.item}`, label, disabled, run: () => (chosen.amount = amount) };
    };
    const steps = AMOUNT_STEPS.filter((step) => step < chosen.most);
    return [
      ...steps.toReversed().map((step) => offer(`−${step}`, chosen.amount - step)),
      // From the first 1, a larger step leads to a round number.
      ...steps.map((step) => offer(`+${step}`, chosen.amount === 1 && step > 1 ? step : chosen.amount + step)),
      offer('All', count),
    ];
  }

  /** Someone who rejoins is a new object with the old id, and has their button back. */
  function placeFriends({ friends: places }: Selection, near: Player[]): void {
    const nearAt = scope.time.seconds;
    const placeOf = ({ id }: Player): number => places.findIndex(({ friend }) => friend.id === id);
    const freePlace = (): number =>
      places.length < RECIPIENTS_MAX
        ? places.length
        : places.findIndex((place) => nearAt - place.nearAt >= VACANT_SECONDS);
    const newcomers = near.filter((friend) => placeOf(friend) < 0);
    for (const friend of near) if (placeOf(friend) >= 0) places[placeOf(friend)] = { friend, nearAt };
    for (const friend of newcomers) if (freePlace() >= 0) places[freePlace()] = { friend, nearAt };
  }

  function partingsOf(chosen: Selection, count: number): Command[] {
    const { item, most, amount } = chosen;
    const near = friends();
    placeFriends(chosen, near);
    const many = most === 1 ? '' : amount === 1 ? ' one' : ` ${amount}`;
    const drop = (verb: string, label: string, dropped: number): Command => ({
      id: `${verb} ${dropped} ${item}`,
      label,
      disabled: count === 0 || dropped > count,
      run: () =>
        inventory.drop(player, item, dropped) && player.tell(`You dropped ${describe(itemOf(item).name, dropped)}.`),
    });
    return [
      drop('drop', `Drop${many}`, amount),
      ...(most > 1 ? [drop('drop-all', 'Drop all', count)] : []),
      ...chosen.friends.map(({ friend }) => ({
        id: `give ${friend.id} ${amount} ${item}`,
        label: `Give${many} to ${friend.name}`,
        disabled: amount > count || !near.includes(friend),
        run: () => orSay(inventory.give(player, friend, item, amount), `${friend.name} has no room`),
      })),
    ];
  }

  function sectionsOf(chosen: Selection, count: number): Section[] {
    const item = itemOf(chosen.item);
    chosen.most = Math.max(chosen.most, count);
    const about = { heading: item.name, text: describeItem(item) || undefined, buttons: usesOf(chosen, count) };
    if (item.bound) return [about];
    const partings = partingsOf(chosen, count);
    if (chosen.most === 1) return [{ ...about, buttons: [...about.buttons, ...partings] }];
    const heading = count === 0 ? 'None left' : `Amount: ${chosen.amount} of ${count}`;
    return [about, { heading, buttons: amountsOf(chosen, count) }, { buttons: partings }];
  }

  function layOut(): Section[] {
    const held = Object.entries(inventory.packOf(player));
    if (!selection && held.length > 0) select(held[0][0]);
    const count = selection ? inventory.count(player, selection.item) : 0;
    if (selection && count === 0) held.splice(selection.cell, 0, [selection.item, 0]);
    const cells = held.slice(0, CELLS_MAX).map(cellOf);
    return [
      { text: sheet() || undefined },
      { heading: 'Pack', text: cells.length === 0 ? 'It is empty.' : undefined, columns: 5, cells },
      ...(selection ? sectionsOf(selection, count) : []),
    ];
  }

  function onPress(pressed: string): void {
    // Laid out afresh, since the pack may have changed, or the friend walked off, since it was shown.
    const command = layOut()
      .flatMap(({ cells = [], buttons = [] }) => [...cells, ...buttons])
      .find(({ id, disabled }) => id === pressed && !disabled);
    if (combat?.healthOf(player)?.now !== 0) command?.run();
    refresh();
  }

  function close(): void {
    stopRefreshing?.();
    stopRefreshing = selection = undefined;
    scope.ui.hide(player, 'pack');
  }

  function refresh(): void {
    if (!stopRefreshing) return;
    scope.ui.show(player, 'pack', {
      type: 'panel',
      title: player.name,
      sections: layOut().map(({ cells, buttons, ...section }) => ({
        ...section,
        cells: plain(cells),
        buttons: plain(buttons),
      })),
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
