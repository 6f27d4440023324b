// What `portalspace export` tells the worker that runs the game.
import type { Script } from '@portalspace/plugin-host';
import type { ServerMessage, TileAddress } from '@portalspace/protocol';
import type { ListedWorld, RuntimeOptions, ScriptList } from '@portalspace/runtime';
import type { MaterialRecipe } from '@portalspace/sdk';
import type { BuiltRoads, ChunkKey, Place } from '@portalspace/space';

/** One of a plugin's files. */
export type ExportedFile =
  | { kind: 'data'; bytes: Uint8Array }
  /** Its URL is relative to the page. */
  | { kind: 'sound' | 'picture' | 'large'; url: string }
  /** The revision of its shelf. */
  | { kind: 'model'; revision: string };

export interface ExportedWorld extends ListedWorld {
  /** What a client is told of it, but for what only the running world knows. */
  description: Omit<ServerMessage<'world'>['world'], 'id' | 'spawn'>;
  spawn: Place;
  places: [name: string, Place][];
  /** The chunks that have any. */
  placed: ChunkKey[];
  /** Builders' own. */
  materials: [name: string, MaterialRecipe][];
  trees: [name: string, tree: object][];
  roads: BuiltRoads;
  /** Builders' scripts, all as Lua. */
  scripts: ScriptList;
}

export interface Manifest {
  worlds: ExportedWorld[];
  /** The models that players are given, in turn. */
  avatars: string[];
  hasRules: boolean;
  pluginSettings: RuntimeOptions['pluginSettings'];
  /** The `code` of a JavaScript plugin is the URL of a module, whose default export runs its top level. */
  scripts: Script[];
  /** The URL of Lua's WebAssembly, if a script needs it. */
  lua?: string;
  /** A path starts with its plugin's `folder`. */
  files: [path: string, ExportedFile][];
}

export const UPLOADS_FOLDER = 'uploads';

/** What only the worker reads from a shelf. */
export const WorkerKey = {
  modelFacts: 'model/facts/',
  mapOverview: 'map/overview',
  placements: (chunk: ChunkKey): string => `placements/${chunk}`,
  tile: ({ level, x, y }: TileAddress): string => `map/${level}/${x} ${y}`,
};
