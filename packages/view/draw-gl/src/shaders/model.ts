import { MaterialFlag, WrapFlags } from '@portalspace/space/scene';
import { MESH_DATA } from '../mesh-data.ts';
import { INSTANCE_TEXELS_WIDE } from '../textures.ts';
import { FOG, FOG_AT, SHADOW_POINTS, SHADOWS, SKY_COLOR, STREET_LIGHT } from './common.ts';

/** Reads a vertex's instance and image. */
export const MODEL_VERTEX = /* glsl */ `
in vec3 position;
in vec2 uv;
in vec4 normal, color, surface, lamplight, image;
uniform sampler2D instances, imageTable;
uniform int firstTexel, texelsEach;
out vec2 vUv;
// Tier, layer, how far inside its edge a clamped image is read, and how much it hides of what is behind.
// A mesh that is PAINTED in a file has its flags in place of the third, since its image may wrap differently along u and v.
flat out vec4 vImage;

vec4 instanceTexel(int index) {
  int at = firstTexel + gl_InstanceID * texelsEach + index;
  return texelFetch(instances, ivec2(at & ${INSTANCE_TEXELS_WIDE - 1}, at >> ${Math.log2(INSTANCE_TEXELS_WIDE)}), 0);
}

bool hasFlag(int flag) {
  return (int(surface.z) & flag) != 0;
}

mat3x4 jointMatrix(float joint) {
  int row = 2 + 3 * int(joint + 0.5);
  return mat3x4(instanceTexel(row), instanceTexel(row + 1), instanceTexel(row + 2));
}

// The vertex's colour, once it has been placed.
vec4 paint;

#if defined(MORPHED) || defined(FINISHED)
${MESH_DATA}
#endif
#ifdef MORPHED
// Where the mesh's data has a texel for each vertex, and where an instance has its weights, or 0 if all those are 0.
uniform int morphsAt, weightsAt;

void morph(inout vec3 point, inout vec3 facing) {
  if (weightsAt == 0) return;
  ivec2 run = ivec2(meshTexel(morphsAt + gl_VertexID).xy);
  for (int at = run.x; at < run.y; at += 2) {
    vec4 first = meshTexel(at);
    float weight = instanceTexel(weightsAt + (int(first.w) >> 2))[int(first.w) & 3];
    if (weight == 0.0) continue;
    vec4 second = meshTexel(at + 1);
    if (second.w == 0.0) {
      point += weight * first.xyz;
      facing += weight * second.xyz;
    } else {
      vUv += weight * first.xy;
      paint += weight * vec4(second.rgb, first.z);
    }
  }
  paint = clamp(paint, 0.0, 1.0);
}
#endif

void placeVertex(out vec3 point, out vec3 facing) {
  point = position;
  facing = normal.xyz;
  paint = color;
  vUv = uv;
#ifdef MORPHED
  morph(point, facing);
#endif
  mat3x4 matrix = jointMatrix(surface.w);
#ifdef SKINNED
  matrix = (1.0 - lamplight.r - lamplight.g - lamplight.b) * matrix + lamplight.r * jointMatrix(255.0 * lamplight.a)
    + lamplight.g * jointMatrix(image.z) + lamplight.b * jointMatrix(image.w);
#endif
  point = vec4(point, 1.0) * matrix;
  facing = normalize(vec4(facing, 0.0) * matrix + 1e-9);
  vec2 slot = texelFetch(imageTable, ivec2(image.xy), 0).xy;
  float inset = hasFlag(${MaterialFlag.clamps}) ? (slot.x < 1.5 ? 0.008 : 0.002) : -1e6;
  vImage = vec4(slot, inset, hasFlag(${MaterialFlag.additive}) ? 0.0 : 1.0);
#ifdef PAINTED
  vImage.z = surface.z;
#endif
}

// Alpha is negative for a solid surface.
vec4 surfaceColor() {
  return vec4(paint.rgb, hasFlag(${MaterialFlag.blended}) ? paint.a : -1.0);
}

// With the tint or the fading in its instance's look.
vec4 colorUnder(vec4 look) {
  int untinted = int(max(0.0, -look.w));
  vec3 tint = 1.0 - vec3(ivec3(untinted >> 16, untinted >> 8, untinted) & 255) / 255.0;
  return surfaceColor() * vec4(tint, look.w > 0.0 && look.w < 0.5 ? 1.0 - 2.0 * look.w : 1.0);
}
`;

/** Colours come multiplied by their alpha. */
export const MODEL_IMAGE = /* glsl */ `
uniform sampler2DArray previews, sharpImages, sharpestImages;
in vec2 vUv;
flat in vec4 vImage;

vec2 wrappedUv() {
#ifdef PAINTED
  ivec2 flags = ivec2(vImage.z + 0.5);
  bvec2 mirrors = bvec2(flags & ivec2(${WrapFlags.mirror.join()}));
  bvec2 stops = bvec2(flags & (ivec2(${WrapFlags.mirror.join()}) | ivec2(${WrapFlags.clamp.join()})));
  float inset = vImage.x < 1.5 ? 0.008 : 0.002;
  vec2 folded = mix(vUv, 1.0 - abs(1.0 - mod(vUv, 2.0)), mirrors);
  return mix(vUv, clamp(folded, inset, 1.0 - inset), stops);
#else
  return clamp(vUv, vImage.z, 1.0 - vImage.z);
#endif
}

vec4 readImage() {
  vec3 at = vec3(wrappedUv(), vImage.y);
  vec4 texel = vec4(1.0);
#if SHARPEST_TIER
  if (vImage.x > 2.5) texel = texture(sharpestImages, at, MIP_BIAS); else
#endif
  if (vImage.x > 1.5) texel = texture(sharpImages, at, MIP_BIAS);
  else if (vImage.x > 0.5) texel = texture(previews, at, MIP_BIAS);
  return texel;
}

// Under a half, or leaves would thin away in the smaller mipmaps.
const float CUTOFF = 0.4;
`;

