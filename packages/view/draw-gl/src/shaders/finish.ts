// For meshes that have finishes. Elsewhere light multiplies sRGB values, so light here is the square of that, and a
// matte surface is as bright as one without a finish.
import { FINISH_TEXELS, FinishBit, MESH_DATA } from '../mesh-data.ts';
import { GLOW_HALF } from './bloom.ts';
import { FOG_AT, SHADOW_POINTS, SHADOWS, SKY_COLOR, STREET_LIGHT } from './common.ts';
import { MODEL_IMAGE, MODEL_VERTEX } from './model.ts';

/** A slot is an image's tier and layer in one number, or 0 for none. */
const LAYERS_MAX = 4096;

const FINISH_VERTEX = /* glsl */ `
${MODEL_VERTEX}
in vec3 finish;

vec4 finishTexel(int index) {
  return meshTexel(${FINISH_TEXELS} * int(finish.z) + index);
}

float slotOf(float number) {
  vec2 slot = texelFetch(imageTable, ivec2(int(number) & 255, int(number) >> 8), 0).xy;
  return slot.x * ${LAYERS_MAX}.0 + slot.y;
}
`;

/** Needs the three tiers' samplers. `read` samples one of them. */
const mapReader = (read: (tier: string) => string): string => /* glsl */ `
vec3 readMap(float slot, vec2 place, vec3 otherwise) {
#ifdef MAPPED
  if (slot == 0.0) return otherwise;
  int tier = int(slot) / ${LAYERS_MAX};
  vec3 at = vec3(place, int(slot) % ${LAYERS_MAX});
  vec4 texel;
#if SHARPEST_TIER
  if (tier == 3) texel = ${read('sharpestImages')}; else
#endif
  if (tier == 2) texel = ${read('sharpImages')};
  else texel = ${read('previews')};
  return texel.rgb / max(texel.a, 0.004);
#else
  return otherwise;
#endif
}
`;

/** All that falls on a point, in sRGB terms. */
const LIGHTS = /* glsl */ `
struct Lights {
  // Towards the eye.
  vec3 view;
  // From all around, from outdoor lamps, and from the sun and the room's lamps on a face that is turned to them.
  vec3 ambient, street, sun, lamp;
  // The share of the sun that is not shadowed.
  float open;
  vec3 most;
};

vec3 square(vec3 color) {
  return color * color;
}

float peakOf(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

// What a light adds to the ambient, in linear terms.
vec3 added(vec3 light, Lights lights) {
  return max(square(min(lights.ambient + light, 1.0)) - square(lights.ambient), 0.0);
}

vec3 matteLight(Lights lights, vec3 normal, float occlusion) {
  vec3 sun = lights.sun * lights.open * max(0.0, dot(normal, sunDirection));
  vec3 lamp = lights.lamp * max(0.0, 0.5 + dot(normal, vToLamp.xyz)) / 1.5;
  return min(lights.ambient * sqrt(occlusion) + lights.street + sun + lamp, lights.most);
}
`;

