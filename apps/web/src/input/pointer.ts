const DEGREES_PER_PIXEL = 0.2;
/** A press that wanders further is a drag. */
const CLICK_PIXELS_MAX = 4;
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const DELTA_PER_NOTCH = [100, 3, 1];

export interface PointerHandlers {
  onLook(right: number, up: number): void;
  onZoom(notches: number): void;
  onClick(): void;
  /** The player took the pointer back. Browsers keep that press of Escape to themselves. */
  onEscape(): void;
}

export interface Pointer {
  lock(): void;
  unlock(): void;
}

/** Dragging looks around, and so does any movement while the pointer is locked. Listens until `signal` aborts. */
export function watchPointer(canvas: HTMLCanvasElement, handlers: PointerHandlers, signal: AbortSignal): Pointer {
  let drag: { id: number; x: number; y: number; pixels: number } | undefined;
  let lockWanted = false;
  const isLocked = (): boolean => document.pointerLockElement === canvas;
  const look = (right: number, down: number): void =>
    handlers.onLook(right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);

  function press({ pointerId, clientX, clientY }: PointerEvent): void {
    if (isLocked() || drag) return;
    canvas.setPointerCapture(pointerId);
    drag = { id: pointerId, x: clientX, y: clientY, pixels: 0 };
  }

  function move({ pointerId, clientX, clientY, movementX, movementY }: PointerEvent): void {
    if (isLocked()) return look(movementX, movementY);
    if (drag?.id !== pointerId) return;
    const { x, y, pixels } = drag;
    drag = { id: pointerId, x: clientX, y: clientY, pixels: pixels + Math.hypot(clientX - x, clientY - y) };
    look(clientX - x, clientY - y);
  }

  function release({ type, pointerId, pointerType, button }: PointerEvent): void {
    if (drag?.id !== pointerId) return;
    const clicked = type === 'pointerup' && pointerType === 'mouse' && button === 0 && drag.pixels <= CLICK_PIXELS_MAX;
    drag = undefined;
    if (clicked) handlers.onClick();
  }

  function wheel(event: WheelEvent): void {
    if (event.ctrlKey) return; // the browser's own zoom
    event.preventDefault();
    handlers.onZoom(event.deltaY / DELTA_PER_NOTCH[event.deltaMode]);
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
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  document.addEventListener('pointerlockchange', lockChanged, { signal });
  signal.addEventListener('abort', unlock);

  return {
    lock() {
      lockWanted = true;
      // Phones have no lock, and browsers refuse one just after an Escape. Dragging still works.
      void Promise.resolve(canvas.requestPointerLock?.()).catch(() => (lockWanted = false));
    },
    unlock,
  };
}
