import { distance, type Player, type PluginContext } from 'portalspace';
import type { Inventory } from '../inventory/api.ts';
import type { Marker, Quest, QuestStep } from '../quests/api.ts';
import type { Channels } from '../switches/api.ts';
import { type Barrow, GATE_CHANNEL, HERBS, SPOTS } from './barrow.ts';
import type { Guide } from './guide.ts';
import type { Resident, Town } from './town.ts';

const MOONLEAVES = 3;
const HUNT_METERS = 20;
const HALL_METERS = 11;

const visit = (guide: Guide, id: string, text: string, resident: Resident): QuestStep => ({
  id,
  text,
  marker: (player) => guide.toResident(player, resident),
});

/** The stories end the steps that have no goal. */
export function townQuests(ctx: PluginContext, guide: Guide, town: Town): Record<string, Quest> {
  function toSlimes(player: Player): Marker {
    const slime = ctx.entities
      .find({ kind: 'spawned', archetype: 'slime', near: player.position, within: HUNT_METERS })
      .find(({ traits }) => traits.animation !== 'dead');
    return guide.toMeadow(player, slime ? { at: slime } : { at: town.meadow, label: 'Slimes' });
  }
  return {
    harvest: {
      title: 'Trouble at the Mill',
      automatic: true,
      steps: [
        visit(guide, 'greet', 'Talk to the mayor', 'mayor'),
        visit(guide, 'sword', 'Get a sword from the smith', 'smith'),
        {
          id: 'slimes',
          text: 'Squash slimes by the windmill',
          defeat: { archetype: 'slime', count: 4 },
          marker: toSlimes,
        },
        visit(guide, 'report', 'Tell the mayor', 'mayor'),
      ],
    },
  };
}

export function barrowQuests(
  ctx: PluginContext,
  guide: Guide,
  barrow: Barrow,
  { inventory, channels }: { inventory: Inventory; channels: Channels | undefined },
): Record<string, Quest> {
  const levelOf = ({ position }: Player): number => barrow.tileOf(position)?.[2] ?? 0;
  const isPastGate = (player: Player): boolean => levelOf(player) > 1.05;
  const isGateOpen = (): boolean => channels?.isOn(GATE_CHANNEL) ?? false;

  function toMoonleaf(player: Player): Marker {
    const growing = HERBS.filter((_, i) => guide.placed(`moonleaf-${i}`)?.isVisibleTo(player));
    const away = (tile: (typeof HERBS)[number]): number => distance(player.position, barrow.at(tile));
    const tile = growing.toSorted((a, b) => away(a) - away(b)).at(0) ?? HERBS[0];
    return guide.toBarrow(player, tile, { at: barrow.at(tile), label: 'Moonleaf' });
  }

  const toLever = (player: Player): Marker =>
    guide.toBarrow(player, SPOTS.lever, { at: barrow.at(SPOTS.lever), label: 'Lever' });
  function toKing(player: Player): Marker | undefined {
    if (!isGateOpen() && !isPastGate(player)) return toLever(player);
    const throne = barrow.at(SPOTS.king);
    if (!isPastGate(player) || distance(player.position, throne) > HALL_METERS)
      return guide.toBarrow(player, SPOTS.king, { at: throne, label: 'The throne' });
    // Nobody needs an arrow to find him in his own hall. If others have just felled him, there is a minute to wait.
    const [king] = ctx.entities.find({ archetype: 'barrow-king', near: throne, within: 3 * HALL_METERS });
    return king ? undefined : { at: throne, label: 'He will rise again' };
  }

  return {
    remedy: {
      title: 'A Leaf in the Dark',
      automatic: { after: 'harvest' },
      steps: [
        visit(guide, 'ask', 'Visit the apothecary', 'apothecary'),
        {
          id: 'gather',
          text: 'Pick moonleaf in the Barrow',
          collect: { item: 'moonleaf', count: MOONLEAVES },
          marker: toMoonleaf,
        },
        {
          id: 'deliver',
          text: 'Bring three to the apothecary',
          marker: (player) =>
            inventory.count(player, 'moonleaf') < MOONLEAVES
              ? toMoonleaf(player)
              : guide.toResident(player, 'apothecary'),
        },
      ],
    },
    king: {
      title: 'The Barrow King',
      automatic: { after: 'remedy' },
      steps: [
        visit(guide, 'ask', 'Talk to Brother Tam', 'priest'),
        {
          id: 'lever',
          text: 'Pull the lever, one level down',
          marker: toLever,
          until: (player) => isPastGate(player) || (isGateOpen() && levelOf(player) > 0.9),
        },
        { id: 'fight', text: 'Defeat the Barrow King', defeat: { archetype: 'barrow-king' }, marker: toKing },
        visit(guide, 'return', 'Take his crown to the mayor', 'mayor'),
      ],
    },
  };
}
