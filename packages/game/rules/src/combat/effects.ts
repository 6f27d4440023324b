// What a fight looks and sounds like.
import type { PluginContext, Position, Sound } from 'portalspace';
import { headingTo, raised } from '../common/spots.ts';
import type { Fighter, Weapon } from './api.ts';
import type { FighterState } from './state.ts';

const CHEST_METERS = 1.1;
const PROJECTILE_METERS_PER_SECOND = 40;
const SWING_SOUND: Sound = { notes: 'C6 G6', noteSeconds: 0.05, wave: 'noise', volume: 0.2, range: 20 };
const SHOT_SOUND: Sound = { notes: 'G3 D4:2', noteSeconds: 0.04, wave: 'sawtooth', volume: 0.15, range: 25 };
const HIT_SOUND: Sound = { notes: 'A2 E2', noteSeconds: 0.05, wave: 'square', volume: 0.25, range: 25 };
const DEATH_SOUND: Sound = { notes: 'E3 C3 A2 E2:3', noteSeconds: 0.11, volume: 0.5, range: 30 };

export function showSwing(ctx: PluginContext, { entity, owner, stats }: FighterState, weapon: Weapon): void {
  entity.animate(weapon.projectile ? 'shoot' : 'attack');
  ctx.ui.play('everyone', { type: 'sound', at: entity, ...(weapon.projectile ? SHOT_SOUND : SWING_SOUND) });
  if (stats.sounds?.attack) owner.ui.play('everyone', { type: 'sound', at: entity, ...stats.sounds.attack });
}

/** Flies a model from one's feet's position to another's, at chest height. Returns how many seconds that takes. */
export function showFlight(ctx: PluginContext, model: string, from: Position, to: Position): number {
  const seconds = Math.hypot(to.x - from.x, to.y - from.y) / PROJECTILE_METERS_PER_SECOND;
  const projectile = ctx.entities.spawn({ model, at: raised(from, CHEST_METERS), heading: headingTo(from, to) });
  void projectile.moveTo(raised(to, CHEST_METERS - 0.3), { seconds });
  // A page draws a little in the past, so it stays until every page has seen it land.
  ctx.time.after(seconds + 0.15, () => projectile.remove());
  return seconds;
}

export function showWound(
  { ui, time }: PluginContext,
  victim: FighterState,
  amount: number,
  by: Fighter | undefined,
): void {
  const { entity, owner, stats } = victim;
  const color = stats.splash ?? '#ffd9a0';
  ui.play('everyone', {
    type: 'floater',
    at: entity,
    text: String(amount),
    color: entity.kind === 'player' ? '#ff6b5e' : '#fff1b8',
  });
  ui.play('everyone', {
    type: 'particles',
    at: entity,
    color,
    count: 14,
    speed: 3,
    rise: 1.5,
    gravity: 9,
    size: 0.11,
    seconds: 0.5,
  });
  ui.play('everyone', { type: 'sound', at: entity, ...HIT_SOUND });
  if (entity.kind === 'player')
    ui.play(entity, { type: 'shake', strength: Math.min(1, 0.2 + (2 * amount) / stats.health), seconds: 0.3 });
  if (by?.kind === 'player') ui.play(by, { type: 'shake', strength: 0.12, seconds: 0.12 });
  if (victim.health === 0) return;
  // A flinch would hide the warning that a blow is coming.
  if (time.seconds >= victim.swingEndsAt) entity.animate('hurt');
  if (stats.sounds?.hurt) owner.ui.play('everyone', { type: 'sound', at: entity, ...stats.sounds.hurt });
}

export function showDeath({ entity, owner: { ui }, stats }: FighterState): void {
  const color = stats.splash ?? '#ffd9a0';
  ui.play('everyone', {
    type: 'particles',
    at: entity,
    color,
    count: 40,
    speed: 3.5,
    rise: 2,
    gravity: 8,
    spread: 0.4,
    seconds: 0.9,
  });
  ui.play('everyone', { type: 'sound', at: entity, ...(stats.sounds?.death ?? DEATH_SOUND) });
}

export function showHealing({ ui }: PluginContext, at: Fighter, amount: number): void {
  ui.play('everyone', { type: 'floater', at, text: `+${amount}`, color: '#8df08a' });
  ui.play('everyone', { type: 'particles', at, color: '#8df08a', speed: 0.4, rise: 1.2, spread: 0.5, size: 0.1 });
}
