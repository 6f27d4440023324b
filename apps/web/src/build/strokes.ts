import type { Brush } from '@portalspace/protocol';
import { CELL_METERS, type Point } from '@portalspace/space';
import { randomId } from './arranging.ts';
import type { Link } from './link.ts';
import type { BrushSettings, BuildState } from './state.ts';

/** A brush that is held still goes on raising, lowering or smoothing this often, after a pause that a click stays within. */
const REPEAT_MS = 200;
const FIRST_REPEAT_MS = 450;
/** Towards the horizon the pointer crosses many vertices at once. The brush catches up by this many at a time. */
const STEPS_MAX = 6;

/** How far apart the points that brushes move are. */
export const vertexMetersOf = ({ catalogue }: BuildState): number => catalogue?.vertexMeters ?? CELL_METERS;

/** Where points are much closer than the brush is wide, its dabs and its dots are several points apart. */
export const strideOf = (state: BuildState): number =>
  vertexMetersOf(state) * Math.max(1, Math.ceil(state.brush.radius / (4 * vertexMetersOf(state))));

/** `level` is the height at which the stroke began. */
function brushOf({ tool, meters, type, scenery }: BrushSettings, level: number): Brush {
  switch (tool) {
    case 'raise':
    case 'lower':
      return { tool: 'raise', meters: tool === 'raise' ? meters : -meters };
    case 'flatten':
      return { tool, meters: level };
    case 'paint':
      return { tool, type, scenery };
    case 'road':
    case 'unroad':
      return { tool: 'road', laid: tool === 'road' };
    default:
      return { tool };
  }
}

/** Makes a stroke's first dab. Returns a function to call with where the brush is, for as long as it is held. */
export function startStroke(link: Link, state: BuildState, start: Point): (at: Point) => void {
  const [settings, apart, stride] = [state.brush, vertexMetersOf(state), strideOf(state)];
  const first = [start.x, start.y].map((meters) => apart * Math.round(meters / apart));
  const order = {
    type: 'dab',
    stroke: randomId(),
    radius: settings.radius,
    brush: brushOf(settings, start.z),
  } as const;
  const repeats = ['raise', 'smooth'].includes(order.brush.tool);
  const vertexAt = ({ x, y }: Point): number[] =>
    [x, y].map((meters, axis) => Math.round((meters - first[axis]) / stride));
  let [east, north] = vertexAt(start);
  let dueMs = performance.now() + FIRST_REPEAT_MS;
  const dab = (): void => void link.order({ ...order, x: first[0] + east * stride, y: first[1] + north * stride });
  dab();
  return (at) => {
    if (link.isBusy) return;
    const [across, along] = [vertexAt(at)[0] - east, vertexAt(at)[1] - north];
    if (across === 0 && along === 0 && !(repeats && performance.now() > dueMs)) return;
    // It goes a vertex at a time, so that a quick hand leaves no gap in a road.
    const steps = Math.max(1, Math.abs(across), Math.abs(along));
    const [fromEast, fromNorth] = [east, north];
    for (let step = 1; step <= Math.min(steps, STEPS_MAX); step++) {
      east = fromEast + Math.round((across * step) / steps);
      north = fromNorth + Math.round((along * step) / steps);
      dab();
    }
    dueMs = performance.now() + REPEAT_MS;
  };
}
