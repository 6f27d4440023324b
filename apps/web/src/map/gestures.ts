import { ARROWS } from '../input/menus.ts';
import { notchesOf } from '../input/pointer.ts';
import { apart, type Spot } from './lens.ts';

/** Spots are CSS pixels from the canvas's top left. */
export interface GestureHandlers {
  /** What was under `from` should be under `to`, `factor` times as large. A `step` is animated; a drag is not. */
  onMove(from: Spot, to: Spot, factor: number, how: 'drag' | 'step'): void;
  onHover(at: Spot): void;
  onPick(at: Spot): void;
  onDoubleClick(at: Spot): void;
}

/** A press that wanders further is a drag. */
const TAP_PIXELS_MAX = 6;
const DOUBLE = { ms: 450, pixels: 16 };
const ZOOM_PER_NOTCH = 1.4;
const KEY_STEP_PIXELS = 100;
const ZOOM_KEYS = new Map(Object.entries({ '+': 2, '=': 2, '-': 0.5 }));

/** The mouse, fingers and keys on a map. Listens until `signal` aborts. */
export function watchGestures(canvas: HTMLCanvasElement, handlers: GestureHandlers, signal: AbortSignal): void {
  const fingers = new Map<number, Spot>();
  let wandered = 0;
  let lastTap: (Spot & { ms: number }) | undefined;
  const spotOf = ({ offsetX, offsetY }: MouseEvent): Spot => ({ x: offsetX, y: offsetY });

  function press(event: PointerEvent): void {
    if (event.button !== 0 || fingers.size === 2) return;
    canvas.setPointerCapture(event.pointerId);
    wandered = fingers.size === 0 ? 0 : Infinity;
    fingers.set(event.pointerId, spotOf(event));
  }

  function move(event: PointerEvent): void {
    const [from, to] = [fingers.get(event.pointerId), spotOf(event)];
    if (!from) return handlers.onHover(to);
    fingers.set(event.pointerId, to);
    wandered += apart(from, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (!other) return handlers.onMove(from, to, 1, 'drag');
    const halfway = ({ x, y }: Spot): Spot => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    handlers.onMove(halfway(from), halfway(to), (1 + apart(to, other)) / (1 + apart(from, other)), 'drag');
  }

  // Phones send no dblclick, so both kinds are counted here.
  function release(event: PointerEvent): void {
    if (!fingers.delete(event.pointerId) || event.type !== 'pointerup' || wandered > TAP_PIXELS_MAX) return;
    const at = spotOf(event);
    const isDouble = lastTap && event.timeStamp - lastTap.ms < DOUBLE.ms && apart(at, lastTap) < DOUBLE.pixels;
    lastTap = isDouble ? undefined : { ...at, ms: event.timeStamp };
    if (isDouble) handlers.onDoubleClick(at);
    else handlers.onPick(at);
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in small steps.
    const notches = Math.max(-3, Math.min(3, notchesOf(event) * (event.ctrlKey ? 3 : 1)));
    handlers.onMove(spotOf(event), spotOf(event), ZOOM_PER_NOTCH ** -notches, 'step');
  }

  function key(event: KeyboardEvent): void {
    const middle = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
    const [right, down] = ARROWS.get(event.code) ?? [0, 0];
    const factor = ZOOM_KEYS.get(event.key) ?? 1;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') handlers.onPick(middle);
    else if (right || down || factor !== 1)
      handlers.onMove(
        { x: middle.x + right * KEY_STEP_PIXELS, y: middle.y + down * KEY_STEP_PIXELS },
        middle,
        factor,
        'step',
      );
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', release, { signal });
  canvas.addEventListener('pointercancel', release, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('keydown', key, { signal });
}
