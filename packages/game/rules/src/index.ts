import type { Plugin } from 'portalspace';
import behaviours from './behaviours/index.ts';
import bodies from './bodies/index.ts';
import chests from './chests/index.ts';
import combat from './combat/index.ts';
import creatures from './creatures/index.ts';
import doors from './doors/index.ts';
import inventory from './inventory/index.ts';
import island from './island/index.ts';
import npcs from './npcs/index.ts';
import platforms from './platforms/index.ts';
import portals from './portals/index.ts';
import props from './props/index.ts';
import quests from './quests/index.ts';
import smoke from './smoke/index.ts';
import spawners from './spawners/index.ts';
import stories from './stories/index.ts';
import switches from './switches/index.ts';
import travel from './travel/index.ts';
import vehicles from './vehicles/index.ts';

export {
  type ActionMind,
  type ActionRun,
  type Behaviour,
  Behaviours,
  type BehaviourState,
  type CustomBehaviour,
  type Fact,
  type Facts,
  type Goal,
  type MachineBehaviour,
  type MachineState,
  type Mind,
  type MindState,
  type Offer,
  type PlanAction,
  type PlanBehaviour,
  type Reach,
  type Stop,
  type Transition,
  type TreeBehaviour,
} from './behaviours/api.ts';
export {
  Combat,
  Damaged,
  Damaging,
  Died,
  Dying,
  type Fighter,
  type FighterStats,
  Outfitting,
  Targeting,
  type Weapon,
} from './combat/api.ts';
export { Inspecting } from './common/inspecting.ts';
export { type Creature, Creatures, type Loot } from './creatures/api.ts';
export { Doors } from './doors/api.ts';
export { Inventory, type Item, PackChanged, SheetWriting, type Slot } from './inventory/api.ts';
export { Npcs } from './npcs/api.ts';
export { PortalCrossed, PortalEntered } from './portals/api.ts';
export { type Marker, type Quest, QuestAdvanced, Quests, type QuestStep } from './quests/api.ts';
export { type Prefab, type PrefabBuilding, Prefabs, type PrefabThing } from './spawners/api.ts';
export { type InkValue, Stories, type StoryFunction } from './stories/api.ts';
export { ChannelChanged, Channels } from './switches/api.ts';
export { gamePluginSettings } from './travel/settings.ts';

/** The game's rules, which serve on any dats and add nothing to a world until something uses them. */
export const rulePlugins: Plugin[] = [
  props,
  bodies,
  switches,
  doors,
  platforms,
  portals,
  spawners,
  combat,
  inventory,
  chests,
  behaviours,
  creatures,
  quests,
  stories,
  npcs,
  vehicles,
];

/** What a server runs unless it is started with `--bare`: the rules, the travel commands and the island's content. */
export const builtInPlugins: Plugin[] = [smoke, travel, ...rulePlugins, { ...island, folder: 'portalspace:island' }];
