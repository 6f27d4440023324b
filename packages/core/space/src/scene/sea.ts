import type { TerrainMesh } from './terrain.ts';

/** Level water of one kind. */
export interface Sea {
  layer: number;
  heightMeters: number;
  /** Stands in for any chunk that the world lacks. */
  mesh: TerrainMesh;
}

/** A side of a chunk with nothing beyond it, and the sea along it if it is all sea. */
export interface WorldEdge {
  sea: Sea | undefined;
}

/** Where at least this share of the world's edge is sea, the sea goes on beyond it. */
const SEA_SHARE_MIN = 0.75;

/** The sea that these edges suggest lies beyond them: the commonest along them. */
export function seaBeyond(edges: WorldEdge[]): Sea | undefined {
  const seas = edges.flatMap(({ sea }) => sea ?? []);
  if (seas.length < SEA_SHARE_MIN * edges.length) return undefined;
  return seas.toSorted((a, b) => a.heightMeters - b.heightMeters || a.layer - b.layer)[seas.length >> 1];
}