const PHYSICAL = /* glsl */ `
uniform sampler2D noise;

// What a mirror would show: the sky with its clouds, over a line of hills and the ground. Indoors it is walls and a floor.
vec3 surroundings(vec3 direction, float roughness, Lights lights) {
  float blur = 0.015 + 1.3 * roughness * roughness;
  float sharp = 1.0 - smoothstep(0.15, 0.6, roughness);
  vec3 sky = mix(mix(zenith, horizon, 0.45) + 0.1 * glow, skyColor(direction), 1.0 - roughness * roughness);
  float skyline = 0.0, mottle = 1.0;
#if FINE_LIGHT
  vec2 overhead = direction.xy / (abs(direction.z) + 0.25) * 0.16 + vec2(cloudShift, 0.0);
  float density = textureLod(noise, overhead, 1.0 + 6.0 * roughness).b + 0.5 * (clouds - 0.5);
  float cover = smoothstep(0.5, 0.7, density) * smoothstep(0.0, 0.2, direction.z) * min(1.0, 20.0 * clouds);
  sky = mix(sky, horizon * 0.6 + sunlight * 0.75, 0.85 * cover * (1.0 - veil));
  skyline = sharp * 0.35 * (textureLod(noise, 0.12 * direction.xy, 1.0 + 6.0 * roughness).b - 0.35);
  mottle += sharp * 1.3 * (textureLod(noise, 2.0 * overhead - 2.0 * vec2(cloudShift, 0.0), 6.0 * roughness).b - 0.5);
#endif
  // A real sky is brighter and paler than the one that is drawn, which would turn gold green.
  sky = 1.14 * mix(sky, vec3(dot(sky, vec3(0.3, 0.5, 0.2))), 0.2 + 0.5 * roughness);
  vec3 ground = vec3(0.56, 0.5, 0.4) * min(terrainAmbient + sunlight * (0.3 + max(sunDirection.z, 0.0)), 1.0);
  float floorShade = mottle * (1.0 - 0.55 * sharp * smoothstep(-0.45, 0.0, direction.z));
  ground *= floorShade;
  float above = smoothstep(-blur, blur, direction.z - skyline);
  // The night is lit more brightly than its sky is, and metal must not be lost in it.
  vec3 outdoors = mix(square(ground), max(square(sky), square(modelAmbient)), above);
  vec3 room = roomAmbient + lights.lamp * (0.45 + 0.3 * dot(direction, vToLamp.xyz));
  return mix(square(room * mix(0.65 * floorShade, 1.05 * mottle, above)), outdoors, vPoint.w) + 0.5 * square(lights.street);
}

// GGX, with Hammon's form of Smith's visibility and Schlick's Fresnel, for a light that makes a white face 1.
vec3 highlight(vec3 normal, vec3 view, vec3 towards, vec3 reflectance, float roughness) {
  vec3 halfway = normalize(view + towards + 1e-6);
  float alpha = max(roughness * roughness, 0.012);
  float lit = max(dot(normal, towards), 0.0), seen = max(dot(normal, view), 0.02), along = max(dot(normal, halfway), 0.0);
  float spread = alpha / (along * along * (alpha * alpha - 1.0) + 1.0);
  float visibility = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
  float grazing = pow(1.0 - clamp(dot(view, halfway), 0.0, 1.0), 5.0);
  return spread * spread * visibility * lit * mix(reflectance, vec3(1.0), grazing);
}

void shadePhysical(vec3 base, vec3 normal, Lights lights, out vec3 diffuse, out vec3 shine) {
  vec3 factors = finishTexel(3).xyz;
  vec3 mapped = readMap(vMaps.z, placeOf(2), vec3(1.0));
  float metal = factors.x * mapped.b, roughness = factors.y * mapped.g;
  float occlusion = mix(1.0, readMap(vMaps.w, placeOf(3), vec3(1.0)).r, factors.z);
  // Where the normal turns within a pixel, a sharp highlight would sparkle.
  vec3 across = dFdx(normal), up = dFdy(normal);
  roughness = min(1.0, pow(pow(roughness, 4.0) + min(0.25 * (dot(across, across) + dot(up, up)), 0.1), 0.25));

  vec3 reflectance = mix(vec3(0.04), base, metal);
  // Karis's fit of how much of its surroundings a surface mirrors.
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float edge = min(fit.x * fit.x, exp2(-9.28 * max(dot(normal, lights.view), 0.0))) * fit.x + fit.y;
  vec2 shares = vec2(-1.04, 1.04) * edge + fit.zw;
  vec3 mirrored = reflectance * shares.x + max(shares.y, 0.0);
  vec3 direction = normalize(mix(reflect(-lights.view, normal), normal, roughness * roughness * 0.8));
  shine = mirrored * occlusion * surroundings(direction, roughness, lights);
  shine += lights.open * added(lights.sun, lights) * highlight(normal, lights.view, sunDirection, reflectance, roughness);
  // A lamp is no point, so its highlight is never as sharp as the sun's.
  float soft = max(roughness, 0.2);
  if (vPoint.w < 1.0) shine += added(lights.lamp, lights) * highlight(normal, lights.view, vToLamp.xyz, reflectance, soft);
  for (int i = 0; i < int(lampCount); i++) {
    vec3 towards = lampPlaces[i].xyz - vPoint.xyz;
    vec3 light = vPoint.w * lampLight(i, towards, normalize(towards));
    if (peakOf(light) > 0.0)
      shine += light * (light + 2.0 * lights.ambient) * highlight(normal, lights.view, normalize(towards), reflectance, soft);
  }

  // The sky tints what faces up, and the ground what faces down.
  vec3 tint = mix(vec3(0.92, 0.86, 0.76), 0.7 + 0.4 * mix(zenith, horizon, 0.5) / (peakOf(horizon) + 0.01), 0.5 + 0.5 * normal.z);
  lights.ambient *= mix(vec3(1.0), min(tint, 1.15) * 1.06, vPoint.w);
  // What rough metal scatters more than once comes back as if it were matte.
  float matte = (1.0 - metal) * (1.0 - peakOf(mirrored)) + 0.45 * metal * roughness * roughness;
  diffuse = base * matte * square(matteLight(lights, normal, occlusion));
}
`;

