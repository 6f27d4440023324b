import { definePlugin } from 'portalspace';
import { Combat, Damaged, type Fighter } from '../combat/api.ts';
import { Inspecting } from '../common/inspecting.ts';
import { trackPlayers } from '../common/nearby.ts';
import { createStaggeredTimer } from '../common/staggered-timer.ts';
import { Doors } from '../doors/api.ts';
import { type Behaviour, Behaviours, type CustomBehaviour } from './api.ts';
import { attack, chase, flee, returnHome, SIGHT_METERS } from './fighting.ts';
import { type Blackboard, runBehaviours } from './mind.ts';
import { idle, patrol, routine, wander } from './peaceful.ts';
import type { BehaviourServices } from './services.ts';

const TURN_SECONDS = 0.2;
const BUILT_IN = { idle, wander, patrol, routine, chase, attack, flee, returnHome };

function createBehaviour(around: BehaviourServices, behaviour: Behaviour): CustomBehaviour {
  if (typeof behaviour === 'function') return behaviour;
  if (Object.hasOwn(BUILT_IN, behaviour.do)) return BUILT_IN[behaviour.do](around, behaviour as never);
  throw new TypeError(`There is no behaviour "${behaviour.do}". There are: ${Object.keys(BUILT_IN).join(', ')}.`);
}

function senseMetersOf(behaviours: readonly Behaviour[]): number | undefined {
  let meters = 0;
  for (const behaviour of behaviours) {
    if (typeof behaviour === 'function') return undefined;
    if (behaviour.do === 'chase') meters = Math.max(meters, behaviour.sight ?? SIGHT_METERS);
    if (behaviour.do === 'idle') meters = Math.max(meters, behaviour.notice ?? 0);
  }
  return meters;
}

export default definePlugin({
  name: 'behaviours',
  apiVersion: 1,
  optionalDependencies: ['combat', 'doors'],
  setup(ctx) {
    const { services } = ctx;
    const around = {
      ctx,
      everyTurn: createStaggeredTimer(TURN_SECONDS),
      nearby: trackPlayers(ctx),
      combat: services.find(Combat),
      doors: services.find(Doors),
    };
    const blackboards = new WeakMap<Fighter, Blackboard>();
    const lists = new WeakMap<object, readonly Behaviour[]>();

    ctx.events.on(Damaged, ({ target, by }) => {
      const blackboard = blackboards.get(target);
      if (!blackboard) return;
      blackboard.target ??= by;
      blackboard.wasHurt = true;
    });
    ctx.events.on(Inspecting, ({ entity, show }) => {
      const list = lists.get(entity)?.map((given) => (typeof given === 'function' ? given.name || 'custom' : given.do));
      if (!list) return;
      const { turn, target, home } = blackboards.get(entity as Fighter)!;
      show('Behaviour', { doing: turn === undefined ? 'resting' : (list[turn] ?? 'nothing'), target, home, list });
    });
    services.provide(Behaviours, {
      start(owner, entity, behaviours, { opensDoors = false } = {}) {
        const made = behaviours.map((behaviour) => createBehaviour(around, behaviour));
        const nature = { opensDoors, senseMeters: senseMetersOf(behaviours) };
        blackboards.set(entity, runBehaviours(around, owner, entity, made, nature));
        lists.set(entity, [...behaviours]);
      },
    });
  },
});
