import { meshSea, type Sea, seaBeyond, type TerrainMesh, type WorldEdge } from '@portalspace/frame';
import type { Region } from '@portalspace/dats';

/** Finds the sea beyond the edge of the world. Out of sight of that edge, it is still the one last seen. */
export function createSeaFinder({ texMerge }: Region): (edges: WorldEdge[]) => TerrainMesh | undefined {
  let known: (Sea & { mesh: TerrainMesh }) | undefined;
  return (edges) => {
    const sea = edges.length > 0 ? seaBeyond(edges) : known;
    if (sea?.type !== known?.type || sea?.heightMeters !== known?.heightMeters) {
      known = sea && { ...sea, mesh: meshSea(texMerge, sea) };
    }
    return known?.mesh;
  };
}
