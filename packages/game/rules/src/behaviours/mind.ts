import { distance, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { CustomBehaviour, Mind } from './api.ts';
import type { BehaviourServices } from './services.ts';
import { type Walk, Walker } from './walker.ts';

/** Further than a small figure can be made out. */
const AWAKE_METERS = 150;
const TURNS_PER_LOOK = 5;
const FORGET_METERS = 60;

export interface Blackboard extends Pick<Mind, 'home' | 'target'> {
  /** Which behaviour had the last turn: −1 if none wanted it, and nothing while the entity is asleep or dead. */
  turn: number | undefined;
}

/** One behaviour's view of the entity. */
class BehaviourMind implements Mind {
  readonly entity: SpawnedEntity;
  readonly #blackboard: Blackboard;
  readonly #walker: Walker;
  #walk: Walk | undefined;

  constructor(entity: SpawnedEntity, blackboard: Blackboard, walker: Walker) {
    this.entity = entity;
    this.#blackboard = blackboard;
    this.#walker = walker;
  }

  get home(): Mind['home'] {
    return this.#blackboard.home;
  }

  set home(home) {
    this.#blackboard.home = home;
  }

  get target(): Mind['target'] {
    return this.#blackboard.target;
  }

  set target(target) {
    this.#blackboard.target = target;
  }

  get walking(): boolean {
    return this.#walk !== undefined && this.#walk === this.#walker.current;
  }

  get outcome(): Mind['outcome'] {
    return this.#walk?.outcome;
  }

  readonly walk: Mind['walk'] = (to, options) => void (this.#walk = this.#walker.walk(to, options));
}

/** The timers are the owner's, so a behaviour that throws or is slow counts against its own plugin. */
export function runBehaviours(
  services: BehaviourServices,
  owner: PluginContext,
  entity: SpawnedEntity,
  behaviours: readonly CustomBehaviour[],
  opensDoors: boolean,
): Blackboard {
  const { combat, nearby } = services;
  const blackboard: Blackboard = { home: entity.position, target: undefined, turn: undefined };
  const walker = new Walker(services, entity, opensDoors);
  const running = behaviours.map((behaviour) => {
    const mind = new BehaviourMind(entity, blackboard, walker);
    return { mind, takesTurn: behaviour(mind) };
  });
  let turns = 0;
  let isAwake = false;

  function turn(): void {
    if (!entity.exists) return stopThinking();
    if (turns++ % TURNS_PER_LOOK === 0) isAwake = nearby.anyWithin(entity.position, AWAKE_METERS);
    blackboard.turn = undefined;
    if (!isAwake || combat?.healthOf(entity)?.now === 0) return walker.stop();
    const { target } = blackboard;
    const isLost =
      target &&
      (!target.exists ||
        (target.kind === 'player' && !target.ready) ||
        combat?.healthOf(target)?.now === 0 ||
        distance(entity.position, target.position) > FORGET_METERS);
    if (isLost) blackboard.target = undefined;
    blackboard.turn = running.findIndex(({ takesTurn }) => takesTurn());
    if (blackboard.turn < 0 || !running[blackboard.turn].mind.walking) walker.stop();
  }

  const stopThinking = services.everyTurn(owner, turn);
  owner.onDispose(() => walker.stop());
  return blackboard;
}
