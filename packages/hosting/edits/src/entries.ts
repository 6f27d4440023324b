// All that builders change is a set of entries. Each has an address, and a value unless it is as the source has it.
import { isDeepStrictEqual } from 'node:util';
import type { BuiltPlacement, MapVertex, PrefabPiece, SavedScript } from '@portalspace/protocol';
import type { ChunkKey, GroundEdit } from '@portalspace/space';

/** What brushes can change at a vertex. The numbers are the source's own. */
export interface VertexGround {
  /** An index into the source's height table. */
  height: number;
  type: number;
  road: number;
  /** Chooses what grows there. */
  scenery: number;
}

export type VertexEdit = GroundEdit & Partial<VertexGround>;

export const GROUND_FIELDS = ['height', 'type', 'road', 'scenery'] as const satisfies (keyof VertexGround)[];

/** Without a placement, it hides the imported one that has its key. */
export interface PlacementEdit {
  /** Its chunk. Saved histories have it under this name. */
  landblock: ChunkKey;
  placement?: BuiltPlacement;
}

/** Its `type` names a row of `WORK_KINDS`. */
export interface WorkEntry {
  kind: 'work';
  type: string;
  key: string;
  value?: object;
}

export type Entry =
  | WorkEntry
  | ({ kind: 'ground'; field: keyof VertexGround; value?: number } & MapVertex)
  | { kind: 'placement'; key: string; value?: PlacementEdit }
  | { kind: 'prefab'; name: string; value?: PrefabPiece[] }
  /** A prefab's, or with an empty name the world's. */
  | { kind: 'script'; name: string; value?: SavedScript };

/** Two values of one address. */
export interface Change {
  before: Entry;
  after: Entry;
}

export function addressOf(entry: Entry): string {
  if (entry.kind === 'ground') return `ground ${entry.east} ${entry.north} ${entry.field}`;
  if (entry.kind === 'work') return `work ${entry.type} ${entry.key}`;
  return `${entry.kind} ${entry.kind === 'placement' ? entry.key : entry.name}`;
}

export function scriptsIn(entry: Entry): SavedScript[] {
  if (entry.kind === 'ground' || entry.kind === 'work' || !entry.value) return [];
  if (entry.kind === 'script') return [entry.value];
  const blueprints = entry.kind === 'prefab' ? entry.value : [entry.value.placement];
  return blueprints.flatMap((blueprint) => blueprint?.script ?? []);
}

/** As it would be after saving: without keys that are undefined, and with no negative zero. */
export const asSaved = <Value>(value: Value): Value =>
  value === undefined ? value : (JSON.parse(JSON.stringify(value)) as Value);

export const isSame = (a: unknown, b: unknown): boolean => a === b || isDeepStrictEqual(asSaved(a), asSaved(b));

/** Why an order was not carried out. Nothing has changed. */
export class Declined extends Error {
  readonly code: 'invalid' | 'conflict' | 'full';

  constructor(code: Declined['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** For people. */
export const labelOf = ({ archetype, traits }: BuiltPlacement): string =>
  traits?.name || (archetype === 'prop' && traits?.model?.replace(/^bundled:/, '')) || archetype;

export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
