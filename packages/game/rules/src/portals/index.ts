import {
  definePlugin,
  type Outcome,
  type Particles,
  type Place,
  type Player,
  type PluginContext,
  type Sound,
  type SpawnedEntity,
} from 'portalspace';
import { showFloater } from '../common/notices.ts';
import { raised } from '../common/spots.ts';
import { PortalCrossed, PortalEntered } from './api.ts';

/** At a scale of 1. */
const MOUTH = { radius: 0.7, height: 2.5 };
/** How far beyond the mouth a player is seen to come. */
const APPROACH_METERS = 0.7;
/** The widest that a trigger can be. */
const RADIUS_METERS_MAX = 200;
/** One who comes out running does not run into the next portal by accident. */
const DAZE_SECONDS = 2;
const WHOOSH: Sound = { notes: 'C4 G4 C5 E5 G5 C6:3', noteSeconds: 0.05, wave: 'sine', volume: 0.35, range: 25 };
const SPARKS: Particles = { color: '#c9a6ff', count: 50, speed: 2.5, rise: 1, spread: 0.6, size: 0.12, seconds: 0.8 };

/** Only one who walks up to it goes in unasked. One who is put down in it would be sent straight on, or back. */
function onWalkIn(scope: PluginContext, portal: SpawnedEntity, enter: (player: Player) => unknown): void {
  const cameNear = new Map<Player, number>();
  const { position: at, traits } = portal;
  const { scale = 1 } = traits;
  const radius = Math.min(MOUTH.radius * scale, RADIUS_METERS_MAX - APPROACH_METERS);
  const height = MOUTH.height * scale;
  scope.triggers.add({
    at,
    radius: radius + APPROACH_METERS,
    height: height + APPROACH_METERS,
    onEnter: (player) => cameNear.set(player, scope.time.tick),
    onLeave: (player) => cameNear.delete(player),
  });
  scope.triggers.add({
    at,
    radius,
    height,
    onEnter: (player) => (cameNear.get(player) ?? Infinity) < scope.time.tick && enter(player),
  });
}

export default definePlugin({
  name: 'portals',
  apiVersion: 1,
  setup(ctx) {
    const travelling = new Set<Player>();
    const arrivedAt = new WeakMap<Player, number>();
    const hasFoundFeet = (player: Player): boolean =>
      ctx.time.seconds > (arrivedAt.get(player) ?? -Infinity) + DAZE_SECONDS;

    function flash(player: Player): void {
      const at = raised(player.position, 1);
      ctx.ui.play('everyone', { type: 'particles', at, ...SPARKS });
      ctx.ui.play('everyone', { type: 'sound', at, ...WHOOSH });
    }

    async function cross({ player, world, to }: PortalCrossed): Promise<Outcome> {
      const isRunning = ctx.worlds.list().some(({ id }) => id === world);
      const { id } = !isRunning && ctx.worlds.templates.includes(world) ? await ctx.worlds.open(world) : { id: world };
      return player.travel(id, to);
    }

    async function travel(player: Player, go: () => Promise<Outcome>): Promise<void> {
      travelling.add(player);
      flash(player);
      const outcome = await go().finally(() => travelling.delete(player));
      if (!player.exists) return;
      arrivedAt.set(player, ctx.time.seconds);
      if (outcome === 'arrived') flash(player);
      else if (outcome === 'unreachable') showFloater(ctx, player, 'This portal leads nowhere');
    }

    const lasting = ctx.worlds.list().flatMap(({ id, template }) => (template ? [] : id));
    for (const id of new Set([...lasting, ...ctx.worlds.templates])) ctx.names.add('world', id);

    ctx.archetypes.add('portal', {
      props: {
        to: { type: 'place', inWorld: 'world', help: 'Where it leads' },
        world: {
          type: 'text',
          names: 'world',
          open: true,
          optional: true,
          help: 'The world that it leads to, if not this one',
        },
      },
      traits: { model: 'bundled:portal', plate: { color: '#d9c2ff' }, prompt: 'Enter the portal' },
      setup(portal, scope) {
        async function enter(player: Player): Promise<void> {
          const { world, to } = portal.props;
          if (travelling.has(player)) return;
          if (world) {
            const crossed = ctx.events.emit(PortalCrossed, { player, portal, world, to, cancelled: false });
            if (!crossed.cancelled) await travel(player, () => cross(crossed));
          } else {
            const entered = ctx.events.emit(PortalEntered, { player, portal, to: to as Place, cancelled: false });
            if (!entered.cancelled) await travel(player, () => player.teleport(entered.to));
          }
        }
        scope.entities.onUse(portal, enter);
        onWalkIn(
          scope,
          portal,
          (player) => portal.exists && portal.isVisibleTo(player) && hasFoundFeet(player) && enter(player),
        );
      },
    });
  },
});
