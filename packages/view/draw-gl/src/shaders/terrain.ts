import { CELL_METERS } from '@portalspace/space';
import { FIRST_MASK_LAYER, FIRST_WATER_LAYER, LAST_WATER_LAYER, ROAD_LAYER } from '@portalspace/space/scene';
import { CLIP_OF, FOG, SHADOW_POINTS, SHADOWS, SKY_COLOR, STREET_LIGHT } from './common.ts';
import { CAUSTICS } from './water.ts';

// `DETAILED` blends textures by their masks; without it each vertex spreads its texture's mean colour. Both use the same
// triangles, so there are no cracks. `WET` adds painted water, and `SUNKEN` the light under deep water.

const WETNESS = /* glsl */ `
float wetness(float type) {
  return step(${FIRST_WATER_LAYER - 0.5}, type) * step(type, ${LAST_WATER_LAYER + 0.5});
}
`;

/** The share of `fogAt` for one pixel, since a square near the viewer may be wider than a thick fog is deep. */
export const NEAR_FOG = /* glsl */ `
float hazeAt(vec3 point) {
  float haze = clamp((length(point) - fog.x) / (fog.y - fog.x), 0.0, 1.0);
  return 1.0 - (1.0 - haze) * (1.0 - smoothstep(fog.z, fog.w, length(point.xy)));
}
`;

const WATER = /* glsl */ `
// Every scale repeats a whole number of times in a chunk, so that the waves run on across its borders.
vec3 waterColor(vec3 paint, vec2 local, float wet, float sun) {
  vec2 slope = texture(noise, local / 24.0 + waveShift * vec2(3.0, 2.0)).rg - 0.5;
#if DETAILED
  slope += 0.7 * (texture(noise, local.yx / 6.0 - waveShift * vec2(5.0, 9.0)).gr - 0.5);
#endif
  vec3 normal = normalize(vec3(slope * 0.34, 1.0));
  vec3 reflected = reflect(normalize(vPoint.xyz), normal);
  reflected.z = abs(reflected.z);
  float glancing = 1.0 - reflected.z;
  float fresnel = 0.07 + 0.72 * glancing * glancing * glancing * glancing;
  vec3 color = mix(paint * (1.0 + 0.3 * slope.x), skyColor(normalize(reflected + vec3(0.0, 0.0, 0.08))), fresnel);
  color += sunlight * sun * 1.4 * pow(max(dot(reflected, sunDirection), 0.0), 220.0);
#if DETAILED
  float lapping = wet + 0.35 * slope.y + 0.08 * sin(waveShift * 314.159 + slope.x * 3.0);
  float foam = smoothstep(0.3, 0.5, lapping) * (1.0 - smoothstep(0.5, 0.8, lapping)) * (1.0 - smoothstep(0.9, 1.0, wet));
  color = mix(color, min(terrainAmbient + sunlight * sun * sunDirection.z, 1.0), 0.4 * foam);
#endif
  return mix(paint, color, smoothstep(0.2, 0.6, wet));
}
`;

