import { NEAR_METERS, SKETCH_NEARNESS, type SketchPass } from '@portalspace/frame';
import type { Buffer } from 'regl';
import { createDraws, type Draws, type PassKit, PREMULTIPLIED_BLEND, prop, props } from './pass.ts';
import { programOf } from './shaders/common.ts';

/** Draws sketches, and keeps the vertices of each on the GPU for as long as it is in every frame. */
export interface SketchDrawer {
  draw(pass: SketchPass): void;
  /** Call once a frame, after its passes. */
  sweep(): void;
}

type Props = SketchPass & { buffer: Buffer; count: number; instances?: number };

/** WebGL's own lines are one pixel wide, so each is a strip: how far along the line a corner is, and on which side. */
const CORNERS = [0, -1, 1, -1, 1, 1, 0, -1, 1, 1, 0, 1];
const VERTEX_BYTES = 12;

const shaders = {
  vert: /* glsl */ `
in vec3 start;
uniform vec3 offset;
out vec3 vPoint;
out float vSide;

vec4 clipOf(vec3 point) {
  return viewProjection * vec4(point * ${SKETCH_NEARNESS}, 1.0);
}

#if LINES
in vec3 end;
in vec2 corner;
uniform float width, aspect;

// An end that is behind the near plane has no place in the picture, so the line is cut there.
vec3 inFront(vec3 point, vec3 other) {
  float own = clipOf(point).w, others = clipOf(other).w, least = ${NEAR_METERS * 1.01};
  return own < least && others > least ? mix(point, other, (least - own) / (others - own)) : point;
}

void main() {
  vec3 a = inFront(start + offset, end + offset), b = inFront(end + offset, start + offset);
  vec4 clipA = clipOf(a), clipB = clipOf(b);
  vec2 along = normalize((clipB.xy / clipB.w - clipA.xy / clipA.w) * vec2(aspect, 1.0) + 1e-9);
  vPoint = mix(a, b, corner.x);
  vSide = corner.y;
  gl_Position = mix(clipA, clipB, corner.x);
  gl_Position.xy += vec2(-along.y / aspect, along.x) * corner.y * width * gl_Position.w;
}
#else
void main() {
  vPoint = start + offset;
  vSide = 0.0;
  gl_Position = clipOf(vPoint);
}
#endif`,
  frag: /* glsl */ `
in vec3 vPoint;
in float vSide;
uniform vec4 color;
uniform float reachMeters;
out vec4 result;

void main() {
  float fade = 1.0 - smoothstep(reachMeters * 2.0 / 3.0, reachMeters, length(vPoint));
  result = vec4(color.rgb, 1.0) * color.a * fade * (1.0 - vSide * vSide * vSide * vSide);
}`,
};

export function createSketchPass(kit: PassKit): SketchDrawer {
  const { regl, gl } = kit;
  const buffers = new Map<Float32Array, Buffer>();
  const used = new Set<Float32Array>();
  const endAt = (offset: number): object => ({
    buffer: prop(regl, 'buffer'),
    offset,
    stride: 2 * VERTEX_BYTES,
    divisor: 1,
  });
  const create = (isLines: boolean, func: string): Draws<Props> =>
    createDraws(kit, {
      ...programOf(kit, shaders, { LINES: isLines }),
      ...(isLines && props(regl, 'instances')),
      attributes: isLines
        ? { corner: regl.buffer(CORNERS), start: endAt(0), end: endAt(VERTEX_BYTES) }
        : { start: prop(regl, 'buffer') },
      uniforms: {
        ...props(regl, 'offset', 'color', 'reachMeters', 'width'),
        aspect: () => gl.drawingBufferWidth / gl.drawingBufferHeight,
      },
      depth: { mask: false, func },
      blend: PREMULTIPLIED_BLEND,
    });
  const draws = {
    lines: { seen: create(true, 'lequal'), hidden: create(true, 'greater') },
    triangles: { seen: create(false, 'lequal'), hidden: create(false, 'greater') },
  };

  return {
    draw(pass) {
      const { shapes, vertices, color, hiddenShare } = pass;
      const buffer = buffers.get(vertices) ?? regl.buffer(vertices);
      buffers.set(vertices, buffer);
      used.add(vertices);
      const counts =
        shapes === 'lines'
          ? { count: CORNERS.length / 2, instances: vertices.length / 6 }
          : { count: vertices.length / 3 };
      const item = { ...pass, ...counts, buffer };
      if (hiddenShare > 0)
        draws[shapes].hidden([{ ...item, color: [color[0], color[1], color[2], color[3] * hiddenShare] }]);
      draws[shapes].seen([item]);
    },
    sweep() {
      for (const [vertices, buffer] of buffers) if (!used.has(vertices) && buffers.delete(vertices)) buffer.destroy();
      used.clear();
    },
  };
}
