import { rgbOf } from '@portalspace/space';
import { createMeshBuilder, type MeshedModel, stillModelOf } from '@portalspace/space/scene';

/** The pattern repeats after this far. */
export const FLOOR_PERIOD_METERS = 2;
export const FLOOR_REACH_METERS = 18;
const COLORS = [0xe2d8bc, 0xc9b48a];
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Squares of a metre, which slide under the figure and show whether its feet keep pace. */
export function meshFloor(): MeshedModel {
  const builder = createMeshBuilder();
  COLORS.forEach((color, parity) => {
    const material = { image: 0, color: rgbOf(color), opacity: 1, luminosity: 0, diffuse: 0.85, flags: 0 };
    const corner = (x: number, y: number): number =>
      builder.addVertex({ position: [x, y, 0], normal: [0, 0, 1], uv: [0, 0], joint: 0, light: [0, 0, 0] }, material);
    for (let x = -FLOOR_REACH_METERS; x < FLOOR_REACH_METERS; x++)
      for (let y = -FLOOR_REACH_METERS + ((x + parity) & 1); y < FLOOR_REACH_METERS; y += 2)
        builder.addPolygon(
          CORNERS.map(([east, north]) => corner(x + east, y + north)),
          material,
        );
  });
  return stillModelOf(builder, { center: [0, 0, 0], radius: FLOOR_REACH_METERS * Math.SQRT2 });
}