const TOON = /* glsl */ `
void shadeToon(vec3 base, vec3 normal, Lights lights, out vec3 diffuse, out vec3 shine) {
  vec4 shade = finishTexel(3), matcap = finishTexel(4), rim = finishTexel(5), more = finishTexel(6);
  shade.rgb *= square(readMap(vMaps.z, placeOf(2), vec3(1.0)) * tint);
  vec2 facing = vec2(dot(normal, sunDirection), dot(normal, vToLamp.xyz)) + shade.w;
  vec2 lit = clamp(0.5 + 0.5 * facing / max(1.0 - matcap.w, 0.01), 0.0, 1.0);
  lights.ambient = min(lights.ambient + lights.street, 1.0);
  vec3 sun = added(lights.sun, lights) * mix(0.3, 1.0, lights.open), lamp = added(lights.lamp, lights);
  diffuse = base * square(lights.ambient) + mix(shade.rgb, base, lit.x * lights.open) * sun + mix(shade.rgb, base, lit.y) * lamp;

  vec3 right = normalize(vec3(-lights.view.y, lights.view.x, 0.0) + 1e-6);
  vec2 onSphere = 0.5 + 0.495 * vec2(dot(right, normal), -dot(cross(lights.view, right), normal));
  shine = matcap.rgb * square(readMap(vMaps.w, onSphere, vec3(0.0)));
  shine += rim.rgb * pow(clamp(1.0 - dot(normal, lights.view) + more.x, 1e-6, 1.0), max(rim.w, 1e-4));
  shine *= mix(vec3(1.0), square(lights.ambient) + sun + lamp, more.y);
}
`;

/** With `vUv` and `vImage`, they are as many as there may be. */
const varyings = (way: 'in' | 'out'): string => /* glsl */ `
// Alpha is negative for a solid surface.
${way} vec4 vColor;
// With the share of daylight.
${way} vec4 vPoint;
// Each ends with one of the second u and v.
${way} vec4 vNormal, vToLamp;
// The room's lamplight in 255ths as one number, the same for the tint, the luminosity, and the finish's first texel.
flat ${way} vec4 vLook;
// The slots of the normal and emissive maps, and of the two that the kind of finish has.
flat ${way} vec4 vMaps;
`;

