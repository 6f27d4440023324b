import { HORIZON_METERS } from '@portalspace/frame';
import {
  CANOPY_TINT,
  FIRST_WATER_LAYER,
  TILE_ANCHOR_METERS,
  TILE_DEPTH_METERS,
  TILE_IMAGE_METERS,
  TILE_SLIDE_STEPS,
  TileLayer,
} from '@portalspace/space/scene';
import { CLIP_OF, FOG_AT, SHADOW_POINTS, SHADOWS, SKY_COLOR, STREET_LIGHT } from './common.ts';
import { CAUSTICS, OPEN_WATER } from './water.ts';

// For the vertices of `writeTileVertex`. `DETAILED` adds shadows and lamps, and `SUNKEN` the light under deep water.
// Without that, ground that is under water is painted as water, which is all the water that a far tile has.

export const tileShaders = {
  vert: /* glsl */ `
${CLIP_OF}${SKY_COLOR}${FOG_AT}${SHADOW_POINTS}
in vec3 position;
in vec4 normal, types, tilings, masks, roads, corner;
uniform mat4 matrix;
uniform vec4 slide;
uniform sampler2DArray terrain;
// Their fourth numbers are metres east and north of the anchor.
out vec4 vPoint, vNormal;
// The fourth numbers are the woods, the height and the depth of water.
out vec4 vTurf, vWater, vStill;
out vec4 vShares, vFog;
#if DETAILED
out vec3 vLive;
#endif

void main() {
  vec3 point = (matrix * vec4(position, 1.0)).xyz;
  float slid = clamp((length(vec3(point.xy, slide.z)) - slide.x) / (slide.y - slide.x), 0.0, 1.0);
  float rise = slid * (corner.z + 256.0 * corner.w - 32768.0) * slide.w / ${TILE_SLIDE_STEPS}.0;
  point.z += rise;
  gl_Position = clipOf(point);
  vec2 tilt = mix(normal.xy, (corner.xy - 128.0) / 127.0, slid);
  vec2 depths = vec2(normal.w, (roads.w - 128.0) / 127.0);
  depths *= ${TILE_DEPTH_METERS}.0 * abs(depths);
  vec3 mean = textureLod(terrain, vec3(0.5, 0.5, ${TileLayer.turf}.0), 12.0).rgb;
  vPoint = vec4(point, position.x);
  vNormal = vec4(tilt, sqrt(max(0.0, 1.0 - dot(tilt, tilt))), position.y);
  vTurf = vec4(mix(types.rgb, roads.rgb, slid) / (255.0 * max(mean, 0.02)), types.w / 255.0);
  vWater = vec4(textureLod(terrain, vec3(0.5, 0.5, ${FIRST_WATER_LAYER}.0), 12.0).rgb, position.z + rise);
  vShares = mix(tilings, masks, slid) / 255.0;
  vFog = fogAt(point);
  // A haze that reaches to the horizon is thicker in the middle distance, which sets one range behind another.
  vFog.a += step(${HORIZON_METERS.least / 2}.0, fog.y) * smoothstep(700.0, 3000.0, length(point)) * 0.85 * vFog.a * (1.0 - vFog.a);
  vStill = vec4(inStillMap(point, vec3(0.0)), mix(depths.x, depths.y, slid));
#if DETAILED
  vLive = inLiveMap(point, vec3(0.0));
#endif
}`,
  frag: /* glsl */ `
${SKY_COLOR}
uniform sampler2DArray terrain;
uniform sampler2D noise;
// Beyond this no tree is drawn.
uniform float treeMeters;
in vec4 vPoint, vNormal, vTurf, vWater, vStill, vShares, vFog;
out vec4 result;
${CAUSTICS}${OPEN_WATER}
#if DETAILED
${SHADOWS}${STREET_LIGHT}
in vec3 vLive;
#endif

vec3 layerAt(vec2 at, float layer) {
  return texture(terrain, vec3(at, layer), MIP_BIAS).rgb;
}

void main() {
  vec2 local = vec2(vPoint.w, vNormal.w);
  float height = vWater.w, depth = vStill.w;
  float meters = length(vPoint.xyz), steepness = length(vNormal.xy);
  vec4 vast = texture(noise, (local + vec2(0.3, -0.2) * height) / ${TILE_ANCHOR_METERS / 2}.0);
  // The vast noise bends the broad, whose repeats would otherwise line up from afar.
  vec4 broad = texture(noise, (local + 0.5 * height) / 192.0 + 0.45 * vast.bb * vec2(1.0, -1.3));
  vec4 fine = texture(noise, (local.yx + 0.7 * height) / 24.0);
  vec2 ground = local / ${TILE_IMAGE_METERS.others}.0;

  // Noise frays the border of each cover. Where a share is none or whole it does nothing.
  vec4 fray = vec4(0.7, 0.25, 0.5, 0.1) * (broad.rgbr - 0.5) + vec4(0.45, 0.3, 0.3, 0.5) * (fine.bbgb + fine.a - 1.0);
  fray.xz += 0.6 * (vast.gr - 0.5) * smoothstep(200.0, 1500.0, meters);
  vec4 shown = smoothstep(0.44, 0.56, vShares + 4.0 * vShares * (1.0 - vShares) * fray);
  float woods = smoothstep(0.4, 0.6, vTurf.w + 2.0 * vTurf.w * (1.0 - vTurf.w) * (broad.g + broad.a - 1.0));
  float canopy = woods * mix(0.3, 1.0, smoothstep(0.45 * treeMeters, treeMeters, meters));
  vec3 paint = layerAt(ground, ${TileLayer.turf}.0) * vTurf.rgb;
  paint *= mix(vec3(1.0), vec3(${CANOPY_TINT.join(', ')}), canopy);
  vec3 fromEast = layerAt(vec2(local.y, height) / ${TILE_IMAGE_METERS.rock}.0, ${TileLayer.rock}.0);
  // Level rock takes its image from above.
  vec2 along = vec2(local.x, vNormal.z > 0.9 ? local.y : height);
  vec3 fromNorth = layerAt(along / ${TILE_IMAGE_METERS.rock}.0, ${TileLayer.rock}.0);
  float eastward = smoothstep(-0.15, 0.15, abs(vNormal.x) - max(abs(vNormal.y), 0.4));
  // Where the turf is dry, the rock is red.
  vec3 turf = normalize(vTurf.rgb * textureLod(terrain, vec3(0.5, 0.5, ${TileLayer.turf}.0), 12.0).rgb);
  vec3 hue = mix(vec3(0.98, 1.0, 1.04), vec3(1.45, 1.08, 0.82), smoothstep(0.03, 0.13, turf.r - turf.g));
  vec2 slant = vec2(local.x + 0.5 * local.y, height + 0.25 * local.y) / 192.0;
  vec3 rock = mix(mix(fromNorth, fromEast, eastward), layerAt(slant + 0.3 * vast.rg, ${TileLayer.rock}.0), 0.15 + 0.6 * smoothstep(40.0, 400.0, meters));
  rock *= hue * (0.68 + 0.24 * broad.g + 0.1 * fine.b + 0.36 * vast.b);
  paint = mix(paint, layerAt(ground, ${TileLayer.sand}.0) * (1.0 - 0.16 * smoothstep(-0.45, -0.1, depth)), shown.y);
  paint = mix(paint, rock, shown.x);
  // Snow lies on rock too, unless that is steep.
  float snow = shown.z * (1.0 - smoothstep(0.68, 0.74, steepness + 0.35 * fray.x));
  paint = mix(paint, layerAt(ground, ${TileLayer.snow}.0), snow);
  paint = mix(paint, layerAt(ground, ${TileLayer.earth}.0), shown.w);
#if FLAT
  result = vec4(depth > 0.0 ? vWater.rgb : paint, 1.0);
#else
  float sun = 1.0;
  vec3 light = terrainAmbient * (1.0 + 0.35 * shown.x * (1.0 - snow) * steepness);
#if DETAILED
  sun = min(sunThrough(stillShadows, vStill.xyz, STILL_TEXEL), sunThrough(liveShadows, vLive, LIVE_TEXEL));
  light += streetLight(vPoint.xyz, vec3(0.0, 0.0, 1.0));
#endif
  // Patches of light and dark hide the repeats of the images. Rock is lit as if it had crags, and far woods crowns.
  float mottle = 0.17 * (broad.b - 0.5) + 0.1 * (fine.b - 0.5) / (1.0 + 0.004 * meters) + 0.16 * (vast.b - 0.5);
  mottle *= 1.0 - 0.75 * max(snow, shown.y);
  vec2 bumps = broad.rg - 0.5 + (fine.rg - 0.5) / (1.6 + 0.006 * meters) + 1.1 * (vast.rg - 0.5) * smoothstep(300.0, 2500.0, meters);
  float crags = (0.3 + 0.8 * shown.x * (1.0 - 0.6 * snow)) * steepness * dot(bumps, sunDirection.xy);
  crags += max(0.0, canopy - 0.3) * (1.0 - max(snow, shown.x)) * (1.1 * (broad.r - 0.5) + 0.9 * (vast.a - 0.5));
  float sunward = max(0.0, dot(vNormal.xyz, sunDirection) + crags);
  vec3 color = paint * (1.0 + mottle) * min(light + 1.15 * sunlight * sunward * sun, 1.1);
#if SUNKEN
  color *= 1.0 + sun * caustics(local);
#else
  vec2 slope = slopeOfWaves(texture(noise, swellAt(local)), texture(noise, wavesAt(local)), meters);
  if (depth > 0.0) color = openWater(shoal(vWater.rgb, depth), vPoint.xyz / meters, slope);
#endif
  result = vec4(mix(color, vFog.rgb, vFog.a), 1.0);
#endif
}`,
};
