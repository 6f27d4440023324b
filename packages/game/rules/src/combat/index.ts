import { definePlugin } from 'portalspace';
import { Inspecting } from '../common/inspecting.ts';
import { Combat, type Fighter } from './api.ts';
import { createAttacks } from './attacks.ts';
import { Fighters } from './fighters.ts';
import { addEntityFighter, addPlayerFighter } from './health.ts';

export default definePlugin({
  name: 'combat',
  apiVersion: 1,
  settings: {
    pvp: { type: 'boolean', default: false, help: 'Lets players hurt each other' },
    health: { type: 'number', integer: true, min: 1, default: 100, help: "A player's full health" },
  },
  setup(ctx) {
    const fighters = new Fighters(ctx, ctx.settings.pvp);
    const attacks = createAttacks(ctx, fighters);
    const bars = new Set<() => void>();
    let isArmed = false;

    function arm(): void {
      if (isArmed) return;
      isArmed = true;
      ctx.actions.add('combat.attack', {
        key: 'KeyQ',
        label: 'Attack',
        run: ({ player, aim }) => attacks.byPlayer(player, aim),
      });
      for (const showBar of bars) showBar();
    }

    ctx.players.each((player, scope) => {
      const showBar = addPlayerFighter(fighters, scope, player, ctx.settings.health);
      bars.add(showBar);
      scope.onDispose(() => bars.delete(showBar));
      if (isArmed) showBar();
    });
    ctx.events.on('use', (event) => (event.cancelled = fighters.get(event.player)?.health === 0), { priority: 100 });
    ctx.events.on(Inspecting, ({ entity, show }) => {
      const fighter = fighters.get(entity as Fighter);
      if (fighter)
        show('Combat', { health: fighter.health, of: fighter.stats.health, ...fighters.outfitOf(fighter.entity) });
    });
    if (ctx.settings.pvp) arm();

    ctx.services.provide(Combat, {
      arm,
      enlist(owner, entity, stats) {
        addEntityFighter(fighters, owner, entity, stats);
        arm();
      },
      healthOf(entity) {
        const fighter = fighters.get(entity);
        return fighter && { now: fighter.health, max: fighter.stats.health };
      },
      weaponsOf: (entity) => fighters.outfitOf(entity).weapons,
      armourOf: (entity) => fighters.outfitOf(entity).armour,
      canHurt: (attacker, target) => fighters.canHurt(attacker, target),
      attack: attacks.byEntity,
      damage: (target, amount, by) => fighters.damage(target, amount, by),
      heal: (target, amount) => fighters.heal(target, amount),
    });
  },
});
