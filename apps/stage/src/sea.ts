import { type Sea, seaBeyond, type TerrainMesh, type WorldEdge } from '@portalspace/space/scene';

/** Finds the sea beyond the edge of the world. Out of sight of that edge, it is still the one last seen. */
export function createSeaFinder(): (edges: WorldEdge[]) => TerrainMesh | undefined {
  let known: Sea | undefined;
  return (edges) => {
    const sea = edges.length > 0 ? seaBeyond(edges) : known;
    if (sea?.layer !== known?.layer || sea?.heightMeters !== known?.heightMeters) known = sea;
    return known?.mesh;
  };
}
