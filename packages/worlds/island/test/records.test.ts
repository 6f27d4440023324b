import { readFileSync } from 'node:fs';
import {
  type BspNode,
  type DatKind,
  type GfxObj,
  parseRecord,
  PortalFlag,
  type RecordType,
  recordTypeOf,
  REGION_ID,
  SurfaceType,
  writeRecord,
} from '@portalspace/dat';
import { createRecords, hasHuman, landblockOfCell, loadLandblock, memorySource } from '@portalspace/dats';
import { applyTransform, distanceFromPlane, OUTDOORS, parsePlace, planeOf, type Vec3 } from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '../src/index.ts';

const world = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
const problems: string[] = [];
const records = createRecords(memorySource(world), {
  cacheBytesMax: 1e9,
  onProblem: (problem) => problems.push(problem),
});
const region = (await records.get('Region', REGION_ID))!;

function all<T extends RecordType>(dat: DatKind, type: T) {
  return [...world[dat]].filter(([id]) => recordTypeOf(dat, id) === type).map(([, bytes]) => parseRecord(type, bytes));
}
const nodesOf = (node?: BspNode): BspNode[] =>
  node ? [node, ...nodesOf(node.positive), ...nodesOf(node.negative)] : [];
const cornersOf = (mesh: Pick<GfxObj, 'vertices'>, { vertexIds }: { vertexIds: number[] }) =>
  vertexIds.map((key) => mesh.vertices.get(key)!.position);
const outlineOf = (corners: Vec3[]) =>
  corners
    .map((corner) => corner.map((value) => Math.round(value * 64)).join())
    .toSorted()
    .join();

const meshes = all('portal', 'GfxObj');
const roomShapes = all('portal', 'Environment').flatMap(({ cells }) => [...cells.values()]);
const infos = all('cell', 'LandBlockInfo');
const cells = new Map(all('cell', 'EnvCell').map((cell) => [cell.id, cell]));
const landblocks = await Promise.all(infos.map(({ id }) => loadLandblock(records, region, landblockOfCell(id))));
const landblockHolding = (place: string) =>
  landblocks.find(({ id }) => id === landblockOfCell(parsePlace(world.description.places[place])!.cell!))!;

test('the manual lists every named place, and every building has a named doorway', () => {
  const manual = readFileSync(new URL('../../../../docs/bundled-world.md', import.meta.url), 'utf8');
  const names = Object.keys(world.description.places);
  expect(names.filter((name) => !manual.includes(`\`${name.replace(/-(door|upstairs|cellar)$/, '')}\``))).toEqual([]);
  expect(names.filter((name) => name.endsWith('-door'))).toHaveLength(landblocks.flatMap((it) => it.buildings).length);
});

test('every record is of a known type and reads back', () => {
  for (const [id, bytes] of world.cell) {
    const type = recordTypeOf('cell', id)!;
    expect(Buffer.compare(writeRecord(type, parseRecord(type, bytes)), bytes)).toBe(0);
  }
  expect([...world.portal.keys()].filter((id) => !recordTypeOf('portal', id))).toEqual([]);
});

test('everything that a record names exists, and none of it is the retail human', async () => {
  const { cornerMaps, sideMaps, roadMaps, terrainTextures } = region.texMerge;
  const named = [
    ...[...cornerMaps, ...sideMaps, ...roadMaps, ...terrainTextures].map(({ textureId }) => textureId),
    ...region.sceneTypes!.flatMap(({ scenes }) => scenes),
    ...region.sky!.dayGroups.flatMap(({ objects }) => objects.map(({ modelId }) => modelId)),
    ...[...all('portal', 'Scene'), ...infos, ...cells.values()].flatMap(({ objects = [] }) =>
      objects.map(({ modelId }) => modelId),
    ),
    ...[...cells.values()].flatMap(({ surfaces }) => surfaces.map((surface) => 0x08000000 + surface)),
    ...all('portal', 'Setup').flatMap(({ parts, defaultAnimation }) => [...parts, defaultAnimation]),
    ...meshes.flatMap(({ surfaces, degradeId = 0 }) => [...surfaces, degradeId]),
    ...all('portal', 'GfxObjDegradeInfo').flatMap(({ levels }) => levels.map(({ gfxObjId }) => gfxObjId)),
    ...all('portal', 'Surface').map(({ textureId = 0 }) => textureId),
    ...all('portal', 'SurfaceTexture').flatMap(({ images }) => images),
  ];
  expect(named.filter((id) => id !== 0 && !world.portal.has(id))).toEqual([]);
  expect(problems).toEqual([]);
  expect(await hasHuman(records)).toBe(false);
});

