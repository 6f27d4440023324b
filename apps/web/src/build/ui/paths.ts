import type { Point } from '@portalspace/space';
import type { BuildParts } from '../gate.ts';

/** The SVG path of a line in the world. It breaks where the line goes behind the eye. */
export function pathThrough({ view }: BuildParts, points: Point[]): string {
  const pixels = points.map((point) => view.project(point));
  return pixels
    .map((at, i) => (at ? `${pixels[i - 1] ? 'L' : 'M'}${at.x.toFixed(1)} ${at.y.toFixed(1)}` : ''))
    .join('');
}
