// What the inspector and the server say to each other. They ship together, so this is not a stable interface.

/** Relative to the page. A request names its world in `WORLD_HEADER`. */
export const INSPECT_API_PATH = 'api/inspect';
/** The inspector draws and lists what is this near to the camera. */
export const INSPECTED_METERS = 60;
/** Thirty seconds. */
export const PROFILED_TICKS_MAX = 900;
export const CONSOLE_LINE_LENGTH_MAX = 4000;
export const SANDBOXED_LANGUAGES = ['lua', 'fennel'] as const;
export type SandboxedLanguage = (typeof SANDBOXED_LANGUAGES)[number];

type Triple = [number, number, number];
type Spot = { x: number; y: number; z: number };

/** A value as JSON can carry it. What JSON cannot, such as a function or another entity, is a `$note`. */
export type Shown = null | boolean | number | string | Shown[] | { [key: string]: Shown };

export interface EntityRow {
  id: number;
  kind: string;
  /** Its name, or else its archetype or its model. */
  label: string;
  /** The plugin that spawned it. */
  owner?: string;
}

export interface EntityReport extends EntityRow {
  position: Spot;
  /** Around its model, in world metres: the eight corners, with x changing fastest. */
  corners?: Triple[];
  sections: [title: string, values: { [key: string]: Shown }][];
}

export interface Page<Row> {
  rows: Row[];
  /** How many there are, with those that were left out. */
  count: number;
}

export interface StoredRow {
  plugin: string;
  key: string;
  /** The start of its JSON. */
  preview: string;
  length: number;
}

export interface BodyOutline {
  shape: { type: 'box' | 'sphere' | 'capsule' | 'hull'; centre: Triple; half: Triple; points?: Triple[] };
  position: Spot;
  rotation: Spot & { w: number };
  velocity: Spot;
  isAwake: boolean;
}

export interface TriggerOutline {
  base: Spot;
  radius: number;
  height: number;
  isOccupied: boolean;
}

/** What only the server knows, near a camera. Each list of numbers is x, y and z of one corner after another. */
export interface Outlines {
  bodies?: Page<BodyOutline>;
  paths?: Page<number[]>;
  triggers?: Page<TriggerOutline>;
}

/** A `handler` is named `plugin: what`. */
export interface ProfileRow {
  kind: 'phase' | 'system' | 'handler';
  name: string;
}

export interface ProfiledTick {
  /** Counts from 1 in each recording. */
  number: number;
  ms: number;
  /** For each row that ran: its index in `rows`, its milliseconds, and how often it ran. */
  spent: [row: number, ms: number, calls: number][];
}

export interface Profile {
  /** Changes when another recording has begun. */
  recording: string;
  rows: ProfileRow[];
  /** Those after the request's `after`, oldest first. */
  ticks: ProfiledTick[];
}

/** An `incomplete` line was not run, and may go on in the next. */
export interface ConsoleReply {
  status: 'ok' | 'error' | 'incomplete';
  text: string;
}

/** The end of `text` that each of these completions takes the place of. */
export function completedPartOf(text: string, names: readonly string[]): string {
  let part = text.slice(Math.max(0, text.length - (names[0]?.length ?? 0)));
  while (!names.every((name) => name.startsWith(part))) part = part.slice(1);
  return part;
}
