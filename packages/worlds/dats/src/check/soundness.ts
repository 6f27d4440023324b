import { formatId } from '@portalspace/common';
import {
  type CellStruct,
  checkImageSize,
  DatError,
  type GfxObj,
  PixelFormat,
  type RecordOf,
  type RecordType,
} from '@portalspace/dat';

function fail(problem: string): never {
  throw new DatError('bad_value', problem);
}

function checkCorners({ vertices, polygons, physicsPolygons }: GfxObj | CellStruct): void {
  for (const [key, { vertexIds }] of [...(polygons ?? []), ...(physicsPolygons ?? [])]) {
    const lacking = vertexIds.find((vertex) => !vertices.has(vertex));
    if (lacking !== undefined) fail(`its polygon ${key} has vertex ${lacking}, which does not exist`);
  }
}

const KNOWN_FORMATS = new Set<number>(Object.values(PixelFormat));

/**
 * Returns a function that throws a `DatError` for a record that parses but contradicts itself. Give it the portal
 * dat's records before the cell dat's.
 */
export function createSoundnessCheck(): (type: RecordType, id: number, record: object) => void {
  /** The keys of each Environment's shapes. */
  const shapes = new Map<number, Set<number>>();

  const checks: { [T in RecordType]?: (record: RecordOf<T>) => void } = {
    GfxObj: checkCorners,
    Environment({ id, cells }) {
      shapes.set(id, new Set(cells.keys()));
      cells.forEach(checkCorners);
    },
    EnvCell({ environment, structure }) {
      const id = 0x0d000000 + environment;
      if (shapes.get(id)?.has(structure) === false) fail(`its Environment ${formatId(id)} has no shape ${structure}`);
    },
    RenderSurface(image) {
      if (image.format !== PixelFormat.jpeg && KNOWN_FORMATS.has(image.format)) checkImageSize(image);
    },
  };

  return (type, id, record) => {
    if ('id' in record && record.id !== id) fail(`it calls itself ${formatId(record.id as number)}`);
    checks[type]?.(record as never);
  };
}
