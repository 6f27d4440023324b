// What the wardrobe's pieces are made of.
import { OUTFIT_DYES, type OutfitDye } from '@portalspace/space';
import type { Face } from '@portalspace/kit/mesh/faces';
import type { Finish, Material } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';

/** Each is the white swatch under a material of its own, which is given the wearer's colour when a figure is meshed. */
export const dye = Object.fromEntries(
  OUTFIT_DYES.map((name) => [name, { ...flat.white, material: { ...flat.white.material } }]),
) as Record<OutfitDye, Finish>;

export const DYE_OF_MATERIAL: ReadonlyMap<Material, OutfitDye> = new Map(
  OUTFIT_DYES.map((name) => [dye[name].material, name]),
);

/** For faces that were made in white. */
export const dyed = (name: OutfitDye, ...faces: Face[][]): Face[] =>
  faces.flat().map(({ corners }) => ({ material: dye[name].material, corners }));

export type Region = 'hips' | 'torso' | 'head' | 'eyes' | 'upperArm' | 'forearm' | 'hand' | 'thigh' | 'shin' | 'foot';

/** The faces that a piece adds, each about the joint that its region hangs from. Both arms get the same, as do both legs. */
export type Covering = Partial<Record<Region, Face[][]>>;

/** What a piece must allow for. */
export interface Wearer {
  /** Metres added to the waist's radius. */
  paunch: number;
  /** A hat hides the top of the head. */
  isCovered: boolean;
  /** The top reaches below the hips. */
  isSkirted: boolean;
}

export type Piece = (wearer: Wearer) => Covering;
