import { isIndoors, type Place } from '@portalspace/space';

/** A bundled model, or a file beside the plugin, in metres east and north of a viewpoint's place. */
export type Extra = [model: string, east: number, north: number, heading: number, acting?: Acting];

interface Acting {
  name?: string;
  animation?: string;
  /** Bundled models, by the part that holds them. */
  holds?: Record<number, string>;
}

const ARMED = { 15: 'sword', 12: 'shield' };

const MARKET: Extra[] = [
  ['baker', 5.6, 4.4, 215],
  ['innkeeper', 0.2, 13, 175],
  ['guard', -2.7, 5, 150],
  ['weaver', -4, 3.6, 130],
  ['priest', -10, 2.4, 110],
  ['farmer', 8.9, 1.2, 250],
];

const lineUp = (north: number, spacing: number, models: string): Extra[] =>
  models
    .split(' ')
    .map((model, i, { length }) => [model, spacing * (i - (length - 1) / 2), north, 180 + 4 * (i - length / 2)]);

/** Who is posed for each picture. */
export const TABLEAUX: Partial<Record<string, Extra[]>> = {
  hero: [
    ['villager', -1.9, -3.4, 165, { name: 'Ada', holds: { 12: 'bow' } }],
    ['villager-red', 0.3, -2.6, 175, { name: 'Bram', animation: 'wave' }],
    ['villager-green', 4.2, -3.2, 262, { name: 'Cleo', holds: ARMED }],
    ['mayor', 2.3, -2, 195],
    ['child', 1.2, 0.4, 115, { animation: 'run' }],
    ...MARKET,
  ],
  'town-day': [['mayor', 1, 1, 200], ['child', -0.6, 0, 90, { animation: 'run' }], ...MARKET],
  'town-dusk': [
    ['guard', 0.4, 0.6, 110],
    ['merchant', -1.5, 5.2, 90],
    ['fisher', -0.3, 6.4, 200],
  ],
  inside: [
    ['innkeeper', 0.9, -1.6, 315],
    ['fisher', -3.4, -2.8, 50],
  ],
  dungeon: [
    ['barrow-king', 0.6, 0, 270],
    ['skeleton', 1.4, 1.75, 250],
    ['skeleton', 1.5, -1.8, 285, { animation: 'walk' }],
    ['spider', -2, -1.9, 300],
    ['villager', -3.3, 1.75, 118, { holds: ARMED }],
  ],
  forest: [
    ['slime', -4.6, 0.2, 290],
    ['slime', -1, 1.5, 270],
    ['herb', -5.5, 3.4, 0],
  ],
  'materials-day': [['showpiece.glb', 0.5, -3, 180]],
  'materials-dusk': [['showpiece.glb', 0.5, -3, 180]],
  cast: [
    ...lineUp(0, 1.15, 'mayor innkeeper smith baker apothecary guard priest farmer fisher weaver merchant'),
    ...lineUp(-3, 1.6, 'chest slime child spider lever'),
    ...lineUp(5.5, 2.6, 'portal skeleton barrow-king skeleton'),
  ],
};

/** A plugin that hangs the doors, the inn's wide open, and poses the extras around a place. */
export function tableauPlugin(extras: Extra[], place: string, places: Map<string, Place>): string {
  const { x, y, z, cell = 0 } = places.get(place)!;
  const figures = extras.map(([model, east, north, heading, acting]) => {
    const at = { x: x + east, y: y + north, ...(isIndoors(cell) && { z, cell }), heading };
    return { model, at, ...acting };
  });
  const doors = [...places]
    .filter(([name]) => name.endsWith('-door') && name !== 'tomb-door')
    .map(([name, at]) => ({ model: 'door', at, animation: /^(inn|chapel)-/.test(name) ? 'on' : 'off' }));
  return `
import { definePlugin } from 'portalspace';

export default definePlugin({
  name: 'tableau',
  apiVersion: 1,
  setup(ctx) {
    for (const { model, holds = {}, ...options } of ${JSON.stringify([...figures, ...doors])}) {
      const to = ctx.entities.spawn({ model: (model.endsWith('.glb') ? 'plugin:tableau/' : 'bundled:') + model, ...options });
      for (const [part, held] of Object.entries(holds))
        ctx.entities.spawn({ model: 'bundled:' + held, at: options.at, attachment: { to, part: Number(part) } });
    }
  },
});
`;
}
