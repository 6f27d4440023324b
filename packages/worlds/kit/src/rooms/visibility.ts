import type { Vec3 } from '@portalspace/space';
import { type Box, boxAround } from '../mesh/faces.ts';
import type { Gap, Room } from './room.ts';

const OCTANTS = Array.from({ length: 8 }, (_, bits) => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? 1 : -1)));

export interface View {
  rooms: Set<Room>;
  seesOutdoors: boolean;
}

/** Whether, seen along the third axis, one line that rises in `u` and `v` can pass through all the boxes. */
function linesUp(boxes: Box[], u: number, v: number): boolean {
  let [slopeMin, slopeMax] = [0, Infinity];
  // It must pass under the upper left corner of each box, and over the lower right corner of each.
  for (const under of boxes) {
    for (const over of boxes) {
      const [run, rise] = [over.max[u] - under.min[u], over.min[v] - under.max[v]];
      if (run > 0) slopeMin = Math.max(slopeMin, rise / run);
      else if (rise > 0) return false;
      else if (run < 0) slopeMax = Math.min(slopeMax, rise / run);
    }
  }
  return slopeMin <= slopeMax;
}

/** What may be seen from a room, generously: whatever lies beyond openings that line up from all three sides. */
export function viewFrom(start: Room): View {
  const view: View = { rooms: new Set(), seesOutdoors: false };
  // Each of the eight ways that a line of sight can run is mirrored, so that it rises along every axis.
  function follow(gaps: Gap[], signs: number[], passed: Box[]): void {
    for (const { outline, to } of gaps.filter(({ side }) => side.sign === signs[side.axis])) {
      const mirrored = [outline.min, outline.max].map(
        (corner) => corner.map((value, axis) => value * signs[axis]) as Vec3,
      );
      const boxes = [...passed, boxAround(mirrored)];
      if (![0, 1, 2].every((axis) => linesUp(boxes, axis, (axis + 1) % 3))) continue;
      if (to) {
        view.rooms.add(to);
        follow(to.gaps, signs, boxes);
      } else view.seesOutdoors = true;
    }
  }
  for (const signs of OCTANTS) follow(start.gaps, signs, []);
  // A body on a threshold or a stair touches rooms that it could not see, and lamplight spills round corners.
  for (const { to } of start.gaps) for (const gap of to?.gaps ?? []) if (gap.to) view.rooms.add(gap.to);
  view.rooms.delete(start);
  return view;
}
