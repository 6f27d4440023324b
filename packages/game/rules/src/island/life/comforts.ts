// Benches, beds and meals.
import type { Place, SpawnedEntity } from 'portalspace';
import type { ActionMind, Offer, PlanAction } from '../../behaviours/api.ts';
import { ahead } from '../../common/spots.ts';
import type { Resident, TownSpot } from '../town.ts';
import { isResident, keyOf, type Life } from './life.ts';
import { pose, settleOn } from './looks.ts';

/** A day lasts two hours, so these are three hours and two by the sun. */
const [FED_SECONDS, RESTED_SECONDS] = [900, 600];
const [MEAL_SECONDS, REST_SECONDS] = [12, 20];

/** The town's own benches, each for two. */
const BENCHES: Required<TownSpot>[] = [
  [-9.5, 3.5, 90],
  [-5, -10.4, 0],
  [6.2, 15.8, 180],
];
const [SEAT_METERS, MATTRESS_METERS] = [0.48, 0.55];

/** The room, and the bed in it, with the heading of its foot. */
const BEDS = {
  baker: ['bakery-upstairs', [12.37, 19.56, 90]],
  child: ['townhouse-upstairs', [-17.87, 13.48, 270]],
  weaver: ['weavers-upstairs', [-18.37, 23.87, 270]],
  farmer: ['cottage', [-0.87, 39.96, 270]],
} satisfies Partial<Record<Resident, [string, Required<TownSpot>]>>;

const MEALS = ['bread', 'fish'] as const;
export const SEAT_OFFERS = ['sit', ...MEALS.map((meal) => `eat ${meal}`)];

export const isHungry = ({ ctx, larder }: Life, key: Resident): boolean =>
  ctx.time.seconds >= larder.person(key).hungryAt;

/** An action for each kind of meal. */
export function meals({ ctx, larder }: Life, begin: (mind: ActionMind) => void): PlanAction[] {
  return MEALS.map((meal) => ({
    name: `eat ${meal}`,
    needs: { load: meal },
    gives: { load: 'nothing', hungry: false },
    async run(mind) {
      begin(mind);
      await mind.wait(MEAL_SECONDS);
      larder.change(keyOf(mind), { load: 'nothing', hungryAt: ctx.time.seconds + FED_SECONDS });
    },
  }));
}

export function offerSeats(life: Life): void {
  const { ctx, town, behaviours, larder } = life;
  const ground = ctx.world.places.get('town')?.z ?? 0;
  for (const bench of BENCHES) {
    for (const side of [-0.5, 0.5]) {
      const heading = bench[2];
      const seat = { ...ahead(town.at(bench), heading + 90, side), z: ground + SEAT_METERS };
      const front: Place = { ...ahead(seat, heading, 0.9), z: ground };
      const sit: Offer = {
        name: 'sit',
        needs: { load: 'nothing' },
        gives: { tired: false },
        async run(mind) {
          settleOn(mind, seat, 'rest');
          await mind.wait(REST_SECONDS);
          larder.change(keyOf(mind), { tiredAt: ctx.time.seconds + RESTED_SECONDS });
        },
      };
      for (const offer of [sit, ...meals(life, (mind) => settleOn(mind, seat, 'dine'))])
        behaviours.offer(ctx, front, { ...offer, available: ({ entity }) => isResident(life, entity) });
    }
  }
}

/** Each sleeps until something wakes them. */
export function offerBeds({ ctx, town, behaviours, folk }: Life): void {
  for (const [key, [room, spot]] of Object.entries(BEDS)) {
    const { z, cell } = ctx.world.places.get(room) ?? {};
    if (z === undefined) continue;
    const bed = { ...town.at(spot), z, cell };
    behaviours.offer(ctx, ahead(bed, spot[2], 1.7), {
      name: 'sleep',
      available: ({ entity }) => entity === folk.get(key as Resident),
      async run(mind) {
        settleOn(mind, { ...bed, z: z + MATTRESS_METERS }, 'sleep');
        while (!mind.interrupted) await mind.wait(60);
      },
    });
  }
}

export const awaitsLunch = (life: Life, key: Resident): boolean =>
  isHungry(life, key) && life.larder.person(key).load === 'nothing';

/** One who cannot leave their post is brought their meals. */
export function offerLunch(life: Life, key: Resident, npc: SpawnedEntity): void {
  const { ctx, behaviours, larder } = life;
  for (const meal of MEALS) {
    behaviours.offer(ctx, npc, {
      name: 'bring lunch',
      needs: { load: meal },
      gives: { load: 'nothing', 'lunches due': false },
      available: ({ entity }) => isResident(life, entity) && awaitsLunch(life, key),
      async run(mind) {
        pose(mind, 'toil');
        await mind.wait(0.6);
        larder.change(keyOf(mind), { load: 'nothing' });
        larder.change(key, { load: meal });
      },
    });
  }
}
