// Lays a layer's states on a ring, and finds the arrows between them.
import type { AnimationLayer } from '@portalspace/sdk';
import { listOf } from './changes.ts';

type Point = [x: number, y: number];

/** No state can have this name. It stands for every state, as a transition's `from`. */
export const ANY = '';
export const BOX = { width: 108, height: 40 };
const WIDTH = 620;
const MARGIN = 10;
/** With more states than this the ring grows, and the picture shrinks. */
const ROOMY_COUNT = 10;
/** Between arrows that join the same two states. */
const LANE = 30;

export interface Arrow {
  /** Its transition's place in the layer. */
  index: number;
  path: string;
  label: Point;
}

export interface Ring {
  width: number;
  height: number;
  centers: Map<string, Point>;
  arrows: Arrow[];
}

/** Where a line from a box's middle to a point leaves it, with a little to spare. */
function edgeOf([x, y]: Point, [toX, toY]: Point): Point {
  const share = Math.min((BOX.width / 2 + 3) / Math.abs(toX - x), (BOX.height / 2 + 3) / Math.abs(toY - y));
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/** It bows to its left by `bow`. */
function curve(from: Point, to: Point, bow: number): Omit<Arrow, 'index'> {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = (2 * bow) / Math.hypot(dx, dy);
  const control: Point = [from[0] + dx / 2 + dy * share, from[1] + dy / 2 - dx * share];
  const [start, end] = [edgeOf(from, control), edgeOf(to, control)];
  const label = control.map((at, axis) => (start[axis] + 2 * at + end[axis]) / 4) as Point;
  return { path: `M${start.join()}Q${control.join()} ${end.join()}`, label };
}

function loop([x, y]: Point, lane: number): Omit<Arrow, 'index'> {
  const [top, rise] = [y - BOX.height / 2 - 3, 30 + lane * 24];
  return { path: `M${x - 24},${top}c-16,${-rise} 64,${-rise} 48,0`, label: [x, top - 0.75 * rise] };
}

/** A state that a transition names and the layer lacks has a place too. */
export function layRing({ states, transitions = [] }: AnimationLayer): Ring {
  const links = transitions.flatMap(({ from = ANY, to }, index) =>
    listOf(from).map((one) => ({ from: one, to, index })),
  );
  const named = new Set([...Object.keys(states), ...links.flatMap(({ from, to }) => [from, to])]);
  const hasAny = named.delete(ANY);
  const hasHub = hasAny && named.size > 3;
  const names = hasAny && !hasHub ? [ANY, ...named] : [...named];
  const growth = Math.max(1, names.length / ROOMY_COUNT);
  const width = WIDTH * growth;
  const across = names.length < 2 ? 0 : (width - BOX.width) / 2 - MARGIN - (names.length < 4 ? 40 : 0);
  const down = names.length < 3 ? 0 : Math.min(130, names.length * (hasHub ? 20 : 15) - 5) * growth;
  const loops = Math.max(
    0,
    ...names.map((name) => links.filter(({ from, to }) => from === name && to === name).length),
  );
  const headroom = loops > 0 ? 14 + 18 * loops : 0;
  const half = Math.max(down + BOX.height / 2 + MARGIN, names.length === 2 ? (LANE * links.length) / 2 : 0);
  const middle: Point = [width / 2, half + headroom];
  const centers = new Map<string, Point>(hasHub ? [[ANY, middle]] : []);
  names.forEach((name, at) => {
    const turn = (2 * Math.PI * at) / names.length;
    centers.set(name, [middle[0] - across * Math.cos(turn), middle[1] - down * Math.sin(turn)]);
  });

  const arrows = links.map((link): Arrow => {
    const { from, to, index } = link;
    const twins = links.filter((other) => other.from === from && other.to === to);
    const lane = twins.indexOf(link);
    if (from === to) return { index, ...loop(centers.get(from)!, lane) };
    const [start, end] = [centers.get(from)!, centers.get(to)!];
    const crossesHub =
      hasHub && from !== ANY && Math.hypot(start[0] + end[0] - 2 * middle[0], start[1] + end[1] - 2 * middle[1]) < 1;
    const isMet = links.some((other) => other.from === to && other.to === from);
    const bow = LANE * (crossesHub ? lane + 1.6 : isMet ? lane + 0.55 : lane - (twins.length - 1) / 2);
    return { index, ...curve(start, end, bow) };
  });
  return { width, height: 2 * half + headroom, centers, arrows };
}
