// A texture for each mesh that has finishes or morph targets. It holds the finishes, then for each vertex the run of
// texels that its morph entries take, then those entries.
import type { Finish, FinishMap, Vec3 } from '@portalspace/space';
import { type Mesh, type MeshFinishes, MORPH_FLOATS } from '@portalspace/space/scene';
import { createBoundTexture, Unit } from './context.ts';

const TEXELS_WIDE = 2048;
export const FINISH_TEXELS = 8;
/** Of the number that follows a finish's `glowInColor`. `second` and the three after it are for its four maps. */
export const FinishBit = { physical: 1, toon: 2, blooms: 4, second: 8 } as const;

export const MESH_DATA = /* glsl */ `
uniform sampler2D meshData;

vec4 meshTexel(int at) {
  return texelFetch(meshData, ivec2(at & ${TEXELS_WIDE - 1}, at >> ${Math.log2(TEXELS_WIDE)}), 0);
}
`;

export interface MeshData {
  /** The texel of the first vertex. */
  morphsAt: number;
  bind(): void;
  destroy(): void;
}

/** What some of a mesh's finishes have. */
export interface Traits {
  hasPhysical: boolean;
  hasToon: boolean;
  hasMaps: boolean;
  hasOutline: boolean;
  blooms: boolean;
}

const blooms = (finish: Finish): boolean =>
  Math.max(...finish.emissive) > 0 || (finish.kind === 'physical' && finish.metal > 0);

const knownTraits = new WeakMap<Finish[], Traits>();

export function traitsOf({ table }: MeshFinishes): Traits {
  if (!knownTraits.has(table))
    knownTraits.set(table, {
      hasPhysical: table.some(({ kind }) => kind === 'physical'),
      hasToon: table.some(({ kind }) => kind === 'toon'),
      hasMaps: table.some(({ maps }) => Object.keys(maps).length > 0),
      hasOutline: table.some((finish) => finish.kind === 'toon' && (finish.outline?.width ?? 0) > 0),
      blooms: table.some(blooms),
    });
  return knownTraits.get(table)!;
}

/** The shaders take the square of an sRGB value for its light, which is cheap and near enough. */
function squared(linear: Vec3): number[] {
  const peak = Math.max(1, ...linear);
  return linear.map((light) => peak * Math.max(0, 1.055 * Math.max(0, light / peak) ** (1 / 2.4) - 0.055) ** 2);
}

/** In the order that `shaders/finish.ts` reads. */
function texelsOf(finish: Finish): number[] {
  const maps: (FinishMap | undefined)[] = [finish.maps.normal, finish.maps.emissive];
  if (finish.kind === 'toon') maps.push(finish.maps.shade, finish.maps.matcap);
  else maps.push(finish.maps.metalRough, finish.maps.occlusion);
  const seconds = maps.reduce((bits, map, i) => bits | (map?.isSecond ? FinishBit.second << i : 0), 0);
  const common = [
    maps.map((map) => map?.image ?? 0),
    [...squared(finish.emissive), finish.normalScale],
    [...squared(finish.glowInColor), FinishBit[finish.kind] | (blooms(finish) ? FinishBit.blooms : 0) | seconds],
  ].flat();
  if (finish.kind === 'physical') return [...common, finish.metal, finish.roughness, finish.occlusionStrength];
  const { shade, shift, toony, matcap, rim, outline } = finish;
  const width = outline ? outline.width * (outline.isOnScreen ? -1 : 1) : 0;
  return [
    common,
    [...squared(shade), shift],
    [...squared(matcap), toony],
    [...squared(rim.color), rim.power],
    [rim.lift, rim.lightingMix, width, finish.maps.outlineWidth?.image ?? 0],
    outline ? [...squared(outline.color), outline.lightingMix] : [],
  ].flat();
}

export function uploadMeshData(gl: WebGL2RenderingContext, { finishes, morphs }: Mesh): MeshData | undefined {
  if (!finishes && !morphs) return undefined;
  // Finish 0 is all zeros, for plain vertices.
  const morphsAt = FINISH_TEXELS * (1 + (finishes?.table.length ?? 0));
  const entriesAt = morphsAt + (morphs ? morphs.starts.length - 1 : 0);
  const texels = entriesAt + (morphs?.entries.length ?? 0) / 4;
  const [width, height] = [Math.min(texels, TEXELS_WIDE), Math.ceil(texels / TEXELS_WIDE)];
  const floats = new Float32Array(4 * width * height);
  finishes?.table.forEach((finish, i) => floats.set(texelsOf(finish), 4 * FINISH_TEXELS * (i + 1)));
  if (morphs) {
    for (let vertex = 0; morphsAt + vertex < entriesAt; vertex++)
      for (let end = 0; end < 2; end++)
        floats[4 * (morphsAt + vertex) + end] = entriesAt + (MORPH_FLOATS / 4) * morphs.starts[vertex + end];
    floats.set(morphs.entries, 4 * entriesAt);
  }
  const { handle, select } = createBoundTexture(gl, Unit.meshData, gl.TEXTURE_2D, [
    [gl.TEXTURE_MIN_FILTER, gl.NEAREST],
    [gl.TEXTURE_MAG_FILTER, gl.NEAREST],
  ]);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, floats);
  return {
    morphsAt,
    bind() {
      select();
      gl.bindTexture(gl.TEXTURE_2D, handle);
    },
    destroy: () => gl.deleteTexture(handle),
  };
}