export const finishShaders = {
  vert: /* glsl */ `
${FINISH_VERTEX}${varyings('out')}
void main() {
  vec3 point, facing;
  placeVertex(point, facing);
  gl_Position = viewProjection * vec4(point, 1.0);
  vec4 lamp = instanceTexel(0), look = instanceTexel(1), maps = finishTexel(0);
  vColor = vec4(paint.rgb, colorUnder(look).a);
  vPoint = vec4(point, lamp.a);
  vNormal = vec4(facing, finish.x);
  vToLamp = vec4(look.xyz, finish.y);
  float lampBytes = dot(floor(255.0 * min(lamp.rgb, 1.0)), vec3(65536.0, 256.0, 1.0));
  vLook = vec4(lampBytes, 16777215.0 + min(look.w, 0.0), surface.x / 255.0, ${FINISH_TEXELS}.0 * finish.z);
  vMaps = vec4(slotOf(maps.x), slotOf(maps.y), slotOf(maps.z), slotOf(maps.w));
}`,
  frag: /* glsl */ `
precision highp int;
${MODEL_IMAGE}${MESH_DATA}${SKY_COLOR}${FOG_AT}${SHADOW_POINTS}${SHADOWS}${STREET_LIGHT}${varyings('in')}
${mapReader((tier) => `texture(${tier}, at, MIP_BIAS)`)}${LIGHTS}
out vec4 result;
int bits;
vec3 tint;

vec4 finishTexel(int index) {
  return meshTexel(int(vLook.w) + index);
}

vec3 colorOf(float bytes) {
  return vec3(ivec3(int(bytes) >> 16, int(bytes) >> 8, int(bytes)) & 255) / 255.0;
}

vec2 placeOf(int map) {
  return (bits & (${FinishBit.second} << map)) != 0 ? vec2(vNormal.w, vToLamp.w) : wrappedUv();
}

#ifdef PHYSICAL
${PHYSICAL}
#endif
#ifdef TOON
${TOON}
#endif

// The tangents are found from how the texture lies across the pixel.
vec3 bend(vec3 normal, float scale) {
  vec2 place = placeOf(0), acrossUv = dFdx(place), upUv = dFdy(place);
  vec3 across = dFdx(vPoint.xyz), up = dFdy(vPoint.xyz);
  float side = sign(acrossUv.x * upUv.y - upUv.x * acrossUv.y);
  vec3 alongU = side * (across * upUv.y - up * acrossUv.y), alongV = side * (up * acrossUv.x - across * upUv.x);
  alongU -= normal * dot(normal, alongU);
  vec3 tangent = alongU * inversesqrt(max(dot(alongU, alongU), 1e-36));
  // Green is up in the image, where v runs down.
  vec3 bitangent = cross(normal, tangent);
  bitangent *= -sign(dot(bitangent, alongV));
  vec3 mapped = 2.0 * readMap(vMaps.x, place, vec3(0.5, 0.5, 1.0)) - 1.0;
  return normalize(scale * (mapped.x * tangent + mapped.y * bitangent) + max(mapped.z, 0.01) * normal);
}

Lights lightsAt(vec3 surface, vec3 normal) {
  vec3 point = vPoint.xyz;
  float daylight = vPoint.w;
  Lights lights;
  lights.view = normalize(-point);
  lights.ambient = mix(roomAmbient, modelAmbient * (0.97 + 0.12 * normal.z + 0.07 * dot(normal, sunDirection)), daylight);
  lights.street = daylight * streetLight(point, normal);
  lights.sun = daylight * sunlight;
  lights.lamp = colorOf(vLook.x);
  lights.open = sunThrough(stillShadows, inStillMap(point, surface), STILL_TEXEL);
#if FINE_LIGHT
  // A toon's shade is drawn by its author, and its own shadow would blotch that.
  if ((bits & ${FinishBit.toon}) == 0) lights.open = min(lights.open, sunThrough(liveShadows, inLiveMap(point, surface), LIVE_TEXEL));
#endif
  lights.most = vec3(1.0);
#ifdef PIECE
  lights.most += 0.7 * min(lights.street, 1.0);
#endif
  return lights;
}

void main() {
  vec4 texel = readImage(), emissive = finishTexel(1), folded = finishTexel(2);
  bits = int(folded.w);
  tint = colorOf(vLook.y);
  bool isSolid = vColor.a < 0.0;
  vec3 base = square(tint * texel.rgb / max(texel.a, 0.004)) * max(square(vColor.rgb) - folded.rgb, 0.0);
  vec3 surface = normalize(vNormal.xyz), normal = surface;
#ifdef MAPPED
  if (vMaps.x > 0.0) normal = bend(surface, emissive.w);
  if (finishTexel(0).y > 0.0) emissive.rgb *= square(readMap(vMaps.y, placeOf(1), vec3(0.0)));
#endif
  emissive.rgb *= square(tint);
  Lights lights = lightsAt(surface, normal);
  vec3 diffuse, shine = vec3(0.0);
#ifdef PHYSICAL
  if ((bits & ${FinishBit.physical}) != 0) shadePhysical(base, normal, lights, diffuse, shine); else
#endif
#ifdef TOON
  if ((bits & ${FinishBit.toon}) != 0) shadeToon(base, normal, lights, diffuse, shine); else
#endif
  diffuse = base * square(min(matteLight(lights, normal, 1.0) + vLook.z, lights.most));
  if (isSolid && texel.a < CUTOFF) discard;

  float opacity = isSolid ? 1.0 : texel.a * vColor.a;
  // Glass shines in full, though what is wholly clear does not.
  vec3 light = (diffuse + emissive.rgb) * opacity * opacity + shine * min(1.0, 12.0 * opacity * opacity);
  // What is too bright keeps its hue, and pales a little.
  float peak = max(peakOf(light), 1.0);
  vec3 color = sqrt(mix(light / peak, vec3(1.0), 0.12 * (peak - 1.0) / (peak + 5.0)));
  vec4 haze = fogAt(vPoint.xyz);
  haze.a *= vPoint.w;
  float spill = (bits & ${FinishBit.blooms}) == 0 ? 0.0 : peakOf(emissive.rgb) + 0.4 * max(peakOf(shine) - 1.0, 0.0);
  spill *= (1.0 - haze.a) * (1.0 - haze.a);
  result = vec4(mix(color, haze.rgb * opacity, haze.a), isSolid ? ${GLOW_HALF} / (${GLOW_HALF} + spill) : opacity);
}`,
};

