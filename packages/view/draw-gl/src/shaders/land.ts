import type { Vec3 } from '@portalspace/space';
import { LAND_COLORS, LAND_TILE_GUTTER, LandLayer } from '@portalspace/space/scene';
import { CLIP_OF, FOG, SHADOW_POINTS, SHADOWS, SKY_COLOR, STREET_LIGHT } from './common.ts';
import { NEAR_FOG } from './terrain.ts';
import { CAUSTICS } from './water.ts';

// For the vertices of `writeLandVertex`. `PAINTED` has an image in place of the grass, `DETAILED` adds shadows and lamps,
// and `SUNKEN` the light under deep water.

const glsl = (color: Vec3): string => `vec3(${color.map((channel) => channel.toFixed(3)).join(', ')})`;

export const landShaders = {
  vert: /* glsl */ `
${CLIP_OF}${SKY_COLOR}${FOG}${SHADOW_POINTS}
in vec3 position;
in vec4 normal, types, tilings, masks, roads, corner;
uniform mat4 matrix;
// Their fourth numbers are metres east and north within the chunk.
out vec4 vPoint, vNormal;
out vec3 vTint;
out vec4 vShares;
// Where it is among the painted tiles, how many those are each way, and its height.
out vec4 vPlace;
#if DETAILED
out vec3 vStill, vLive;
#endif

void main() {
  vec3 point = (matrix * vec4(position, 1.0)).xyz;
  gl_Position = clipOf(point);
  vPoint = vec4(point, position.x);
  vNormal = vec4(normalize(normal.xyz), position.y);
  vFog = fogAt(point);
  vTint = types.xyz / 128.0;
  vShares = tilings / 255.0;
  vPlace = vec4(roads.x * (masks.xz + 256.0 * masks.yw) / 65535.0, roads.x, position.z);
#if DETAILED
  vStill = inStillMap(point, vec3(0.0));
  vLive = inLiveMap(point, vec3(0.0));
#endif
}`,
  frag: /* glsl */ `
${SKY_COLOR}
uniform sampler2DArray terrain;
uniform sampler2D noise;
in vec3 vTint;
in vec4 vFog, vPoint, vNormal, vShares, vPlace;
out vec4 result;
${CAUSTICS}
#if DETAILED
${SHADOWS}${STREET_LIGHT}${NEAR_FOG}
in vec3 vStill, vLive;
#endif

vec3 layerAt(vec2 at, float layer) {
  return texture(terrain, vec3(at, layer), MIP_BIAS).rgb;
}

#if PAINTED
vec3 paintedColor() {
  float tiles = floor(vPlace.z + 0.5);
  vec2 tile = clamp(floor(vPlace.xy), 0.0, tiles - 1.0);
  vec2 at = mix(vec2(${LAND_TILE_GUTTER}), vec2(${1 - LAND_TILE_GUTTER}), vPlace.xy - tile);
  float layer = ${LandLayer.firstTile}.0 + tile.y * tiles + tile.x;
  return textureGrad(terrain, vec3(at, layer), 0.5 * dFdx(vPlace.xy), 0.5 * dFdy(vPlace.xy)).rgb;
}
#endif

// Every scale repeats a whole number of times in a chunk.
void main() {
  vec2 local = vec2(vPoint.w, vNormal.w);
  float steepness = length(vNormal.xy);
  vec4 broad = texture(noise, (local + 0.7 * vPlace.w) / 192.0);
  vec4 fine = texture(noise, (local.yx + 0.7 * vPlace.w) / 24.0);
  vec3 paint = layerAt(local / 8.0, ${LandLayer.grass}.0) * vTint;
#if PAINTED
  paint = paintedColor() * (FLAT == 1 ? 1.0 : 0.5 + 0.8 * paint.g);
#endif

  // Noise frays the border of each cover. Where a share is none or whole it does nothing.
  vec4 fray = vec4(0.9, 0.25, 0.6, 0.0) * (broad.rgbr - 0.5) + vec4(0.5, 0.3, 0.3, 0.2) * (fine.bbgb + fine.a - 1.0);
  vec4 shown = smoothstep(0.45, 0.55, vShares + 4.0 * vShares * (1.0 - vShares) * fray);
  vec3 grains = 2.0 * layerAt(local / 8.0, ${LandLayer.grains}.0);
  vec3 fromEast = layerAt(vec2(local.y, vPlace.w) / 16.0, ${LandLayer.rock}.0);
  // Level rock takes its image from above.
  vec2 along = vec2(local.x, abs(vNormal.z) > 0.9 ? local.y : vPlace.w);
  vec3 fromNorth = layerAt(along / 16.0, ${LandLayer.rock}.0);
  float eastward = smoothstep(-0.15, 0.15, abs(vNormal.x) - max(abs(vNormal.y), 0.4));
  vec3 rock = mix(fromNorth, fromEast, eastward) * (0.8 + 0.25 * broad.g + 0.2 * fine.b);
  paint = mix(paint, ${glsl(LAND_COLORS.sand)} * grains.r, shown.y);
  paint = mix(paint, rock, shown.x);
  // Snow lies on rock too, unless that is steep.
  float snow = shown.z * (1.0 - smoothstep(0.7, 0.76, steepness + 0.5 * fray.x));
  paint = mix(paint, ${glsl(LAND_COLORS.snow)} * grains.g, snow);
  paint = mix(paint, ${glsl(LAND_COLORS.earth)} * grains.b, shown.w);
#if FLAT
  result = vec4(paint, 1.0);
#else
  float sun = 1.0;
  vec3 light = terrainAmbient * (0.95 + 0.05 * vNormal.z);
  vec4 haze = vFog;
#if DETAILED
  sun = min(sunThrough(stillShadows, vStill, STILL_TEXEL), sunThrough(liveShadows, vLive, LIVE_TEXEL));
  light += streetLight(vPoint.xyz, vec3(0.0, 0.0, 1.0));
  haze.a = hazeAt(vPoint.xyz);
#endif
  // Broad patches of light and dark hide the repeats of the images, and rock is lit as if it had crags.
  float mottle = (0.2 * (broad.b - 0.5) + 0.1 * (fine.b - 0.5)) * (1.0 - 0.7 * max(snow, shown.y));
  float crags = (0.25 + 0.9 * shown.x * (1.0 - snow)) * steepness * dot(broad.rg + 0.6 * fine.rg - 0.8, sunDirection.xy);
  float sunward = max(0.0, dot(vNormal.xyz, sunDirection) + crags);
  vec3 color = paint * (1.0 + mottle) * min(light + sunlight * sunward * sun, 1.05);
#if SUNKEN
  color *= 1.0 + sun * caustics(local);
#endif
  result = vec4(mix(color, haze.rgb, haze.a), 1.0);
#endif
}`,
};
