import { definePlugin } from 'portalspace';
import { Combat, Damaged, type Fighter } from '../combat/api.ts';
import { createMetronome } from '../common/metronome.ts';
import { trackPlayers } from '../common/nearby.ts';
import { Doors } from '../doors/api.ts';
import { type Behaviour, Behaviours, type CustomBehaviour } from './api.ts';
import { attack, chase, flee, returnHome } from './fighting.ts';
import { type Memory, think } from './mind.ts';
import { idle, patrol, routine, wander } from './peaceful.ts';
import type { Surroundings } from './surroundings.ts';

const TURN_SECONDS = 0.2;
const BUILT_IN = { idle, wander, patrol, routine, chase, attack, flee, returnHome };

function make(around: Surroundings, behaviour: Behaviour): CustomBehaviour {
  if (typeof behaviour === 'function') return behaviour;
  if (Object.hasOwn(BUILT_IN, behaviour.do)) return BUILT_IN[behaviour.do](around, behaviour as never);
  throw new TypeError(`There is no behaviour "${behaviour.do}". There are: ${Object.keys(BUILT_IN).join(', ')}.`);
}

export default definePlugin({
  name: 'behaviours',
  apiVersion: 1,
  optionalDependencies: ['combat', 'doors'],
  setup(ctx) {
    const { services } = ctx;
    const around = {
      ctx,
      everyTurn: createMetronome(TURN_SECONDS),
      nearby: trackPlayers(ctx),
      combat: services.find(Combat),
      doors: services.find(Doors),
    };
    const memories = new WeakMap<Fighter, Memory>();

    ctx.events.on(Damaged, ({ target, by }) => {
      const memory = memories.get(target);
      if (memory) memory.target ??= by;
    });
    services.provide(Behaviours, {
      start(owner, entity, behaviours, { opensDoors = false } = {}) {
        const made = behaviours.map((behaviour) => make(around, behaviour));
        memories.set(entity, think(around, owner, entity, made, opensDoors));
      },
    });
  },
});
