import type { PluginContext } from 'portalspace';
import { Combat } from '../combat/api.ts';
import { Inventory } from '../inventory/api.ts';
import { Quests } from '../quests/api.ts';
import { Channels } from '../switches/api.ts';
import type { StoryFunction } from './api.ts';

export type Functions = Readonly<Record<string, StoryFunction>>;

/** What every story can call. Where the plugin behind one is turned off, it does nothing, and says so with false or 0. */
export function standardFunctions({ services, time }: PluginContext): Functions {
  const { find } = services;
  const [inventory, quests, combat, channels] = [find(Inventory), find(Quests), find(Combat), find(Channels)];
  return {
    player_name: { takes: 0, pure: true, run: (player) => player.name },
    hour: { takes: 0, pure: true, run: () => Math.floor(time.hour) },
    has: { takes: 1, pure: true, run: (player, item) => inventory?.count(player, String(item)) ?? 0 },
    give: { takes: 2, run: (player, item, count) => inventory?.add(player, String(item), Number(count)) ?? false },
    take: { takes: 2, run: (player, item, count) => inventory?.remove(player, String(item), Number(count)) ?? false },
    quest: { takes: 1, pure: true, run: (player, quest) => quests?.stepOf(player, String(quest)) ?? '' },
    start_quest: { takes: 1, run: (player, quest) => quests?.start(player, String(quest)) ?? false },
    advance: { takes: 1, run: (player, quest) => quests?.advance(player, String(quest)) ?? false },
    heal: { takes: 1, run: (player, amount) => combat?.heal(player, Number(amount)) ?? 0 },
    signal: { takes: 2, run: (player, channel, on) => channels?.set(String(channel), Boolean(on), player) },
  };
}
