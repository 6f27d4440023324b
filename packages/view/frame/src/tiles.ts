// Which of a world's tiles a viewer needs, and which parts of those that have come are drawn.
import { type Bounds, clamp, type Vec3 } from '@portalspace/space';
import {
  anchorOfTile,
  boundsOfTile,
  type LandTile,
  squareMetersOf,
  TERRAIN_VERTEX_BYTES,
  type TerrainMesh,
  type TileAddress,
  tileIndices,
  type TileSheet,
} from '@portalspace/space/scene';
import { HORIZON_METERS, type Volume } from './camera.ts';
import type { TerrainDraw } from './visible.ts';

export interface TileNode {
  address: TileAddress;
  bounds: Bounds;
  /** Absent while it is loading. */
  tile: LandTile | undefined;
  /** By quarter. Absent where nothing finer is wanted. */
  children: (TileNode | undefined)[];
}

/** The tiles around a viewer. */
export interface Tiling {
  roots: TileNode[];
  /** Every one that has come, the coarsest first. */
  tiles: LandTile[];
  /** Detail is chosen as if the viewer were at least this high. It grows with speed, so that loading keeps up. */
  hasteMeters: number;
}

/** From where detail is chosen. `liftMeters` counts as a distance at right angles to the ground. */
export interface Vantage {
  x: number;
  y: number;
  liftMeters: number;
}

/** A level is drawn out to so many of its tiles' widths. */
const RANGE_WIDTHS = 2;
/** Vertices slide from this share of the range on. The level before reaches no further than 0.854. */
const SLIDE_FROM = 0.86;
/** Hills beside a flyer are nearer than the ground below. */
const LIFT_SHARE = 0.7;
const ALL_QUARTERS = 15;

export const rangeOf = ({ side, level }: Pick<TileAddress, 'side' | 'level'>): number =>
  RANGE_WIDTHS * side * squareMetersOf(level);

export const horizonFrom = ({ liftMeters }: Vantage): number =>
  clamp(12 * liftMeters, HORIZON_METERS.least, HORIZON_METERS.most);

function metersTo({ minX, minY, maxX, maxY }: Bounds, { x, y, liftMeters }: Vantage, lift = liftMeters): number {
  const east = Math.max(0, minX - x, x - maxX);
  const north = Math.max(0, minY - y, y - maxY);
  return Math.sqrt(east * east + north * north + lift * lift);
}

/** The finest that has come, of those that hold a point. */
export function tileAt({ roots }: Tiling, x: number, y: number): LandTile | undefined {
  const holds = (node: TileNode | undefined): boolean =>
    node !== undefined &&
    x >= node.bounds.minX &&
    x < node.bounds.maxX &&
    y >= node.bounds.minY &&
    y < node.bounds.maxY;
  let found: LandTile | undefined;
  for (let node = roots.find(holds); node; node = node.children.find(holds)) found = node.tile ?? found;
  return found;
}

/** Between the four vertices of a tile that are around a point. */
function interpolate({ address }: LandTile, x: number, y: number, valueOf: (vertex: number) => number): number {
  const { side, level, column, row } = address;
  const [east, north] = [x / squareMetersOf(level) - column * side, y / squareMetersOf(level) - row * side];
  const [across, along] = [east, north].map((squares) => clamp(Math.floor(squares), 0, side - 1));
  const [s, t, at] = [east - across, north - along, across * (side + 1) + along];
  const lineAt = (first: number): number => (1 - t) * valueOf(first) + t * valueOf(first + 1);
  return (1 - s) * lineAt(at) + s * lineAt(at + side + 1);
}

/** Of the ground as it is drawn. */
export function heightOnTiles(tiling: Tiling, x: number, y: number): number | undefined {
  const tile = tileAt(tiling, x, y);
  if (!tile) return undefined;
  const floats = new Float32Array(tile.mesh.vertices.buffer);
  return interpolate(tile, x, y, (vertex) => floats[(vertex * TERRAIN_VERTEX_BYTES) / 4 + 2]);
}

/** -Infinity where there is no water. */
export function waterOnTiles(tiling: Tiling, x: number, y: number): number {
  const tile = tileAt(tiling, x, y);
  const levels = tile?.water?.levels;
  const level = levels ? interpolate(tile, x, y, (vertex) => levels[vertex]) : -Infinity;
  return levels && level > heightOnTiles(tiling, x, y)! ? level : -Infinity;
}

export function vantageOver(tiling: Tiling, [x, y, z]: Vec3): Vantage {
  const altitude = z - Math.max(heightOnTiles(tiling, x, y) ?? z, waterOnTiles(tiling, x, y));
  return { x, y, liftMeters: Math.min(HORIZON_METERS.most, Math.max(tiling.hasteMeters, LIFT_SHARE * altitude)) };
}

function quarterOf({ side, level, column, row }: TileAddress, quarter: number): TileAddress {
  return { side, level: level - 1, column: 2 * column + (quarter & 1), row: 2 * row + (quarter >> 1) };
}

export interface TilePlan {
  side: number;
  /** The viewer, and then where it is about to be. */
  vantages: Vantage[];
  /** Multiplies every range, so that a tile is there before it is drawn. Under 1, it leaves out detail but no ground. */
  margin: number;
  /** Is asked for each tile that is needed, the coarsest first, and the nearest first within a level. */
  want(address: TileAddress): LandTile | undefined;
}

