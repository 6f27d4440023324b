// The lake: a boat at the jetty, and Gull Rock to sail to.
import { distance, type Place, type Player, type PluginContext, type Point, type SpawnedEntity } from 'portalspace';
import { type Nearby, trackPlayers } from '../common/nearby.ts';
import { headingTo } from '../common/spots.ts';
import type { Inventory } from '../inventory/api.ts';
import type { Quest, Quests } from '../quests/api.ts';
import type { Guide } from './guide.ts';
import { beside, type OpenWater, surveyLake } from './lake.ts';
import { berthOf, keepBoats } from './moorings.ts';
import { holdRegatta } from './regatta.ts';

/** The islet needs this much open water around its middle. */
const ROOM_METERS = 40;
/** The lake is surveyed when somebody is within the second distance of a spot so far off the shore. */
const [OFFSHORE_METERS, SURVEYOR_METERS] = [100, 200];
/** The wreck's cargo is afloat from when somebody is this near to the islet, until nobody is within twice that. */
const CARGO_METERS = 100;
const LANDED_METERS = 16;
const BURN_SECONDS = 600;

/** Metres to the right of the islet's middle, ahead of it, and above the water, and degrees from its heading. */
type IsletSpot = [right: number, ahead: number, up: number, turn?: number];
const SPOTS = {
  wreck: [15, 9, 0, -62],
  chest: [5.5, 10, 0.62, -20],
  beacon: [0, 0, 3],
  fire: [0, 0, 12.2],
} satisfies Record<string, IsletSpot>;
const CARGO: IsletSpot[] = [
  [12, 19, 0, 20],
  [15, 21, 0, 65],
  [21, 15, 0, 40],
  [9, 24, 0, 10],
  [-13, 18, 0, 50],
];

type Islet = Place & Point;

const on = (islet: Islet, [right, forward, up, turn = 0]: IsletSpot): Islet => ({
  ...beside(islet, right, forward),
  z: islet.z + up,
  heading: (islet.heading ?? 0) + turn,
});

/** Calls back once. The answer is saved, so that after a restart the islet is there before whoever stood on it. */
function whenSurveyed(ctx: PluginContext, nearby: Nearby, shore: Place, use: (water: OpenWater) => void): void {
  const key = `lake/${Math.round(shore.x)},${Math.round(shore.y)}`;
  const saved = ctx.storage.get<OpenWater>(key);
  if (saved) return use(saved);
  const offshore = { z: 0, ...beside(shore, 0, OFFSHORE_METERS) };
  const stop = ctx.time.every(1, () => {
    const water = nearby.anyWithin(offshore, SURVEYOR_METERS) && surveyLake(ctx, shore);
    if (!water) return;
    stop();
    if (water.radius >= ROOM_METERS) ctx.storage.set(key, water);
    use(water);
  });
}

function floatCargo(ctx: PluginContext, nearby: Nearby, islet: Islet): void {
  let removers: (() => void)[] = [];
  ctx.time.every(1, () => {
    const isAfloat = removers.length > 0;
    if (nearby.anyWithin(islet, isAfloat ? 2 * CARGO_METERS : CARGO_METERS) === isAfloat) return;
    for (const remove of removers) remove();
    removers = (isAfloat ? [] : CARGO).map((spot, i) =>
      ctx.placements.add({ key: `cargo-${i}`, archetype: 'crate', position: on(islet, spot), props: { mass: 300 } }),
    );
  });
}

