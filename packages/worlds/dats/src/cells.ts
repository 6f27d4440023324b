import { type BspNode, type CellPortal, type CellStruct, EnvCellFlag, PortalFlag } from '@portalspace/dat';
import {
  applyTransform,
  cellOf,
  type ChunkKey,
  dot,
  type Transform,
  isIndoors,
  type ModelKey,
  type Opening,
  OUTDOORS,
  type Plane,
  planeOf,
  type Room,
  rotate,
  times,
} from '@portalspace/space';
import { landblockOfCell } from './map.ts';
import { isPlaceable, placeStab, toWorldFrame } from './placement.ts';
import type { Records } from './records.ts';

/** A room, with what drawing it takes. */
export interface Cell extends Room {
  /** Together these name its shape; see `loadCellShape`. */
  environmentId: number;
  structure: number;
  /** Surface ids, which its shape's polygons index. */
  surfaces: number[];
}

/** A room's model key is its Environment's id and then 16 bits for the shape, so it is above every record's id. */
const SHAPES_MAX = 0x10000;

export function roomShapeOf(model: ModelKey): Pick<Cell, 'environmentId' | 'structure'> | undefined {
  return model > 0xffffffff
    ? { environmentId: Math.floor(model / SHAPES_MAX), structure: model % SHAPES_MAX }
    : undefined;
}

export async function loadCellShape(
  records: Records,
  cell: Pick<Cell, 'id' | 'environmentId' | 'structure'>,
): Promise<CellStruct | undefined> {
  const environment = await records.get('Environment', cell.environmentId);
  const shape = environment?.cells.get(cell.structure);
  if (environment && !shape)
    records.report('EnvCell', cell.id, `is damaged: its Environment has no shape ${cell.structure}`);
  return shape;
}

/** The planes along the positive children of a cell tree, the closing node's included. */
function boundingPlanes(root: BspNode, frame: Transform): Plane[] {
  const planes: Plane[] = [];
  for (let node: BspNode | undefined = root; node?.plane; node = node.positive) {
    const normal = rotate(frame.rotation, node.plane.normal);
    planes.push({ normal, d: node.plane.d - dot(normal, frame.origin) });
  }
  return planes;
}

function openingOf(portal: CellPortal, shape: CellStruct, frame: Transform, landblock: ChunkKey): Opening | undefined {
  const vertices = shape.polygons.get(portal.polygon)?.vertexIds.map((key) => shape.vertices.get(key));
  if (!vertices || vertices.length < 3 || !vertices.every((vertex) => vertex !== undefined)) return undefined;
  const corners = vertices.map(({ position }) => applyTransform(frame, position));
  if (!corners.flat().every(Number.isFinite)) return undefined;
  const front = planeOf(corners);
  const outdoors = portal.otherCell === 0xffff || portal.flags & PortalFlag.outdoors || !isIndoors(portal.otherCell);
  return {
    to: outdoors ? OUTDOORS : cellOf(landblock, portal.otherCell),
    corners,
    plane: portal.flags & PortalFlag.ownerInFront ? { normal: times(front.normal, -1), d: -front.d } : front,
  };
}

/** Whatever is missing or damaged is reported. */
export async function loadCell(records: Records, id: number): Promise<Cell | undefined> {
  const record = await records.get('EnvCell', id);
  if (!record) return undefined;
  const address = { id, environmentId: 0x0d000000 + record.environment, structure: record.structure };
  const shape = await loadCellShape(records, address);
  if (!shape) return undefined;
  if (!isPlaceable(record)) {
    records.report('EnvCell', id, 'is damaged: its position is impossible');
    return undefined;
  }
  const landblock = landblockOfCell(id);
  const frame = toWorldFrame(landblock, record.frame);
  const openings = record.portals.flatMap((portal) => openingOf(portal, shape, frame, landblock) ?? []);
  const objects = (record.objects ?? []).filter(isPlaceable).map((stab) => placeStab(landblock, stab));
  if (openings.length < record.portals.length || objects.length < (record.objects?.length ?? 0)) {
    records.report('EnvCell', id, 'is damaged: it has an opening or an object that cannot be placed');
  }
  return {
    ...address,
    modelId: address.environmentId * SHAPES_MAX + address.structure,
    ...frame,
    seenOutside: (record.flags & EnvCellFlag.seenOutside) !== 0,
    surfaces: record.surfaces.map((surface) => 0x08000000 + surface),
    planes: boundingPlanes(shape.cellBsp, frame),
    openings,
    visibleCells: record.visibleCells.map((low) => cellOf(landblock, low)),
    objects,
  };
}
