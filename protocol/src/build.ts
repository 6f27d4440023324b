// What build mode and the server say to each other. They ship together, so this is not a stable interface.
import type { AnimationTree } from '@portalspace/sdk';
import { CELL_METERS, type ChunkKey, chunkOfRoom } from '@portalspace/space';
import type { PrefabPart, SavedScript, ScriptHolder, ScriptText } from './scripts.ts';

/** Relative to the page. */
export const BUILD_API_PATH = 'api/build';
/** Starts the key of everything that a builder has placed. */
export const BUILT_KEY_PREFIX = 'built:';
/** In one change, and in one prefab. */
export const GROUP_SIZE_MAX = 200;
export const BRUSH_METERS_MAX = 96;
/** How far brushes may move a planet's ground, up or down. */
export const BRUSH_LIFT_METERS_MAX = 500;
export const SCALE_RANGE = { min: 0.01, max: 100 } as const;
/** How many chunks' placements one request may list. */
export const LISTED_CHUNKS_MAX = 10;

export const UPLOADS_PATH = `${BUILD_API_PATH}/uploads`;
export const UPLOAD_LIMITS = { files: 250, fileBytes: 32 * 2 ** 20, totalBytes: 512 * 2 ** 20 } as const;
/** A file travels in pieces, so that neither a slow uplink nor a proxy's limit on a request stops it. */
export const UPLOAD_PIECE_BYTES = 256 * 1024;

/** Empty until the last piece. Each warning completes "The model …". */
export interface UploadReceipt {
  model?: string;
  warnings?: string[];
}

/** What a placement is, wherever it stands. */
export interface Blueprint {
  archetype: string;
  props?: Record<string, unknown>;
  /** An imported placement may have further traits, which are kept. */
  traits?: {
    model?: string;
    name?: string;
    scale?: number;
    rotation?: { w: number; x: number; y: number; z: number };
    [trait: string]: unknown;
  };
  script?: SavedScript;
  part?: PrefabPart;
}

export interface BuiltPlacement extends Blueprint {
  key: string;
  /** Without `z` it stands on the terrain, and rises and falls with it. */
  position: { x: number; y: number; z?: number; cell: number; heading?: number };
}

/** Its cell decides, also outdoors: one that is nudged a little over a border stays with its chunk. */
export const chunkOfPlacement = ({ position: { x, y, cell } }: Pick<BuiltPlacement, 'position'>): ChunkKey =>
  chunkOfRoom(cell, x, y);

export interface PrefabPiece extends Blueprint {
  /** Metres from where the prefab is put. Without `z` it stands on whatever ground is there. */
  offset: { x: number; y: number; z?: number; heading?: number };
}

/** Without `before` it is added, and without `after` removed. It is refused if `before` is no longer what is there. */
export interface PlacementChange {
  before?: BuiltPlacement;
  after?: BuiltPlacement;
}

export type Brush =
  /** Negative metres lower it. */
  | { tool: 'raise'; meters: number }
  /** To this height. */
  | { tool: 'flatten'; meters: number }
  | { tool: 'smooth' }
  | { tool: 'paint'; type: number; scenery?: number }
  | { tool: 'road'; laid: boolean }
  /** Back to what the world's source has. */
  | { tool: 'restore' };

/** A corner of the outdoor cells, counted from the origin. */
export interface MapVertex {
  east: number;
  north: number;
}

/** The vertices that a brush covers: the nearest always, at `strength` 1, and less towards the rim. */
export function verticesUnder(
  x: number,
  y: number,
  radiusMeters: number,
  apartMeters = CELL_METERS,
): (MapVertex & { strength: number })[] {
  const reach = Math.floor(radiusMeters / apartMeters);
  const found = [];
  for (let across = -reach; across <= reach; across++) {
    for (let along = -reach; along <= reach; along++) {
      const out = Math.sqrt(across * across + along * along);
      if (out > reach + 0.5) continue;
      const near = 1 - out / (reach + 1);
      const [east, north] = [Math.round(x / apartMeters) + across, Math.round(y / apartMeters) + along];
      found.push({ east, north, strength: near * near * (3 - 2 * near) });
    }
  }
  return found;
}

