import type { Item } from '../inventory/api.ts';

export const ITEMS: Record<string, Item> = {
  coin: { name: 'Coin', icon: '🪙', description: 'Saffron the merchant takes these.' },
  bread: { name: 'Bread', icon: '🍞', description: 'Still warm, somehow.', heals: 20 },
  potion: { name: 'Potion', icon: '🧪', description: 'It tastes of pond.', model: 'bundled:potion', heals: 50 },
  moonleaf: { name: 'Moonleaf', icon: '🌿', description: 'It grows only in the dark.', model: 'bundled:herb' },
  sword: {
    name: 'Sword',
    icon: '🗡️',
    description: "Bram's work: plain, and sharp.",
    model: 'bundled:sword',
    slot: 'hand',
    weapon: { damage: 10, range: 2.8, cooldownSeconds: 0.5 },
  },
  'knights-blade': {
    name: "Knight's blade",
    icon: '⚔️',
    description: 'It has kept its edge for six hundred years.',
    model: 'bundled:sword',
    slot: 'hand',
    weapon: { damage: 15, range: 3, cooldownSeconds: 0.5 },
  },
  bow: {
    name: 'Bow',
    icon: '🏹',
    description: 'You use it on a foe who is straight ahead and out of reach.',
    model: 'bundled:bow',
    slot: 'back',
    weapon: { damage: 9, range: 22, cooldownSeconds: 0.8, projectile: 'bundled:arrow' },
  },
  shield: {
    name: 'Shield',
    icon: '🛡️',
    description: 'Blessed, and heavy.',
    model: 'bundled:shield',
    slot: 'arm',
    armour: 2,
  },
  'cold-crown': {
    name: 'Cold crown',
    icon: '👑',
    description: 'Frost forms on it. The mayor will want to see this.',
    bound: true,
  },
  crown: {
    name: 'Crown',
    icon: '👑',
    description: 'Worn by the champions of Larkspur Isle.',
    model: 'bundled:crown',
    slot: 'head',
    armour: 1,
  },
};