const COLOR_VARYING = '#ifndef PAINTED\nflat\n#endif\n';
/** A piece's faces may be too large to light or to fog by their corners. */
const IF_LIT_BY_PIXEL = '#if FINE_LIGHT || defined(PIECE)';

/** With `BAKED`, the vertices carry their lamplight, and there is no sun or fog: rooms and their furniture. */
export const modelShaders = {
  vert: /* glsl */ `
${MODEL_VERTEX}
${COLOR_VARYING} out vec4 vColor;
// Light other than the sun's, and the share of the sun's; or with BAKED, of the whole.
out vec4 vLight;

#if !BAKED && !FLAT
${SKY_COLOR}${FOG}${SHADOW_POINTS}
out vec3 vStill;
${IF_LIT_BY_PIXEL}
out vec3 vPoint;
out vec4 vNormal;
#else
${STREET_LIGHT}
#endif

void lightVertex(vec3 point, vec3 facing, vec3 towardsLamp) {
  vec4 lamp = instanceTexel(0);
  float daylight = lamp.a;
  float sunward = dot(facing, sunDirection);
  // Light from the sky is not quite even, which keeps the shape of things in the shade.
  vec3 skylight = modelAmbient * (0.97 + 0.12 * facing.z + 0.07 * sunward);
  vLight.rgb += daylight * (skylight - roomAmbient) + lamp.rgb * max(0.0, 0.5 + dot(facing, towardsLamp)) / 1.5;
  vLight.a = daylight * surface.y / 255.0 * max(0.0, sunward);
  // From afar a window is dark by day, and lit by night.
  if (hasFlag(${MaterialFlag.shutter})) {
    vColor.rgb = mix(vColor.rgb * 2.5, vec3(0.9, 0.68, 0.42), night);
    vLight.rgb += night;
  }
  vFog = fogAt(point);
  vFog.a *= daylight;
  vStill = inStillMap(point, facing);
${IF_LIT_BY_PIXEL}
  vPoint = point;
  vNormal = vec4(facing, daylight);
#else
  vLight.rgb += daylight * streetLight(point, facing);
#endif
}
#endif

void main() {
  vec3 point, facing;
  placeVertex(point, facing);
  gl_Position = viewProjection * vec4(point, 1.0);
  vLight = vec4(roomAmbient + surface.x / 255.0, 0.0);
#ifndef SKINNED
  vLight.rgb += lamplight.rgb;
#endif
#if BAKED
  vColor = surfaceColor();
  // Where the lamps are strong every face is at its brightest, and only this tells one from the next.
  vLight.a = min(1.0, 0.9 + dot(facing, vec3(0.06, 0.03, 0.1)) + surface.x / 255.0);
#else
  vec4 look = instanceTexel(1);
  vColor = colorUnder(look);
  if (hasFlag(${MaterialFlag.shutter}) && look.w < 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#if !FLAT
  lightVertex(point, facing, look.xyz);
#endif
#endif
}`,
  frag: /* glsl */ `
${MODEL_IMAGE}
${COLOR_VARYING} in vec4 vColor;
in vec4 vLight;
#if !BAKED && !FLAT
${SHADOWS}
in vec4 vFog;
in vec3 vStill;
${IF_LIT_BY_PIXEL}
${SKY_COLOR}${FOG_AT}${SHADOW_POINTS}${STREET_LIGHT}
in vec3 vPoint;
in vec4 vNormal;
#endif
#endif
out vec4 result;

void main() {
  vec4 texel = readImage();
  bool isSolid = vColor.a < 0.0;
  if (isSolid && texel.a < CUTOFF) discard;
  texel *= isSolid ? 1.0 / texel.a : vColor.a;
  vec3 color = texel.rgb * vColor.rgb;
#if BAKED && !FLAT
  color *= min(vLight.rgb, 1.0) * vLight.a;
#elif !FLAT
  vec3 light = vLight.rgb;
  vec3 lightMax = vec3(1.0);
${IF_LIT_BY_PIXEL}
  vec3 fromLamps = vNormal.w * streetLight(vPoint, vNormal.xyz);
  light += fromLamps;
#endif
  if (vLight.a > 0.0) {
    float sun = sunThrough(stillShadows, vStill, STILL_TEXEL);
#if FINE_LIGHT
    sun = min(sun, sunThrough(liveShadows, inLiveMap(vPoint, vNormal.xyz), LIVE_TEXEL));
#endif
    light += sunlight * vLight.a * sun;
  }
#ifdef PIECE
  vec4 haze = fogAt(vPoint);
  // Its lamps burn by day too, and would otherwise only wash the shadows out.
  lightMax += 0.7 * min(fromLamps, 1.0);
#else
  vec4 haze = vFog;
#endif
  color = mix(color * min(light, lightMax), haze.rgb * texel.a, haze.a * vImage.w);
#endif
  result = vec4(color, texel.a * vImage.w);
}`,
};

export const casterShaders = {
  vert: /* glsl */ `
${MODEL_VERTEX}
uniform mat4 shadowMatrix;

void main() {
  vec3 point, facing;
  placeVertex(point, facing);
  gl_Position = shadowMatrix * vec4(point, 1.0);
}`,
  frag: /* glsl */ `
${MODEL_IMAGE}
void main() {
  if (readImage().a < CUTOFF) discard;
}`,
};
