import { PLANE_DEPTH_SCALE, RIPPLES_MAX } from '@portalspace/frame';
import { TILE_DEPTH_METERS } from '@portalspace/space/scene';
import { CLIP_OF, FOG_AT, SHADOW_POINTS, SHADOWS, SKY_COLOR } from './common.ts';

// The surface of deep water. `NEAR` reads the pictures of what it mirrors and of what is on its other side, and `BELOW`
// is for an eye under it. Every scale repeats a whole number of times in a chunk, so the waves run on across its borders.

export const RIPPLES = Array.from({ length: RIPPLES_MAX }, (_, i) => `ripple${i}`);

/** For the ground under water: the net of light that the waves throw on it, as a factor of the sun's. */
export const CAUSTICS = /* glsl */ `
#if SUNKEN
uniform float waterHeight;

float caustics(vec2 local) {
  float a = texture(noise, local / 8.0 + waveShift * vec2(7.0, 4.0)).r;
  float b = texture(noise, local.yx / 6.0 - waveShift * vec2(5.0, 9.0)).g;
  float line = max(0.0, 1.0 - 4.5 * abs(a - b));
  float depth = waterHeight - vPoint.z;
  float strength = smoothstep(0.0, 0.5, depth) / (1.0 + 0.15 * max(depth, 0.0) + 0.002 * dot(vPoint.xy, vPoint.xy));
  return strength * (0.55 * line * line * line - 0.15) * sunlight.g;
}
#endif
`;

/** Needs `SKY_COLOR`. The surface of deep water shares it with tiles, whose far water is only paint. */
export const OPEN_WATER = /* glsl */ `
vec2 swellAt(vec2 local) {
  return mat2(2.0, 1.0, -1.0, 2.0) * local / 192.0 + waveShift * vec2(2.0, -1.0);
}

vec2 wavesAt(vec2 local) {
  return local / vec2(24.0, 16.0) + waveShift * vec2(4.0, 6.0);
}

// Far waves are left out, since their repeats would line up.
vec2 slopeOfWaves(vec4 swell, vec4 waves, float meters) {
  return (0.7 * (swell.rg - 0.5) + (waves.rg - 0.5)) * (1.0 - 0.85 * smoothstep(150.0, 900.0, meters));
}

// Shallows are paler and greener.
vec3 shoal(vec3 paint, float depth) {
  return mix(paint, vec3(0.3, 0.78, 0.8), 0.75 * exp(-0.3 * max(depth, 0.0)));
}

vec3 lightOnWater(float sun) {
  return min(terrainAmbient + sunlight * max(sunDirection.z, 0.0) * (0.5 + 0.5 * sun), 1.0);
}

vec3 bodyOfWater(vec3 paint, vec2 slope, float sun) {
  return paint * lightOnWater(sun) * (0.62 + 0.25 * dot(slope, sunDirection.xy));
}

// The sky that it mirrors, and how strongly.
vec4 skyInWater(vec3 view, vec2 slope) {
  vec3 reflected = reflect(view, normalize(vec3(0.3 * slope, 1.0)));
  reflected.z = abs(reflected.z);
  float glancing = 1.0 - mix(abs(view.z), reflected.z, 0.7);
  float shine = 0.05 + 0.8 * glancing * glancing * glancing * (0.4 + 0.6 * glancing);
  return vec4(skyColor(normalize(reflected + vec3(0.0, 0.0, 0.05))), shine);
}

vec3 shineOn(vec3 body, vec4 mirrored, vec3 view, vec2 slope, float sun) {
  vec3 color = mix(body * (1.0 + 0.22 * dot(slope, view.xy)), mirrored.rgb * vec3(0.9, 0.96, 1.0), mirrored.a);
  // The sun catches steeper facets than the mirror does, which draws its glitter out into a path.
  float sunward = max(dot(reflect(view, normalize(vec3(0.55 * slope, 1.0))), sunDirection), 0.0);
  float unveiled = (1.0 - veil) * (1.0 - 0.8 * smoothstep(0.6, 1.0, clouds));
  return color + sunlight * sun * unveiled * (2.2 * pow(sunward, 500.0) + 0.3 * pow(sunward, 60.0));
}

vec3 openWater(vec3 paint, vec3 view, vec2 slope) {
  return shineOn(bodyOfWater(paint, slope, 1.0), skyInWater(view, slope), view, slope, 1.0);
}
`;

