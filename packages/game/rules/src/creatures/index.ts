import { definePlugin, type PluginContext, type SpawnedEntity } from 'portalspace';
import { type Behaviour, Behaviours } from '../behaviours/api.ts';
import { Combat, Died, type Fighter } from '../combat/api.ts';
import { spotNear } from '../common/spots.ts';
import { Inventory } from '../inventory/api.ts';
import { type Creature, Creatures, type Loot } from './api.ts';

const PLATE = { color: '#ffb3a7' };
const SCATTER_METERS = 1;

const TEMPERS = {
  timid: [{ do: 'flee' }],
  defensive: [{ do: 'attack' }, { do: 'chase', sight: 0 }],
  hostile: [{ do: 'attack' }, { do: 'chase' }],
} satisfies Record<string, Behaviour[]>;

function behavioursOf(temper: keyof typeof TEMPERS | 'still', radius: number): Behaviour[] {
  if (temper === 'still') return [];
  return [{ do: 'returnHome', beyond: radius + 25 }, ...TEMPERS[temper], { do: 'wander', radius, pauseSeconds: 8 }];
}

function dropLoot(ctx: PluginContext, inventory: Inventory, loot: readonly Loot[], { victim, party }: Died): void {
  for (const { item, count = 1, chance = 1, forEach } of loot) {
    if (ctx.random.next() >= chance) continue;
    const rolled = typeof count === 'number' ? count : ctx.random.integer(...count);
    if (rolled === 0) continue;
    if (forEach) for (const player of party) inventory.add(player, item, rolled);
    else inventory.spill(spotNear(ctx, victim.position, SCATTER_METERS), item, rolled);
  }
}

/** Creatures as data: joins a model to health, behaviours and loot. */
export default definePlugin({
  name: 'creatures',
  apiVersion: 1,
  optionalDependencies: ['behaviours', 'combat', 'inventory'],
  setup(ctx) {
    const behaviours = ctx.services.find(Behaviours);
    const combat = ctx.services.find(Combat);
    const inventory = ctx.services.find(Inventory);
    const carried = new WeakMap<Fighter, readonly Loot[]>();

    function enliven(scope: PluginContext, entity: SpawnedEntity, kind: Omit<Creature, 'name' | 'model'>): void {
      combat?.enlist(scope, entity, kind);
      behaviours?.start(scope, entity, kind.behaviours);
      if (kind.loot) carried.set(entity, kind.loot);
    }

    ctx.events.on(Died, (died) => inventory && dropLoot(ctx, inventory, carried.get(died.victim) ?? [], died));

    ctx.archetypes.add('creature', {
      props: {
        temper: {
          type: 'choice',
          of: ['still', 'timid', 'defensive', 'hostile'],
          default: 'defensive',
          help: 'Never moves, flees, fights back, or attacks on sight',
        },
        health: { type: 'number', integer: true, min: 1, default: 30, help: 'A player has 100' },
        damage: { type: 'number', min: 0, default: 5, help: 'Of each blow' },
        radius: { type: 'number', min: 0, max: 100, default: 5, help: 'How many metres it wanders' },
      },
      traits: { model: 'bundled:slime', plate: PLATE, tags: ['creature'] },
      setup(entity, scope) {
        const { temper, health, damage, radius } = entity.props;
        enliven(scope, entity, {
          health,
          weapon: { damage, range: 1.8, cooldownSeconds: 1.5 },
          behaviours: behavioursOf(temper, radius),
        });
      },
    });

    ctx.services.provide(Creatures, {
      define(owner, creatures) {
        for (const [archetype, kind] of Object.entries(creatures)) {
          const { name, model, traits } = kind;
          owner.archetypes.add(archetype, {
            traits: { name, model, plate: PLATE, ...traits, tags: ['creature', ...(traits?.tags ?? [])] },
            setup: (entity, scope) => enliven(scope, entity, kind),
          });
        }
      },
    });
  },
});
