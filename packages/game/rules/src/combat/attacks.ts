import { distance, type Player, type PluginContext, type Point, type Position, type SpawnedEntity } from 'portalspace';
import { headingTo, raised } from '../common/spots.ts';
import type { Fighter, Weapon } from './api.ts';
import { showFlight, showSwing } from './effects.ts';
import type { Fighters } from './fighters.ts';
import type { FighterState } from './state.ts';

/** To each side of the aim. The camera is behind the avatar and has no crosshair, so both are generous. */
const MELEE_DEGREES = 110;
const RANGED_DEGREES = 18;
/** One that is this near is hit whichever way the player aims. */
const POINT_BLANK_METERS = 1.5;
/** The furthest that a target can have run since the player saw it. */
const LAG_METERS = 4;
const CHEST_METERS = 0.9;
const WIND_UP_SECONDS = 0.35;
/** A blow that is under way still lands on one who has backed off this far. */
const LUNGE_METERS = 0.6;
const CRITICAL_CHANCE = 0.1;
/** Sums of thirtieths are not exact. */
const HALF_TICK_SECONDS = 1 / 60;

const degreesBetween = (a: number, b: number): number => Math.abs(((a - b + 540) % 360) - 180);
/** A large body is met before its middle is. */
const extraRadiusOf = ({ traits }: Fighter): number => 0.5 * Math.max(0, (traits.scale ?? 1) - 1);

export interface Attacks {
  byPlayer(player: Player, aim: Point): void;
  byEntity(attacker: SpawnedEntity, target: Fighter): boolean;
}

export function createAttacks(ctx: PluginContext, fighters: Fighters): Attacks {
  const { world, time, random } = ctx;

  function swing(attacker: FighterState, weapon: Weapon): void {
    attacker.readyAt = time.seconds + weapon.cooldownSeconds - HALF_TICK_SECONDS;
    attacker.swingEndsAt = time.seconds + WIND_UP_SECONDS;
    showSwing(ctx, attacker, weapon);
  }

  function strike(attacker: Fighter, weapon: Weapon, target: Fighter): void {
    const amount = weapon.damage * (0.8 + 0.4 * random.next()) * (random.next() < CRITICAL_CHANCE ? 2 : 1);
    const land = (): number => fighters.damage(target, amount, attacker);
    if (weapon.projectile) time.after(showFlight(ctx, weapon.projectile, attacker.position, target.position), land);
    else land();
  }

  function isClear(eye: Position, feet: Position): boolean {
    const chest = raised(feet, CHEST_METERS);
    return distance(world.trace(eye, chest), chest) < 0.5;
  }

  /** With everyone where the player saw them. */
  function choose(player: Player, weapon: Weapon, heading: number): Fighter | undefined {
    const from = player.position;
    const arc = weapon.projectile ? RANGED_DEGREES : MELEE_DEGREES;
    const around = { near: from, within: weapon.range + LAG_METERS };
    return [...ctx.entities.find({ kind: 'spawned', ...around }), ...ctx.entities.find({ kind: 'player', ...around })]
      .filter((target) => target !== player && fighters.living(target) && target.isVisibleTo(player))
      .map((target) => {
        const seen = world.positionSeenBy(player, target);
        const meters = distance(from, seen) - extraRadiusOf(target);
        return { target, seen, meters, off: degreesBetween(headingTo(from, seen), heading) };
      })
      .filter(({ meters, off }) => meters <= weapon.range && (off <= arc || meters <= POINT_BLANK_METERS))
      .toSorted((a, b) => a.meters * (1 + a.off / arc) - b.meters * (1 + b.off / arc))
      .find(({ target, seen }) => fighters.canHurt(player, target) && isClear(world.eyeOf(player), seen))?.target;
  }

  const reaches = (attacker: Fighter, target: Fighter, meters: number): boolean =>
    distance(attacker.position, target.position) - extraRadiusOf(target) <= meters && world.canSee(attacker, target);

  return {
    byPlayer(player, aim) {
      const attacker = fighters.living(player);
      if (!attacker || time.seconds < attacker.readyAt) return;
      const heading = headingTo({ x: 0, y: 0, z: 0 }, aim);
      const { weapons } = fighters.outfitOf(player);
      for (const weapon of weapons) {
        const target = choose(player, weapon, heading);
        if (!target) continue;
        swing(attacker, weapon);
        return strike(player, weapon, target);
      }
      swing(attacker, weapons[0]);
    },

    byEntity(entity, target) {
      const attacker = fighters.living(entity);
      const weapon = attacker?.stats.weapon;
      if (!attacker || !weapon || !fighters.living(target) || !reaches(entity, target, weapon.range)) return false;
      if (time.seconds < attacker.readyAt) return true;
      swing(attacker, weapon);
      time.after(WIND_UP_SECONDS, () => {
        const stillCan = fighters.living(entity) && target.exists;
        if (stillCan && reaches(entity, target, weapon.range + LUNGE_METERS)) strike(entity, weapon, target);
      });
      return true;
    },
  };
}
