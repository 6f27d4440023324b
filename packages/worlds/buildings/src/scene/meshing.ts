// From the kit's faces to vertices.
import type { Face } from '@portalspace/kit/mesh/faces';
import type { Canvas } from '@portalspace/kit/paint/canvas';
import { type Material as KitMaterial, OPENING } from '@portalspace/kit/paint/materials';
import { numberMaterial, pixelsOf } from '@portalspace/kit/paint/recipe';
import { rgbOf, type Vec3 } from '@portalspace/space';
import { type Material, MaterialFlag, type MeshBuilder, type SceneHost } from '@portalspace/space/scene';

const PLAIN: Material = { image: 0, color: [1, 1, 1], opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
/** The shader makes it glass by day, and lights it at night. */
const SHUTTER: Material = { ...PLAIN, color: [0.1, 0.125, 0.15], diffuse: 0, flags: MaterialFlag.shutter };
const DARK: Vec3 = [0, 0, 0];

/** The kit's own pictures, numbered as they are met. */
const pictures = new Map<() => Canvas, number>();

interface Coat {
  material: Material;
  /** Of one repeat, in the units of the face's texture coordinates. */
  meters: number;
}

function coatOf(host: SceneHost, given: KitMaterial): Coat {
  const { paint, name, color, alpha, luminosity = 0, repeats = false } = given;
  if (given === OPENING.material) return { material: SHUTTER, meters: 1 };
  if (name !== undefined) {
    const { image, meters } = numberMaterial(host, name);
    return { material: { ...PLAIN, image }, meters };
  }
  if (!paint) return { material: { ...PLAIN, color: rgbOf(color ?? 0) }, meters: 1 };
  if (!pictures.has(paint)) pictures.set(paint, pictures.size);
  const image = host.numberImage(`kit ${pictures.get(paint)} ${alpha}`, {
    repeats,
    load() {
      const pixels = pixelsOf(paint());
      if (!alpha) for (let at = 3; at < pixels.rgba.length; at += 4) pixels.rgba[at] = 255;
      return Promise.resolve({ ...pixels, fullPixels: pixels.width, alphaCutoff: alpha === 'cut' ? 128 : undefined });
    },
  });
  const flags = (repeats ? 0 : MaterialFlag.clamps) | (alpha && alpha !== 'cut' ? MaterialFlag.blended : 0);
  return { material: { ...PLAIN, image, luminosity, flags }, meters: 1 };
}

export interface Placing {
  /** Turns a position or a normal. */
  turn?(vector: Vec3): Vec3;
  /** The lamplight at a corner, before it is turned. */
  lightAt?(position: Vec3, normal: Vec3): Vec3;
}

export type FaceAdder = (builder: MeshBuilder, faces: Face[], placing?: Placing) => void;

/** It looks each material up once, so it is for one model or wing. */
export function createFaceAdder(host: SceneHost): FaceAdder {
  const coats = new Map<KitMaterial | string, Coat>();
  return (builder, faces, { turn = (vector: Vec3) => vector, lightAt } = {}) => {
    for (const { material: given, corners } of faces) {
      const key = given.name ?? given;
      if (!coats.has(key)) coats.set(key, coatOf(host, given));
      const { material, meters } = coats.get(key)!;
      const added = corners.map(({ position, normal, uv: [u, v] }) => {
        const light = lightAt?.(position, normal) ?? DARK;
        return builder.addVertex(
          { position: turn(position), normal: turn(normal), uv: [u / meters, v / meters], joint: 0, light },
          material,
        );
      });
      builder.addPolygon(added, material);
    }
  };
}
