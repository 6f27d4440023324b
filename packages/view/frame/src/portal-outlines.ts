// The triangles of the doors and windows through which rooms and the outdoors show in one another.
import type { Vec3 } from '@portalspace/space';
import type { RoomOpening } from '@portalspace/space/scene';
import type { Visible } from './visible.ts';

const PORTAL_VERTEX_FLOATS = 4;

/** Some of a frame's portal vertices, three to a triangle. */
export interface PortalRun {
  first: number;
  count: number;
}

/** The outlines that one frame needs, each at the depth that its use calls for. */
export interface FramePortals {
  vertices: Float32Array;
  /** `hollow` makes room for a visit: it is its entries at the far depth, and then its exits. */
  visits: { entries: PortalRun; hollow: PortalRun }[];
  /** Every visit's entries. */
  entries: PortalRun;
  /** The exits of the viewer's rooms. */
  exits: PortalRun;
}

/** An outline that marks the stencil gives way to a pane or a frame in the same plane. */
const MARK_BEHIND_METERS = 0.005;
/** One that hides what is behind it leaves room for panes, frames and sills that stand a little beyond it. */
const SEAL_BEHIND_METERS = 0.25;
const FAR_METERS = 1e9;
/** An exit overlaps the wall around it, which is drawn later, so that no pixel falls between the two. */
const EXIT_GROWTH = 1.01;

/** Runs that follow one another, as one. */
const join = (runs: PortalRun[]): PortalRun => ({
  first: runs.at(0)?.first ?? 0,
  count: runs.reduce((sum, { count }) => sum + count, 0),
});

/** The vertices that it returns are valid until its next call. */
export function createPortalOutliner(): (eye: Vec3, visible: Visible) => FramePortals {
  let floats = new Float32Array(0);
  let length = 0;

  function add(eye: Vec3, openings: RoomOpening[], behindMeters: number, growth = 1): PortalRun {
    const first = length / PORTAL_VERTEX_FLOATS;
    for (const { corners, center } of openings) {
      const vertices = 3 * (corners.length - 2);
      const end = length + PORTAL_VERTEX_FLOATS * vertices;
      if (end > floats.length) {
        const grown = new Float32Array(2 * end);
        grown.set(floats);
        floats = grown;
      }
      // A fan around the first corner.
      for (let vertex = 0; vertex < vertices; vertex++) {
        const corner = corners[vertex % 3 === 0 ? 0 : Math.floor(vertex / 3) + (vertex % 3)];
        for (let i = 0; i < 3; i++) floats[length++] = center[i] - eye[i] + (corner[i] - center[i]) * growth;
        floats[length++] = behindMeters;
      }
    }
    return { first, count: length / PORTAL_VERTEX_FLOATS - first };
  }

  return (eye, { indoors, outdoors }) => {
    length = 0;
    const visits = outdoors?.visits ?? [];
    const runs = {
      visits: visits.map(({ entries, exits }) => ({
        entries: add(eye, entries, MARK_BEHIND_METERS),
        hollow: join([add(eye, entries, FAR_METERS), add(eye, exits, SEAL_BEHIND_METERS)]),
      })),
      entries: join(visits.map(({ entries }) => add(eye, entries, SEAL_BEHIND_METERS))),
      exits: add(eye, indoors?.exits ?? [], SEAL_BEHIND_METERS, EXIT_GROWTH),
    };
    return { vertices: floats.subarray(0, length), ...runs };
  };
}