export const terrainShaders = {
  vert: /* glsl */ `
${CLIP_OF}${SKY_COLOR}${FOG}${SHADOW_POINTS}${WETNESS}
in vec3 position;
in vec4 normal, types, tilings, masks, roads, corner;
uniform mat4 matrix;
uniform sampler2DArray terrain;
// Their fourth numbers are metres east and north within the chunk.
out vec4 vPoint, vNormal;
#if DETAILED
out vec2 vCell;
out vec3 vStill, vLive;
// A column for each layer of the cell. Its bytes are a type, its tiling, its mask, and a part of the roads.
flat out highp ivec4 vLayers;
#else
// A column for each corner of a cell: its type's mean colour, and its weight. Then its wetness.
out mat4 vCorners;
out vec4 vWet;
#endif

void main() {
  vec3 point = (matrix * vec4(position, 1.0)).xyz;
  gl_Position = clipOf(point);
  vPoint = vec4(point, position.x);
  vNormal = vec4(normalize(normal.xyz), position.y);
  vFog = fogAt(point);
#if DETAILED
  vCell = vec2(corner.x, 1.0 - corner.y);
  vLayers = ivec4(types) | ivec4(tilings) << 8 | ivec4(masks) << 16 | ivec4(roads) << 24;
  vStill = inStillMap(point, vec3(0.0));
  vLive = inLiveMap(point, vec3(0.0));
#else
  // A vertex has the same column in all four of its cells, so that they agree along their edges.
  vec4 own = vec4(equal(ivec4(corner.w), ivec4(0, 1, 2, 3)));
  vCorners = outerProduct(vec4(textureLod(terrain, vec3(0.5, 0.5, corner.z), 12.0).rgb, 1.0), own);
  vWet = own * wetness(corner.z);
#endif
}`,
  frag: /* glsl */ `
${SKY_COLOR}${WETNESS}
uniform sampler2DArray terrain;
uniform sampler2D noise;
in vec4 vFog;
in vec4 vPoint, vNormal;
out vec4 result;
${WATER}${CAUSTICS}
#if DETAILED
${SHADOWS}${STREET_LIGHT}${NEAR_FOG}
in vec2 vCell;
in vec3 vStill, vLive;
flat in highp ivec4 vLayers;

vec4 paintOf(float type, float tiling) {
  return vec4(texture(terrain, vec3(vCell * tiling, type), MIP_BIAS).rgb, wetness(type));
}

// 1 keeps what is underneath. The array repeats, so a mask is read short of its edge, by more in its smaller levels.
float keptBy(float mask, float level) {
  int code = int(mask);
  vec2 at = (code & 1) == 0 ? vCell : vec2(1.0 - vCell.y, vCell.x);
  at = (code & 2) == 0 ? at : 1.0 - at;
  float inset = min(0.5, exp2(level) / float(textureSize(terrain, 0).x));
  return textureLod(terrain, vec3(clamp(at, inset, 1.0 - inset), ${FIRST_MASK_LAYER - 1} + (code >> 2)), level).r;
}

// Each condition holds for a whole triangle, so textures may be read under it.
vec4 blendCell() {
  vec4 types = vec4(vLayers & 255), tilings = vec4(vLayers >> 8 & 255);
  vec4 masks = vec4(vLayers >> 16 & 255), roads = vec4(vLayers >> 24 & 255);
  vec4 paint = paintOf(types.x, tilings.x);
  vec2 steps = fwidth(vCell) * float(textureSize(terrain, 0).x);
  float level = max(0.0, log2(0.5 * (steps.x + steps.y)) - 1.0);
  for (int i = 1; i < 4 && masks[i] > 0.0; i++) {
    paint = mix(paintOf(types[i], tilings[i]), paint, keptBy(masks[i], level));
  }
  if (roads.x > 0.0) {
    float kept = keptBy(roads.x, level);
    if (roads.y > 0.0) kept *= keptBy(roads.y, level);
    // Far terrain has no roads, so they fade out before it starts.
    kept = max(kept, smoothstep(0.75 * DETAIL_METERS, DETAIL_METERS, length(vPoint.xy)));
    paint = mix(paintOf(${ROAD_LAYER}.0, roads.z), paint, kept);
  }
  return paint;
}
#else
in mat4 vCorners;
in vec4 vWet;

// The nearest corner all but wins, which leaves ragged borders about where the masks would put them.
vec4 blendCorners(vec4 grain) {
  vec4 claims = max(vec4(vCorners[0].a, vCorners[1].a, vCorners[2].a, vCorners[3].a), 0.001) * (0.4 + grain);
  claims *= claims;
  claims *= claims;
  vec4 sum = vCorners * claims;
  return vec4(sum.rgb, dot(vWet, claims)) / sum.a;
}
#endif

void main() {
  vec2 local = vec2(vPoint.w, vNormal.w);
  vec4 grain = texture(noise, local / ${8 * CELL_METERS}.0);
  float sun = 1.0;
  vec3 light = terrainAmbient;
#if DETAILED
  vec4 paint = blendCell();
#else
  vec4 paint = clamp(blendCorners(grain), 0.0, 1.0);
#endif
#if FLAT
  result = vec4(paint.rgb, 1.0);
#else
#if DETAILED
  sun = min(sunThrough(stillShadows, vStill, STILL_TEXEL), sunThrough(liveShadows, vLive, LIVE_TEXEL));
  light += streetLight(vPoint.xyz, vec3(0.0, 0.0, 1.0));
#endif
  // Broad patches of light and dark hide the repeats of the textures, and steep ground is lit as if it had crags.
  float steepness = length(vNormal.xy);
  float mottle = 0.22 * (grain.b - 0.5) + 0.3 * steepness * (grain.a - 0.5);
  float sunward = dot(vNormal.xyz, sunDirection) + 1.6 * steepness * dot(grain.rg - 0.5, sunDirection.xy);
  vec3 color = paint.rgb * (1.0 + mottle) * min(light + sunlight * max(0.0, sunward) * sun, 1.0);
#if SUNKEN
  color *= 1.0 + sun * caustics(local);
#endif
#if WET
  color = waterColor(color, local, paint.a, sun);
#endif
#if DETAILED
  result = vec4(mix(color, vFog.rgb, hazeAt(vPoint.xyz)), 1.0);
#else
  result = vec4(mix(color, vFog.rgb, vFog.a), 1.0);
#endif
#endif
}`,
};
