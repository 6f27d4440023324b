// How the town's life shows: poses, loads and stocks.
import type { EntityTraits, Place, PluginContext, SpawnedEntity } from 'portalspace';
import type { ActionMind } from '../../behaviours/api.ts';
import type { Load, Stock } from './larder.ts';

/** Commands in the townsfolk's motion table. */
export const POSES = {
  rest: '0x4000f010',
  dine: '0x4000f011',
  snack: '0x4000f012',
  toil: '0x4000f013',
  angle: '0x4000f014',
  sleep: '0x4000f015',
};

const [TORSO, RIGHT_HAND] = [9, 15];
const ON_THE_BACK = { part: TORSO, offset: { x: 0, y: -0.35, z: 0.05 } };
const IN_HAND = { part: RIGHT_HAND, offset: { x: 0.06, y: 0, z: -0.42 } };
const CHILD_SCALE = 0.64;
const TRESTLE = { top: 0.45, spacing: 0.46 };

const LOADS = {
  grain: { model: 'bundled:sheaf', ...ON_THE_BACK },
  flour: { model: 'bundled:sack', ...ON_THE_BACK },
  loaves: { model: 'bundled:bread-basket', ...IN_HAND },
  bread: { model: 'bundled:bread-basket', ...IN_HAND },
  catch: { model: 'bundled:creel', ...IN_HAND },
  fish: { model: 'bundled:creel', ...IN_HAND },
};

/** What one gets by taking from each. */
export const GOODS = {
  grain: 'grain',
  millFlour: 'flour',
  bakeryFlour: 'flour',
  bread: 'bread',
  fish: 'fish',
} as const satisfies Record<Stock, Load>;

/** Gives an entity traits until the action ends. */
export function dress(mind: ActionMind, entity: SpawnedEntity, traits: EntityTraits): void {
  entity.set(traits);
  const undone = Object.fromEntries(Object.keys(traits).map((trait) => [trait, undefined]));
  mind.onEnd(() => entity.exists && entity.set(undone));
}

export const pose = (mind: ActionMind, name: keyof typeof POSES): void =>
  dress(mind, mind.entity, { animation: POSES[name] });

/** Puts a person on a seat or a bed until the action ends, and then back where they stood. */
export function settleOn(mind: ActionMind, spot: Place, name: keyof typeof POSES): void {
  const { entity } = mind;
  const stood = entity.position;
  entity.teleport(spot);
  pose(mind, name);
  mind.onEnd(() => entity.exists && entity.teleport(stood));
}

/** Returns a function that shows a load on a person. */
export function showLoads(ctx: PluginContext, npc: SpawnedEntity): (load: Load) => void {
  const scale = npc.model === 'bundled:child' ? CHILD_SCALE : 1;
  let shown: SpawnedEntity | undefined;
  return (load) => {
    const look = load === 'nothing' ? undefined : LOADS[load];
    if (shown?.exists && shown.model === look?.model) return;
    shown?.remove();
    if (!look) return;
    const { x, y, z } = look.offset;
    const attachment = { to: npc, part: look.part, offset: { x: x * scale, y: y * scale, z: z * scale } };
    shown = ctx.entities.spawn({ model: look.model, at: npc.position, scale, attachment, plate: false });
  };
}

/** Returns a function that shows so many goods on a trestle. */
export function showStock(ctx: PluginContext, trestle: SpawnedEntity, stock: Stock): (count: number) => void {
  const { model } = LOADS[GOODS[stock]];
  let shown: SpawnedEntity[] = [];
  return (count) => {
    shown = shown.filter(({ exists }) => exists);
    for (const gone of shown.splice(count)) gone.remove();
    while (shown.length < count) {
      const offset = { x: TRESTLE.spacing * (shown.length - 1.5), y: 0, z: TRESTLE.top };
      shown.push(
        ctx.entities.spawn({ model, at: trestle.position, attachment: { to: trestle, offset }, plate: false }),
      );
    }
  };
}
