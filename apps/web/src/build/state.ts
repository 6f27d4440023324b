// Everything that build mode shows, as data.
import type {
  BuildCatalogue,
  BuildHistory,
  ListedPlacement,
  PlacementLook,
  PrefabPiece,
  ScriptHolder,
} from '@portalspace/protocol';
import type { Point } from '@portalspace/space';
import { wordsOf } from './field-values.ts';

/** A placement, and how it looks. */
export type Thing = ListedPlacement;
/** `select`, `place`, `terrain`, or a key of `TOOL_MAKERS`. */
export type Tool = string;

/** Until the catalogue has come, the ground is taken to be one that can be shaped. */
export const hasTool = (catalogue: BuildCatalogue | undefined, tool: Tool): boolean =>
  tool !== 'terrain' || !catalogue || catalogue.groundTypes !== undefined;

/** What the next click puts down. */
export interface Load {
  /** Of the tile in the library that it came from. */
  id: string;
  pieces: { piece: PrefabPiece; look: PlacementLook }[];
  heading: number;
  scale: number;
}

export const BRUSH_TOOLS = ['raise', 'lower', 'flatten', 'smooth', 'paint', 'road', 'unroad', 'restore'] as const;

export interface BrushSettings {
  tool: (typeof BRUSH_TOOLS)[number];
  radius: number;
  /** Metres for each dab that raises or lowers. */
  meters: number;
  type: number;
  /** The scene slot to paint. Without one, what grows there stays. */
  scenery?: number;
}

/** CSS pixels from the top left. */
export interface Pixel {
  x: number;
  y: number;
}

export interface OpenScript {
  holder: ScriptHolder;
  /** As in "the script of …". */
  label: string;
}

export interface BuildState {
  tool: Tool;
  catalogue?: BuildCatalogue;
  history: BuildHistory;
  /** Those near the camera, by key, with the builder's own changes in them before the server has answered. */
  things: ReadonlyMap<string, Thing>;
  selection: readonly string[];
  load?: Load;
  /** The key of the thing for which the library is choosing another model. */
  recasting?: string;
  /** The one that the editor shows. */
  script?: OpenScript;
  brush: BrushSettings;
  /** Things land on what is under them. */
  snapsToGround: boolean;
  /** Half metres, and 15°. */
  snapsToGrid: boolean;
  /** How far the file that is being added has got. */
  uploading?: string;
  notice?: { text: string; isRefusal: boolean };
}

/** What follows the pointer. It is drawn on each frame, so changing it tells nobody. */
export interface Sketch {
  /** Things as they would be if the drag ended, or a click came, now. */
  draft: Thing[];
  hovered?: string;
  brushAt?: Point;
  marquee?: [Pixel, Pixel];
}

export interface Desk {
  readonly state: Readonly<BuildState>;
  readonly sketch: Sketch;
  set(change: Partial<BuildState>): void;
  tell(text: string): void;
  /** Says why something was not done, for a while or until something is. */
  refuse(text: string): void;
  withdrawRefusal(): void;
  /** The selected things that exist. */
  selected(): Thing[];
}

const NOTICE_MS = 9000;

export function createDesk(onChange: () => void): Desk {
  let state: BuildState = {
    tool: 'place',
    history: {},
    things: new Map(),
    selection: [],
    brush: { tool: 'raise', radius: 24, meters: 1, type: 1 },
    snapsToGround: true,
    snapsToGrid: false,
  };
  function set(change: Partial<BuildState>): void {
    state = { ...state, ...change };
    onChange();
  }
  function show(notice: NonNullable<BuildState['notice']>): void {
    set({ notice });
    setTimeout(() => state.notice === notice && set({ notice: undefined }), NOTICE_MS);
  }
  return {
    get state() {
      return state;
    },
    sketch: { draft: [] },
    set,
    tell: (text) => show({ text, isRefusal: false }),
    refuse: (text) => show({ text, isRefusal: true }),
    withdrawRefusal: () => state.notice?.isRefusal && set({ notice: undefined }),
    selected: () => state.selection.flatMap((key) => state.things.get(key) ?? []),
  };
}

export function labelOfModel(model: string, catalogue: BuildCatalogue | undefined): string {
  const [id] = model.split(' ');
  if (/^0x/i.test(id)) return catalogue?.datModelLabels[Number(id)] ?? id;
  return wordsOf(model.replace(/^bundled:|^upload:|^plugin:.*\/|\.(?:glb|gltf|vrm|blend)$/gi, ''));
}

export const labelOf = ({ placement: { archetype, traits }, look }: Thing, { catalogue }: BuildState): string =>
  look.name || (archetype === 'prop' && traits?.model ? labelOfModel(traits.model, catalogue) : wordsOf(archetype));

/** A dot in a name marks an archetype that a plugin keeps to itself. */
export const isPublic = (archetype: string): boolean => !archetype.includes('.');

export const scriptOfPrefab = (name: string): OpenScript => ({
  holder: { kind: 'prefab', name },
  label: `the prefab ${name}`,
});
