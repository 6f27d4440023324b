import type { Region, SceneObject } from '@portalspace/dat';
import {
  CELL_METERS,
  CELLS_PER_SIDE,
  CHUNK_METERS,
  columnOf,
  createGroundSample,
  type GroundSample,
  headingOf,
  normalizeRotation,
  originOf,
  outdoorCellAt,
  type Placement,
  pow,
  type Quat,
  rotate,
  rotationOfHeading,
  rowOf,
  sampleGround,
  waterLevelOn,
  type Sphere,
} from '@portalspace/space';
import { hasPhysicsPolygons, loadModel, type Model } from './model.ts';
import type { Records } from './records.ts';
import { unitOf } from './terrain/hash.ts';
import {
  cornerWords,
  groundOfPatch,
  roadOf,
  sceneSlotOf,
  type TerrainPatch,
  terrainTypeOf,
  vertexIndex,
  VERTICES_PER_SIDE,
} from './terrain/patch.ts';

// Trees and rocks are not stored. They follow from hashes of each terrain vertex's place on the map.

const { imul } = Math;
const ROAD_HALF_WIDTH_METERS = 5;
const CIRCLE_BYTES = 120;
/** Added to an object's index in its scene, to give each of its random choices a hash of its own. */
const Salt = { presence: 23399, scale: 32593, east: 45773, heading: 63127, north: 72719 } as const;

interface VertexDice {
  scene: number;
  quarterTurns: number;
  roll(salted: number): number;
}

function diceAt(mapX: number, mapY: number): VertexDice {
  const linear = imul(1813693831, mapY) - imul(1109124029, mapX);
  const product = mapX * mapY;
  return {
    scene: unitOf(linear + imul(712977289, product) + 2139937281),
    quarterTurns: Math.floor(4 * unitOf(linear - imul(1870387557, product) - 402451965)),
    roll: (salted) => unitOf(linear - imul(salted, imul(1360117743, product) + 1888038839)),
  };
}

function sceneIdAt({ terrainTypes, sceneTypes = [] }: Region, word: number, dice: VertexDice): number | undefined {
  const scenes = sceneTypes[terrainTypes[terrainTypeOf(word)]?.sceneTypes[sceneSlotOf(word)]]?.scenes ?? [];
  return scenes[Math.floor(scenes.length * dice.scene)];
}

/** East and north of the vertex, in metres. */
function offsetOf({ frame, displaceX, displaceY }: SceneObject, index: number, dice: VertexDice): [number, number] {
  let east = frame.origin[0] + Math.max(0, displaceX) * dice.roll(index + Salt.east);
  let north = frame.origin[1] + Math.max(0, displaceY) * dice.roll(index + Salt.north);
  for (let turn = 0; turn < dice.quarterTurns; turn++) [east, north] = [-north, east];
  return [Math.fround(east), Math.fround(north)];
}

/** For a point in landblock space. */
function isOnRoad(patch: TerrainPatch, x: number, y: number): boolean {
  const roads = cornerWords(patch, Math.floor(x / CELL_METERS), Math.floor(y / CELL_METERS)).map(
    (word) => roadOf(word) !== 0,
  );
  const [sw, se, ne, nw] = roads;
  const count = roads.filter(Boolean).length;
  if (count === 0 || count === 4) return count === 4;
  const west = x % CELL_METERS;
  const south = y % CELL_METERS;
  const east = CELL_METERS - west;
  const north = CELL_METERS - south;
  const near = (distance: number): boolean => Math.abs(distance) < ROAD_HALF_WIDTH_METERS;
  if (count === 1) return near((sw || nw ? west : east) + (sw || se ? south : north));
  if (count === 2 && sw === ne) return near(sw ? west - south : east - south);
  return (sw && se && near(south)) || (se && ne && near(east)) || (ne && nw && near(north)) || (nw && sw && near(west));
}

function rotationOf(object: SceneObject, ground: GroundSample, roll: number): Quat {
  if (object.align !== 0) return rotationOfHeading(headingOf(-ground.normalX, -ground.normalY));
  return object.maxRotation > 0
    ? rotationOfHeading(object.maxRotation * roll)
    : normalizeRotation(object.frame.rotation);
}

