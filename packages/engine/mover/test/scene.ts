import {
  type CellStruct,
  type EnvCell,
  type Polygon,
  type RecordOf,
  type RecordType,
  type Setup,
  writeRecord,
} from '@portalspace/dat';
import {
  chunkOfLandblock,
  createDatModels,
  createRecords,
  type Landblock,
  loadCell,
  memorySource,
  terrainWord,
} from '@portalspace/dats';
import { NO_ROTATION, type Place, type Placement, planeOf, rotationOfHeading, type Vec3 } from '@portalspace/space';
import {
  type Body,
  type CollisionSpace,
  createBody,
  createCollisionSpace,
  loadCollision,
  type MoveInput,
  settle,
  stepBody,
} from '../src/index.ts';

export const IDLE: MoveInput = { forward: 0, strafe: 0, heading: 0, run: false, jump: false };
export const EAST = { forward: 1, heading: 90 };
export const WEST = { forward: 1, heading: 270 };

/** Steps a body, and returns a copy of it from after each tick. */
export function drive(body: Body, space: CollisionSpace, input: Partial<MoveInput>, ticks: number) {
  return Array.from({ length: ticks }, () => {
    stepBody(body, { ...IDLE, ...input }, space);
    return { ...body };
  });
}

export const bodyAt = (space: CollisionSpace, place: Place) => createBody(settle(space, place)!);

const SIDES = ['west', 'east', 'south', 'north', 'bottom', 'top'] as const;
type Side = (typeof SIDES)[number];

/** The faces of a box, looking outwards, in the order of `SIDES`. */
export function boxFaces(least: Vec3, most: Vec3): Vec3[][] {
  const corner = (i: string) => [1, 2, 4].map((bit, axis) => (Number(i) & bit ? most : least)[axis]) as Vec3;
  return ['0462', '1375', '0154', '2673', '0231', '4576'].map((face) => face.split('').map(corner));
}

const NO_SPHERE = { center: [0, 0, 0] as Vec3, radius: 0 };
const EMPTY_TREE = { tag: 'LEAF', index: 0, solid: false, sphere: NO_SPHERE, polygons: [] };

function meshOf(faces: Vec3[][], sides = 0) {
  const vertices = new Map(
    faces.flat().map((position, key) => [key, { position, normal: [0, 0, 1] as Vec3, uvs: [] }]),
  );
  let next = 0;
  const polygons = faces.map((face): Polygon => ({
    stippling: 4,
    sides,
    frontSurface: -1,
    backSurface: -1,
    vertexIds: face.map(() => next++),
  }));
  return { vertexType: 1, vertices, physicsPolygons: new Map(polygons.entries()), physicsBsp: EMPTY_TREE };
}

interface RoomPlan {
  least: Vec3;
  most: Vec3;
  /** Sides that are open, and the low word of the cell beyond each; 0xFFFF is the outdoors. */
  open?: Partial<Record<Side, number>>;
  /** Sides with neither a wall nor a portal. */
  unlinked?: Side[];
  /** How far its volume reaches beyond its walls. */
  overlap?: number;
  sealed?: boolean;
  /** Moves its corners. */
  shear?: (corner: Vec3) => Vec3;
  /** Further physics polygons of the room's own. */
  fittings?: Vec3[][];
  objects?: { modelId: number; origin: Vec3 }[];
}

function structOf({ least, most, open = {}, unlinked = [], overlap = 0, fittings = [], shear }: RoomPlan): CellStruct {
  const faces = boxFaces(least, most).map((face) => face.map((corner) => shear?.(corner) ?? corner).toReversed());
  const mesh = meshOf([...faces, ...fittings]);
  const isWall = (key: number) => !(SIDES[key] in open) && !unlinked.includes(SIDES[key]);
  const planes = SIDES.map((_, i) =>
    shear
      ? planeOf(faces[i])
      : {
          normal: [0, 1, 2].map((axis) => (axis === i >> 1 ? 1 - 2 * (i & 1) : 0)) as Vec3,
          d: overlap + (i & 1 ? most[i >> 1] : -least[i >> 1]),
        },
  );
  return {
    ...mesh,
    polygons: mesh.physicsPolygons,
    physicsPolygons: new Map([...mesh.physicsPolygons].filter(([key]) => isWall(key))),
    portals: [],
    cellBsp: planes.reduce<any>((positive, plane) => ({ tag: positive ? 'BPnn' : 'BPFL', plane, positive }), undefined),
  };
}

