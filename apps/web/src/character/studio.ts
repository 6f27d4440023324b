// Draws figures on a canvas of their own, with the world's kind of renderer.
import type { ClientEntity, WorldInfo } from '@portalspace/client';
import { type Actor, createFrameDescriber, createScene, type Preset, presetFor } from '@portalspace/frame';
import { NO_ROTATION, normalize, type OutfitSlot, rotationOfHeading, type Vec3 } from '@portalspace/space';
import type { Daylight, MeshedModel } from '@portalspace/space/scene';
import {
  createEntityTracker,
  createFigures,
  createImageStream,
  createMotionFinder,
  createStore,
  figureKeyOf,
  settleStore,
  withWorn,
} from '@portalspace/stage';
import { fitCanvas, openBackend } from '../view/device.ts';
import type { Mannequin } from './choices.ts';
import { paceFrames } from './pacing.ts';
import { meshPlinth } from './plinth.ts';

export interface Studio {
  /** The one before stays on the plinth until this one has loaded. */
  show(mannequin: Mannequin): void;
  /** Clockwise from above. It turns by itself again after a while. */
  turn(degrees: number): void;
  /** Draws what is in a slot, when it can. Returns a function that says the picture is no longer wanted. */
  portray(mannequin: Mannequin, slot: OutfitSlot, picture: HTMLCanvasElement): () => void;
}

/** Someone whose picture is wanted. */
interface Sitter {
  mannequin: Mannequin;
  slot: OutfitSlot;
  picture: HTMLCanvasElement;
}

/** Every figure is brought to the bundled one's height. The camera looks at `z`, and sees `meters` from side to side. */
const HEIGHT = 1.85;
const FRAMING: Record<OutfitSlot | 'whole', { z: number; meters: number; heading: number; x?: number }> = {
  whole: { z: 0.95, meters: 2.1, heading: -20 },
  body: { z: 1.42, meters: 0.88, heading: -18 },
  hair: { z: 1.54, meters: 0.9, heading: -50 },
  top: { z: 0.9, meters: 1.2, heading: -28 },
  legs: { z: 0.45, meters: 1.05, heading: -28 },
  hat: { z: 1.72, meters: 0.88, heading: -25 },
  hands: { z: 0.83, meters: 0.55, heading: -60, x: 0.15 },
};
/** A picture is cut from this much of the middle of the canvas, which flatters a face more than the whole 60° would. */
const CROP = 0.5;
/** Of the canvas's height, for the figure on the plinth. The rest is for the plinth and a tall hat. */
const HEIGHT_SHARE = 0.74;
const TAN_HALF_VIEW = Math.tan(Math.PI / 6);
const TURNING = { degreesPerSecond: 24, restMs: 4000, easingPerSecond: 12 };
const PIXELS_MAX = 600_000;
const PORTRAITS_PER_FRAME = 3;

const SHADOWS = { pixels: 512, radiusMeters: 4 };
export const PRESET: Preset = {
  ...presetFor('medium'),
  imageTiers: [
    { pixels: 128, layers: 128, meters: Infinity },
    { pixels: 512, layers: 32, meters: 2 },
    { pixels: 1024, layers: 0, meters: 0 },
  ],
  terrainPixels: 64,
  stillShadows: SHADOWS,
  liveShadows: SHADOWS,
};
export const DAYLIGHT: Daylight = {
  sunDirection: normalize([0.5, 0.75, 0.55]),
  sunlight: [0.44, 0.41, 0.35],
  terrainAmbient: [0.62, 0.62, 0.68],
  modelAmbient: [0.72, 0.71, 0.75],
  fogColor: [0.74, 0.82, 0.9],
  zenithColor: [0.3, 0.5, 0.85],
  fog: undefined,
  clouds: 0.4,
  objects: [],
};
const ORIGIN = { x: 0, y: 0, z: 0, cell: 1 };

function entityOf({ model, outfit }: Mannequin): ClientEntity {
  const standing = { position: ORIGIN, heading: 0, rotation: NO_ROTATION, gait: 'idle', scale: 1 } as const;
  return { id: 1, kind: 'player', name: '', model, look: { outfit }, ...standing };
}

/** The bundled figure keeps its size whatever its hat. */
const scaleOf = ({ outfit }: Mannequin, { center, radius }: MeshedModel): number =>
  outfit?.garb ? 1 : HEIGHT / Math.max(2 * center[2], radius, 1e-6);

