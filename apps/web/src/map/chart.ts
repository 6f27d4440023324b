// The world map's canvas: what it shows, and how that follows the player's gestures.
import { easing } from '../cameras/camera.ts';
import { watchGestures } from './gestures.ts';
import type { Gazetteer, MapKit } from './kit.ts';
import { apart, between, fitted, framing, type Lens, moved, type Spot, toMeters, toPixels } from './lens.ts';
import { type Contents, drawOverlay, targetsIn } from './overlay.ts';
import { penFor } from './pen.ts';
import { type Target, targetOfSpot } from './targets.ts';

export interface ChartHandlers {
  onPick(target: Target): void;
  onDoubleClick(target: Target): void;
  onHover(coordinates: string): void;
}

export interface Chart {
  show(contents: Contents, bounds: Gazetteer['bounds'] | undefined): void;
  /** About the middle. */
  zoom(factor: number): void;
  /** Centres on a spot, from near enough to make it out. */
  visit(spot: Spot): void;
  showAll(): void;
  frame(spots: readonly Spot[]): void;
  readonly middle: Spot;
}

const OPENING_METERS_PER_PIXEL = 2.5;
const VISIT_METERS_PER_PIXEL = 0.7;
const GLIDE_HALF_LIFE_SECONDS = 0.05;
/** A press this near to something picks it. */
const PICK_PIXELS = 14;

/** Draws until `signal` aborts, and only when something has changed. */
export function startChart(
  canvas: HTMLCanvasElement,
  kit: MapKit,
  handlers: ChartHandlers,
  signal: AbortSignal,
): Chart {
  const { position, inDungeon } = kit.here();
  const { x, y } = inDungeon ? kit.session.world.spawn : position;
  const size = (): Pick<Lens, 'width' | 'height'> => ({ width: canvas.clientWidth, height: canvas.clientHeight });
  let lens: Lens = { x, y, metersPerPixel: kit.scale ?? OPENING_METERS_PER_PIXEL, ...size() };
  let bounds = kit.extent;
  lens = moved(lens, bounds, toPixels(lens, lens), toPixels(lens, lens)); // a small world fills the map
  let goal = lens;
  let contents: Contents = { places: [], live: [], picked: undefined, loaded: undefined };
  let drawn = { state: '', shown: [] as unknown[], ms: performance.now() };
  let towns: Target[] = [];

  function targetAt(pixel: Spot): Target {
    const near = [...targetsIn(lens, contents), ...towns]
      .map((target) => ({ target, pixels: apart(toPixels(lens, target), pixel) }))
      .toSorted((a, b) => a.pixels - b.pixels)[0];
    return near?.pixels <= PICK_PIXELS ? near.target : targetOfSpot(toMeters(lens, pixel), kit.coordinatesOf);
  }

  function move(from: Spot, to: Spot, factor: number, how: 'drag' | 'step'): void {
    goal = moved(how === 'drag' ? lens : goal, bounds, from, to, factor);
    if (how === 'drag') lens = goal;
  }

  function frame(): void {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    const ms = performance.now();
    goal = { ...goal, ...size() };
    const hasArrived =
      apart(lens, goal) < goal.metersPerPixel / 2 && Math.abs(lens.metersPerPixel / goal.metersPerPixel - 1) < 0.002;
    lens = hasArrived ? goal : between(lens, goal, easing((ms - drawn.ms) / 1000, GLIDE_HALF_LIFE_SECONDS));
    kit.scale = goal.metersPerPixel;
    const here = kit.here();
    const pose = [...Object.values(toPixels(lens, here.position)), here.gaze, here.heading ?? 0].map(Math.round);
    const state = JSON.stringify([lens, hasArrived, pose, kit.tiles.version]);
    const shown = [contents, kit.planet?.navigator.journey];
    const isSame = state === drawn.state && shown.every((part, at) => part === drawn.shown[at]);
    drawn = { state, shown, ms };
    if (isSame || lens.width === 0) return;
    const pen = penFor(canvas);
    kit.tiles.draw(pen, lens, hasArrived);
    towns = drawOverlay(pen, lens, kit, contents);
    canvas.ariaBusy = String(!hasArrived || !kit.tiles.isComplete);
  }

  watchGestures(
    canvas,
    {
      onMove: move,
      onHover: (pixel) => handlers.onHover(kit.coordinatesOf(toMeters(lens, pixel))),
      onPick: (pixel) => handlers.onPick(targetAt(pixel)),
      onDoubleClick: (pixel) => handlers.onDoubleClick(targetAt(pixel)),
    },
    signal,
  );
  frame();

  return {
    show(next, known) {
      contents = next;
      bounds = known ?? bounds;
    },
    zoom: (factor) => move(toPixels(goal, goal), toPixels(goal, goal), factor, 'step'),
    visit(spot) {
      goal = { ...goal, x: spot.x, y: spot.y, metersPerPixel: Math.min(goal.metersPerPixel, VISIT_METERS_PER_PIXEL) };
    },
    frame: (spots) => void (goal = framing(goal, spots)),
    get middle() {
      return goal;
    },
    showAll: () => void (goal = fitted(goal, bounds)),
  };
}
