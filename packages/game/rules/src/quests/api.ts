import { type Anchor, defineEvent, defineService, type Player, type PluginContext } from 'portalspace';

/** A step ends when its goal is met: `defeat`, `collect` or `until`. With none, `advance` ends it, as a story can. */
export interface QuestStep {
  /** What is saved, so steps can be added and reordered. A player whose step is gone starts the quest again. */
  readonly id: string;
  /** For the tracker, such as `Speak to the mayor`. */
  readonly text: string;
  /** Where to go. A function is asked every 0.4 s, so it can lead the way turn by turn. */
  readonly marker?: Marker | ((player: Player) => Marker | undefined);
  /** Everyone who shares the credit for a kill counts it. */
  readonly defeat?: { readonly archetype: string; readonly count?: number };
  /** To have so many in the pack. They are not taken away. */
  readonly collect?: { readonly item: string; readonly count?: number };
  /** Asked every 0.4 s. */
  until?(player: Player): boolean;
}

export interface Marker {
  readonly at: Anchor;
  readonly label?: string;
}

export interface Quest {
  readonly title: string;
  readonly steps: readonly QuestStep[];
  /** Every player starts it unasked: at once, or when they have done the quest named here. */
  readonly automatic?: true | { readonly after: string };
}

export interface Quests {
  /** Declares quests by their ids, until `owner` ends. Players' progress outlasts that. */
  define(owner: PluginContext, quests: Readonly<Record<string, Quest>>): void;
  /** The id of the step that they are on, `done`, or nothing if they have not started. */
  stepOf(player: Player, quest: string): string | undefined;
  /** Returns false if they have started or done it already. */
  start(player: Player, quest: string): boolean;
  /** Ends the step that they are on, whatever its goal. Returns false if they are on none. */
  advance(player: Player, quest: string): boolean;
  /** Forgets their progress, so that they can start it again. */
  reset(player: Player, quest: string): void;
}
export const Quests = defineService<Quests>('quests');

/** A player has started a quest, or ended a step of it. */
export interface QuestAdvanced {
  readonly player: Player;
  readonly quest: string;
  /** The step that they are on now, or `done`. */
  readonly step: string;
}
export const QuestAdvanced = defineEvent<QuestAdvanced>('quests.advanced');
