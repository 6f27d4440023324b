export {
  CHUNKS_PER_SIDE,
  HEIGHTS_PER_CHUNK,
  parseTile,
  SQUARES_PER_CHUNK,
  type Tile,
  TileError,
  type TileFailure,
} from './tile.ts';