/** The back of a hull that stands off a toon's surface. */
export const outlineShaders = {
  vert: /* glsl */ `
${FINISH_VERTEX}${SKY_COLOR}${FOG_AT}
uniform sampler2DArray previews, sharpImages, sharpestImages;
${mapReader((tier) => `textureLod(${tier}, at, 0.0)`)}
// In linear terms: what multiplies the image, and what is added to that.
out vec3 vLit, vOwn;
out vec4 vFog;

void main() {
  vec3 point, facing;
  placeVertex(point, facing);
  vec4 more = finishTexel(6), ink = finishTexel(7), lamp = instanceTexel(0);
  float pictureMeters = 2.0 * ${Math.tan(Math.PI / 6).toFixed(4)} * length(point);
  float width = (more.z < 0.0 ? -more.z * pictureMeters : more.z) * readMap(slotOf(more.w), vUv, vec3(1.0)).g;
  gl_Position = more.z == 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : viewProjection * vec4(point + width * facing, 1.0);
  vec3 lit = colorUnder(instanceTexel(1)).rgb * min(mix(roomAmbient + lamp.rgb, modelAmbient + 0.6 * sunlight, lamp.a), 1.0);
  vLit = ink.rgb * ink.w * lit * lit;
  vOwn = ink.rgb * (1.0 - ink.w);
  vFog = fogAt(point) * vec4(1.0, 1.0, 1.0, lamp.a);
}`,
  frag: /* glsl */ `
${MODEL_IMAGE}
in vec3 vLit, vOwn;
in vec4 vFog;
out vec4 result;

void main() {
  vec4 texel = readImage();
  if (texel.a < CUTOFF) discard;
  texel /= texel.a;
  result = vec4(mix(sqrt(vOwn + vLit * texel.rgb * texel.rgb), vFog.rgb, vFog.a), 1.0);
}`,
};