export type BuildOrder =
  | { type: 'place'; changes: PlacementChange[] }
  /** Dabs that follow one another with the same `stroke` are undone together. */
  | { type: 'dab'; stroke: string; x: number; y: number; radius: number; brush: Brush }
  /** Without `pieces` it is deleted. */
  | { type: 'prefab'; name: string; pieces?: PrefabPiece[] }
  /** Without `after` it is removed. It is refused if `before` is no longer the script that is there. */
  | { type: 'script'; holder: ScriptHolder; before?: ScriptText; after?: ScriptText }
  /** Such as a building. Without `after` it is removed. It is refused if `before` is no longer what is there. */
  | { type: 'work'; kind: string; key: string; before?: object; after?: object }
  | { type: 'undo' }
  | { type: 'redo' };

/** What each would take back or repeat, such as `Move Door`. */
export interface BuildHistory {
  undo?: string;
  redo?: string;
}

export interface BuildReceipt {
  history: BuildHistory;
  /** Something that the builder must be told. */
  notice?: string;
}

/** A property that an archetype declares. */
export type BuildField = { help?: string; default?: unknown; optional?: boolean } & (
  | { type: 'text'; names?: string; counted?: boolean; open?: boolean }
  | { type: 'boolean' | 'place' | 'player' }
  | { type: 'number'; min?: number; max?: number; integer?: boolean }
  | { type: 'choice'; of: readonly string[] }
  | { type: 'list'; of: BuildField }
  | { type: 'group'; of: Record<string, BuildField> }
);

export const isRequired = (field: BuildField): boolean => field.default === undefined && !field.optional;

/** A value that the field accepts. `here` is a place. */
export function startingValue(field: BuildField, here: string): unknown {
  if (field.default !== undefined) return field.default;
  switch (field.type) {
    case 'number':
      return Math.min(field.max ?? Infinity, Math.max(field.min ?? -Infinity, 0));
    case 'boolean':
      return false;
    case 'choice':
      return field.of[0];
    case 'place':
      return here;
    case 'list':
      return [];
    case 'group':
      return startingProps(field.of, here);
    default:
      return '';
  }
}

export function startingProps(fields: Record<string, BuildField>, here: string): Record<string, unknown> {
  const required = Object.entries(fields).filter(([, field]) => isRequired(field));
  return Object.fromEntries(required.map(([name, field]) => [name, startingValue(field, here)]));
}

/** How a placement shows once its archetype has had its say. */
export interface PlacementLook {
  /** As in a `spawn`. Absent if it has none, or is hidden. */
  model?: string;
  name?: string;
  scale: number;
  /** Why it cannot come alive. */
  problem?: string;
  /** The properties that name what does not exist at present, by paths such as `loot.0.item`. It comes alive all the same. */
  unknowns?: { path: string; fault: string }[];
}

export interface ListedPlacement {
  placement: BuiltPlacement;
  look: PlacementLook;
}

/** What the server makes of a text that is being typed into a field that names things. */
export interface BuildSuggestions {
  /** With each name that is recognised spelt as it was declared. */
  tidied: string;
  /** Each `text` replaces all that was typed. */
  options: { name: string; label?: string; text: string }[];
  /** How many further options there are. */
  more: number;
}

/** A type of ground that can be painted. */
export interface GroundType {
  type: number;
  name: string;
  /** An image of the world's library. */
  textureId: number;
  /** A value of `scenery` with which nothing grows on it. */
  bare?: number;
  /** One value of `scenery` for each different thing that can grow on it. */
  mixes: number[];
}

export interface ListedTree {
  name: string;
  /** The one that has a tree of that name. */
  plugin?: string;
  /** A builder has saved one of that name, which is the one in use. */
  isSaved: boolean;
}

/** The animation trees of one name: a builder's, and a plugin's. */
export interface TreeVersions {
  saved?: AnimationTree;
  original?: AnimationTree;
}

export interface BuildCatalogue {
  /** Absent in a world whose ground cannot be shaped. */
  groundTypes?: GroundType[];
  /** How far apart the points that brushes move are, if that is less than a cell. */
  vertexMeters?: number;
  archetypes: { name: string; fields: Record<string, BuildField>; look: PlacementLook }[];
  /** Setups, then GfxObjs. */
  datModels: number[];
  /** By id. Only a generated island's models have names. */
  datModelLabels: Record<number, string>;
  /** With builders' uploads. */
  pluginModels: string[];
  prefabs: { name: string; pieces: PrefabPiece[]; script?: SavedScript }[];
  trees: ListedTree[];
  history: BuildHistory;
}
