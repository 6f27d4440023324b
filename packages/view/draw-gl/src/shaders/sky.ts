import { MaterialFlag } from '@portalspace/space/scene';
import { SKY_COLOR } from './common.ts';
import { MODEL_IMAGE, MODEL_VERTEX } from './model.ts';

/** `OWN_SKY` adds a sun or moon, stars and clouds to the gradient. */
export const backdropShaders = {
  vert: /* glsl */ `
in vec2 corner;
uniform mat3 pictureToWorld;
out vec3 vDirection;

void main() {
  vDirection = pictureToWorld * vec3(corner, 1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
}`,
  frag: /* glsl */ `
${SKY_COLOR}
uniform sampler2D noise;
in vec3 vDirection;
out vec4 result;

float stars(vec3 direction) {
  vec3 at = direction * 140.0;
  vec3 dice = fract(floor(at) * vec3(0.1031, 0.1030, 0.0973));
  dice += dot(dice, dice.yxz + 33.33);
  dice = fract((dice.xxy + dice.yxx) * dice.zyx);
  return step(0.965, dice.x) * dice.y * (1.0 - smoothstep(0.0, 0.4, length(fract(at) - 0.5)));
}

void main() {
  vec3 direction = normalize(vDirection);
  vec3 color = skyColor(direction);
#if OWN_SKY
  float above = smoothstep(0.0, 0.2, direction.z) * (1.0 - veil);
  float open = 1.0 - smoothstep(0.6, 1.0, clouds);
  float disc = 1.0 - smoothstep(0.028, 0.034, length(direction - sunDirection));
  color += 1.6 * stars(direction) * night * night * above * open;
  color = mix(color, mix(vec3(1.0, 0.98, 0.88), vec3(0.85, 0.89, 1.0), night), disc * open * (1.0 - 0.8 * veil));
  vec2 at = direction.xy / (abs(direction.z) + 0.12) * 0.16 + cloudShift * vec2(1.0, 0.0);
  float density = texture(noise, at).b + 0.2 * texture(noise, at * 3.0 + cloudShift).b - 0.1;
  vec3 cloud = mix(horizon * 0.6 + sunlight * 0.75, horizon * 0.85, smoothstep(0.6, 0.85, density));
  color = mix(color, cloud, 0.9 * smoothstep(0.52, 0.68, density + 0.5 * (clouds - 0.5)) * min(1.0, 20.0 * clouds) * above);
#endif
  // A little dither hides the bands of so slow a gradient.
  result = vec4(color + (fract(dot(gl_FragCoord.xy, vec2(0.7548, 0.5698))) - 0.5) / 255.0, 1.0);
}`,
};

export const skyObjectShaders = {
  vert: /* glsl */ `
${MODEL_VERTEX}
uniform vec2 scroll;
// Opacity, luminosity and diffuse. The last two are negative where the surface keeps its own.
uniform vec3 overrides;
out vec4 vColor;
out vec3 vPoint;

void main() {
  vec3 facing;
  placeVertex(vPoint, facing);
  vUv += scroll;
  if (scroll != vec2(0.0)) vImage.z = -1e6;
  gl_Position = (viewProjection * vec4(vPoint, 0.0)).xyww;
  float luminosity = overrides.y < 0.0 ? surface.x / 255.0 : overrides.y;
  float diffuse = overrides.z < 0.0 ? surface.y / 255.0 : overrides.z;
  vec3 light = min(modelAmbient + luminosity + diffuse * sunlight * max(0.0, dot(facing, sunDirection)), 1.0);
  float opacity = overrides.x * (hasFlag(${MaterialFlag.blended}) ? color.a : 1.0);
  vColor = vec4(color.rgb * (FLAT == 1 ? vec3(1.0) : light), 1.0) * opacity;
}`,
  frag: /* glsl */ `
${MODEL_IMAGE}
in vec4 vColor;
in vec3 vPoint;
out vec4 result;

void main() {
  // At the horizon the gradient shows through, in the colour that the farthest ground fades to.
  result = readImage() * vColor * smoothstep(-0.005, 0.06, vPoint.z / length(vPoint)) * (1.0 - veil);
  result.a *= vImage.w;
}`,
};
