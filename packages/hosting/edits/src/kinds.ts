// A work is something that builders make which is neither a vertex nor a placement. Each kind of work is one row here,
// and from that row it gets its orders, undo, its saved rows, its list in a file of edits, and its way to every source.
import { BUILDINGS } from './works/buildings.ts';
import { MATERIALS } from './works/materials.ts';
import { ROADS } from './works/roads.ts';
import { TERRAIN } from './works/terrain.ts';
import { TREES } from './works/trees.ts';
import type { WorkKind } from './works/kind.ts';

export const WORK_KINDS: Readonly<Record<string, WorkKind>> = {
  building: BUILDINGS,
  material: MATERIALS,
  road: ROADS,
  terrain: TERRAIN,
  tree: TREES,
};
