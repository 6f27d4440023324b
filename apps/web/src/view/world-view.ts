import type { WorldInfo } from '@portalspace/client';
import {
  createSlownessWatch,
  type DrawCounts,
  heightOnTiles,
  NEAR_METERS,
  presetFor,
  type Quality,
  qualityForDevice,
  toClip,
} from '@portalspace/frame';
import type { ChunkCollision } from '@portalspace/mover';
import { type ChunkKey, type GroundPatch, magnitude, type Point, subtract, type Vec3 } from '@portalspace/space';
import {
  type Audible,
  createChangeFlag,
  createLoadedWorlds,
  createStage,
  EXACT_AT_ANY_DISTANCE,
  revisionsAround,
  runJob,
  type Stage,
  type ViewInput,
} from '@portalspace/stage';
import { deviceName } from './device.ts';
import type { RendererName, Screen } from './screens/screen.ts';
import { createScreens } from './screens/screens.ts';

/** `auto` guesses from the graphics device, and steps down if frames come slowly. */
export type QualitySetting = Quality | 'auto';

export interface WorldViewOptions {
  canvas: HTMLCanvasElement;
  world: WorldInfo;
  /** Texture colours with no light, shadow, fog or water. */
  flat: boolean;
  quality: QualitySetting;
  /** In chunks. Replaces the preset's. */
  viewDistance?: number;
  /** Fixes the side of the rasteriser's pixels, in the screen's. */
  pixel?: number;
  /** Is asked for each frame. Without a `renderer` the device decides, and without a `palette` the rasteriser fits one. */
  style(): { renderer?: RendererName; palette?: readonly number[] };
}

/** Streams the world around a camera and draws it. */
export interface WorldView {
  /** Whether the screen has caught up, so that another frame is worth drawing. */
  isFree(nowMs: number): boolean;
  /** Call each frame, also while loading. 60° from top to bottom; sizes the drawing buffer from the canvas's CSS size. */
  draw(input: ViewInput): void;
  /** From 0 to 1. */
  readonly progress: number;
  /** What is in view is loaded, and the last `draw` drew it. False again after a jump to a place that is not loaded. */
  readonly ready: boolean;
  /** Of the last frame. */
  readonly stats: DrawCounts & { quality: Quality };
  readonly audible: Audible;
  /** Where a point was in the last frame, in CSS pixels from the top left. Nothing if it was behind the eye. */
  project(point: Point): { x: number; y: number; distance: number } | undefined;
  /** How tall an entity was in the last frame, in metres. Nothing if it was not drawn. */
  heightOf(entityId: number): number | undefined;
  /** A chunk's terrain, if that is in view. */
  terrainOf(chunk: ChunkKey): GroundPatch | undefined;
  /** The height of the ground as it was last drawn, in a world that is tiled. */
  tiledHeightAt(x: number, y: number): number | undefined;
  /** From now on it draws this world: another one, or the same from new files. */
  show(world: WorldInfo): void;
  /** The world's `revisions` have changed. */
  revise(): void;
  setQuality(quality: QualitySetting): void;
  setViewDistance(chunks: number | undefined): void;
  dispose(): void;
}

export function loadCollisionInWorker(chunk: ChunkKey, world: WorldInfo): Promise<ChunkCollision> {
  return runJob('collision', world, chunk, revisionsAround(world, chunk));
}

const qualityOf = (setting: QualitySetting, screen?: Screen): Quality =>
  setting !== 'auto' ? setting : screen?.backend.name === 'cpu' ? 'low' : qualityForDevice(deviceName());

