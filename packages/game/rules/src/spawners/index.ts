import { definePlugin, type FieldValues, type PluginContext, type SpawnedEntity } from 'portalspace';
import { type Nearby, trackPlayers } from '../common/nearby.ts';
import { spotNear } from '../common/spots.ts';
import { createStaggeredTimer } from '../common/staggered-timer.ts';
import { Prefabs } from './api.ts';
import { createPrefabs } from './prefabs.ts';

const WAKE_METERS = 100;
const DESPAWN_METERS = 200;
const CHECK_SECONDS = 0.6;
const PREFAB_CHECK_SECONDS = 0.2;
/** A spawner makes up its count over several checks, so that a large one does not stall a tick. */
const SPAWNS_PER_CHECK = 10;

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

/** How many of each spawner's entities are waiting to respawn. It outlasts the spawner's chunk, so leaving hurries nothing. */
function createCooldowns({ time }: PluginContext): {
  count(key: string): number;
  add(key: string, seconds: number): void;
} {
  const cooldowns = new Map<string, number>();
  const count = (key: string): number => cooldowns.get(key) ?? 0;
  return {
    count,
    add(key, seconds) {
      cooldowns.set(key, count(key) + 1);
      time.after(seconds, () => (count(key) > 1 ? cooldowns.set(key, count(key) - 1) : cooldowns.delete(key)));
    },
  };
}

function spawnOne(scope: PluginContext, { props, position, heading }: Spawner): SpawnedEntity {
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

/** Returns the check that keeps its entities at their count. */
function createUpkeep(
  scope: PluginContext,
  spawner: Spawner,
  nearby: Nearby,
  cooldowns: ReturnType<typeof createCooldowns>,
): () => void {
  const { count, respawnSeconds } = spawner.props;
  const { x, y } = spawner.position;
  const key = `${spawner.key ?? spawner.id} ${x} ${y}`;
  const spawned = new Set<SpawnedEntity>();
  let isAwake = false;
  let hasWarned = false;

  function replenish(): void {
    const wanted = Math.min(SPAWNS_PER_CHECK, count - spawned.size - cooldowns.count(key));
    try {
      for (let i = 0; i < wanted; i++) spawned.add(spawnOne(scope, spawner));
    } catch (error) {
      // It tries again, since the archetype's plugin may only be reloading.
      if (!hasWarned) scope.log.warn(`The spawner ${spawner.key ?? spawner.id} is idle: ${(error as Error).message}`);
      hasWarned = true;
    }
  }

  return () => {
    for (const one of spawned) if (!one.exists && spawned.delete(one)) cooldowns.add(key, respawnSeconds);
    isAwake = nearby.anyWithin(spawner.position, isAwake ? DESPAWN_METERS : WAKE_METERS);
    if (isAwake) return replenish();
    for (const one of spawned) one.remove();
    spawned.clear();
  };
}

/** Keeps creatures, any other archetype, and whole prefabs alive only where someone could meet them. */
export default definePlugin({
  name: 'spawners',
  apiVersion: 1,
  setup(ctx) {
    const nearby = trackPlayers(ctx);
    const cooldowns = createCooldowns(ctx);
    const everyCheck = createStaggeredTimer(CHECK_SECONDS);
    ctx.archetypes.add('spawner', {
      props: PROPS,
      traits: { model: 'bundled:signpost', plate: false, hidden: true },
      setup: (spawner, scope) => everyCheck(scope, createUpkeep(scope, spawner, nearby, cooldowns)),
    });
    ctx.services.provide(Prefabs, createPrefabs(nearby, createStaggeredTimer(PREFAB_CHECK_SECONDS)));
  },
});
