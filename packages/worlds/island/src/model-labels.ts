// Dats have no names in them, and a model's id depends on what else its island has. So a model is known by its mesh.
import type { GfxObj } from '@portalspace/dat';
import type { Records } from '@portalspace/dats';
import { buildTomb } from './dungeon/tomb.ts';
import * as trees from '@portalspace/kit/flora/trees';
import * as undergrowth from '@portalspace/kit/flora/undergrowth';
import type { HOUSES } from './houses/catalogue.ts';
import type { Face } from '@portalspace/kit/mesh/faces';
import type { Prop } from '@portalspace/kit/mesh/prop';
import { snap } from './mesh/pack.ts';
import { OPENING } from '@portalspace/kit/paint/materials';
import * as furniture from '@portalspace/kit/props/furniture';
import * as lamps from '@portalspace/kit/props/lamps';
import * as landmarks from './props/landmarks.ts';
import * as relics from './props/relics.ts';
import * as street from './props/street.ts';
import { BUILDERS } from './sites/site-plan.ts';

/** Each label has the words that a builder would search for. */
const PROPS: Record<string, Prop> = {
  'Oak tree': trees.oak,
  'Birch tree': trees.birch,
  'Maple tree': trees.maple,
  'Cherry tree': trees.cherry,
  'Pine tree': trees.pine,
  'Snowy pine tree': trees.snowPine,
  Bush: trees.bush,
  'Rose bush': trees.roseBush,
  'Daisy flowers': undergrowth.daisies,
  'Poppy flowers': undergrowth.poppies,
  'Bluebell flowers': undergrowth.bluebells,
  'Grass tussock': undergrowth.tussock,
  Reeds: undergrowth.reeds,
  'Toadstool mushrooms': undergrowth.toadstools,
  Haystack: undergrowth.haystack,
  'Tree stump': undergrowth.stump,
  'Rock boulder': undergrowth.boulder,
  'Rock crag': undergrowth.crag,
  'Rock pebbles': undergrowth.pebbles,
  'Dining table': furniture.diningTable,
  'Round table': furniture.roundTable,
  'Red bed': furniture.redBed,
  'Blue bed': furniture.blueBed,
  Bookcase: furniture.bookcase,
  'Shelves of jars': furniture.jarShelves,
  'Shelves of bread': furniture.breadShelves,
  Wardrobe: furniture.wardrobe,
  'Linen chest': furniture.chest,
  'Hearth fire': furniture.hearth,
  Counter: furniture.counter,
  Desk: furniture.desk,
  Bench: furniture.pew,
  Anvil: furniture.anvil,
  Barrel: furniture.barrel,
  Crates: furniture.crates,
  Sacks: furniture.sacks,
  'Potted plant': furniture.pottedPlant,
  Painting: furniture.painting,
  'Red rug': furniture.redRug,
  'Blue rug': furniture.blueRug,
  'Chandelier lamp': lamps.chandelier,
  'Lantern lamp': lamps.doorLantern,
  'Lamp post': lamps.lampPost,
  'Wall torch': lamps.wallTorch,
  'Brazier fire': lamps.brazier,
  Crystals: lamps.crystals,
  Well: street.well,
  'Fruit stall': street.fruitStall,
  'Pottery stall': street.potteryStall,
  'Flower stall': street.flowerStall,
  Cart: street.cart,
  Fence: street.fence,
  'Vegetable bed': street.vegetableBed,
  'Road signpost': street.signpost,
  Bunting: street.buntingSquare,
  'Flower planter': street.planter,
  'Tall ruined wall': relics.tallWall,
  'Low ruined wall': relics.lowWall,
  Archway: relics.archway,
  'Ruined tower': relics.brokenTower,
  Column: relics.column,
  'Broken column': relics.brokenColumn,
  Rubble: relics.rubble,
  Gravestone: relics.gravestone,
  Sarcophagus: relics.sarcophagus,
  Urns: relics.urns,
  Bones: relics.bones,
  Banner: relics.banner,
  Altar: relics.altar,
  Throne: relics.throne,
  'Treasure hoard': relics.hoard,
  Carpet: relics.carpet,
  Cairn: landmarks.cairn,
  'Standing stones': landmarks.standingStones,
  Lighthouse: landmarks.lighthouse,
  Jetty: landmarks.jetty,
  Windmill: landmarks.windmill,
};

const BUILDINGS: Record<keyof typeof HOUSES, string> = {
  inn: 'Inn',
  bakery: 'Bakery',
  hall: 'Town hall',
  apothecary: 'Apothecary',
  smithy: 'Smithy',
  shop: 'Shop',
  chapel: 'Chapel',
  townhouse: 'Townhouse',
  thatchedCottage: 'Thatched cottage',
  stoneCottage: 'Stone cottage',
  yellowCottage: 'Yellow cottage',
  longhouse: 'Longhouse',
  weavers: "Weaver's",
  barn: 'Barn',
};

/** Each is weighted by its place in the list. */
const sum = (numbers: number[]): number => numbers.reduce((total, value, index) => total + value * (index + 1), 0);
const textured = (faces: Face[]): Face[] => faces.filter(({ material }) => material !== OPENING.material);

/** Models of one shape, such as the two beds, differ in their texture coordinates. */
const markOfFaces = (faces: Face[]): number =>
  sum(textured(faces).flatMap(({ corners }) => corners.flatMap(({ position, uv }) => [...position, ...uv].map(snap))));

function markOfRecord({ vertices, polygons }: GfxObj): number {
  return sum(
    [...(polygons?.values() ?? [])].flatMap(({ vertexIds, frontUvs = [] }) =>
      frontUvs.flatMap((uv, corner) => {
        const vertex = vertices.get(vertexIds[corner]);
        return [...(vertex?.position ?? []), ...(vertex?.uvs[uv] ?? [])];
      }),
    ),
  );
}

/**
 * The names of those among the Setups and GfxObjs of a generated island that a builder would place: its props, and
 * the outsides of its buildings. `pause` is awaited after each short stretch of work.
 */
export async function labelModels(
  records: Records,
  ids: readonly number[],
  pause: () => Promise<void>,
): Promise<Map<number, string>> {
  const [props, shells, labels] = [new Map<number, string>(), new Map<number, string>(), new Map<number, string>()];
  for (const [label, prop] of Object.entries(PROPS)) {
    props.set(markOfFaces(prop().faces), label);
    await pause();
  }
  for (const [kind, label] of Object.entries(BUILDINGS)) {
    shells.set(markOfFaces(BUILDERS[kind]().shell.faces), `${label} (house shell)`);
    await pause();
  }
  shells.set(markOfFaces(buildTomb().shell.faces), 'Tomb (shell)');
  for (const id of ids) {
    const setup = await records.find('Setup', id);
    const mesh = await records.find('GfxObj', setup.ok ? setup.value.parts[0] : id);
    const label = mesh.ok && (setup.ok ? props : shells).get(markOfRecord(mesh.value));
    if (label) labels.set(id, label);
    await pause();
  }
  return labels;
}
