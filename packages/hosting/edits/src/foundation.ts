import type { Blueprint, BuiltPlacement, MapVertex } from '@portalspace/protocol';
import type { PlacementSource } from '@portalspace/sdk';
import type { ChunkKey, WorldSource } from '@portalspace/space';
import type { VertexEdit, VertexGround } from './entries.ts';

/** What brushes need of a source whose ground they can shape. Its vertices are the corners of the outdoor cells. */
export interface EditableGround {
  /** The metres of each value of a vertex's `height`. */
  heightTable: readonly number[];
  hasType(type: number): boolean;
  /** What the source has at a vertex of a chunk's `GroundPatch`, if it has that ground. */
  originalAt(chunk: ChunkKey, vertex: number): Promise<VertexGround | undefined>;
  /** For a source whose `heightTable` lifts its own ground: the metres of that ground at a vertex. */
  baseAt?(chunk: ChunkKey, vertex: number): Promise<number | undefined>;
  /** Whether something of the source's own stands by a vertex, which must then keep its height. */
  carriesLoad(vertex: MapVertex): Promise<boolean>;
  /** Its source does not level the ground under a `Pad`, so a building moves the vertices instead. */
  hasNoPads?: boolean;
  /** For a source into which edits were baked: the edits that would give each chunk its first heights back. */
  unbaked?: ReadonlyMap<ChunkKey, readonly VertexEdit[]>;
}

/** What brushes need of a source that reads their work as `SculptedCell`s. */
export type FineGround = Pick<EditableGround, 'hasType'>;

/** What lies under the edits. Things can be placed on any source. */
export interface Foundation {
  source: WorldSource;
  imported?: PlacementSource;
  /** Without one of these two, brushes are declined. */
  ground?: EditableGround;
  fineGround?: FineGround;
  /** Why the source lacks the model that a blueprint names by its id. Without it, the source has no such models. */
  faultInModel?(blueprint: Blueprint): Promise<string | undefined>;
  /** Whether the source has this very placement, because it was baked into it. */
  isBaked?(chunk: ChunkKey, placement: BuiltPlacement): Promise<boolean>;
}
