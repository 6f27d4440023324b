import { BadModel } from '@portalspace/gltf';
import { readWholeScene } from '@portalspace/gltf/scene';
import type { SceneFiles } from '@portalspace/gltf/scene-files';
import { type Bounds, subtract, type Vec3, WORLD_REACH_METERS } from '@portalspace/space';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Extent } from '../../layout.ts';
import type { CompiledLevel } from '../compiled.ts';
import { frameOf } from './axes.ts';
import { lightsOf } from './lights.ts';
import { markersOf } from './markers.ts';
import { packPieces } from './pieces.ts';
import { drawPlan } from './plan.ts';
import { rolesOf } from './roles.ts';
import { markSheets } from './sheets.ts';
import { extentOf, Flag, pourSoup, trianglesWith } from './soup.ts';
import { findStanding } from './standing.ts';

/** A position in a piece's file has 32 bits. */
const SPAN_METERS_MAX = 100_000;

const boundsOf = ({ least, greatest }: Extent): Bounds => ({
  minX: least[0],
  minY: least[1],
  maxX: greatest[0],
  maxY: greatest[1],
});

function checkExtent({ least, greatest }: Extent): void {
  const kilometers = (meters: number): string => `${Math.round(meters / 1000).toLocaleString('en')} km`;
  const span = Math.max(...subtract(greatest, least));
  if (!(span <= SPAN_METERS_MAX))
    throw new BadModel(
      `it is ${kilometers(span)} across, and the most is ${kilometers(SPAN_METERS_MAX)}. ` +
        'If its unit is not the metre, give it a scale, such as 0.01',
    );
  if ([...least, ...greatest].some((meters) => Math.abs(meters) > WORLD_REACH_METERS))
    throw new BadModel(`it lies over ${kilometers(WORLD_REACH_METERS)} from the origin. Move it nearer`);
}

/** It takes up to a minute. Errors are for `asBadModel`. */
export async function compileLevel(source: SceneFiles, scale: number): Promise<CompiledLevel> {
  const [scene] = await Promise.all([readWholeScene(source), MeshoptEncoder.ready, MeshoptSimplifier.ready]);
  const { nodes, paints, images, warnings } = scene;
  const warn = (problem: string): void => void warnings.push(problem);
  const copies = [...rolesOf(nodes, warn)].flatMap(([{ shows }, role]) =>
    shows && !role.isLeftOut
      ? shows.copies.map((matrix) => ({ mesh: shows.mesh, frame: frameOf(matrix, scale), role }))
      : [],
  );
  const soup = pourSoup(copies, paints);
  const solid = trianglesWith(soup, Flag.collides);
  if (solid.length === 0) throw new BadModel('nothing in it collides, so nobody could stand there. Give it a floor');
  const extent = extentOf(soup, trianglesWith(soup, Flag.drawn | Flag.collides));
  checkExtent(extent);

  const lights = lightsOf(nodes, scale);
  const { spawn, places, markers } = markersOf(nodes, scale, warn);
  const landmarks = [...places.values(), ...markers.map(({ position }) => position)]
    .filter((place) => place !== spawn)
    .map(({ x, y, z }): Vec3 => [x, y, z!]);
  markSheets(soup, copies, [...landmarks, ...lights.lamps.map(({ position }) => position)]);
  const standing = findStanding(soup, boundsOf(extentOf(soup, solid)));
  const files = new Map<string, Uint8Array>();
  return {
    layout: { ...extent, ...packPieces(soup, paints, files), paints, ...lights },
    files,
    images,
    spawn: spawn ?? standing?.place,
    places,
    markers,
    plan: await drawPlan(soup, scene, boundsOf(extent), standing?.ceiling ?? Infinity),
    warnings,
  };
}