export const waterShaders = {
  vert: /* glsl */ `
${CLIP_OF}
in vec3 position;
in vec4 normal, types, tilings, masks, roads, corner;
uniform vec3 origin;
uniform sampler2DArray terrain;
out vec3 vPoint, vPaint, vClip;
// Metres east and north, and the depth. Only the sheets of tiles know theirs, and say so with a normal of nothing.
out vec3 vLocal;

void main() {
  vPoint = origin + position;
  gl_Position = clipOf(vPoint);
  vClip = gl_Position.xyw;
  vLocal = vec3(position.xy, normal.z == 0.0 ? ${TILE_DEPTH_METERS}.0 * normal.w * abs(normal.w) : 1e3);
  vPaint = textureLod(terrain, vec3(0.5, 0.5, corner.z), 12.0).rgb;
}`,
  frag: /* glsl */ `
${SKY_COLOR}${FOG_AT}${SHADOW_POINTS}${SHADOWS}${OPEN_WATER}
uniform sampler2D noise;
in vec3 vPoint, vPaint, vClip;
in vec3 vLocal;
out vec4 result;

// The bed does not show through this many metres.
const float DEEP = 12.0;
// How fast each colour is lost, for a metre of water.
const vec3 ABSORPTION = vec3(0.46, 0.19, 0.14);

#if NEAR
uniform sampler2D mirror, through, throughDepths;
uniform mat3 pictureToWorld;
uniform vec4 plane;
uniform float height, strength, reach;
uniform vec3 ${RIPPLES.join(', ')};

vec2 ringsOf(vec3 ripple) {
  if (ripple.z == 0.0) return vec2(0.0);
  vec2 away = vPoint.xy - ripple.xy;
  float meters = length(away) + 0.001;
  float left = max(0.0, 1.0 - meters / (1.6 + 1.5 * ripple.z));
  return away / meters * left * left * sin(11.0 * meters - waveShift * ${(400 * Math.PI).toFixed(3)});
}

// How far under the surface the thing in one pixel of the picture is.
float depthIn(vec2 pixel, vec2 size) {
  pixel = clamp(pixel, vec2(0.0), size - 1.0);
  vec3 ray = pictureToWorld * vec3(2.0 * (pixel + 0.5) / size - 1.0, 1.0);
  float nearness = texelFetch(throughDepths, ivec2(pixel), 0).r / ${PLANE_DEPTH_SCALE} - dot(plane.xyz, ray);
  return nearness < 0.0 ? clamp(vPoint.z - ray.z * plane.w / nearness, -0.1, DEEP) : DEEP;
}

float depthAt(vec2 at) {
  vec2 size = vec2(textureSize(throughDepths, 0));
  vec2 pixel = floor(at * size - 0.5), share = at * size - 0.5 - pixel;
  vec2 left = vec2(depthIn(pixel, size), depthIn(pixel + vec2(0.0, 1.0), size));
  vec2 right = vec2(depthIn(pixel + vec2(1.0, 0.0), size), depthIn(pixel + 1.0, size));
  vec2 column = mix(left, right, share.x);
  return max(0.0, mix(column.x, column.y, share.y));
}
#endif

void main() {
  float meters = length(vPoint);
  vec3 view = vPoint / meters;
  vec4 swell = texture(noise, swellAt(vLocal.xy));
  vec4 waves = texture(noise, wavesAt(vLocal.xy));
  vec2 slope = slopeOfWaves(swell, waves, meters);
  float sun = 1.0;
#if NEAR
  vec4 chop = texture(noise, mat2(4.0, -3.0, 3.0, 4.0) * vLocal.xy / 32.0 - waveShift * vec2(9.0, 14.0));
  slope += 0.9 * (chop.gr - 0.5);
#if FINE_LIGHT
  slope += 0.6 * (texture(noise, vLocal.yx / vec2(2.0, 3.0) + waveShift * vec2(19.0, -13.0)).rg - 0.5);
#endif
  // Wind ruffles the water in patches.
  slope *= 0.5 + 1.1 * swell.b;
  vec2 rings = vec2(0.0);
  if (ripple0.z > 0.0) rings = ${RIPPLES.map((name) => `ringsOf(${name})`).join(' + ')};
  slope += 1.3 * rings;
  vec2 at = 0.5 + 0.5 * vClip.xy / vClip.z;
#endif
  vec4 haze = fogAt(vPoint);

#if BELOW
  // The world above shows in a window overhead. Beyond its rim the surface mirrors the murk.
  float steepness = dot(view, normalize(vec3(0.7 * slope, 1.0)));
  vec3 above = texture(through, at + 0.07 * slope).rgb * vec3(0.8, 1.0, 0.95) + 0.45 * horizon;
  vec3 color = mix(horizon * (1.25 + 1.1 * slope.x), above, 0.08 + 0.87 * smoothstep(0.3, 0.52, steepness));
  color += sunlight * pow(max(dot(normalize(view + vec3(0.5 * slope, 0.0)), sunDirection), 0.0), 60.0);
#else
#if NEAR && FINE_LIGHT
  sun = sunThrough(stillShadows, inStillMap(vPoint, vec3(0.0)), STILL_TEXEL);
#endif
  vec3 color = bodyOfWater(shoal(vPaint, vLocal.z), slope, sun);
  vec4 mirrored = skyInWater(view, slope);
  float foam = 0.0;
#if NEAR
  float nearby = strength * (1.0 - smoothstep(0.45 * reach, reach, meters));
  float depth = depthAt(at);
  float bend = min(depth, 1.0);
  vec2 bent = at + slope * bend * 0.24 / (meters + 4.0);
  float bentDepth = depthAt(bent);
  vec3 clarity = exp(-ABSORPTION * bentDepth * (1.0 + 0.5 / max(abs(view.z), 0.3)));
  color = mix(color, texture(through, bent).rgb, nearby * clarity * (1.0 - smoothstep(0.5 * DEEP, DEEP, bentDepth)));

  vec2 shaken = vec2(1.0 - at.x, at.y) + slope * bend * vec2(0.022, 0.05) * (0.25 + 12.0 / (meters + 16.0));
  float isLevel = 1.0 - smoothstep(0.1, 0.5, abs(vPoint.z - height));
  mirrored.rgb = mix(mirrored.rgb, texture(mirror, shaken).rgb, nearby * isLevel);
  mirrored.a *= mix(1.0, smoothstep(0.0, 0.25, depth), nearby);

  // A line of foam laps at the edge, and a fainter one follows it in.
  float tide = waveShift * ${(100 * Math.PI).toFixed(3)} + 9.0 * swell.b;
  float edge = depth + 0.16 * (waves.b - 0.5) + 0.1 * (chop.a - 0.5);
  float lip = 1.0 - smoothstep(0.02, 0.085 + 0.03 * sin(tide), edge);
  float follower = smoothstep(0.75, 1.0, sin(19.0 * edge + tide)) * (1.0 - smoothstep(0.1, 0.45, edge));
  foam = nearby * smoothstep(0.0, 0.025, depth) * max(lip, 0.55 * follower) * (0.25 + 0.75 * smoothstep(0.3, 0.6, chop.a));
  foam += 0.1 * max(0.0, rings.x + rings.y);
#endif
  color = mix(shineOn(color, mirrored, view, slope, sun), lightOnWater(sun), 0.8 * foam);
#endif
  result = vec4(mix(color, haze.rgb, haze.a), 1.0);
}`,
};
