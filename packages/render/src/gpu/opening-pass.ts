import type { Vec3 } from '@portalspace/world';
import { NEAR_METERS } from '../frame/camera.ts';
import type { Frame } from '../frame/frame.ts';
import type { RoomOpening } from '../mesh/interior.ts';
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
uniform mat4 viewProjection;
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

function outlinesOf({ camera, indoors, outdoors }: Frame): { floats: number[]; outlines: FrameOutlines } {
  const floats: number[] = [];
  const run = (...groups: [openings: RoomOpening[], behindMeters: number, growth?: number][]): Outlines => {
    const offset = floats.length / 4;
    for (const [openings, behindMeters, growth = 1] of groups) {
      for (const { corners, center } of openings) {
        const put = (corner: Vec3): void => {
          for (let i = 0; i < 3; i++) floats.push(center[i] - camera.eye[i] + (corner[i] - center[i]) * growth);
          floats.push(behindMeters);
        };
        for (let i = 1; i + 1 < corners.length; i++) [corners[0], corners[i], corners[i + 1]].forEach(put);
      }
    }
    return { offset, count: floats.length / 4 - offset };
  };
  const visits = outdoors?.visits ?? [];
  const outlines = {
    visits: visits.map(({ entries, exits }) => ({
      mark: run([entries, MARK_BEHIND_METERS]),
      punch: run([entries, FAR_METERS], [exits, SEAL_BEHIND_METERS]),
    })),
    entries: run([visits.flatMap(({ entries }) => entries), SEAL_BEHIND_METERS]),
    exits: run([indoors?.exits ?? [], SEAL_BEHIND_METERS, EXIT_GROWTH]),
  };
  return { floats, outlines };
}

export function createOpeningPass(kit: PassKit): OpeningPass {
  const corner = kit.regl.buffer({ usage: 'stream', type: 'float', length: 16 });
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
      if (floats.length > 0) corner({ usage: 'stream', data: new Float32Array(floats) });
      return outlines;
    },
    mark: create({ mask: false }),
    punch: create({ func: 'always' }),
    seal: create({}),
  };
}