describe('geometry', () => {
  test('every polygon has an area, and finite corners', () => {
    const flawed = [...meshes, ...roomShapes].flatMap((mesh) =>
      [...mesh.polygons!.values(), ...(mesh.physicsPolygons?.values() ?? [])]
        .map((polygon) => cornersOf(mesh, polygon))
        .filter((corners) => !(Math.hypot(...planeOf(corners).normal) > 0.99)),
    );
    expect(flawed).toEqual([]);
  });

  test('a physics tree is split nodes and leaves, which between them hold every polygon', () => {
    for (const { physicsBsp, physicsPolygons } of [...meshes, ...roomShapes].filter((mesh) => mesh.physicsBsp)) {
      const nodes = nodesOf(physicsBsp);
      expect(new Set(nodes.map(({ tag }) => tag))).toEqual(new Set(['BPnN', 'LEAF']));
      expect(new Set(nodes.flatMap(({ polygons = [] }) => polygons))).toEqual(new Set(physicsPolygons!.keys()));
    }
  });

  test('a cell tree ends in BPFL and holds all of its room', () => {
    for (const { cellBsp, vertices } of roomShapes) {
      const nodes = nodesOf(cellBsp);
      expect(nodes.map(({ tag }) => tag).join()).toMatch(/^(BPnn,)+BPFL$/);
      const outside = [...vertices.values()].filter(({ position }) =>
        nodes.some(({ plane }) => distanceFromPlane(plane!, ...position) < -0.001),
      );
      expect(outside).toEqual([]);
    }
  });
});

describe('openings', () => {
  const shapeOf = async (id: number) => {
    const { environment, structure } = cells.get(id)!;
    return (await records.get('Environment', 0x0d000000 + environment))!.cells.get(structure)!;
  };
  const outlineOfPortal = async (id: number, index: number) => {
    const { frame, portals } = cells.get(id)!;
    const shape = await shapeOf(id);
    return outlineOf(
      cornersOf(shape, shape.polygons.get(portals[index].polygon)!).map((corner) => applyTransform(frame, corner)),
    );
  };
  const sibling = (id: number, low: number) => id - (id & 0xffff) + low;

  test('each is clear, and its neighbour links back through the same outline and can be seen', async () => {
    for (const { id, portals, surfaces, visibleCells } of cells.values()) {
      expect(visibleCells).not.toContain(id & 0xffff);
      for (const [index, { flags, polygon, otherCell, otherPortal }] of portals.entries()) {
        const { frontSurface } = (await shapeOf(id)).polygons.get(polygon)!;
        const surface = await records.get('Surface', 0x08000000 + surfaces[frontSurface]);
        expect(surface).toMatchObject({ type: SurfaceType.plain | SurfaceType.translucent, translucency: 1 });
        expect((flags & PortalFlag.outdoors) !== 0).toBe(otherCell === 0xffff);
        if (otherCell === 0xffff) continue;
        expect(visibleCells).toContain(otherCell);
        expect(cells.get(sibling(id, otherCell))!.portals[otherPortal]).toMatchObject({
          otherCell: id & 0xffff,
          otherPortal: index,
        });
        expect(await outlineOfPortal(sibling(id, otherCell), otherPortal)).toBe(await outlineOfPortal(id, index));
      }
    }
  });

  test("a building's portals name the polygons of its shell that fill its rooms' openings", async () => {
    for (const { id, buildings } of infos) {
      for (const { modelId, frame, portals } of buildings) {
        const shell = (await records.get('GfxObj', modelId))!;
        const pairs = nodesOf(shell.drawingBsp).flatMap((node) => node.portals ?? []);
        expect(pairs.map(({ portal }) => portal)).toEqual([...portals.keys()]);
        for (const { polygon, portal } of pairs) {
          const { otherCell, otherPortal } = portals[portal];
          const outline = outlineOf(
            cornersOf(shell, shell.polygons!.get(polygon)!).map((corner) => applyTransform(frame, corner)),
          );
          expect(outline).toBe(await outlineOfPortal(sibling(id, otherCell), otherPortal));
          expect(cells.get(sibling(id, otherCell))!.portals[otherPortal].otherPortal).toBe(portal);
        }
      }
    }
  });

  test('a cell with an opening to the outdoors is seen outside', () => {
    const open = landblocks
      .flatMap((landblock) => landblock.cells)
      .filter(({ openings }) => openings.some(({ to }) => to === OUTDOORS));
    expect(new Set(open.map(({ seenOutside }) => seenOutside))).toEqual(new Set([true]));
  });
});

test('every room has a lamp', async () => {
  const lamps = new Set(
    all('portal', 'Setup')
      .filter(({ lights }) => lights.size > 0)
      .map(({ id }) => id),
  );
  expect(
    [...cells.values()]
      .filter(({ objects = [] }) => !objects.some(({ modelId }) => lamps.has(modelId)))
      .map(({ id }) => id),
  ).toEqual([]);
});

test('the town is in landblock 0xA9B4, with a dozen buildings that all differ', () => {
  const { id, buildings } = landblockHolding('inn');
  expect(id).toBe(0xa9b4);
  expect(new Set(buildings.map(({ modelId }) => modelId)).size).toBeGreaterThanOrEqual(12);
});

test('the dungeon has 40 cells without daylight', () => {
  expect(landblockHolding('dungeon').cells.filter(({ seenOutside }) => !seenOutside).length).toBeGreaterThanOrEqual(40);
});
