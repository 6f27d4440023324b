import { definePlugin, type Player, type SpawnedEntity } from 'portalspace';
import { Died } from '../combat/api.ts';
import { showFloater } from '../common/notices.ts';
import { DESIGNS } from './designs.ts';
import { keepRoadworthy, putUpright } from './recovery.ts';

const RETURN_SECONDS = 300;
/** From which `/recover` reaches an empty vehicle. */
const RECOVER_METERS = 12;
/** In metres a second. Recovering is no way to stop, or to get out of a fall. */
const RECOVER_SPEED_MAX = 3;
/** After other handlers, any of which can lock a vehicle by cancelling its use. */
const LAST = { priority: -1000 };
const FROM_FILE = /^(plugin|upload):/;

export default definePlugin({
  name: 'vehicles',
  apiVersion: 1,
  setup(ctx) {
    const recoveries = new WeakMap<SpawnedEntity<unknown>, () => void>();

    for (const [name, { kilograms, reach, handling, shape }] of Object.entries(DESIGNS)) {
      const [model, vehicle] = [`bundled:${name}`, { ...handling, ...shape }];
      ctx.archetypes.add(name, {
        fallback: true,
        props: {
          returnSeconds: {
            type: 'number',
            min: 0,
            default: RETURN_SECONDS,
            help: 'Comes back here once it has been left elsewhere for this long; 0 is never',
          },
        },
        traits: { model, vehicle, body: { mass: kilograms }, solid: true, plate: false, prompt: 'Get in', reach },
        setup(entity, scope) {
          const given = entity.traits.vehicle;
          // A model from a file has its own size, wheels and seats.
          const design = FROM_FILE.test(entity.model) ? handling : vehicle;
          if (given && given !== design) entity.set({ vehicle: given === vehicle ? design : { ...design, ...given } });
          recoveries.set(entity, keepRoadworthy(scope, entity, entity.props.returnSeconds));
        },
      });
    }

    ctx.events.on(
      'use',
      ({ player, entity }) => {
        if (entity.kind !== 'spawned' || !entity.traits.vehicle) return;
        if (player.vehicle === entity) player.exit();
        else if (!player.traits.frozen && !player.enter(entity)) showFloater(ctx, player, 'Every seat is taken');
      },
      LAST,
    );
    ctx.events.on(Died, ({ victim }) => victim.kind === 'player' && victim.exists && victim.exit());

    function stuckVehicleOf(player: Player): SpawnedEntity<unknown> | undefined {
      if (player.vehicle) return player.seat === 0 ? player.vehicle : undefined;
      const taken = new Set(ctx.players.all().map(({ vehicle }) => vehicle));
      const near = ctx.entities.find({ kind: 'spawned', near: player.position, within: RECOVER_METERS });
      return near.find((entity) => entity.traits.vehicle && entity.traits.prompt && !taken.has(entity));
    }

    ctx.commands.add('recover', {
      help: 'Free a vehicle that is stuck',
      run({ player }) {
        const vehicle = stuckVehicleOf(player);
        if (!vehicle) return player.tell('Take the wheel of a vehicle first, or stand by an empty one.');
        const { x, y, z } = vehicle.velocity;
        if (Math.hypot(x, y, z) > RECOVER_SPEED_MAX) return player.tell('Stop it first.');
        (recoveries.get(vehicle) ?? putUpright)(vehicle);
      },
    });
  },
});
