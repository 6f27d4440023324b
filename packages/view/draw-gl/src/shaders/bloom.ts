/** A solid surface says in its alpha how much light it spills: none at 1, and this much at a half. */
export const GLOW_HALF = '2.0';

const vert = /* glsl */ `
in vec2 corner;
out vec2 vPlace;

void main() {
  vPlace = 0.5 + 0.5 * corner;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

const HEAD = /* glsl */ `
uniform sampler2D bloomSource, bloomScene;
in vec2 vPlace;
out vec4 result;

vec4 tap(float across, float up) {
  return textureLod(bloomSource, vPlace + vec2(across, up) / vec2(textureSize(bloomSource, 0)), 0.0);
}

vec3 widened() {
  vec4 sides = tap(-1.0, 0.0) + tap(1.0, 0.0) + tap(0.0, -1.0) + tap(0.0, 1.0);
  vec4 corners = tap(-0.5, -0.5) + tap(0.5, -0.5) + tap(-0.5, 0.5) + tap(0.5, 0.5);
  return (sides.rgb + 2.0 * corners.rgb) / 12.0;
}
`;

/** Halves a picture. The `FIRST` takes the scene, and keeps only the light that it spills. */
export const shrinkShaders = {
  vert,
  frag: /* glsl */ `${HEAD}
vec3 light(float across, float up) {
  vec4 texel = tap(across, up);
#if FIRST
  return texel.rgb * texel.rgb * ${GLOW_HALF} * (1.0 / max(texel.a, 0.1) - 1.0);
#else
  return texel.rgb;
#endif
}

void main() {
  result = vec4(0.5 * light(0.0, 0.0) + 0.125 * (light(-1.0, -1.0) + light(1.0, -1.0) + light(-1.0, 1.0) + light(1.0, 1.0)), 1.0);
}`,
};

/** Doubles a picture, to be blended over the next larger one. */
export const growShaders = {
  vert,
  frag: /* glsl */ `${HEAD}
void main() {
  result = 0.58 * vec4(widened(), 1.0);
}`,
};

/** Lays the spilled light over the scene, as a screen does, so that nothing burns out. */
export const joinShaders = {
  vert,
  frag: /* glsl */ `${HEAD}
void main() {
  vec3 scene = texelFetch(bloomScene, ivec2(gl_FragCoord.xy), 0).rgb;
  result = vec4(sqrt(1.0 - (1.0 - scene * scene) * exp(-0.9 * widened())), 1.0);
}`,
};
