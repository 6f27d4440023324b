import { definePlugin, type Entity } from 'portalspace';
import { Combat, Damaged } from '../combat/api.ts';
import { Inspecting } from '../common/inspecting.ts';
import { trackPlayers } from '../common/nearby.ts';
import { createStaggeredTimer } from '../common/staggered-timer.ts';
import { Doors } from '../doors/api.ts';
import { Behaviours } from './api.ts';
import { checkList, checkRecord } from './checks.ts';
import { designOf, nameOf, senseMetersOf } from './design.ts';
import { Faults } from './faults.ts';
import { sectionsOf } from './inspection.ts';
import { type Brain, runBehaviours } from './mind.ts';
import type { MindServices } from './node.ts';
import { Offers } from './offers.ts';
import { SearchBudget } from './search-budget.ts';

const TURN_SECONDS = 0.2;

export default definePlugin({
  name: 'behaviours',
  apiVersion: 1,
  optionalDependencies: ['combat', 'doors'],
  setup(ctx) {
    const { services } = ctx;
    const faults = new Faults();
    const offers = new Offers(ctx, faults);
    const around: MindServices = {
      ctx,
      everyTurn: createStaggeredTimer(TURN_SECONDS),
      nearby: trackPlayers(ctx),
      combat: services.find(Combat),
      doors: services.find(Doors),
      budget: new SearchBudget(ctx),
      offers,
      faults,
    };
    const minds = new WeakMap<Entity, { brain: Brain; list: string[] }>();

    ctx.events.on(Damaged, ({ target, by }) => {
      const blackboard = minds.get(target)?.brain.blackboard;
      if (!blackboard) return;
      blackboard.target ??= by;
      blackboard.isStirred = true;
    });
    ctx.events.on(Inspecting, ({ entity, show }) => {
      const offered = offers.namesOf(entity);
      if (offered.length > 0) show('Offers', { offers: offered, reservedBy: offers.usersOf(entity) });
      const { brain, list } = minds.get(entity) ?? {};
      if (!brain || !list) return;
      const turn = brain.turn();
      const { target, home } = brain.blackboard;
      show('Behaviour', { doing: turn === undefined ? 'resting' : (list[turn] ?? 'nothing'), target, home, list });
      for (const [title, values] of sectionsOf(brain.save().behaviours)) show(title, values);
    });
    services.provide(Behaviours, {
      start(owner, entity, behaviours, { opensDoors = false } = {}) {
        const designs = checkList(behaviours, 'The behaviours').map((behaviour) => designOf(around, behaviour));
        const nature = { opensDoors, senseMeters: senseMetersOf(behaviours) };
        const mind = { brain: runBehaviours(around, owner, entity, designs, nature), list: behaviours.map(nameOf) };
        minds.set(entity, mind);
        owner.onDispose(() => minds.get(entity) === mind && minds.delete(entity));
      },
      offer: (owner, thing, offer) => offers.add(owner, thing, offer),
      usersOf: (thing) => offers.usersOf(thing),
      stateOf: (entity) => minds.get(entity)?.brain.save(),
      restore(entity, state) {
        checkRecord(state, 'A state to restore');
        const brain = minds.get(entity)?.brain;
        if (!brain) throw new Error('This entity has no behaviours to restore. Start them first.');
        brain.load(state);
      },
    });
  },
});
