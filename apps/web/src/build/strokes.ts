import type { Brush } from '@portalspace/protocol';
import { CELL_METERS, type Point } from '@portalspace/space';
import { randomId } from './arranging.ts';
import type { Link } from './link.ts';
import type { BrushSettings } from './state.ts';

/** A brush that is held still goes on raising, lowering or smoothing this often, after a pause that a click stays within. */
const REPEAT_MS = 200;
const FIRST_REPEAT_MS = 450;
/** Towards the horizon the pointer crosses many vertices at once. The brush catches up by this many at a time. */
const STEPS_MAX = 6;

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
export function startStroke(link: Link, settings: BrushSettings, start: Point): (at: Point) => void {
  const order = {
    type: 'dab',
    stroke: randomId(),
    radius: settings.radius,
    brush: brushOf(settings, start.z),
  } as const;
  const repeats = ['raise', 'smooth'].includes(order.brush.tool);
  const vertexAt = ({ x, y }: Point): number[] => [x, y].map((meters) => Math.round(meters / CELL_METERS));
  let [east, north] = vertexAt(start);
  let dueMs = performance.now() + FIRST_REPEAT_MS;
  const dab = (): void => void link.order({ ...order, x: east * CELL_METERS, y: north * CELL_METERS });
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
