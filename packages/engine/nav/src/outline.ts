import type { DetourMeshTile } from 'recast-navigation';

/** x, y and z of each corner of the triangles that give a tile's polygons their heights, from its navmesh's origin. */
export function trianglesOf(tile: DetourMeshTile): number[] {
  const corners: number[] = [];
  for (let index = 0; index < tile.header()!.polyCount(); index++) {
    const [polygon, detail] = [tile.polys(index), tile.detailMeshes(index)];
    for (let i = 0; i < 3 * detail.triCount(); i++) {
      // Each triangle has a fourth byte of flags. The polygon's own corners are numbered before those inside it.
      const corner = tile.detailTris(4 * (detail.triBase() + Math.floor(i / 3)) + (i % 3));
      const inner = corner - polygon.vertCount();
      const read = (axis: number): number =>
        inner < 0
          ? tile.verts(3 * polygon.verts(corner) + axis)
          : tile.detailVerts(3 * (detail.vertBase() + inner) + axis);
      corners.push(read(0), read(2), read(1));
    }
  }
  return corners;
}
