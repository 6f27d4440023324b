import type { Camera, SpriteRun } from '@portalspace/frame';
import { createDraws, type PassKit, PREMULTIPLIED_BLEND, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { INSTANCE_TEXELS_WIDE } from './textures.ts';

const CORNERS = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

const shaders = {
  vert: /* glsl */ `
in vec2 corner;
uniform sampler2D instances;
uniform int firstTexel;
uniform vec3 right, up;
out vec2 vCorner;
flat out vec4 vColor;

vec4 spriteTexel(int index) {
  int at = firstTexel + 2 * gl_InstanceID + index;
  return texelFetch(instances, ivec2(at % ${INSTANCE_TEXELS_WIDE}, at / ${INSTANCE_TEXELS_WIDE}), 0);
}

void main() {
  vec4 disc = spriteTexel(0);
  vec3 across = disc.w < 0.0 ? vec3(corner, 0.0) : corner.x * normalize(right) + corner.y * normalize(up);
  vec3 point = disc.xyz + disc.w * across;
  gl_Position = viewProjection * vec4(point, 1.0);
  vCorner = corner;
  // One that drifts past the eye fades, where it would fill the picture and then vanish.
  vColor = spriteTexel(1) * smoothstep(0.15, 0.9, gl_Position.w);
}`,
  frag: /* glsl */ `
in vec2 vCorner;
flat in vec4 vColor;
out vec4 result;

void main() {
  float inside = max(0.0, 1.0 - dot(vCorner, vCorner));
  result = vColor * inside * inside;
}`,
};

/** Draws particles and glows. */
export function createSpritePass(kit: PassKit): (camera: Camera, run: SpriteRun) => void {
  const { regl } = kit;
  const draw = createDraws<SpriteRun & Camera & { count: number }>(kit, {
    ...programOf(kit, shaders),
    ...props(regl, 'instances'),
    attributes: { corner: regl.buffer(CORNERS) },
    uniforms: props(regl, 'firstTexel', 'right', 'up'),
    depth: { mask: false },
    blend: PREMULTIPLIED_BLEND,
  });
  return (camera, run) => draw([{ ...camera, ...run, count: CORNERS.length / 2 }]);
}
