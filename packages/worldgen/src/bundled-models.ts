import { foot, forearm, gear, hairAndHat, head, type Look, shin, thigh, torso, upperArm } from './avatar/body.ts';
import { addMotionTable, standing } from './avatar/motions.ts';
import { framesOf } from './avatar/skeleton.ts';
import { createLibrary } from './library.ts';
import { addSetup } from './mesh/models.ts';

/** Models that work on anyone's dats. Their ids are their own, and mean nothing in a world's records. */
export interface BundledModels {
  records: Map<number, Uint8Array>;
  /** Setup ids by name. Each Setup names its motion table. */
  models: Map<string, number>;
  /** The names that suit a player. */
  avatars: string[];
}

const VILLAGERS: Record<string, Look> = {
  villager: { tunic: 'blue', scarf: 'gold', skin: 'peach', hair: 'leather', headwear: 'featheredCap' },
  'villager-red': { tunic: 'red', scarf: 'linen', skin: 'tan', hair: 'black', headwear: 'buns' },
  'villager-green': { tunic: 'green', scarf: 'red', skin: 'umber', hair: 'black', headwear: 'featheredCap' },
  'villager-gold': { tunic: 'gold', scarf: 'teal', skin: 'peach', hair: 'clay', headwear: 'buns' },
  'villager-violet': { tunic: 'violet', scarf: 'straw', skin: 'tan', hair: 'walnut', headwear: 'featheredCap' },
  'villager-teal': { tunic: 'teal', scarf: 'orange', skin: 'peach', hair: 'oak', headwear: 'strawHat' },
  'villager-orange': { tunic: 'orange', scarf: 'white', skin: 'umber', hair: 'black', headwear: 'strawHat' },
  'villager-rose': { tunic: 'rose', scarf: 'wine', skin: 'peach', hair: 'straw', headwear: 'buns' },
};

export function generateBundledModels(): BundledModels {
  const library = createLibrary();
  const frames = framesOf(standing(0));
  // Every start pays for this, so each part is made once for all who look alike there.
  const skins = [...new Set(Object.values(VILLAGERS).map(({ skin }) => skin))];
  const [heads, forearms] = [skins.map(head), skins.map(forearm)];
  const pack = gear();
  const leg = [thigh(), shin(), foot()];
  const fields = {
    defaultMotionTable: addMotionTable(library),
    spheres: [0.475, 1.35].map((z) => ({ center: [0, 0, z] as [number, number, number], radius: 0.48 })),
    height: 1.835,
    radius: 0.48,
    stepUp: 0.6,
    stepDown: 1.5,
  };
  const models = Object.entries(VILLAGERS).map(([name, look]): [string, number] => {
    const skin = skins.indexOf(look.skin);
    const side = [upperArm(look), forearms[skin], ...leg];
    const parts = [torso(look), pack, heads[skin], hairAndHat(look), ...side, ...side].map((mesh, i) => ({
      mesh,
      frame: frames[i],
    }));
    return [name, addSetup(library, parts, fields)];
  });
  return { records: library.records, models: new Map(models), avatars: Object.keys(VILLAGERS) };
}
