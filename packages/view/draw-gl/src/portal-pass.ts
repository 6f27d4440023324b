import { NEAR_METERS, type PortalsPass } from '@portalspace/frame';
import { createDraws, type Draws, type PassKit, prop } from './pass.ts';
import { programOf } from './shaders/common.ts';

/** Draws portals without colour: into the stencil, and into the depth buffer. */
export interface PortalDrawer {
  /** Call once a frame, before its passes. */
  upload(vertices: Float32Array): void;
  draw(pass: PortalsPass): void;
}

// Depth is clamped here, not clipped, so a portal nearer than the near plane still covers its part of the picture.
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

export function createPortalPass(kit: PassKit): PortalDrawer {
  const corner = kit.regl.buffer({ usage: 'stream', type: 'float', length: 16 });
  const create = (depth: object): Draws<PortalsPass> =>
    createDraws(kit, {
      ...programOf(kit, shaders),
      offset: prop(kit.regl, 'first'),
      attributes: { corner },
      colorMask: [false, false, false, false],
      depth,
    });
  const draws = { test: create({ mask: false }), write: create({}), replace: create({ func: 'always' }) };
  return {
    upload(vertices) {
      if (vertices.length > 0) corner({ usage: 'stream', data: vertices });
    },
    draw: (pass) => draws[pass.depth]([pass]),
  };
}
