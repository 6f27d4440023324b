import { distance, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { CustomBehaviour, Mind } from './api.ts';
import { type Errand, Legs } from './legs.ts';
import type { Surroundings } from './surroundings.ts';

/** Further than a small figure can be made out. */
const AWAKE_METERS = 150;
const TURNS_PER_LOOK = 5;
const FORGET_METERS = 60;

export type Memory = Pick<Mind, 'home' | 'target'>;

/** One behaviour's view of the entity. */
class Facet implements Mind {
  readonly entity: SpawnedEntity;
  readonly #memory: Memory;
  readonly #legs: Legs;
  #errand: Errand | undefined;

  constructor(entity: SpawnedEntity, memory: Memory, legs: Legs) {
    this.entity = entity;
    this.#memory = memory;
    this.#legs = legs;
  }

  get home(): Mind['home'] {
    return this.#memory.home;
  }

  set home(home) {
    this.#memory.home = home;
  }

  get target(): Mind['target'] {
    return this.#memory.target;
  }

  set target(target) {
    this.#memory.target = target;
  }

  get walking(): boolean {
    return this.#errand !== undefined && this.#errand === this.#legs.current;
  }

  get outcome(): Mind['outcome'] {
    return this.#errand?.outcome;
  }

  readonly walk: Mind['walk'] = (to, options) => void (this.#errand = this.#legs.walk(to, options));
}

/** The timers are the owner's, so a behaviour that throws or is slow counts against its own plugin. */
export function think(
  around: Surroundings,
  owner: PluginContext,
  entity: SpawnedEntity,
  behaviours: readonly CustomBehaviour[],
  opensDoors: boolean,
): Memory {
  const { combat, nearby } = around;
  const memory: Memory = { home: entity.position, target: undefined };
  const legs = new Legs(around, entity, opensDoors);
  const facets = behaviours.map((behaviour) => {
    const mind = new Facet(entity, memory, legs);
    return { mind, takesTurn: behaviour(mind) };
  });
  let turns = 0;
  let isAwake = false;

  function turn(): void {
    if (!entity.exists) return stopThinking();
    if (turns++ % TURNS_PER_LOOK === 0) isAwake = nearby.anyWithin(entity.position, AWAKE_METERS);
    if (!isAwake || combat?.healthOf(entity)?.now === 0) return legs.stop();
    const { target } = memory;
    const isLost =
      target &&
      (!target.exists ||
        (target.kind === 'player' && !target.ready) ||
        combat?.healthOf(target)?.now === 0 ||
        distance(entity.position, target.position) > FORGET_METERS);
    if (isLost) memory.target = undefined;
    if (!facets.find(({ takesTurn }) => takesTurn())?.mind.walking) legs.stop();
  }

  const stopThinking = around.everyTurn(owner, turn);
  owner.onDispose(() => legs.stop());
  return memory;
}
