// A program has at most 8 varyings, which is all that Firefox allows when it resists fingerprinting. A `flat` one has
// the same value at all three corners, so it does not matter which of them the device takes it from.
import type { Preset } from '@portalspace/frame';
import { FRAME_BLOCK } from '../frame-block.ts';

/** Starts every shader. `FLAT` leaves out light, shadow, fog and water. */
function preamble(preset: Preset, flat: boolean): string {
  return `#version 300 es
precision highp float;
precision highp sampler2D;
precision mediump sampler2DArray;
precision highp sampler2DShadow;
#define FLAT ${Number(flat)}
#define FINE_LIGHT ${Number(preset.fineLight)}
#define SHARPEST_TIER ${Number(preset.imageTiers[2].layers > 0)}
// Without anisotropy, surfaces seen at a slant would be a blur.
const float MIP_BIAS = ${preset.anisotropy > 1 ? '0.0' : '-0.7'};
const float STILL_TEXEL = ${(1 / preset.stillShadows.pixels).toFixed(9)};
const float LIVE_TEXEL = ${(1 / preset.liveShadows.pixels).toFixed(9)};
const float SHADOW_TEXEL_METERS = ${((2 * preset.stillShadows.radiusMeters) / preset.stillShadows.pixels).toFixed(4)};
const float DETAIL_METERS = ${preset.detailedTerrainMeters.toFixed(1)};
${FRAME_BLOCK}`;
}

export const SKY_COLOR = /* glsl */ `
vec3 skyColor(vec3 direction) {
  float down = 1.0 - max(direction.z, 0.0);
  float low = down * down * down * down;
  float sunward = max(dot(direction, sunDirection), 0.0);
  sunward *= sunward;
  sunward *= sunward;
  return mix(zenith, horizon, low) + glow * sunward * (0.35 * low + 0.5 * sunward * sunward);
}
`;

/** Needs `SKY_COLOR`. Points are relative to the eye. */
export const FOG_AT = /* glsl */ `
// At the end of the view things take the colour of the sky behind them, so that none is seen to appear.
vec4 fogAt(vec3 point) {
  float meters = length(point);
  float haze = clamp((meters - fog.x) / (fog.y - fog.x), 0.0, 1.0);
  float end = smoothstep(fog.z, fog.w, length(point.xy));
  vec3 direction = point / max(meters, 0.001);
  return vec4(skyColor(normalize(vec3(direction.xy, direction.z * end + 1e-6))), 1.0 - (1.0 - haze) * (1.0 - end));
}
`;

/**
 * For the corners of a grid. SwiftShader does not interpolate across a triangle that has a corner at a depth of about 0,
 * as a level view from a line of the grid gives it. Such a corner is moved 2 cm along the view.
 */
export const CLIP_OF = /* glsl */ `
vec4 clipOf(vec3 point) {
  vec4 clip = viewProjection * vec4(point, 1.0);
  vec3 forward = vec3(viewProjection[0].w, viewProjection[1].w, viewProjection[2].w);
  return abs(clip.w) < 0.01 ? viewProjection * vec4(point + 0.02 * forward, 1.0) : clip;
}
`;

/** For vertex shaders. */
export const FOG = `\nout vec4 vFog;\n${FOG_AT}`;

/** Where a point is in each shadow map. Stepping off the surface keeps it from shadowing itself. */
export const SHADOW_POINTS = /* glsl */ `
vec3 inStillMap(vec3 point, vec3 normal) {
  return (stillMatrix * vec4(point + SHADOW_TEXEL_METERS * (1.2 * normal + sunDirection), 1.0)).xyz * 0.5 + 0.5;
}

vec3 inLiveMap(vec3 point, vec3 normal) {
  return (liveMatrix * vec4(point + 0.06 * (normal + 2.0 * sunDirection), 1.0)).xyz * 0.5 + 0.5;
}
`;

/** For fragment shaders. */
export const SHADOWS = /* glsl */ `
uniform sampler2DShadow stillShadows, liveShadows;

float sunThrough(sampler2DShadow map, vec3 at, float texel) {
  vec2 fromCenter = abs(at.xy - 0.5);
  float rim = max(fromCenter.x, fromCenter.y);
  if (rim >= 0.5) return 1.0;
#if FINE_LIGHT
  vec3 a = vec3(0.9 * texel, 0.3 * texel, 0.0);
  vec3 b = vec3(-a.y, a.x, 0.0);
  float lit = 0.25 * (textureLod(map, at + a, 0.0) + textureLod(map, at - a, 0.0)
    + textureLod(map, at + b, 0.0) + textureLod(map, at - b, 0.0));
#else
  float lit = textureLod(map, at, 0.0);
#endif
  return max(lit, rim * 12.0 - 5.0);
}
`;

export const STREET_LIGHT = /* glsl */ `
// The formula that lights rooms.
vec3 lampLight(int i, vec3 towards, vec3 normal) {
  float meters = length(towards);
  float strength = lampColors[i].a * max(0.0, 1.0 - meters / lampPlaces[i].w) / max(1.0, meters * meters);
  // A spotlight fades over the outer part of its cone.
  float within = (-dot(towards, lampCones[i].xyz) / meters - lampCones[i].w) / (1.0 - lampCones[i].w);
  return clamp(2.0 * within, 0.0, 1.0) * lampColors[i].rgb * min(1.0, strength * max(0.0, 0.5 + dot(towards, normal) / meters) / 1.5);
}

vec3 streetLight(vec3 point, vec3 normal) {
  vec3 light = vec3(0.0);
  for (int i = 0; i < int(lampCount); i++) light += lampLight(i, lampPlaces[i].xyz - point, normal);
  return light;
}
`;

/** A pair of shaders, ready to compile with these switches. */
export function programOf(
  { preset, flat }: { preset: Preset; flat: boolean },
  { vert, frag }: { vert: string; frag: string },
  switches: Record<string, boolean> = {},
): { vert: string; frag: string } {
  const defines = Object.entries(switches).map(([name, on]) => `#define ${name} ${Number(on)}\n`);
  const head = preamble(preset, flat) + defines.join('');
  return { vert: head + vert, frag: head + frag };
}
