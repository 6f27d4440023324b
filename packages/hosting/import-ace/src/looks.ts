// What a weenie looks like, as a model's name.
import { createRandom, datModelName, type ModelChange } from '@portalspace/space';
import { hasPhysicsPolygons, loadModel, type Records } from '@portalspace/dats';
import { BODY_COLORS, HEAD_PART, type Person, type Wardrobe } from '@portalspace/dats/node';
import type { Weenie, Worn } from './weenies.ts';

export interface Closet {
  records: Records;
  wardrobe: Wardrobe;
  weenies: ReadonlyMap<number, Weenie>;
}

export interface Look {
  model: string;
  /** Whether the model has anything to collide with. */
  hasShape: boolean;
  /** Of its widest cylinder or sphere, unscaled. Nothing, if it has neither. */
  radius: number | undefined;
}

/** Where on the body an item goes. Weapons and shields are in none of these. */
const GARMENT_SLOTS = 0x08007fff;
/** Armour, headwear, gloves, footwear and cloaks, which go over shirts and trousers. */
const OUTER_SLOTS = 0x08007f21;
/** The older files give a heritage by name. Its number is its place here, from 1. */
const HERITAGES = ['aluvian', "gharu'ndim", 'sho', 'viamontian'];

const isOuter = ({ slots = 0 }: Weenie): boolean => (slots & OUTER_SLOTS) !== 0;

function chooseWorn({ id, worn = [] }: Weenie): Worn[] {
  const random = createRandom(id);
  let [roll, total] = [random(), 0];
  return worn.filter(({ chance }) => {
    if (chance === 0) return true;
    if (Math.fround(total) >= 1) [roll, total] = [random(), 0];
    total += chance;
    return roll >= total - chance && roll < total;
  });
}

function garmentsOf(wearer: Weenie, weenies: Closet['weenies']): ModelChange[] {
  return chooseWorn(wearer)
    .flatMap(({ weenie, template, shade }) => {
      const item = weenies.get(weenie);
      return item?.clothing && (item.slots ?? 0) & GARMENT_SLOTS ? [{ item, template, shade }] : [];
    })
    .toSorted((a, b) => Number(isOuter(a.item)) - Number(isOuter(b.item)) || (a.item.layer ?? 0) - (b.item.layer ?? 0))
    .map(({ item, template, shade }) => [
      'wear',
      item.clothing!,
      template > 0 ? template : (item.template ?? 0),
      shade ?? item.shade ?? 0,
    ]);
}

/** How monsters and items get their colours. */
function ownClothingOf({ clothing, template, shade }: Weenie): ModelChange[] {
  if (!clothing) return [];
  return [
    template === undefined && shade === undefined ? ['wear', clothing] : ['wear', clothing, template ?? 0, shade ?? 0],
  ];
}

function bodyOf(weenie: Weenie, oldFace: Person['oldFace'] = {}): ModelChange[] {
  const face = [
    [weenie.oldEyes ?? oldFace.eyes, weenie.eyes],
    [weenie.oldNose ?? oldFace.nose, weenie.nose],
    [weenie.oldMouth ?? oldFace.mouth, weenie.mouth],
  ];
  const colors = [
    [weenie.skinPalette, BODY_COLORS.skin],
    [weenie.hairPalette, BODY_COLORS.hair],
    [weenie.eyePalette, BODY_COLORS.eyes],
  ] as const;
  const changes: (ModelChange | 0 | undefined)[] = [
    weenie.palette && ['palette', weenie.palette],
    weenie.head && ['part', HEAD_PART, weenie.head],
    ...face.map(
      ([oldId, newId]): ModelChange | 0 | undefined => oldId && newId && ['texture', HEAD_PART, oldId, newId],
    ),
    ...colors.map(([id, range]): ModelChange | 0 | undefined => id && ['colors', id, ...range]),
  ];
  return changes.flatMap((change) => (change ? [change] : []));
}

/** What two changes have in common if the later wholly hides the earlier. */
function targetOf(change: ModelChange, index: number): string {
  if (change[0] === 'colors') return `colors ${change[2]} ${change[3]}`;
  return change[0] === 'wear' ? String(index) : change.slice(0, -1).join();
}

function withoutHidden(changes: ModelChange[]): ModelChange[] {
  const targets = changes.map(targetOf);
  return changes.filter((_, i) => targets.lastIndexOf(targets[i]) === i);
}

/** Nothing, if the dats lack its model. A human gets from the wardrobe whatever the data leaves out. */
export async function lookOf(weenie: Weenie, { records, wardrobe, weenies }: Closet): Promise<Look | undefined> {
  const { id, setup = 0, motionTable = 0, soundTable = 0, heritageName = '' } = weenie;
  const model = await loadModel(records, setup);
  if (!model) return undefined;
  const heritage = weenie.heritage ?? HERITAGES.indexOf(heritageName.toLowerCase()) + 1;
  const person = await wardrobe.dress(setup, id, heritage);
  const outfits = [garmentsOf(weenie, weenies), weenie.changes, ownClothingOf(weenie), person?.clothes];
  const changes = [...(person?.body ?? []), ...bodyOf(weenie, person?.oldFace)];
  if ((await records.find('MotionTable', motionTable)).ok) changes.push(['motions', motionTable]);
  if ((await records.find('SoundTable', soundTable)).ok) changes.push(['sounds', soundTable]);
  changes.push(...(outfits.find((outfit) => outfit?.length) ?? []));
  const rounds = [...(model.setup?.cylinders ?? []), ...(model.setup?.spheres ?? [])];
  return {
    model: datModelName(setup, withoutHidden(changes)),
    hasShape: rounds.length > 0 || hasPhysicsPolygons(model),
    radius: rounds.length > 0 ? Math.max(...rounds.map(({ radius }) => radius)) : undefined,
  };
}
