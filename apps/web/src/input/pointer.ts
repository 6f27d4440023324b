const DEGREES_PER_PIXEL = 0.2;
/** A press that wanders further is a drag. */
export const CLICK_PIXELS_MAX = 4;
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const DELTA_PER_NOTCH = [100, 3, 1];
/** A finger has less room than a mouse. */
const FINGER_GAIN = 1.6;
const PINCH_PIXELS_PER_NOTCH = 30;

/** Positive is towards the player. */
export const notchesOf = ({ deltaY, deltaMode }: WheelEvent): number => deltaY / DELTA_PER_NOTCH[deltaMode];

export interface PointerHandlers {
  onLook(right: number, up: number): void;
  onZoom(notches: number): void;
  /** Of the mouse, while it is free. */
  onClick(button: number): void;
  /** While the pointer is locked. */
  onButton(button: number, down: boolean): void;
  /** The player took the pointer back. Browsers keep that press of Escape to themselves. */
  onEscape(): void;
}

export interface Pointer {
  readonly isLocked: boolean;
  readonly canLock: boolean;
  lock(): void;
  unlock(): void;
}

/** Dragging looks around, as does any movement while locked, and two fingers zoom. Listens until `signal` aborts. */
export function watchPointer(canvas: HTMLCanvasElement, handlers: PointerHandlers, signal: AbortSignal): Pointer {
  const drags = new Map<number, { x: number; y: number; pixels: number }>();
  let lockWanted = false;
  const isLocked = (): boolean => document.pointerLockElement === canvas;
  const look = (right: number, down: number): void =>
    handlers.onLook(right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);

  function press({ pointerId, clientX, clientY }: PointerEvent): void {
    if (isLocked() || drags.size === 2) return;
    canvas.setPointerCapture(pointerId);
    drags.set(pointerId, { x: clientX, y: clientY, pixels: 0 });
  }

  function move({ pointerId, pointerType, clientX, clientY, movementX, movementY }: PointerEvent): void {
    if (isLocked()) return look(movementX, movementY);
    const drag = drags.get(pointerId);
    if (!drag) return;
    const { x, y, pixels } = drag;
    drags.set(pointerId, { x: clientX, y: clientY, pixels: pixels + Math.hypot(clientX - x, clientY - y) });
    const other = [...drags].find(([id]) => id !== pointerId)?.[1];
    const gain = pointerType === 'touch' ? FINGER_GAIN : 1;
    if (!other) return look(gain * (clientX - x), gain * (clientY - y));
    const closer = Math.hypot(x - other.x, y - other.y) - Math.hypot(clientX - other.x, clientY - other.y);
    handlers.onZoom(closer / PINCH_PIXELS_PER_NOTCH);
  }

  function release({ type, pointerId, pointerType, button }: PointerEvent): void {
    const pixels = drags.get(pointerId)?.pixels ?? Infinity;
    drags.delete(pointerId);
    if (type === 'pointerup' && pointerType === 'mouse' && pixels <= CLICK_PIXELS_MAX) handlers.onClick(button);
  }

  function wheel(event: WheelEvent): void {
    if (event.ctrlKey) return; // the browser's own zoom
    event.preventDefault();
    handlers.onZoom(notchesOf(event));
  }

  function lockChanged(): void {
    if (isLocked()) {
      if (!lockWanted) document.exitPointerLock(); // granted after we had changed our mind
      return;
    }
    // Switching windows ends the lock too.
    const escaped = lockWanted && document.hasFocus();
    lockWanted = false;
    if (escaped) handlers.onEscape();
  }

  function unlock(): void {
    lockWanted = false;
    if (isLocked()) document.exitPointerLock();
  }

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', release, { signal });
  canvas.addEventListener('lostpointercapture', release, { signal });
  canvas.addEventListener('mousedown', ({ button }) => isLocked() && handlers.onButton(button, true), { signal });
  addEventListener('mouseup', ({ button }) => handlers.onButton(button, false), { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  document.addEventListener('pointerlockchange', lockChanged, { signal });
  signal.addEventListener('abort', unlock);

  return {
    get isLocked() {
      return isLocked();
    },
    canLock: 'requestPointerLock' in canvas,
    lock() {
      lockWanted = true;
      // Phones have no lock, and browsers refuse one just after an Escape. Dragging still works.
      void Promise.resolve(canvas.requestPointerLock?.()).catch(() => (lockWanted = false));
    },
    unlock,
  };
}