function populateIslet(ctx: PluginContext, nearby: Nearby, islet: Islet): void {
  const add = (key: string, position: Place, traits = {}): unknown =>
    ctx.placements.add({ key, archetype: 'prop', position, traits: { model: `bundled:${key}`, ...traits } });
  add('islet', islet);
  add('wreck', on(islet, SPOTS.wreck));
  add('beacon', on(islet, SPOTS.beacon), { prompt: 'Light the beacon', reach: 4 });
  const props = { items: 'captains-hat, 25 coin, potion' };
  ctx.placements.add({ key: 'wreck-chest', archetype: 'chest', position: on(islet, SPOTS.chest), props });
  floatCargo(ctx, nearby, islet);

  let fire: SpawnedEntity | undefined;
  let cancelDousing: (() => void) | undefined;
  ctx.events.on('use', ({ entity }) => {
    if (entity.kind !== 'spawned' || entity.key !== 'beacon') return;
    const at = on(islet, SPOTS.fire);
    if (!fire?.exists)
      fire = ctx.entities.spawn({
        at,
        model: 'bundled:bonfire',
        glow: { color: '#ff9a3c', radius: 6 },
        particles: { color: '#ffb050', count: 30, speed: 0.8, rise: 3, spread: 0.7, size: 0.2, seconds: 2 },
      });
    ctx.ui.play('everyone', {
      type: 'particles',
      at,
      color: '#ffd866',
      count: 150,
      speed: 7,
      gravity: 5,
      seconds: 2.5,
    });
    ctx.ui.play('everyone', { type: 'sound', at, notes: 'C3 G3 C4:6', noteSeconds: 0.1, wave: 'noise', volume: 0.3 });
    cancelDousing?.();
    cancelDousing = ctx.time.after(BURN_SECONDS, () => fire?.exists && fire.remove());
  });
}

export interface Harbour {
  /** False once the lake is known to have no room for the islet. */
  mayHaveIslet(): boolean;
  /** Declares the fisher's quest, which boarding a boat starts too. */
  offerVoyage(quests: Quests, guide: Guide): void;
}

/** A small island has a pond with only the boat, or no lake at all. */
export function openHarbour(ctx: PluginContext, inventory: Inventory | undefined): Harbour | undefined {
  const shore = ctx.world.places.get('lake');
  if (!shore || !ctx.archetypes.has('boat')) return undefined;
  const nearby = trackPlayers(ctx);
  const boats = keepBoats(ctx, nearby, shore);
  let islet: Islet | undefined;
  let isSurveyed = false;
  whenSurveyed(ctx, nearby, shore, ({ x, y, z, radius }) => {
    isSurveyed = true;
    if (radius < ROOM_METERS) return;
    islet = { x, y, z, heading: headingTo({ x, y, z }, { ...berthOf(shore), z }) };
    populateIslet(ctx, nearby, islet);
    holdRegatta(ctx, islet, radius, inventory);
  });
  const isAboard = ({ vehicle }: Player): boolean => vehicle !== undefined && boats.has(vehicle);

  function voyage(guide: Guide): Quest {
    const jetty = { at: { z: 0, ...beside(shore!, 0, 18) }, label: 'The jetty' };
    const markerAt = (spot: IsletSpot, label: string) => () => islet && { at: on(islet, spot), label };
    return {
      title: 'The Light on Gull Rock',
      steps: [
        {
          id: 'board',
          text: 'Take the boat at the jetty',
          marker: (player) => guide.toCountry(player, jetty),
          until: (player) => !!islet && (isAboard(player) || distance(player.position, islet) < LANDED_METERS),
        },
        { id: 'beacon', text: 'Light the beacon on Gull Rock', marker: markerAt(SPOTS.beacon, 'Gull Rock') },
        { id: 'chest', text: "Open the wreck's chest", marker: markerAt(SPOTS.chest, 'Chest') },
        { id: 'report', text: 'Tell Nessa the fisher', marker: (player) => guide.toResident(player, 'fisher') },
      ],
    };
  }

  return {
    mayHaveIslet: () => islet !== undefined || !isSurveyed,
    offerVoyage(quests, guide) {
      quests.define(ctx, { voyage: voyage(guide) });
      ctx.time.every(1, () => {
        if (boats.size === 0 && !isSurveyed) return;
        for (const player of ctx.players.all()) {
          if (islet && isAboard(player)) quests.start(player, 'voyage');
          // The fisher may have sent them before anyone had seen how small the lake is.
          if (!islet && isSurveyed && quests.stepOf(player, 'voyage') === 'board') quests.reset(player, 'voyage');
        }
      });
      ctx.events.on('use', ({ player, entity }) => {
        const step = entity.kind === 'spawned' && { beacon: 'beacon', 'wreck-chest': 'chest' }[entity.key ?? ''];
        if (step && quests.stepOf(player, 'voyage') === step) quests.advance(player, 'voyage');
      });
    },
  };
}