/** One landblock, built through real records. Its terrain is dry and level at 0 until `shapeTerrain` says otherwise. */
export function createScene(id = 0) {
  const dats = { portal: new Map<number, Uint8Array>(), cell: new Map<number, Uint8Array>() };
  const problems: string[] = [];
  const records = createRecords(memorySource(dats), { onProblem: (problem) => problems.push(problem) });
  const models = createDatModels(records);
  const terrain = { landblock: id, heights: new Float32Array(81), words: new Uint16Array(81), allWater: false };
  const landblock: Landblock = { id, terrain, objects: [], buildings: [], scenery: [], cells: [] };
  const cellIds: number[] = [];

  function put<T extends RecordType>(type: T, base: number, record: Omit<RecordOf<T>, 'id'>) {
    const recordId = base + dats.portal.size + 1;
    dats.portal.set(recordId, writeRecord(type, { ...record, id: recordId } as RecordOf<T>));
    return recordId;
  }

  function mesh(faces: Vec3[][], sides = 0, damage?: (mesh: ReturnType<typeof meshOf>) => void) {
    const made = meshOf(faces, sides);
    damage?.(made);
    return put('GfxObj', 0x01000000, { ...made, flags: 1, surfaces: [], sortCenter: [0, 0, 0] });
  }

  function setup(fields: Partial<Setup>) {
    const lists = { parts: [], cylinders: [], spheres: [], sortingSphere: NO_SPHERE, selectionSphere: NO_SPHERE };
    const maps = { holdingLocations: new Map(), connectionPoints: new Map(), placements: new Map(), lights: new Map() };
    const sizes = { flags: 0, height: 0, radius: 0, stepUp: 0, stepDown: 0, defaultAnimation: 0, defaultScript: 0 };
    const tables = { defaultMotionTable: 0, defaultSoundTable: 0, defaultScriptTable: 0 };
    return put('Setup', 0x02000000, { ...lists, ...maps, ...sizes, ...tables, ...fields });
  }

  function place(modelId: number, origin: Vec3 = [0, 0, 0], { scale = 1, heading = 0 } = {}) {
    const placement: Placement = { modelId, origin, rotation: rotationOfHeading(heading), scale };
    landblock.objects.push(placement);
  }

  /** Returns the shape's id, which further cells may share. */
  const roomShape = (plan: RoomPlan) => put('Environment', 0x0d000000, { cells: new Map([[0, structOf(plan)]]) });

  /** Cells are numbered from 0x100 in the order of these calls. */
  function room(plan: RoomPlan, environmentId = roomShape(plan), origin: Vec3 = [0, 0, 0]) {
    const cellId = id * 0x10000 + 0x100 + cellIds.length;
    const record: EnvCell = {
      id: cellId,
      cellId,
      flags: plan.sealed ? 2 : 3,
      surfaces: [],
      environment: environmentId & 0xffff,
      structure: 0,
      frame: { origin, rotation: NO_ROTATION },
      portals: Object.entries(plan.open ?? {}).map(([side, otherCell]) => ({
        flags: 3,
        polygon: SIDES.indexOf(side as Side),
        otherCell,
        otherPortal: 99,
      })),
      visibleCells: [],
      objects: (plan.objects ?? []).map((object) => ({
        modelId: object.modelId,
        frame: { origin: object.origin, rotation: NO_ROTATION },
      })),
    };
    dats.cell.set(cellId, writeRecord('EnvCell', record));
    cellIds.push(cellId);
    return cellId;
  }

  /** By vertex, each from 0 to 8. */
  function shapeTerrain(heightAt: (x: number, y: number) => number, isWet = (_x: number, _y: number) => false) {
    for (let i = 0; i < 81; i++) {
      terrain.heights[i] = heightAt(Math.floor(i / 9), i % 9);
      terrain.words[i] = terrainWord(isWet(Math.floor(i / 9), i % 9) ? 17 : 1, 0, 0);
    }
    terrain.allWater = terrain.words.every((word) => word === terrainWord(17, 0, 0));
  }

  async function load(space = createCollisionSpace(), pause?: () => void) {
    landblock.cells = await Promise.all(cellIds.map(async (cellId) => (await loadCell(records, cellId))!));
    space.add(await loadCollision(models, chunkOfLandblock(landblock), pause));
    return space;
  }

  const block = (least: Vec3, most: Vec3) => place(mesh(boxFaces(least, most)));
  const building = (modelId: number) =>
    landblock.buildings.push({ modelId, origin: [0, 0, 0], rotation: NO_ROTATION, scale: 1 } as never);
  return { building, models, problems, mesh, setup, place, block, roomShape, room, shapeTerrain, load };
}