export function createWorldView({ canvas, flat, ...options }: WorldViewOptions): WorldView {
  let { quality: setting, viewDistance } = options;
  let quality = qualityOf(setting);
  const { antialias } = presetFor(quality);
  const listening = new AbortController();
  const pixel = options.pixel ?? (flat ? 1 : undefined);
  const chooseScreen = createScreens(canvas, { pixel, antialias, onLost: closeStage, signal: listening.signal });
  let screen: Screen | undefined;
  const changes = createChangeFlag();
  const worlds = createLoadedWorlds(changes.raise);
  let loaded = worlds.enter(options.world);
  const isSlow = createSlownessWatch();
  let stage: Stage | undefined;
  let shown: ReturnType<Stage['draw']> = { progress: 0 };
  /** How many frames in a row have been drawn. */
  let drawnFrames = 0;
  let size = { width: 1, height: 1 };

  /** The next frame sets up another. Meshes are kept, and images come again from the browser's cache. */
  function closeStage(): void {
    stage?.destroy();
    stage = undefined;
    shown = { progress: 0 };
  }

  function changeTo(next: Quality): void {
    if (next !== quality) closeStage();
    quality = next;
  }

  function drawOn({ backend, adapt, prepare }: Screen, input: ViewInput, palette: readonly number[] | undefined): void {
    const { world, store, environments } = loaded;
    const environment = environments.peek(0);
    if (backend.isLost()) closeStage();
    if (!environment || backend.isLost()) return;
    const preset = { ...adapt(presetFor(quality, viewDistance)), ...(flat && EXACT_AT_ANY_DISTANCE) };
    size = { width: Math.max(1, canvas.clientWidth), height: Math.max(1, canvas.clientHeight) };
    prepare(preset, flat ? undefined : palette);
    stage ??= createStage({
      createRenderer: backend.createRenderer,
      world,
      environment,
      store,
      preset,
      flat,
      changes,
    });
    shown = stage.draw(input, size.width / size.height);
    if (setting === 'auto' && shown.drawn && isSlow(input.nowMs)) changeTo(quality === 'high' ? 'medium' : 'low');
  }

  return {
    isFree: (nowMs) => screen?.isFree(nowMs) ?? true,
    draw(input) {
      if (listening.signal.aborted) return;
      const { renderer, palette } = options.style();
      const before = screen;
      // The world starts to load while the renderer does.
      loaded.environments.want(0);
      loaded.environments.settle(0);
      screen = chooseScreen(renderer);
      if (screen !== before) changeTo(qualityOf(setting, screen));
      if (screen) drawOn(screen, input, palette);
      screen?.finish(input.nowMs);
      drawnFrames = shown.drawn ? drawnFrames + 1 : 0;
    },
    get progress() {
      return shown.progress;
    },
    get ready() {
      return shown.drawn !== undefined && drawnFrames > (screen?.isDeferred ? 1 : 0);
    },
    get stats() {
      return { drawCalls: shown.drawn?.drawCalls ?? 0, triangles: shown.drawn?.triangles ?? 0, quality };
    },
    get audible() {
      return shown.drawn?.audible ?? { cues: [], ambience: 0 };
    },
    project({ x, y, z }) {
      const camera = shown.drawn?.camera;
      const point: Vec3 = [x, y, z];
      const [across, up, depth] = camera ? toClip(camera, point) : [0, 0, 0];
      if (!camera || depth < NEAR_METERS) return undefined;
      const distance = magnitude(subtract(point, camera.eye));
      return { x: (size.width * (1 + across / depth)) / 2, y: (size.height * (1 - up / depth)) / 2, distance };
    },
    heightOf(entityId) {
      const actor = shown.drawn?.entities.get(entityId)?.actor;
      // A model is taken to stand on its origin, with its middle halfway up.
      return (
        actor && actor.scale * (actor.model.center[2] + Math.min(actor.model.radius, Math.abs(actor.model.center[2])))
      );
    },
    terrainOf: (chunk) => {
      const { finestGround, fineGround, ground } = loaded.store;
      return (finestGround.peek(chunk) ?? fineGround.peek(chunk) ?? ground.peek(chunk))?.patch;
    },
    tiledHeightAt: (x, y) => shown.drawn?.scene.tiling && heightOnTiles(shown.drawn.scene.tiling, x, y),
    show(world) {
      const before = loaded;
      loaded = worlds.enter(world);
      if (loaded !== before) closeStage();
      stage?.restart();
      drawnFrames = 0;
      shown = { progress: 0 };
    },
    revise() {
      worlds.revise();
      changes.raise();
    },
    setQuality(next) {
      setting = next;
      changeTo(qualityOf(next, screen));
    },
    setViewDistance(next) {
      if (next !== viewDistance) closeStage();
      viewDistance = next;
    },
    dispose() {
      closeStage();
      listening.abort();
    },
  };
}