export function planTiles({ side, vantages, margin, want }: TilePlan): Omit<Tiling, 'hasteMeters'> {
  const [viewer] = vantages;
  const horizon = Math.max(1, margin) * horizonFrom(viewer);
  let level = 0;
  while (rangeOf({ side, level }) < horizonFrom(viewer) / SLIDE_FROM) level++;
  const nodeOf = (address: TileAddress): TileNode => ({
    address,
    bounds: boundsOfTile(address),
    tile: undefined,
    children: [],
  });
  const isWithin = ({ bounds }: TileNode, meters: number, lift?: number): boolean =>
    vantages.some((vantage) => metersTo(bounds, vantage, lift) < meters);
  const lineOf = (meters: number): number => Math.floor(meters / (side * squareMetersOf(level)));

  const roots: TileNode[] = [];
  for (let column = lineOf(viewer.x - horizon); column <= lineOf(viewer.x + horizon); column++) {
    for (let row = lineOf(viewer.y - horizon); row <= lineOf(viewer.y + horizon); row++) {
      const node = nodeOf({ side, level, column, row });
      if (isWithin(node, horizon, 0)) roots.push(node);
    }
  }
  const tiles: LandTile[] = [];
  for (let nodes = roots; nodes.length > 0;) {
    for (const node of nodes.toSorted((a, b) => metersTo(a.bounds, viewer) - metersTo(b.bounds, viewer))) {
      node.tile = want(node.address);
      if (node.tile) tiles.push(node.tile);
      for (let quarter = 0; quarter < 4 && node.address.level > 0; quarter++) {
        const child = nodeOf(quarterOf(node.address, quarter));
        if (isWithin(child, margin * rangeOf(child.address)) && isWithin(child, horizon, 0))
          node.children[quarter] = child;
      }
    }
    nodes = nodes.flatMap(({ children }) => children.filter((child) => child !== undefined));
  }
  return { roots, tiles };
}

/** Tiles with the same side share these. */
const sharedIndices = new Map<number, TerrainMesh['indices']>();
/** A renderer knows a mesh by its identity, so each choice of quarters is made once. */
const parts = new WeakMap<TerrainMesh, TerrainMesh[]>();

function partOf(mesh: TerrainMesh, quarters: number, indicesOf: () => TerrainMesh['indices']): TerrainMesh {
  if (!parts.has(mesh)) parts.set(mesh, []);
  return (parts.get(mesh)![quarters] ??= { ...mesh, indices: indicesOf() });
}

function groundIndices(side: number, quarters: number): TerrainMesh['indices'] {
  const key = 16 * side + quarters;
  if (!sharedIndices.has(key)) sharedIndices.set(key, tileIndices(side, quarters));
  return sharedIndices.get(key)!;
}

const sheetIndices = ({ mesh, ends }: TileSheet, quarters: number): TerrainMesh['indices'] =>
  Uint16Array.from(
    ends.flatMap((end, quarter) =>
      quarters & (1 << quarter) ? [...mesh.indices.subarray(ends[quarter - 1], end)] : [],
    ),
  );

function touchesBox(volume: Volume, eye: Vec3, { minX, minY, maxX, maxY }: Bounds, mesh: TerrainMesh): boolean {
  for (let i = 0; i < volume.length; i += 4) {
    const x = (volume[i] > 0 ? maxX : minX) - eye[0];
    const y = (volume[i + 1] > 0 ? maxY : minY) - eye[1];
    const z = (volume[i + 2] > 0 ? mesh.highMeters : mesh.lowMeters) - eye[2];
    if (volume[i] * x + volume[i + 1] * y + volume[i + 2] * z + volume[i + 3] < 0) return false;
  }
  return true;
}

/** What is in a volume. Each quarter of a tile is drawn by the finer tile there, if that is in range and has come. */
export function gatherTiles(
  { roots }: Tiling,
  vantage: Vantage,
  { eye, volume }: { eye: Vec3; volume: Volume },
  detailedMeters: number,
): TerrainDraw[] {
  const draws: TerrainDraw[] = [];
  const horizon = horizonFrom(vantage);

  function visit({ address, bounds, tile, children }: TileNode): void {
    if (metersTo(bounds, vantage, 0) > horizon) return;
    let quarters = ALL_QUARTERS;
    children.forEach((child, quarter) => {
      if (!child || (tile && !(child.tile && metersTo(child.bounds, vantage) < rangeOf(child.address)))) return;
      quarters &= ~(1 << quarter);
      visit(child);
    });
    if (!tile || quarters === 0 || !touchesBox(volume, eye, bounds, tile.mesh)) return;
    const { mesh, water } = tile;
    const [x, y] = anchorOfTile(address);
    const [range, meters] = [rangeOf(address), metersTo(bounds, vantage, 0)];
    const sheet = water && partOf(water.mesh, quarters, () => sheetIndices(water, quarters));
    draws.push({
      mesh: partOf(mesh, quarters, () => groundIndices(address.side, quarters)),
      matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x - eye[0], y - eye[1], -eye[2], 1],
      detailed: metersTo(bounds, vantage) < detailedMeters,
      meters,
      slide: [SLIDE_FROM * range, range, vantage.liftMeters, squareMetersOf(address.level)],
      sheet: sheet?.indices.length ? sheet : undefined,
    });
  }

  roots.forEach(visit);
  return draws.toSorted((a, b) => a.meters - b.meters);
}
