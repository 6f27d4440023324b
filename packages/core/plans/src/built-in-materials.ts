import type { MaterialLayer, MaterialRecipe } from '@portalspace/sdk';

type Settings = Partial<MaterialLayer>;

const layerOf =
  (type: MaterialLayer['type']) =>
  (colors: string, settings: Settings = {}): MaterialLayer => ({ type, colors: colors.split(' '), ...settings });
const [noise, bricks, tiles, stones, cobbles, planks, shingles, specks] = (
  ['noise', 'bricks', 'tiles', 'stones', 'cobbles', 'planks', 'shingles', 'specks'] as const
).map(layerOf);

const recipe = (meters: number, ...layers: MaterialLayer[]): MaterialRecipe => ({ meters, layers });
const blades = (colors: string, count: number): MaterialLayer =>
  specks(colors, { count, length: 7, width: 1.5, opacity: 0.6 });
const pebbles = (colors: string, count: number): MaterialLayer =>
  specks(colors, { count, length: 5, width: 3.5, raised: true });
const grit = (colors: string, count: number): MaterialLayer =>
  specks(colors, { count, length: 1.5, width: 1.5, opacity: 0.6 });
const weathering = (colors: string, opacity: number): MaterialLayer => noise(colors, { across: 3, down: 3, opacity });
const plaster = (colors: string): MaterialRecipe =>
  recipe(3, noise(colors, { across: 4, down: 4 }), specks(colors, { count: 160, length: 30, width: 9, opacity: 0.25 }));
const brick = (colors: string, joint: string): MaterialRecipe =>
  recipe(2, bricks(colors, { joint, width: 1.5 }), weathering('#3a2a24 #e8d0b0', 0.14));

/** Plugins and builders may replace any of them. Saved plans hold these names, so none may be removed. */
export const MATERIALS: Readonly<Record<string, MaterialRecipe>> = {
  plaster: plaster('#e8d9b4 #f6ecd2'),
  'white-plaster': plaster('#e6e2d8 #faf7ef'),
  'ochre-plaster': plaster('#e0b86e #efd08e'),
  'rose-plaster': plaster('#dea890 #eec4ac'),
  'sage-plaster': plaster('#b6c4a4 #d2dabe'),
  'blue-plaster': plaster('#9fbdd0 #bfd6e0'),
  adobe: recipe(3, ...plaster('#cf9f6c #e2ba88').layers, grit('#b5854f #eed2a4', 700)),
  brick: brick('#a8553c #b56245 #9a4c38 #bd6e4c', '#c9b8a0'),
  'yellow-brick': brick('#d2b27a #c7a56e #dcbf8a #bd9a66', '#e2d8c2'),
  stone: recipe(3, stones('#cdbf9f #c0b296 #d6c8aa #b8ac96')),
  'grey-stone': recipe(3, stones('#9c9c98 #8e9090 #aaa8a0 #868a8c', { joint: '#62625e' })),
  fieldstone: recipe(2.6, cobbles('#b4a892 #a39c90 #c2b498 #9a9288', { across: 5, down: 9, joint: '#80766a' })),
  concrete: recipe(4, noise('#a5a39c #bcbab2'), grit('#8c8a84 #d0cec6', 2500)),
  planks: recipe(2.6, planks('#a87848 #9a6c40 #b48452')),
  'dark-planks': recipe(2.4, planks('#74502f #684629 #7e5834')),
  'red-planks': recipe(2.4, planks('#9e3c30 #93362c #a84636', { across: 10 })),
  'white-planks': recipe(2.4, planks('#ece8dc #e2ded2 #f4f0e6', { across: 10 })),
  'floor-tiles': recipe(2.5, tiles('#c07a52 #b56f4a #cb8860', { joint: '#d8c8ac' })),
  flagstones: recipe(3, stones('#9c9484 #8e887c #a89c88', { across: 3, down: 4, joint: '#5c5448' })),
  'roof-tiles': recipe(3, shingles('#b85a3a #c46a42 #a85238 #cc7a4c')),
  slate: recipe(3, shingles('#566a86 #62768e #4e607c #6c7c94')),
  shakes: recipe(
    3,
    shingles('#7a6248 #6c563e #877054', { across: 10 }),
    noise('#5f7440 #74844a', { cover: 0.2, opacity: 0.4 }),
  ),
  thatch: recipe(
    3,
    noise('#a6803c #d8b666', { across: 48, down: 4 }),
    shingles('#c8a256', { across: 4, opacity: 0.3 }),
    specks('#e2c377 #a68240', { count: 1200, length: 26, width: 1.5, lean: 5, opacity: 0.5 }),
  ),
  asphalt: recipe(4, noise('#4b4c50 #58595c'), grit('#3c3d41 #6c6c6e #77756f', 7000)),
  paving: recipe(
    3,
    bricks('#b5afa3 #aaa59b #beb8aa', { across: 4, down: 6, joint: '#827d74', width: 1.5 }),
    grit('#948f86 #cbc6ba', 1500),
  ),
  cobbles: recipe(3, cobbles('#9d968a #8c877e #aaa190 #847f7a', { across: 12, down: 14 })),
  gravel: recipe(3, noise('#8d8578 #a39a8a'), pebbles('#b5ad9e #8a857c #9d9382 #c4bcac', 2600)),
  grass: recipe(6, noise('#62953c #7dab48'), blades('#4f8535 #5b9139 #6fa243', 5000), blades('#86b44e #95be58', 3500)),
  meadow: recipe(
    6,
    noise('#7aa544 #9cb852'),
    blades('#64963c #75a343 #a9c35e #bccb6c', 7000),
    specks('#faf6e6 #f6d84e #e2755a #a9a0e6', { count: 160, length: 2, width: 2 }),
  ),
  'dry-grass': recipe(6, noise('#a59a52 #c2b26a'), blades('#8c8a44 #b3a256 #d2c27c', 7000)),
  'forest-floor': recipe(
    6,
    noise('#4a7434 #66803a'),
    blades('#3f6b30 #56853a', 4000),
    pebbles('#8f7c38 #9c7034 #77692f', 260),
  ),
  moss: recipe(6, noise('#6f8a48 #979a5c'), blades('#5f7f42 #a3a666', 2600), pebbles('#9a968c #87857e', 30)),
  earth: recipe(6, noise('#957a50 #b09464'), grit('#7d6440 #c2a878', 2500), pebbles('#b5a488 #9a8a70', 70)),
  mud: recipe(6, noise('#5c4a34 #77613f'), grit('#4a3b2a #85704c', 1500)),
  sand: recipe(6, noise('#dcc48e #ecdaa8', { across: 4, down: 14 }), grit('#c9ae7a #f6ebc8', 2500)),
  'red-sand': recipe(6, noise('#c4834e #dba468', { across: 4, down: 14 }), grit('#a96b3e #e8bc84', 2500)),
  rock: recipe(
    10,
    noise('#77736e #9d978c', { across: 4, down: 9 }),
    cobbles('#8a857c #7b7872 #9a9488', { across: 4, down: 6, joint: '#55524e', width: 1, opacity: 0.45 }),
    grit('#66625e #b0aa9e', 2000),
  ),
  snow: recipe(8, noise('#d8e3f2 #fafcff', { across: 4, down: 7 }), grit('#ffffff', 600)),
};
