import { type Change, controlsOf, positionOf } from '@portalspace/sim';
import type { Parts } from '../parts.ts';
import { LiveHandle } from './live.ts';
import { PlayerHandle } from './player.ts';

function join({ core, directory, screens, actions }: Parts, player: PlayerHandle): void {
  directory.players.set(player.id, player);
  directory.list(player, true);
  screens.reset(player);
  actions.reset(player);
  directory.announce(player);
  core.events.queue('playerJoined', player);
}

/** In steps of their own, so that each one's handlers have run before the next. */
function leave({ core, directory, triggers, spawner, screens, dialogs }: Parts, player: PlayerHandle): void {
  const { runner, events } = core;
  runner.later(() => {
    dialogs.dismiss(player);
    triggers.playerLeft(player);
    events.queue('playerLeft', player);
  });
  runner.later(() => {
    directory.players.delete(player.id);
    directory.endScopes(player);
  });
  runner.later(() => {
    player.depart();
    directory.list(player, false);
    screens.playerLeft(player);
    spawner.carrierRemoved(player);
    spawner.playerLeft(player.id);
    directory.retire(player);
  });
}

/** Queues what a change to the simulation means for plugins. Spawned entities need nothing: their handles caused it. */
export function follow(parts: Parts, change: Change): void {
  const { core, directory, placements, stored } = parts;
  const { runner, engine } = core;
  switch (change.type) {
    case 'spawned': {
      if (!controlsOf(engine.sim, change.slot)) return;
      const player = new PlayerHandle({ ...core, players: directory.players }, change.id, change.slot);
      parts.avatars.set(change.id, player);
      return runner.later(() => join(parts, player));
    }
    case 'removed': {
      const player = parts.avatars.get(change.id);
      if (!player) return;
      parts.avatars.delete(change.id);
      const heading = engine.sim.components.Transform.heading[change.slot];
      LiveHandle.stateOf(player).last = { position: positionOf(engine.sim, change.slot), heading };
      return leave(parts, player);
    }
    case 'loaded':
      return runner.later(() => {
        directory.addStatics(change.statics);
        placements.loaded(change.chunk);
        stored.load(change.chunk);
      });
    case 'unloaded':
      return runner.later(() => {
        placements.unloaded(change.chunk);
        stored.unloaded(change.chunk);
        directory.removeStatics(change.statics);
      });
    case 'walked':
      return core.walks.ended(change.walk, change.outcome);
  }
}
