import { distance, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { CustomBehaviour, Mind } from './api.ts';
import type { BehaviourServices } from './services.ts';
import { type Walk, Walker } from './walker.ts';

/** Further than a small figure can be made out. */
const AWAKE_METERS = 150;
const TURNS_PER_LOOK = 5;
const FORGET_METERS = 60;
/** From this far, nobody notices that a creature sets off a second late. */
const DISTANT_METERS = 60;

export interface Blackboard extends Pick<Mind, 'home' | 'target'> {
  /** Which behaviour had the last turn: −1 if none wanted it, and nothing while the entity is asleep or dead. */
  turn: number | undefined;
  /** Since its last turn. */
  wasHurt: boolean;
}

export interface Nature {
  opensDoors: boolean;
  /** How far off its behaviours heed a player. It is unknown with a plugin's own behaviour, which therefore gets every turn. */
  senseMeters: number | undefined;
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
  { opensDoors, senseMeters }: Nature,
): Blackboard {
  const { combat, nearby } = services;
  const blackboard: Blackboard = { home: entity.position, target: undefined, turn: undefined, wasHurt: false };
  const walker = new Walker(services, entity, opensDoors);
  const running = behaviours.map((behaviour) => {
    const mind = new BehaviourMind(entity, blackboard, walker);
    return { mind, takesTurn: behaviour(mind) };
  });
  let turns = 0;
  let isAwake = false;
  let isDistant = false;
  let lastWalk: Walk | undefined;

  function lookAround(): void {
    const { position } = entity;
    isDistant = !nearby.anyWithin(position, DISTANT_METERS);
    isAwake = !isDistant || nearby.anyWithin(position, AWAKE_METERS);
  }

  /** Whether it is on its way or far off, and nothing has happened to it. It then thinks only when it looks around. */
  function isUneventful(): boolean {
    if (senseMeters === undefined || blackboard.target || blackboard.wasHurt) return false;
    if (walker.current !== lastWalk || !(lastWalk || isDistant)) return false;
    return !isAwake || senseMeters === 0 || !nearby.anyWithin(entity.position, senseMeters);
  }

  function turn(): void {
    if (!entity.exists) return stopThinking();
    // Its first look is at once. Ids then spread the looks, or all who were spawned together would think in one turn.
    if (turns++ === 0 || (turns + entity.id) % TURNS_PER_LOOK === 0) lookAround();
    else if (isUneventful()) return;
    think();
    lastWalk = walker.current;
  }

  function think(): void {
    blackboard.turn = undefined;
    blackboard.wasHurt = false;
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
