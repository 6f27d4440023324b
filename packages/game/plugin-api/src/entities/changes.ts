// The way from the simulation back to plugins: its changes become their events.
import { type Change, controlsOf, positionOf } from '@portalspace/sim';
import type { Actions } from '../input/actions.ts';
import type { FittingRoom } from '../outfits/fitting.ts';
import type { Dialogs } from '../ui/dialogs.ts';
import type { Screens } from '../ui/screens.ts';
import type { Triggers } from '../world/triggers.ts';
import type { Walks } from '../world/walks.ts';
import { followBody } from './bodies.ts';
import type { Directory } from './directory.ts';
import { LiveHandle } from './live.ts';
import type { Placements } from './placements.ts';
import { PlayerHandle, type PlayerNeeds } from './player.ts';
import { followSeating } from './rides.ts';
import type { Spawner } from './spawner.ts';
import type { StoredPlacements } from './stored.ts';

/** What makes a player's handle, and whatever must hear of a player, a chunk or a walk. */
export interface ChangeNeeds extends Omit<PlayerNeeds, 'players'> {
  /** The players in the simulation. The directory follows it a step later. */
  avatars: Map<number, PlayerHandle>;
  directory: Directory;
  spawner: Spawner;
  placements: Placements;
  stored: StoredPlacements;
  walks: Walks;
  triggers: Triggers;
  screens: Screens;
  dialogs: Dialogs;
  actions: Actions;
  fitting: FittingRoom;
}

function join({ events, directory, screens, actions, fitting }: ChangeNeeds, player: PlayerHandle): void {
  directory.players.set(player.id, player);
  directory.list(player, true);
  screens.reset(player);
  actions.reset(player);
  fitting.admit(player);
  directory.announce(player);
  events.queue('playerJoined', player);
}

/** In steps of their own, so that each one's handlers have run before the next. */
function leave(needs: ChangeNeeds, player: PlayerHandle): void {
  const { runner, events, directory, triggers, spawner, screens, dialogs } = needs;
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
export function follow(needs: ChangeNeeds, change: Change): void {
  const { runner, engine, directory, placements, stored } = needs;
  switch (change.type) {
    case 'spawned': {
      if (!controlsOf(engine.sim, change.slot)) return;
      const player = new PlayerHandle({ ...needs, players: directory.players }, change.id, change.slot);
      needs.avatars.set(change.id, player);
      return runner.later(() => join(needs, player));
    }
    case 'removed': {
      const player = needs.avatars.get(change.id);
      if (!player) return;
      needs.avatars.delete(change.id);
      const heading = engine.sim.components.Transform.heading[change.slot];
      LiveHandle.stateOf(player).rememberPlace(positionOf(engine.sim, change.slot), heading);
      return leave(needs, player);
    }
    case 'loaded':
      return runner.later(() => {
        directory.addStatics(change.statics);
        needs.spawner.groundBodies();
        placements.loaded(change.chunk);
        stored.load(change.chunk);
      });
    case 'unloaded':
      return runner.later(() => {
        placements.unloaded(change.chunk);
        stored.unloaded(change.chunk);
        directory.removeStatics(change.statics);
      });
    case 'contact':
    case 'fell':
    case 'oversized':
      return followBody(needs, change);
    case 'seated':
      return followSeating(needs, change);
    case 'walked':
      return needs.walks.ended(change.walk, change.outcome);
  }
}
