import { distance, type EventMap } from '@portalspace/sdk';
import { LiveHandle } from '../entities/live.ts';
import type { PlayerHandle } from '../entities/player.ts';
import { traitOf } from '../entities/style.ts';
import { canSee } from '../world/sight.ts';
import type { Engine } from '../engine.ts';
import type { Runner, EventBus } from '@portalspace/plugin-host';

interface Needs {
  engine: Pick<Engine, 'sim'>;
  runner: Runner;
  events: EventBus;
}

/** The page offers the prompt from where it predicts the player to be, which is a few steps ahead of the server. */
const SLACK_METERS = 0.75;

function canUse({ engine }: Needs, player: PlayerHandle, entity: LiveHandle): boolean {
  const { style } = LiveHandle.stateOf(entity);
  if (entity.id === player.vehicle?.id) return style.checked.prompt !== undefined;
  return (
    entity.id !== player.id &&
    style.checked.prompt !== undefined &&
    entity.isVisibleTo(player) &&
    distance(player.position, entity.position) <= traitOf(style, 'reach') + SLACK_METERS &&
    canSee(engine.sim, player, entity)
  );
}

/** Call from a step. An entity is itself the channel of its `onUse` handlers. */
export function use(needs: Needs, player: PlayerHandle, entity: unknown): void {
  if (!(entity instanceof LiveHandle) || !canUse(needs, player, entity)) return;
  const { events, runner } = needs;
  const event: EventMap['use'] = { player, entity: entity as unknown as EventMap['use']['entity'], cancelled: false };
  events.queue('use', event, () => {
    if (event.cancelled) return;
    for (const call of events.callsFor(entity, player))
      runner.soon({ ...call, code: () => entity.exists && call.code() });
  });
}
