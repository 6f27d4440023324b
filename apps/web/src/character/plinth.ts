import { rgbOf, type Vec3 } from '@portalspace/space';
import { createMeshBuilder, type MeshedModel, stillModelOf } from '@portalspace/space/scene';

const SIDES = 40;
/** Each band runs from one radius and height to another, from the middle of the top outwards and down. */
const BANDS: [from: [number, number], to: [number, number], color: number][] = [
  [[0, 0], [0.56, 0], 0xe2d8bc],
  [[0.56, 0], [0.6, 0], 0xc9a771],
  [[0.6, 0], [0.66, 0], 0xe2d8bc],
  [[0.66, 0], [0.69, -0.03], 0xf0e6cf],
  [[0.69, -0.03], [0.69, -0.09], 0xc9a771],
  [[0.69, -0.09], [0.58, -0.16], 0x8f6238],
  [[0.58, -0.16], [0.5, -1.2], 0xcbbf9f],
];

/** What the figure stands on. Its top is at the origin. */
export function meshPlinth(): MeshedModel {
  const builder = createMeshBuilder();
  for (const [from, to, color] of BANDS) {
    const material = { image: 0, color: rgbOf(color), opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
    const tilt = Math.atan2(from[1] - to[1], to[0] - from[0]);
    function corner([radius, z]: [number, number], side: number): number {
      const [x, y] = [Math.cos((2 * Math.PI * side) / SIDES), Math.sin((2 * Math.PI * side) / SIDES)];
      const normal: Vec3 = [x * Math.sin(tilt), y * Math.sin(tilt), Math.cos(tilt)];
      return builder.addVertex(
        { position: [radius * x, radius * y, z], normal, uv: [0, 0], joint: 0, light: [0, 0, 0] },
        material,
      );
    }
    for (let side = 0; side < SIDES; side++)
      builder.addPolygon(
        [corner(from, side), corner(to, side), corner(to, side + 1), corner(from, side + 1)],
        material,
      );
  }
  return stillModelOf(builder, { center: [0, 0, -0.6], radius: 0.95 });
}
