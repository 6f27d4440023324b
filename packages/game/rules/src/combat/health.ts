// How players and entities show their health, fall, and come back or go.
import type { Player, PluginContext, SpawnedEntity, Where } from 'portalspace';
import type { FighterStats } from './api.ts';
import type { Fighters } from './fighters.ts';

const CORPSE_SECONDS = 3;
const RESPAWN_SECONDS = 4;
const LOW_SHARE = 0.3;

export function addEntityFighter(
  fighters: Fighters,
  owner: PluginContext,
  entity: SpawnedEntity,
  stats: FighterStats,
): void {
  function changed(health: number): void {
    const { plate } = entity.traits;
    if (plate !== false)
      entity.set({ plate: { ...plate, bar: health < stats.health ? health / stats.health : undefined } });
  }
  function died(): void {
    if (!entity.traits.attachment) entity.stop();
    entity.set({ animation: 'dead', plate: false, prompt: undefined, solid: undefined, glow: undefined });
    owner.onUndo(owner.time.after(CORPSE_SECONDS, () => entity.remove()));
  }
  fighters.add({ entity, owner, stats, health: stats.health, hooks: { changed, died } });
}

/** Their health is saved, so neither leaving nor a restart heals them. Returns a function that shows their bar. */
export function addPlayerFighter(fighters: Fighters, scope: PluginContext, player: Player, max: number): () => void {
  const { ui, players, time } = scope;
  const saved = scope.storage.forPlayer(player);

  function showBar(): void {
    const { health: value } = fighter;
    const color = value > LOW_SHARE * max ? '#6fcf6a' : '#ff6b5e';
    ui.show(player, 'health', { type: 'bar', label: `Health ${value}`, value, max, color, corner: 'bottom' });
  }

  function changed(health: number): void {
    if (health < max) saved.set('health', health);
    else saved.delete('health');
    showBar();
    // Without our own plate, whatever another plugin has given them shows through.
    players.set(player, { plate: undefined });
    const { plate } = player.traits;
    if (health < max && plate !== false) players.set(player, { plate: { ...plate, bar: health / max } });
  }

  function died(respawnAt: Where): void {
    players.set(player, { frozen: true, animation: 'dead' });
    ui.show(player, 'fallen', { type: 'text', text: 'You have fallen', size: 'large', corner: 'center' });
    const cancel = time.after(RESPAWN_SECONDS, async () => {
      try {
        await player.teleport(respawnAt);
      } finally {
        await scope.inTick(revive);
      }
    });
    scope.onUndo(cancel);
  }

  function revive(): void {
    players.set(player, { frozen: undefined, animation: undefined });
    ui.hide(player, 'fallen');
    fighters.setHealth(fighter, max);
  }

  const health = Math.min(max, saved.get<number>('health') ?? max);
  const fighter = fighters.add({
    entity: player,
    owner: scope,
    stats: { health: max },
    health,
    hooks: { changed, died },
  });
  if (health < max) changed(health);
  if (health === 0) died(scope.world.spawn);
  return showBar;
}
