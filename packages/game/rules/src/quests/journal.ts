import type { Player, PluginContext, Values } from 'portalspace';
import type { Definitions } from '../common/definitions.ts';
import type { Inventory } from '../inventory/api.ts';
import { type Quest, QuestAdvanced, type QuestStep } from './api.ts';

export const DONE = 'done';

/** What is stored for each quest that a player has started. Saved worlds depend on this. */
interface Progress {
  version: 1;
  step: string;
  defeated: number;
}

/** A quest that is under way. */
export interface Entry {
  id: string;
  quest: Quest;
  step: QuestStep;
  /** For a goal that is counted. */
  tally?: { have: number; need: number };
}

/** One player's progress in every quest. */
export class Journal {
  readonly #scope: PluginContext;
  readonly #player: Player;
  readonly #quests: Definitions<Quest>;
  readonly #inventory: Inventory | undefined;
  /** A copy of what is stored, since it is read every 0.4 s. */
  readonly #copies = new Map<string, Progress | undefined>();
  /** Nothing is copied in this tick, since a write can be undone until its tick is over. */
  #writtenTick: number | undefined;

  constructor(scope: PluginContext, player: Player, quests: Definitions<Quest>, inventory: Inventory | undefined) {
    this.#scope = scope;
    this.#player = player;
    this.#quests = quests;
    this.#inventory = inventory;
  }

  stepOf(id: string): string | undefined {
    return this.#entryOf(id)?.step.id ?? this.#read(id)?.step;
  }

  entries(): Entry[] {
    return this.#quests.names().flatMap((id) => this.#entryOf(id) ?? []);
  }

  start(id: string): boolean {
    const { steps } = this.#quests.require(id, 'quest');
    if (this.#read(id)) return false;
    this.#enter(id, steps[0].id);
    return true;
  }

  advance(id: string): boolean {
    const { steps } = this.#quests.require(id, 'quest');
    const entry = this.#entryOf(id);
    if (entry) this.#enter(id, steps.at(steps.indexOf(entry.step) + 1)?.id ?? DONE);
    return entry !== undefined;
  }

  reset(id: string): void {
    this.#open(id).delete(id);
  }

  countDefeat(archetype: string | undefined): void {
    for (const { id, step, tally } of this.entries())
      if (step.defeat && step.defeat.archetype === archetype) this.#save(id, step.id, tally!.have + 1);
  }

  /** Starts what is due, and ends each step whose goal is met. */
  review(): void {
    for (const id of this.#quests.names()) {
      const { automatic } = this.#quests.get(id)!;
      if (automatic === true || (automatic && this.stepOf(automatic.after) === DONE)) this.start(id);
      const { step, tally } = this.#entryOf(id) ?? {};
      if (tally ? tally.have >= tally.need : step?.until?.(this.#player)) this.advance(id);
    }
  }

  #entryOf(id: string): Entry | undefined {
    const progress = this.#read(id);
    const quest = this.#quests.get(id);
    if (!progress || !quest || progress.step === DONE) return undefined;
    const saved = quest.steps.find((step) => step.id === progress.step);
    const step = saved ?? quest.steps[0];
    const { defeat, collect } = step;
    const have = collect ? (this.#inventory?.count(this.#player, collect.item) ?? 0) : saved ? progress.defeated : 0;
    const goal = collect ?? defeat;
    return { id, quest, step, tally: goal && { have, need: goal.count ?? 1 } };
  }

  #enter(quest: string, step: string): void {
    this.#save(quest, step, 0);
    this.#scope.events.emit(QuestAdvanced, { player: this.#player, quest, step });
  }

  #save(id: string, step: string, defeated: number): void {
    this.#open(id).set(id, { version: 1, step, defeated } satisfies Progress);
  }

  #read(id: string): Progress | undefined {
    if (this.#copies.has(id)) return this.#copies.get(id);
    const progress = this.#scope.storage.forPlayer(this.#player).get<Progress>(id);
    if (this.#scope.time.tick !== this.#writtenTick) this.#copies.set(id, progress);
    return progress;
  }

  /** The player's values, for a change to this quest's. */
  #open(id: string): Values {
    this.#copies.delete(id);
    this.#writtenTick = this.#scope.time.tick;
    return this.#scope.storage.forPlayer(this.#player);
  }
}
