import { type Frame, NEAR_METERS, type RoomOpening } from '@portalspace/frame';
import type { Vec3 } from '@portalspace/space';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';

/** A run of this frame's opening triangles. */
export interface Outlines {
  offset: number;
  count: number;
}

/** The outlines that one frame needs, each at the depth that its use calls for. */
export interface FrameOutlines {
  /** For each visit: its entries to `mark`, then those entries at the far depth followed by its exits, to `punch`. */
  visits: { mark: Outlines; punch: Outlines }[];
  /** Every visit's entries. */
  entries: Outlines;
  /** The exits of the viewer's rooms. */
  exits: Outlines;
}

/** Draws openings without colour: into the stencil, and into the depth buffer. */
export interface OpeningPass {
  upload(frame: Frame): FrameOutlines;
  /** Where nothing nearer has been drawn; leaves depth alone. */
  mark(outlines: Outlines): void;
  /** Replaces the depth. */
  punch(outlines: Outlines): void;
  /** Hides what lies behind them from later draws. */
  seal(outlines: Outlines): void;
}

/** A mark gives way to a pane or a frame in the same plane. */
const MARK_BEHIND_METERS = 0.005;
/** A seal leaves room for panes, frames and sills that stand a little beyond the opening. */
const SEAL_BEHIND_METERS = 0.25;
const FAR_METERS = 1e9;
/** An exit's mark overlaps the wall around it, which is drawn later, so that no pixel falls between the two. */
const EXIT_GROWTH = 1.01;

// Depth is clamped here, not clipped, so an opening nearer than the near plane still covers its part of the picture.
const shaders = {
  vert: /* glsl */ `
in vec4 corner;
out float vMeters;

void main() {
  gl_Position = viewProjection * vec4(corner.xyz, 1.0);
  gl_Position.z = 0.0;
  vMeters = gl_Position.w + corner.w;
}`,
  frag: /* glsl */ `
in float vMeters;
out vec4 result;

void main() {
  gl_FragDepth = max(0.0, 1.0 - ${NEAR_METERS} / max(vMeters, 1e-6));
  result = vec4(0.0);
}`,
};

/** Runs that follow one another, as one. */
const join = (runs: Outlines[]): Outlines => ({
  offset: runs.at(0)?.offset ?? 0,
  count: runs.reduce((sum, { count }) => sum + count, 0),
});

/** The floats that it returns are valid until its next call. */
function createOutliner(): (frame: Frame) => { floats: Float32Array; outlines: FrameOutlines } {
  let floats = new Float32Array(0);
  let length = 0;

  function add(eye: Vec3, openings: RoomOpening[], behindMeters: number, growth = 1): Outlines {
    const offset = length / 4;
    for (const { corners, center } of openings) {
      const vertices = 3 * (corners.length - 2);
      if (length + 4 * vertices > floats.length) {
        const grown = new Float32Array(2 * (length + 4 * vertices));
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
    return { offset, count: length / 4 - offset };
  }

  return ({ camera: { eye }, indoors, outdoors }) => {
    length = 0;
    const visits = outdoors?.visits ?? [];
    const outlines = {
      visits: visits.map(({ entries, exits }) => ({
        mark: add(eye, entries, MARK_BEHIND_METERS),
        punch: join([add(eye, entries, FAR_METERS), add(eye, exits, SEAL_BEHIND_METERS)]),
      })),
      entries: join(visits.map(({ entries }) => add(eye, entries, SEAL_BEHIND_METERS))),
      exits: add(eye, indoors?.exits ?? [], SEAL_BEHIND_METERS, EXIT_GROWTH),
    };
    return { floats: floats.subarray(0, length), outlines };
  };
}

export function createOpeningPass(kit: PassKit): OpeningPass {
  const corner = kit.regl.buffer({ usage: 'stream', type: 'float', length: 16 });
  const outlinesOf = createOutliner();
  const create = (depth: object): ((outlines: Outlines) => void) => {
    const draw: Draws<Outlines> = createDraws(kit, {
      ...programOf(kit, shaders),
      ...props(kit.regl, 'offset'),
      attributes: { corner },
      colorMask: [false, false, false, false],
      depth,
    });
    return (outlines) => draw(outlines.count > 0 ? [outlines] : []);
  };
  return {
    upload(frame) {
      const { floats, outlines } = outlinesOf(frame);
      if (floats.length > 0) corner({ usage: 'stream', data: floats });
      return outlines;
    },
    mark: create({ mask: false }),
    punch: create({ func: 'always' }),
    seal: create({}),
  };
}
