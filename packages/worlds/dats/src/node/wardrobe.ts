// Faces and everyday clothes for the dats' humans, for players and for people whose data gives them none.
import { type Body, CHAR_GEN_ID, type ClothingTable, type Swaps } from '@portalspace/dat';
import { createRandom, datModelName, HUMAN_SETUPS, type ModelChange } from '@portalspace/space';
import { loadShade } from '../outfit.ts';
import type { Records } from '../records.ts';
import type { OpenWorld } from './open-world.ts';

export const HUMAN_PALETTE = 0x0400007e;
export const HEAD_PART = 16;
/** The start and length of each in the human's palette. */
export const BODY_COLORS = { skin: [0, 192], hair: [192, 64], eyes: [256, 64] } as const;

export interface Person {
  /** Palette, sounds, head, face and colours. */
  body: ModelChange[];
  /** The textures that a face's own replace. */
  oldFace: { eyes?: number; nose?: number; mouth?: number };
  clothes: ModelChange[];
}

export interface Wardrobe {
  /** The same seed gives the same person. Nothing, if the Setup is no human's. */
  dress(setupId: number, seed: number, heritage?: number): Promise<Person | undefined>;
}

/** A shirt, trousers and shoes are told by a part that they change: the chest, a thigh and a foot. */
const COVERED_PARTS = [9, 1, 3];
/** Everyday clothes have the lowest ids. */
const GARMENTS_SEARCHED_MAX = 64;
/** Each costs a browser its own mesh and images. */
const AVATARS = 24;

function changesOf(swaps: Swaps | undefined): ModelChange[] {
  return [
    ...(swaps?.parts ?? []).map(({ part, gfxObjId }): ModelChange => ['part', part, gfxObjId]),
    ...(swaps?.textures ?? []).map(({ part, oldId, newId }): ModelChange => ['texture', part, oldId, newId]),
  ];
}

/** Without the character-creation table: the first garments that fit. */
async function findGarments({ dats, records }: OpenWorld, setupId: number): Promise<ClothingTable[]> {
  const fitting: ClothingTable[] = [];
  let searched = 0;
  for await (const { id } of dats.files.portal.entries(0x10000000, 0x10ffffff, () => {})) {
    const table = await records.get('ClothingTable', id);
    if (table?.bases.has(setupId)) fitting.push(table);
    if (++searched === GARMENTS_SEARCHED_MAX) break;
  }
  const covering = COVERED_PARTS.flatMap(
    (covered) => fitting.find(({ bases }) => bases.get(setupId)!.some(({ part }) => part === covered)) ?? [],
  );
  return covering.length > 0 ? [...new Set(covering)] : fitting.slice(0, COVERED_PARTS.length);
}

function createChooser(seed: number): { pick<T>(items: readonly T[]): T | undefined; shade(): number } {
  const random = createRandom(seed);
  return { pick: (items) => items[Math.floor(random() * items.length)], shade: () => Math.round(100 * random()) / 100 };
}

async function createPerson(records: Records, body: Body, seed: number): Promise<Person> {
  const { pick, shade } = createChooser(seed);
  const [hair, eyes, nose, mouth] = [
    pick(body.hairStyles.filter(({ setupId }) => setupId === 0 || setupId === body.setupId)),
    pick(body.eyes),
    pick(body.noses)?.swaps,
    pick(body.mouths)?.swaps,
  ];
  const eyeSwaps = hair?.bald ? eyes?.baldSwaps : eyes?.swaps;
  const colors = [
    [await loadShade(records, body.skinPalSetId, shade()), BODY_COLORS.skin],
    [await loadShade(records, pick(body.hairPalSets) ?? 0, shade()), BODY_COLORS.hair],
    [pick(body.eyePalettes), BODY_COLORS.eyes],
  ] as const;
  const gear = [body.shirts, body.trousers, body.footwear].flatMap((kind) => pick(kind) ?? []);
  return {
    body: [
      ['palette', body.basePaletteId],
      ['sounds', body.soundTableId],
      ...[body.swaps, hair?.swaps, eyeSwaps, nose, mouth].flatMap(changesOf),
      ...colors.flatMap(([id, range]): ModelChange[] => (id ? [['colors', id, ...range]] : [])),
    ],
    oldFace: { eyes: eyeSwaps?.textures[0]?.oldId, nose: nose?.textures[0]?.oldId, mouth: mouth?.textures[0]?.oldId },
    clothes: gear.map(({ clothingTableId }) => ['wear', clothingTableId, pick(body.clothingTemplates) ?? 0, shade()]),
  };
}

export async function openWardrobe(world: OpenWorld): Promise<Wardrobe> {
  const table = await world.records.find('CharGen', CHAR_GEN_ID);
  const bodies = [...(table.ok ? table.value.heritages : [])].flatMap(([heritage, its]) =>
    Array.from(its.bodies.values(), (body) => ({ heritage, body })),
  );
  const garments = new Map<number, ClothingTable[]>();
  for (const setupId of HUMAN_SETUPS) garments.set(setupId, await findGarments(world, setupId));

  return {
    async dress(setupId, seed, heritage) {
      if (!HUMAN_SETUPS.includes(setupId)) return undefined;
      const { pick, shade } = createChooser(~seed);
      const fitting = bodies.filter(({ body }) => body.setupId === setupId);
      const chosen = fitting.find((it) => it.heritage === heritage) ?? pick(fitting);
      const person = chosen && (await createPerson(world.records, chosen.body, seed));
      if (person?.clothes.length) return person;
      const clothes = garments
        .get(setupId)!
        .map(({ id, templates }): ModelChange => ['wear', id, pick([...templates.keys()]) ?? 0, shade()]);
      return { body: clothes.length > 0 ? [['palette', HUMAN_PALETTE]] : [], oldFace: {}, ...person, clothes };
    },
  };
}

/** The names of the models that players are given in turn: men and women, where the dats can dress both. */
export async function dressAvatars(world: OpenWorld): Promise<string[]> {
  const wardrobe = await openWardrobe(world);
  const names = new Set<string>();
  for (let seed = 0; seed < AVATARS; seed++) {
    const setupId = HUMAN_SETUPS[seed % HUMAN_SETUPS.length];
    const { body, clothes } = (await wardrobe.dress(setupId, seed))!;
    const isUsable =
      setupId === HUMAN_SETUPS[0] || (clothes.length > 0 && (await world.records.find('Setup', setupId)).ok);
    if (isUsable) names.add(datModelName(setupId, [...body, ...clothes]));
  }
  return [...names];
}
