// Gives one entity's behaviours their turns.
import { distance, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { Blackboard } from './agent.ts';
import { isRecord, savedNumber } from './checks.ts';
import { Errands } from './errands.ts';
import type { MindState } from './api.ts';
import { type Actor, type Design, loadEach, type MindServices, Ranking } from './node.ts';
import { type Walk, Walker } from './walker.ts';

/** Further than a small figure can be made out. */
const AWAKE_METERS = 150;
const TURNS_PER_LOOK = 5;
const FORGET_METERS = 60;
/** From this far, nobody notices that a creature sets off a second late. */
const DISTANT_METERS = 60;

export interface Nature {
  opensDoors: boolean;
  /** How far off its behaviours heed a player. It is unknown with a plugin's own behaviour, which therefore gets every turn. */
  senseMeters: number | undefined;
}

export interface Brain {
  blackboard: Blackboard;
  /** Which behaviour had the last turn: −1 if none wanted it, and nothing while the entity is asleep or dead. */
  turn(): number | undefined;
  save(): MindState;
  load(state: MindState): void;
}

/** The timers are the owner's, so a behaviour that throws or is slow counts against its own plugin. */
export function runBehaviours(
  services: MindServices,
  owner: PluginContext,
  entity: SpawnedEntity,
  designs: readonly Design[],
  { opensDoors, senseMeters }: Nature,
): Brain {
  const { combat, nearby } = services;
  const blackboard: Blackboard = { home: entity.position, target: undefined, isStirred: false, isWalkWanted: false };
  const walker = new Walker(services, entity, opensDoors);
  const errands = new Errands();
  const actor: Actor = { services, owner, entity, blackboard, walker, errands };
  const list = new Ranking(actor, designs);
  let turns = 0;
  let isAwake = false;
  let isDistant = false;
  let isResting = true;
  let hasEnded = false;
  let lastWalk: Walk | undefined;

  function lookAround(): void {
    const { position } = entity;
    isDistant = !nearby.anyWithin(position, DISTANT_METERS);
    isAwake = !isDistant || nearby.anyWithin(position, AWAKE_METERS);
  }

  /** Whether it is busy or far off, and nothing has happened to it. It then thinks only when it looks around. */
  function isUneventful(): boolean {
    if (senseMeters === undefined || blackboard.target || blackboard.isStirred || errands.hasStrays) return false;
    if (walker.current !== lastWalk || !(lastWalk || isDistant || errands.running > 0)) return false;
    return !isAwake || senseMeters === 0 || !nearby.anyWithin(entity.position, senseMeters);
  }

  function turn(): void {
    if (!entity.exists) return (rest(), stopThinking());
    // Its first look is at once. Ids then spread the looks, or all who were spawned together would think in one turn.
    if (turns++ === 0 || (turns + entity.id) % TURNS_PER_LOOK === 0) lookAround();
    else if (isUneventful()) return;
    think();
    lastWalk = walker.current;
  }

  function rest(): void {
    if (!isResting) list.halt(false);
    isResting = true;
    walker.stop();
    errands.restrainStrays(actor);
  }

  function think(): void {
    blackboard.isStirred = blackboard.isWalkWanted = false;
    // A behaviour that threw in the last turn may have left some.
    if (errands.outranked.length > 0) errands.outranked.length = 0;
    if (!isAwake || combat?.healthOf(entity)?.now === 0) return rest();
    isResting = false;
    const { target } = blackboard;
    const isLost =
      target &&
      (!target.exists ||
        (target.kind === 'player' && !target.ready) ||
        combat?.healthOf(target)?.now === 0 ||
        distance(entity.position, target.position) > FORGET_METERS);
    if (isLost) blackboard.target = undefined;
    errands.restrainStrays(actor);
    list.step();
    if (!blackboard.isWalkWanted) walker.stop();
    // One of its own actions may have ended the owner, and there is then no further turn.
    if (hasEnded) list.halt(false);
  }

  const stopThinking = services.everyTurn(owner, turn);
  owner.onDispose(() => {
    hasEnded = true;
    rest();
  });
  return {
    blackboard,
    turn: () => (isResting ? undefined : list.running),
    save: () => ({ home: { ...blackboard.home }, behaviours: list.save() }),
    load({ home, behaviours }) {
      list.halt(true);
      errands.restrainStrays(actor);
      if (isRecord(home) && [home.x, home.y, home.z, home.cell].every((part) => savedNumber(part) !== undefined))
        blackboard.home = { x: home.x, y: home.y, z: home.z, cell: home.cell };
      loadEach(list.nodes, behaviours);
      blackboard.isStirred = true;
    },
  };
}
