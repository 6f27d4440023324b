import { definePlugin, type FieldValues, type PluginContext, type SpawnedEntity } from 'portalspace';
import { createMetronome } from '../common/metronome.ts';
import { type Nearby, trackPlayers } from '../common/nearby.ts';
import { spotNear } from '../common/spots.ts';

const WAKE_METERS = 100;
const WITHDRAW_METERS = 200;
const CHECK_SECONDS = 0.6;
/** A spawner makes up its count over several checks, so that a large one does not stall a tick. */
const BIRTHS_PER_CHECK = 10;

const PROPS = {
  archetype: { type: 'text', names: 'archetype', default: 'creature', help: 'What it spawns' },
  count: { type: 'number', integer: true, min: 0, max: 1000, default: 1, help: 'How many at a time' },
  radius: { type: 'number', min: 0, max: 1000, default: 4, help: 'They appear within this many metres' },
  respawnSeconds: { type: 'number', min: 0, default: 60, help: 'How long until one that is gone is replaced' },
  temper: {
    type: 'choice',
    of: ['still', 'timid', 'defensive', 'hostile'],
    optional: true,
    help: 'Only for the archetype creature',
  },
  model: { type: 'text', names: 'model', optional: true, help: "In place of the archetype's" },
  name: { type: 'text', optional: true, help: "In place of the archetype's" },
  scale: { type: 'number', min: 0.001, max: 1000, optional: true, help: "In place of the archetype's" },
} as const;

type Spawner = SpawnedEntity<FieldValues<typeof PROPS>>;

/** How many of each spawner's brood are not yet due back. It outlasts the spawner's landblock, so leaving hurries nothing. */
function createWaits({ time }: PluginContext): { count(key: string): number; add(key: string, seconds: number): void } {
  const waits = new Map<string, number>();
  const count = (key: string): number => waits.get(key) ?? 0;
  return {
    count,
    add(key, seconds) {
      waits.set(key, count(key) + 1);
      time.after(seconds, () => (count(key) > 1 ? waits.set(key, count(key) - 1) : waits.delete(key)));
    },
  };
}

function bear(scope: PluginContext, { props, position, heading }: Spawner): SpawnedEntity {
  const { archetype, radius, temper, model, name, scale } = props;
  const given = Object.entries({ model, name, scale }).filter(([, value]) => value !== undefined && value !== '');
  return scope.entities.spawn({
    ...Object.fromEntries(given),
    archetype,
    props: temper && archetype === 'creature' ? { temper } : undefined,
    at: radius > 0 ? spotNear(scope, position, radius) : position,
    heading: radius > 0 ? 360 * scope.random.next() : heading,
  });
}

/** Returns the check that keeps up its brood. */
function tend(
  scope: PluginContext,
  spawner: Spawner,
  nearby: Nearby,
  waits: ReturnType<typeof createWaits>,
): () => void {
  const { count, respawnSeconds } = spawner.props;
  const { x, y } = spawner.position;
  const key = `${spawner.key ?? spawner.id} ${x} ${y}`;
  const brood = new Set<SpawnedEntity>();
  let isAwake = false;
  let hasWarned = false;

  function replenish(): void {
    const wanted = Math.min(BIRTHS_PER_CHECK, count - brood.size - waits.count(key));
    try {
      for (let i = 0; i < wanted; i++) brood.add(bear(scope, spawner));
    } catch (error) {
      // It tries again, since the archetype's plugin may only be reloading.
      if (!hasWarned) scope.log.warn(`The spawner ${spawner.key ?? spawner.id} is idle: ${(error as Error).message}`);
      hasWarned = true;
    }
  }

  return () => {
    for (const one of brood) if (!one.exists && brood.delete(one)) waits.add(key, respawnSeconds);
    isAwake = nearby.anyWithin(spawner.position, isAwake ? WITHDRAW_METERS : WAKE_METERS);
    if (isAwake) return replenish();
    for (const one of brood) one.remove();
    brood.clear();
  };
}

/** Keeps creatures, or any other archetype, alive only where someone could meet them. */
export default definePlugin({
  name: 'spawners',
  apiVersion: 1,
  setup(ctx) {
    const nearby = trackPlayers(ctx);
    const waits = createWaits(ctx);
    const everyCheck = createMetronome(CHECK_SECONDS);
    ctx.archetypes.add('spawner', {
      props: PROPS,
      traits: { model: 'bundled:signpost', plate: false, hidden: true },
      setup: (spawner, scope) => everyCheck(scope, tend(scope, spawner, nearby, waits)),
    });
  },
});
