import type { Player, PluginContext } from 'portalspace';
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
  readonly #progress = new Map<string, Progress>();

  constructor(scope: PluginContext, player: Player, quests: Definitions<Quest>, inventory: Inventory | undefined) {
    this.#scope = scope;
    this.#player = player;
    this.#quests = quests;
    this.#inventory = inventory;
    const saved = scope.storage.forPlayer(player);
    for (const id of saved.keys()) this.#progress.set(id, saved.get<Progress>(id)!);
  }

  stepOf(id: string): string | undefined {
    return this.#entryOf(id)?.step.id ?? this.#progress.get(id)?.step;
  }

  entries(): Entry[] {
    return this.#quests.names().flatMap((id) => this.#entryOf(id) ?? []);
  }

  start(id: string): boolean {
    const { steps } = this.#quests.require(id, 'quest');
    if (this.#progress.has(id)) return false;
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
    this.#progress.delete(id);
    this.#scope.storage.forPlayer(this.#player).delete(id);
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
    const progress = this.#progress.get(id);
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
    const progress: Progress = { version: 1, step, defeated };
    this.#scope.storage.forPlayer(this.#player).set(id, progress);
    this.#progress.set(id, progress);
  }
}