/** The unscaled circles that must lie inside the landblock. */
function footprintOf(model: Model | undefined): Sphere[] {
  const point: Sphere = { center: [0, 0, 0], radius: 0 };
  if (!model?.setup) return [model?.parts[0].gfxObj?.physicsBsp?.sphere ?? point];
  const { sortingSphere, cylinders, spheres } = model.setup;
  if (hasPhysicsPolygons(model)) return [sortingSphere];
  if (cylinders.length > 0) return cylinders.map(({ base, radius }) => ({ center: base, radius }));
  return [spheres.length > 0 ? sortingSphere : point];
}

function loadFootprint(records: Records, id: number): Promise<Sphere[]> {
  const make = async (): Promise<Sphere[]> => footprintOf(await loadModel(records, id));
  return records.digest(`footprint ${id}`, make, (circles) => CIRCLE_BYTES * circles.length);
}

/** Nothing grows in deeper water. */
const DROWNED_METERS = 0.3;

const isInside = (value: number, margin: number): boolean => value >= margin && value < CHUNK_METERS - margin;

/** A landblock's trees and rocks. None stands in an outdoor cell that holds the origin of a building. */
export async function loadScenery(
  records: Records,
  region: Region,
  patch: TerrainPatch,
  buildings: readonly Placement[],
): Promise<Placement[]> {
  const corner = originOf(patch.landblock);
  const builtOn = new Set(buildings.map(({ origin }) => outdoorCellAt(origin[0], origin[1])));
  const surface = groundOfPatch(patch);
  const ground = createGroundSample();

  function place(
    object: SceneObject,
    index: number,
    vertexX: number,
    vertexY: number,
    dice: VertexDice,
  ): Placement | undefined {
    const { modelId, weenie, frequency, minScale, maxScale } = object;
    if (weenie !== 0 || modelId === 0 || !(dice.roll(index + Salt.presence) < frequency)) return undefined;
    const [east, north] = offsetOf(object, index, dice);
    const localX = vertexX * CELL_METERS + east;
    const localY = vertexY * CELL_METERS + north;
    if (!isInside(localX, 0) || !isInside(localY, 0) || isOnRoad(patch, localX, localY)) return undefined;
    const x = corner.x + localX;
    const y = corner.y + localY;
    if (builtOn.has(outdoorCellAt(x, y))) return undefined;
    const { z, normalZ } = sampleGround(surface, x, y, ground);
    if (normalZ < object.minSlope || normalZ > object.maxSlope) return undefined;
    if (z < waterLevelOn(surface, x, y) - DROWNED_METERS) return undefined;
    const rotation = rotationOf(object, ground, dice.roll(index + Salt.heading));
    const scale = minScale === maxScale ? maxScale : minScale * pow(maxScale / minScale, dice.roll(index + Salt.scale));
    return scale > 0 && scale < Infinity ? { modelId, origin: [x, y, z], rotation, scale } : undefined;
  }

  async function placeAround(vertexX: number, vertexY: number): Promise<Placement[]> {
    const dice = diceAt(
      columnOf(patch.landblock) * CELLS_PER_SIDE + vertexX,
      rowOf(patch.landblock) * CELLS_PER_SIDE + vertexY,
    );
    const sceneId = sceneIdAt(region, patch.words[vertexIndex(vertexX, vertexY)], dice);
    const scene = sceneId ? await records.get('Scene', sceneId) : undefined;
    return scene?.objects.flatMap((object, index) => place(object, index, vertexX, vertexY, dice) ?? []) ?? [];
  }

  const vertices = Array.from(patch.words, (_, at) =>
    placeAround(Math.floor(at / VERTICES_PER_SIDE), at % VERTICES_PER_SIDE),
  );
  const candidates = (await Promise.all(vertices)).flat();
  const modelIds = [...new Set(candidates.map(({ modelId }) => modelId))];
  const footprints = await Promise.all(modelIds.map((id) => loadFootprint(records, id)));
  return candidates.filter(({ modelId, origin, rotation }) =>
    footprints[modelIds.indexOf(modelId)].every(({ center, radius }) => {
      const [east, north] = rotate(rotation, center);
      return isInside(origin[0] - corner.x + east, radius) && isInside(origin[1] - corner.y + north, radius);
    }),
  );
}
