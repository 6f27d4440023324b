// Builders' scripts, as build mode and the server speak of them.
import type { ChunkKey } from '@portalspace/space';

export const SCRIPT_LANGUAGES = ['lua', 'fennel'] as const;
/** Errors call a builder's script this, as in `script:3`. */
export const SCRIPT_FILE = 'script';
export const SCRIPT_LENGTH_MAX = 32_768;

export interface ScriptText {
  language: (typeof SCRIPT_LANGUAGES)[number];
  code: string;
}

/** The server adds who has saved it and when, and takes no client's word for that. */
export interface SavedScript extends ScriptText {
  /** An account's id. A cart's scripts have none. */
  author?: string;
  /** In ISO 8601. */
  savedAt?: string;
}

/** Makes a thing one of those that a prefab's script is given. */
export interface PrefabPart {
  prefab: string;
  /** The same for the things that were put down together. */
  copy: string;
  /** Its place among the prefab's pieces, from 0. */
  piece: number;
}

/** What has a script. A thing is looked for in its `chunk` if nobody has edited it yet. */
export type ScriptHolder =
  | { kind: 'world' }
  | { kind: 'prefab'; name: string }
  | { kind: 'thing'; key: string; chunk: ChunkKey };

export function idOfHolder(holder: { kind: 'thing'; key: string } | Exclude<ScriptHolder, { kind: 'thing' }>): string {
  return holder.kind === 'world' ? 'world' : `${holder.kind} ${holder.kind === 'prefab' ? holder.name : holder.key}`;
}

export const isSameText = (a: ScriptText | undefined, b: ScriptText | undefined): boolean =>
  a?.code === b?.code && a?.language === b?.language;

export const hasScripts = (list: {
  world?: object;
  things: readonly unknown[];
  prefabs: readonly unknown[];
}): boolean => list.world !== undefined || list.things.length + list.prefabs.length > 0;

/** The line that an error names, and the rest of its text. */
export function readScriptError(error: string): { line?: number; text: string } {
  const found = new RegExp(`(?: \\()?\\b${SCRIPT_FILE}:(\\d+)(?::\\d+|:\\?)?(?:\\)|:? ?)`).exec(error);
  return found ? { line: Number(found[1]), text: error.replace(found[0], '') } : { text: error };
}

export interface ScriptLine {
  /** Rises with each line in a world. */
  serial: number;
  kind: 'printed' | 'error';
  text: string;
  /** How often it has come in a row. */
  count: number;
  /** The `savedAt` of the version that it came from. */
  version?: string;
}

/** How a script fares in one running world. */
export interface ScriptActivity {
  /** A prefab's runs once for each copy that is loaded. */
  running: number;
  /** Why it, or one of its copies, is not running. */
  hindrance?: string;
  /** The latest. */
  lines: ScriptLine[];
}

export interface ScriptReport extends ScriptActivity {
  /** The id that the world's edits are under. */
  world: string;
  /** False once the thing or the prefab has been deleted. */
  exists: boolean;
  script?: SavedScript;
  authorName?: string;
}

/** All that a builder's script may call, by what it is a member of. Some calls have further conditions. */
export const SCRIPT_CALLS = {
  ctx: 'task inTick transaction onUndo scope onDispose dispose',
  'ctx.archetypes': 'has',
  'ctx.entities': 'all find get onUse spawn',
  'ctx.events': 'on emit',
  'ctx.log': 'debug info warn error',
  'ctx.players': 'all each find tell',
  'ctx.random': 'integer next pick',
  'ctx.services': 'get find',
  'ctx.storage': 'get set delete keys forPlayer',
  'ctx.time': 'after every wait',
  'ctx.triggers': 'add',
  'ctx.ui': 'ask hide play show',
  'ctx.world':
    'canSee castRay chunkOf eyeOf formatMapCoordinates formatPosition groundAt isIndoors parsePlace positionSeenBy trace waterAt',
  entity: 'animate face hasTag isVisibleTo moveTo push remove set setParameters setVisible steer stop teleport walkTo',
  player: 'can hasTag isVisibleTo push teleport tell travel',
  values: 'get set delete keys',
  portalspace: 'distance parseAmounts',
  /** Of a trigger, and of a behaviour's mind. */
  object: 'remove walk go wait onEnd home= target=',
  'event:use': 'cancelled=',
  'service:behaviours': 'start',
  'service:combat': 'healthOf',
  'service:doors': 'open close isOpen',
  'service:inventory': 'count equippedBy packOf',
  'service:quests': 'stepOf',
  'service:switches': 'isOn set watch',
} as const;
