// A map's tiles as one grid in metres. Each square of a tile is four of the grid's, whose diagonals meet at its centre.
import { CHUNKS_PER_SIDE, HEIGHTS_PER_CHUNK, SQUARES_PER_CHUNK, type Tile } from '@portalspace/adt-tile';
import type { Field } from '@portalspace/land/host';
import { type Bounds, clamp, Diagonal } from '@portalspace/space';
import { TILES_PER_SIDE, YARD_METERS } from './surface.ts';

const TILE_METERS = (YARD_METERS * 1600) / 3;
/** The grid's squares along a tile, and along the map. */
const TILE_LINES = 2 * CHUNKS_PER_SIDE * SQUARES_PER_CHUNK;
const MAP_LINES = TILES_PER_SIDE * TILE_LINES;
const HALF_MAP_METERS = (TILES_PER_SIDE / 2) * TILE_METERS;

/** Around some tiles, each numbered as `Spot.tile`. */
export function boundsOfTiles(tiles: number[]): Bounds {
  const [columns, rows] = [
    tiles.map((tile) => tile % TILES_PER_SIDE),
    tiles.map((tile) => Math.floor(tile / TILES_PER_SIDE)),
  ];
  return {
    minX: Math.min(...columns) * TILE_METERS - HALF_MAP_METERS,
    maxX: (Math.max(...columns) + 1) * TILE_METERS - HALF_MAP_METERS,
    minY: HALF_MAP_METERS - (Math.max(...rows) + 1) * TILE_METERS,
    maxY: HALF_MAP_METERS - Math.min(...rows) * TILE_METERS,
  };
}

/** Those that an area touches or comes near. */
function tilesAround({ minX, minY, maxX, maxY }: Bounds): number[] {
  const lineOf = (meters: number, margin: number): number =>
    clamp(Math.floor((HALF_MAP_METERS + meters) / TILE_METERS + margin / TILE_LINES), 0, TILES_PER_SIDE - 1);
  const tiles: number[] = [];
  for (let row = lineOf(-maxY, -2); row <= lineOf(-minY, 2); row++)
    for (let column = lineOf(minX, -2); column <= lineOf(maxX, 2); column++) tiles.push(row * TILES_PER_SIDE + column);
  return tiles;
}

/** `east` and `south` count the grid's lines from the tile's north-west corner, up to and including its far edges. */
function yardsAt({ bases, heights }: Tile, east: number, south: number): number {
  const [squareColumn, squareRow] = [Math.min(east, TILE_LINES - 1) >> 1, Math.min(south, TILE_LINES - 1) >> 1];
  const chunk =
    Math.floor(squareRow / SQUARES_PER_CHUNK) * CHUNKS_PER_SIDE + Math.floor(squareColumn / SQUARES_PER_CHUNK);
  const first = chunk * HEIGHTS_PER_CHUNK + 17 * (squareRow % SQUARES_PER_CHUNK) + (squareColumn % SQUARES_PER_CHUNK);
  const [u, v] = [east / 2 - squareColumn, south / 2 - squareRow];
  if (u === 0.5 && v === 0.5) return bases[chunk] + heights[first + 9];
  const along = (at: number): number => (1 - u) * heights[at] + u * heights[at + 1];
  return bases[chunk] + (1 - v) * along(first) + v * along(first + 17);
}

function isHole({ holes }: Tile, east: number, south: number): boolean {
  const [column, row] = [east >> 1, south >> 1];
  const chunk = Math.floor(row / SQUARES_PER_CHUNK) * CHUNKS_PER_SIDE + Math.floor(column / SQUARES_PER_CHUNK);
  return (holes[chunk * SQUARES_PER_CHUNK + (row % SQUARES_PER_CHUNK)] & (1 << (column % SQUARES_PER_CHUNK))) !== 0;
}

/** A vertex that has no tile of its own takes its height from a tile this many lines away, for the slope at the edge. */
const REACHES = [0, -1, 3, -3];

/** A tile that `load` does not give is one large hole. */
export function createAdtField(bounds: Bounds, load: (tile: number) => Promise<Tile | undefined>): Field {
  const meters = TILE_METERS / TILE_LINES;
  const corner = -HALF_MAP_METERS;
  return {
    lattice: {
      west: corner,
      south: corner,
      squareWidth: meters,
      squareDepth: meters,
      columns: MAP_LINES,
      rows: MAP_LINES,
    },
    bounds,
    async read(area) {
      const tiles = new Map<number, Tile | undefined>();
      for (const tile of tilesAround(area)) tiles.set(tile, await load(tile));
      const lineOf = (along: number): number => clamp(Math.floor(along / TILE_LINES), 0, TILES_PER_SIDE - 1);
      return {
        heightAt(east, row) {
          const south = MAP_LINES - row;
          for (const down of REACHES) {
            for (const right of REACHES) {
              const [tileColumn, tileRow] = [lineOf(east + right), lineOf(south + down)];
              const tile = tiles.get(tileRow * TILES_PER_SIDE + tileColumn);
              if (!tile) continue;
              const within = (along: number, line: number): number => clamp(along - line * TILE_LINES, 0, TILE_LINES);
              return YARD_METERS * yardsAt(tile, within(east, tileColumn), within(south, tileRow));
            }
          }
          return 0;
        },
        diagonalAt(east, row) {
          const south = MAP_LINES - 1 - row;
          const tile = tiles.get(lineOf(south) * TILES_PER_SIDE + lineOf(east));
          if (!tile || isHole(tile, east % TILE_LINES, south % TILE_LINES)) return Diagonal.hole;
          return east % 2 === row % 2 ? Diagonal.southWestToNorthEast : Diagonal.southEastToNorthWest;
        },
      };
    },
  };
}
