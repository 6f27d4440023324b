import { type ProfiledTick, TICKS_PER_SECOND } from '@portalspace/protocol';
import type { JSX, TargetedMouseEvent } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

export interface Series {
  row: number;
  color: string;
}

interface Props {
  ticks: ProfiledTick[];
  /** Stacked, the first lowest. */
  series: Series[];
  /** The number of the tick that is marked. */
  chosen: number | undefined;
  choose(tick: number | undefined): void;
}

const [WIDTH, HEIGHT] = [900, 240];
/** It fills from the left until it holds this many, and then makes room for more. */
const TICKS_MIN = 150;
const BUDGET_MS = 1000 / TICKS_PER_SECOND;

export const msIn = ({ spent }: ProfiledTick, row: number): number => spent.find(([index]) => index === row)?.[1] ?? 0;

/** The least of 1, 2 and 5 times a power of ten that is no less. */
function roundUp(ms: number): number {
  const power = 10 ** Math.floor(Math.log10(ms));
  return power * [1, 2, 5, 10].find((step) => step * power >= ms)!;
}

/** A bar for each tick. One stall would flatten the rest, so the tallest few are cut off, and get a red top. */
export function Timeline({ ticks, series, chosen, choose }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stacks = ticks.map((tick) => series.map(({ row }) => msIn(tick, row)));
  const totals = stacks.map((stack) => stack.reduce((sum, ms) => sum + ms, 0));
  const topMs = roundUp(Math.max(0.01, totals.toSorted((a, b) => a - b)[Math.floor(0.9 * totals.length)] ?? 0));
  const slots = Math.max(TICKS_MIN, ticks.length);

  useEffect(() => {
    const pen = canvas.current!.getContext('2d')!;
    const paint = (color: string, ...rect: [number, number, number, number]): void => {
      pen.fillStyle = color;
      pen.fillRect(...rect);
    };
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    paint('#ffffff18', 0, HEIGHT / 2, WIDTH, 2);
    stacks.forEach((stack, index) => {
      const [left, right] = [index, index + 1].map((slot) => Math.round((slot * WIDTH) / slots));
      if (ticks[index].number === chosen) paint('#ffffff60', left - 2, 0, right - left + 4, HEIGHT);
      let top = HEIGHT;
      stack.forEach((ms, layer) => {
        const height = (HEIGHT * ms) / topMs;
        paint(series[layer].color, left, (top -= height), right - left, height);
      });
      if (top < 0) paint('#ff5548', left, 0, right - left, 10);
    });
    paint('#ff5548', 0, HEIGHT * (1 - BUDGET_MS / topMs), WIDTH, 2);
  });

  function onClick({ offsetX, currentTarget }: TargetedMouseEvent<HTMLCanvasElement>): void {
    const { number } = ticks.at(Math.floor((offsetX / currentTarget.clientWidth) * slots)) ?? {};
    choose(number === chosen ? undefined : number);
  }

  return (
    <figure class="timeline">
      <canvas ref={canvas} width={WIDTH} height={HEIGHT} role="img" aria-label="Time in each tick" onClick={onClick} />
      <figcaption>{Number(topMs.toPrecision(1))} ms</figcaption>
    </figure>
  );
}
