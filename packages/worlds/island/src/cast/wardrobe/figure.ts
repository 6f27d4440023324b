// The bundled figure in an outfit. There are too many to keep as records, so each is meshed where it is drawn.
import {
  applyTransform,
  BUNDLED_WARDROBE,
  type BundledItem,
  OUTFIT_DYES,
  OUTFIT_SLOTS,
  type OutfitSlot,
  rgbOf,
  type Vec3,
} from '@portalspace/space';
import {
  createMeshBuilder,
  type Material,
  MaterialFlag,
  type MeshBuilder,
  type MeshedModel,
  sphereAround,
} from '@portalspace/space/scene';
import { type Face, pointsOf } from '@portalspace/kit/mesh/faces';
import { eyes, face } from '../body.ts';
import { framesOf, inPartOrder, STANDING_HIP_METERS, type Stance } from '../skeleton.ts';
import { bareHands, GLOVES, LEGWEAR, SKIRTED_TOPS, TOPS, underpants, undershirt } from './clothes.ts';
import { BODIES, HAIR, HATS, wearHat } from './heads.ts';
import { type Covering, dye, DYE_OF_MATERIAL, type Region } from './pieces.ts';

/** What differs from the villager, whose rig it has. */
export type MeshedGarb = Pick<MeshedModel, 'levels' | 'center' | 'radius'>;

const WHITE: Vec3 = [1, 1, 1];
const UNLIT: Vec3 = [0, 0, 0];
const [LEG, ARM] = [
  { foot: [0, 0] as [number, number], toesDown: 0 },
  { forward: 0, out: 10, elbow: 0 },
];
const STANDING: Stance = { hipMeters: STANDING_HIP_METERS, lean: 0, twist: 0, legs: [LEG, LEG], arms: [ARM, ARM] };

/** An item that a later version has added counts as none. */
function partsOf(garb: readonly number[]): Face[][] {
  const itemIn = <Slot extends OutfitSlot>(slot: Slot): BundledItem<Slot> | undefined =>
    BUNDLED_WARDROBE[slot][garb[OUTFIT_SLOTS.indexOf(slot)] - 1];
  const [hair, top, legs, hat, hands] = [itemIn('hair'), itemIn('top'), itemIn('legs'), itemIn('hat'), itemIn('hands')];
  const { paunch, features } = BODIES[itemIn('body') ?? 'classic'];
  const wearer = { paunch, isCovered: !!hat && !HATS[hat].open, isSkirted: SKIRTED_TOPS.includes(top ?? '') };
  const coverings: Covering[] = [
    { head: [face(dye.skin), features?.() ?? [], hat ? wearHat(hat) : []], eyes: [eyes()] },
    hair ? HAIR[hair](wearer) : {},
    (top ? TOPS[top] : undershirt)(wearer),
    (legs ? LEGWEAR[legs] : underpants)(wearer),
    (hands ? GLOVES[hands] : bareHands)(wearer),
  ];
  const on = (region: Region): Face[] => coverings.flatMap((covering) => covering[region]?.flat() ?? []);
  const [leg, arm] = [
    [on('thigh'), on('shin'), on('foot')],
    [on('upperArm'), on('forearm'), on('hand')],
  ];
  return inPartOrder({
    hips: on('hips'),
    torso: on('torso'),
    head: on('head'),
    eyes: on('eyes'),
    hair: [],
    legs: [leg, leg],
    arms: [arm, arm],
  });
}

function addPart(builder: MeshBuilder, faces: Face[], joint: number, materialOf: (face: Face) => Material): void {
  const added = new Map<string, number>();
  for (const each of faces) {
    const material = materialOf(each);
    const corners = each.corners.map((corner) => {
      const key = [corner.position, corner.normal, corner.uv, material.color, material.luminosity].join();
      if (!added.has(key)) added.set(key, builder.addVertex({ ...corner, joint, light: UNLIT }, material));
      return added.get(key)!;
    });
    builder.addPolygon(corners, material);
  }
}

/** `garb` is that of `look.outfit`, and `image` is the number of the villager's one image. */
export function meshGarb(garb: readonly number[], image: number): MeshedGarb {
  const parts = partsOf(garb);
  function materialOf({ material }: Face): Material {
    const name = DYE_OF_MATERIAL.get(material);
    const color = name ? rgbOf(garb[OUTFIT_SLOTS.length + OUTFIT_DYES.indexOf(name)] ?? 0) : WHITE;
    return { image, color, opacity: 1, luminosity: material.luminosity ?? 0, diffuse: 1, flags: MaterialFlag.clamps };
  }
  const builder = createMeshBuilder();
  parts.forEach((faces, part) => addPart(builder, faces, part, materialOf));
  builder.endSection();
  const { mesh, sections } = builder.finish();
  const frames = framesOf(STANDING);
  const points = parts.flatMap((faces, part) => faces.flatMap(pointsOf).map((at) => applyTransform(frames[part], at)));
  const joints = parts.map((_, part) => ({ part, mode: 1 }));
  return { levels: [{ untilMeters: Infinity, mesh, joints, ...sections[0] }], ...sphereAround(points) };
}
