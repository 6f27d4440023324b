import { blankSetup, GfxObjFlag, PlacementKey, type Setup, SetupFlag } from '@portalspace/dat';
import { applyTransform, type Transform, NO_ROTATION, type Vec3 } from '@portalspace/space';
import type { Library } from '../library.ts';
import { countLeaves } from './bsp.ts';
import { boxAround, drawn, pointsOf, sphereAround } from '@portalspace/kit/mesh/faces';
import type { Mesh, Prop } from '@portalspace/kit/mesh/prop';
import { packShape } from './pack.ts';

/** A detail level takes over this much further away than its record says. */
const DEGRADE_BIAS_METERS = 50;
const F32_MAX = 3.4028234663852886e38;

export interface AddedMesh {
  id: number;
  physicsLeaves: number;
}

function addLevels(library: Library, nearId: number, untilMeters: number, far: Mesh['far'] = []): number {
  const meshes = [
    { gfxObjId: nearId, idealDist: untilMeters - DEGRADE_BIAS_METERS },
    ...far.map((level) => ({
      gfxObjId: addMesh(library, drawn(level.faces)).id,
      idealDist: level.untilMeters - DEGRADE_BIAS_METERS,
    })),
  ];
  const levels = meshes.map((level, i) => {
    return { ...level, mode: 1, minDist: meshes[i - 1]?.idealDist ?? 0, maxDist: 2 * level.idealDist };
  });
  const nothing = { gfxObjId: 0, mode: 1, minDist: F32_MAX, idealDist: F32_MAX, maxDist: F32_MAX };
  return library.add('GfxObjDegradeInfo', (id) => ({ id, levels: [...levels, nothing] }));
}

/** Writes a GfxObj. */
export function addMesh(library: Library, mesh: Mesh): AddedMesh {
  const { physicsPolygons, physicsBsp, ...drawing } = packShape(library, mesh);
  const isSolid = mesh.solid.length > 0;
  const meshId = library.add('GfxObj', (id) => ({
    id,
    flags: GfxObjFlag.drawing | (isSolid ? GfxObjFlag.physics : 0) | (mesh.untilMeters ? GfxObjFlag.degrade : 0),
    ...drawing,
    ...(isSolid && { physicsPolygons, physicsBsp }),
    sortCenter: drawing.drawingBsp.sphere?.center ?? [0, 0, 0],
    degradeId: mesh.untilMeters && addLevels(library, id, mesh.untilMeters, mesh.far),
  }));
  return { id: meshId, physicsLeaves: countLeaves(physicsBsp) };
}

export const frameAt = (origin: Vec3): Transform => ({ origin, rotation: NO_ROTATION });

export interface Part {
  mesh: Mesh;
  frame: Transform;
}

/** Writes a Setup. Parts that are the same mesh, here or in another Setup, share one GfxObj. */
export function addSetup(library: Library, parts: Part[], fields: Partial<Setup>): number {
  const points = parts.flatMap(({ mesh, frame }) => {
    const { min, max } = boxAround(mesh.faces.flatMap(pointsOf));
    return [applyTransform(frame, min), applyTransform(frame, max)];
  });
  const sphere = sphereAround(points);
  const { min, max } = boxAround(points);
  const pose = { frames: parts.map(({ frame }) => frame), hooks: [] };
  return library.add('Setup', (id) => ({
    ...blankSetup(),
    id,
    flags: parts.some(({ mesh }) => mesh.solid.length > 0) ? SetupFlag.physicsTree : 0,
    parts: parts.map(({ mesh }) => library.once(mesh, () => addMesh(library, mesh).id)),
    placements: new Map(Object.values(PlacementKey).map((key) => [key, pose])),
    height: max[2],
    radius: Math.max(-min[0], -min[1], max[0], max[1]),
    sortingSphere: sphere,
    selectionSphere: sphere,
    ...fields,
  }));
}

/** Writes an Animation from each pose's frames. */
export function addAnimation(library: Library, poses: Transform[][]): number {
  return library.add('Animation', (id) => ({
    id,
    flags: 0,
    numParts: poses[0].length,
    poses: poses.map((frames) => ({ frames, hooks: [] })),
  }));
}

/** The prop's Setup, which is made the first time that it is asked for. */
export function modelOf(library: Library, prop: Prop): number {
  return library.once(prop, () => {
    const { column, light, moving, ...mesh } = prop();
    const still = frameAt([0, 0, 0]);
    const parts: Part[] = [{ mesh: { solid: [], ...mesh }, frame: still }];
    if (moving) parts.push({ mesh: drawn(moving.faces), frame: moving.frames[0] });
    const poses = moving?.frames.map((frame) => [still, frame]);
    return addSetup(library, parts, {
      cylinders: column ? [{ base: [0, 0, 0], ...column }] : [],
      lights: new Map(light && [[0, { ...light, frame: frameAt(light.at), color: opaque(light.color), coneAngle: 0 }]]),
      defaultAnimation: poses ? addAnimation(library, poses) : 0,
    });
  });
}

/** 0xRRGGBB as the dats store a colour. */
export const opaque = (color: number): number => 0xff000000 + color;
