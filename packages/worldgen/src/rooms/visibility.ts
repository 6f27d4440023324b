import type { Gap, Room } from './room.ts';

const OCTANTS = Array.from({ length: 8 }, (_, bits) => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? 1 : -1)));

export interface View {
  rooms: Set<Room>;
  seesOutdoors: boolean;
}

/**
 * What may be seen from a room, generously. A line of sight never turns back along any axis, so for each of the eight
 * ways that it can run, this follows every opening that is not already behind it.
 */
export function viewFrom(start: Room): View {
  const view: View = { rooms: new Set(), seesOutdoors: false };
  function follow(gaps: Gap[], signs: number[], passed: number[]): void {
    for (const { side, outline, to } of gaps) {
      const ends = signs.map((sign, axis) => [sign * outline.min[axis], sign * outline.max[axis]]);
      if (side.sign !== signs[side.axis] || ends.some((pair, axis) => Math.max(...pair) < passed[axis])) continue;
      if (!to) {
        view.seesOutdoors = true;
        continue;
      }
      view.rooms.add(to);
      follow(
        to.gaps,
        signs,
        ends.map((pair, axis) => Math.max(passed[axis], Math.min(...pair))),
      );
    }
  }
  for (const signs of OCTANTS) follow(start.gaps, signs, [-Infinity, -Infinity, -Infinity]);
  // A body on a threshold or a stair touches rooms that it could not see, and lamplight spills round corners.
  for (const { to } of start.gaps) for (const gap of to?.gaps ?? []) if (gap.to) view.rooms.add(gap.to);
  view.rooms.delete(start);
  return view;
}