/** Nothing if the browser cannot start another renderer. */
export function openStudio(canvas: HTMLCanvasElement, world: WorldInfo, signal: AbortSignal): Studio | undefined {
  const backend = openBackend(canvas);
  if (!backend) return undefined;
  const renderer = backend.createRenderer({ preset: PRESET, flat: false, terrainLayers: 1 });
  const store = createStore(world, () => {});
  const images = createImageStream(world, renderer.images, { preset: PRESET, lossless: false, onChange() {} });
  const [figures, findMotion, describe] = [
    createFigures(store),
    createMotionFinder(world),
    createFrameDescriber(PRESET, false),
  ];
  const track = createEntityTracker(findMotion);
  const still = {
    position: ORIGIN,
    rotation: NO_ROTATION,
    scale: 1,
    playback: { motion: 'idle', seconds: 0 },
    daylight: 1,
  };
  const plinth: Actor = { ...still, model: meshPlinth() };
  const sitters = new Set<Sitter>();
  const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  let [wanted, shown]: (Mannequin | undefined)[] = [];
  let [heading, goal, turnedMs, lastMs] = [FRAMING.whole.heading, FRAMING.whole.heading, -Infinity, performance.now()];

  function load(mannequin: Mannequin, meters: number): MeshedModel | undefined {
    const figure = figures.want(entityOf(mannequin));
    return figure && images.useModel(figure, meters) ? figure : undefined;
  }

  function actorsOf(
    mannequin: Mannequin,
    model: MeshedModel,
    turn: number,
    tracker: typeof track,
    seconds: number,
  ): Actor[] {
    const entity = {
      ...entityOf(mannequin),
      scale: scaleOf(mannequin, model),
      rotation: rotationOfHeading(turn - mannequin.facing),
    };
    const input = { entities: [entity], figures: new Map([[figureKeyOf(entity), model]]), animations: [], seconds };
    const { actor } = tracker(input).get(entity.id)!;
    return actor ? [withWorn(actor, entity.model)].flat() : [];
  }

  /** From the north, with `meters` filling that `share` of the canvas's shorter side. */
  function draw(
    actors: Actor[],
    { z, meters, x = 0 }: (typeof FRAMING)['whole'],
    share: number,
    seconds: number,
  ): void {
    const aspect = canvas.width / canvas.height;
    const distance = meters / (2 * share * TAN_HALF_VIEW * Math.min(1, aspect));
    const [eye, target]: Vec3[] = [
      [x, distance, z + 0.1 * distance],
      [x, 0, z],
    ];
    renderer.draw(
      describe({ scene: createScene(), eye, target, cell: 1, aspect, actors, daylight: DAYLIGHT, seconds }),
    );
  }

  function drawPortrait(sitter: Sitter, model: MeshedModel): void {
    const { mannequin, slot, picture } = sitter;
    const framing = FRAMING[mannequin.outfit?.garb || slot === 'hat' ? slot : 'whole'];
    draw(actorsOf(mannequin, model, framing.heading, createEntityTracker(findMotion), 0), framing, CROP, 0);
    const side = CROP * Math.min(canvas.width, canvas.height);
    const [left, top] = [(canvas.width - side) / 2, (canvas.height - side) / 2];
    picture.getContext('2d')!.drawImage(canvas, left, top, side, side, 0, 0, picture.width, picture.height);
    sitters.delete(sitter);
  }

  function drawFrame(nowMs: number): void {
    const elapsed = Math.min(0.2, Math.max(0, nowMs - lastMs) / 1000);
    lastMs = nowMs;
    if (!isCalm && nowMs - turnedMs > TURNING.restMs) goal += TURNING.degreesPerSecond * elapsed;
    heading += (goal - heading) * Math.min(1, TURNING.easingPerSecond * elapsed);
    fitCanvas(canvas, PIXELS_MAX);

    if (wanted && load(wanted, 1)) shown = wanted;
    const figure = shown && load(shown, 1);
    const loaded = [...sitters].map((sitter) => ({ sitter, model: load(sitter.mannequin, 3) }));
    figures.settle();
    const { pending } = settleStore(store);
    images.settle(pending);
    // The bundled figure is whole once it has come. A model that is worn may come later than its body.
    const ready = loaded.filter(({ sitter, model }) => model && (pending === 0 || !sitter.mannequin.outfit?.worn));
    for (const { sitter, model } of ready.slice(0, PORTRAITS_PER_FRAME)) drawPortrait(sitter, model!);
    const actors = figure ? actorsOf(shown!, figure, heading, track, nowMs / 1000) : [];
    draw(
      [plinth, ...actors],
      FRAMING.whole,
      HEIGHT_SHARE / Math.max(0.6, Math.min(1, canvas.width / canvas.height)),
      nowMs / 1000,
    );
    canvas.ariaBusy = String(shown !== wanted || sitters.size > 0);
  }

  paceFrames(canvas, (nowMs) => backend.isLost() || drawFrame(nowMs), signal);
  signal.addEventListener('abort', () => {
    images.dispose();
    renderer.destroy();
    backend.release();
  });
  return {
    show(mannequin) {
      wanted = mannequin;
      canvas.ariaBusy = 'true';
    },
    turn(degrees) {
      goal += degrees;
      turnedMs = performance.now();
    },
    portray(mannequin, slot, picture) {
      const sitter = { mannequin, slot, picture };
      sitters.add(sitter);
      canvas.ariaBusy = 'true';
      return () => void sitters.delete(sitter);
    },
  };
}
