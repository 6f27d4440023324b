import type { ClientEntity } from '@portalspace/client';
import { createScene, type Preset, type Scene } from '@portalspace/frame';
import type { Point, Position } from '@portalspace/space';
import type { Environment, MeshedModel } from '@portalspace/space/scene';
import type { ChangeFlag } from './cache.ts';
import { createFigures, figureKeyOf } from './figures.ts';
import type { ImageStream } from './image-stream.ts';
import { streamPieces } from './pieces.ts';
import { createSeaFinder } from './sea.ts';
import { settleStore, type Store } from './store.ts';
import { streamScene } from './streaming.ts';
import { createMotionWatch } from './tiles.ts';

/** What can be drawn at the moment. */
export interface Loaded {
  scene: Scene;
  /** The entities' models, by name. */
  /** By `figureKeyOf`. */
  figures: Map<string, MeshedModel>;
  /** From 0 to 1. */
  progress: number;
  /** Everything around the viewer has been loaded, and the viewer has not since jumped to where it is not. */
  ready: boolean;
}

export interface Needs {
  viewer: Position;
  /** What the viewer looks at. */
  target: Point;
  entities: ClientEntity[];
  skyModels: number[];
  nowMs: number;
}

export interface LoaderOptions {
  store: Store;
  images: ImageStream;
  preset: Preset;
  environment: Pick<Environment, 'pieces' | 'isTiled' | 'namedModels'>;
  /** How long, once all else is there, to wait for the sharp images of what is near before showing the previews. */
  sharpnessMs: number;
  changes: ChangeFlag;
}

/** A round costs about as much as a frame, so one is made only when something has changed, or this often. */
const ROUND_MS = 500;
const ROUND_METERS = 12;
/** While things arrive during play, rounds are at least this far apart. */
const BUSY_ROUND_MS = 100;

const metersBetween = (a: Position, b: Position): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** An entity this near may reach into the picture from behind the eye, or cast its shadow there. */
const BESIDE_METERS = 10;

function isBehind({ viewer, target }: Needs, position: Position): boolean {
  const along = (axis: keyof Point): number => (position[axis] - viewer[axis]) * (target[axis] - viewer[axis]);
  return along('x') + along('y') + along('z') < 0 && metersBetween(position, viewer) > BESIDE_METERS;
}

/** Keeps what is loaded in step with what the viewer needs. Call it each frame. */
export function createLoader(options: LoaderOptions): (needs: Needs) => Loaded {
  const { store, images, preset, sharpnessMs, changes } = options;
  const { pieces = [], isTiled, namedModels } = options.environment;
  const watchMotion = createMotionWatch();
  const seaBeyond = createSeaFinder();
  let loaded: Loaded = { scene: createScene(), figures: new Map(), progress: 0, ready: false };
  let last: { viewer: Position; nowMs: number; names: Set<string> } | undefined;
  const makeFigures = createFigures(store);
  let blurredSinceMs = Infinity;

  function isRoundDue({ viewer, entities, nowMs }: Needs): boolean {
    if (!last || viewer.cell !== last.viewer.cell || metersBetween(viewer, last.viewer) > ROUND_METERS) return true;
    const { names } = last;
    if (nowMs - last.nowMs > ROUND_MS || entities.some((entity) => !names.has(figureKeyOf(entity)))) return true;
    return (!loaded.ready || nowMs - last.nowMs > BUSY_ROUND_MS) && changes.take();
  }

  /** What is behind the viewer waits until the first frame has been drawn. */
  function loadFigures(needs: Needs): Map<string, MeshedModel> {
    const { viewer, entities } = needs;
    const figures = new Map<string, MeshedModel>();
    for (const entity of entities) {
      const { position } = entity;
      if (!loaded.ready && isBehind(needs, position)) continue;
      const model = makeFigures.want(entity);
      if (model && images.useModel(model, metersBetween(position, viewer))) figures.set(figureKeyOf(entity), model);
    }
    makeFigures.settle();
    return figures;
  }

  return (needs) => {
    const motion = isTiled ? watchMotion(needs.viewer, needs.nowMs) : undefined;
    if (motion && loaded.scene.tiling) loaded.scene.tiling.hasteMeters = motion.hasteMeters;
    if (!isRoundDue(needs)) return loaded;
    const { viewer, skyModels, entities, nowMs } = needs;
    last = { viewer, nowMs, names: new Set(entities.map(figureKeyOf)) };
    const figures = loadFigures(needs);
    const isHurried = !loaded.ready && sharpnessMs < Infinity;
    const { scene, arrived } = streamScene({
      store,
      images,
      preset,
      viewer,
      skyModels,
      seaBeyond,
      namedModels,
      tiled: motion && { motion, isFirst: !loaded.ready, isHurried },
      shown: loaded.scene,
    });
    scene.pieces = streamPieces({ store, images, preset, viewer }, pieces, isHurried);
    const meshes = settleStore(store);
    const { previews, sharp } = images.settle(meshes.pending);

    const pending = meshes.pending + previews.pending;
    blurredSinceMs = pending > 0 ? Infinity : Math.min(blurredSinceMs, nowMs);
    const isWhole = pending === 0 && (sharp.pending === 0 || nowMs - blurredSinceMs > sharpnessMs);
    const share = 1 - (pending + sharp.pending) / Math.max(1, meshes.wanted + previews.wanted + sharp.wanted);
    // More is found to be needed as things arrive, and a loading bar should not run backwards.
    const progress = Math.max(loaded.ready ? 0 : loaded.progress, 0.95 * share);
    const ready = isWhole || (loaded.ready && (arrived || pieces.length > 0));
    loaded = { scene, figures, ready, progress: ready ? 1 : progress };
    return loaded;
  };
}
