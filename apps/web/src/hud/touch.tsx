// The stick and the jump button. Looking around is a drag on the world itself.
import type { DOMAttributes, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { intentOfStick } from '../input/intent.ts';
import type { HudActions } from './state.ts';

type Touch = { touch: HudActions['touch'] };

/** The knob's travel, as a share of the stick's width. */
const TRAVEL = 0.36;

/** Handlers that follow one finger from where it comes down, wherever it goes. It also lets go when the control does. */
function useFinger(hold: (event: PointerEvent) => void, letGo: () => void): DOMAttributes<HTMLElement> {
  const finger = useRef<number | undefined>(undefined);
  useLayoutEffect(() => letGo, []);
  return {
    onPointerDown(event) {
      if (finger.current !== undefined) return;
      finger.current = event.pointerId;
      event.currentTarget.setPointerCapture(event.pointerId);
      hold(event);
    },
    onPointerMove: (event) => event.pointerId === finger.current && hold(event),
    onLostPointerCapture({ pointerId }) {
      if (pointerId !== finger.current) return;
      finger.current = undefined;
      letGo();
    },
    // Holding a finger still would bring up the browser's menu.
    onContextMenu: (event) => event.preventDefault(),
  };
}

export function DiveButton({ touch }: Touch): JSX.Element {
  const finger = useFinger(
    () => touch({ rise: -1 }),
    () => touch({ rise: 0 }),
  );
  return (
    <button type="button" {...finger}>
      Dive
    </button>
  );
}

export function Stick({ touch }: Touch): JSX.Element {
  const knob = useRef<HTMLSpanElement>(null);

  function tilt(right: number, down: number, pixels: number): void {
    const scale = pixels / Math.max(1, Math.hypot(right, down));
    knob.current?.style.setProperty('translate', `${right * scale}px ${down * scale}px`);
    touch(intentOfStick(right, down));
  }

  function hold({ currentTarget, clientX, clientY }: PointerEvent): void {
    const { x, y, width, height } = (currentTarget as HTMLElement).getBoundingClientRect();
    const pixels = TRAVEL * width;
    tilt((clientX - x - width / 2) / pixels, (clientY - y - height / 2) / pixels, pixels);
  }

  return (
    <div class="stick" role="img" aria-label="Stick for walking" {...useFinger(hold, () => tilt(0, 0, 0))}>
      <span ref={knob} />
    </div>
  );
}

type Hold = Touch & { label: string; axis: 'rise' | 'lift'; value: number; class?: string };

/** Holds an axis at a value for as long as a finger is on it. */
export function HoldButton({ touch, label, axis, value, ...rest }: Hold): JSX.Element {
  const finger = useFinger(
    () => touch({ [axis]: value }),
    () => touch({ [axis]: 0 }),
  );
  return (
    <button type="button" {...rest} {...finger}>
      {label}
    </button>
  );
}

export const JumpButton = ({ touch }: Touch): JSX.Element => (
  <HoldButton class="jump" label="Jump" touch={touch} axis="rise" value={1} />
);
