// Draws a mesh of ground or of water.
import { PAINTED_LAND, PAINTED_SQUARES, TILE } from '../src/layout';
import { GROUND_BYTES, setGround } from './paint/ground';
import { paintLand, setPainted } from './paint/land';
import { paintSquare } from './paint/squares';
import { paintTile, placeTile } from './paint/tile';
import { paintWater } from './paint/water';
import { drawTriangles } from './triangles';
import { makeRoom, mayShow, placeRigid, setMatrix } from './vertices';

const ROWS: usize = memory.data<f32>([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], 16);

/** `run` is as for `drawModels`, and x, y and z lead from the eye to the mesh's origin. */
export function drawTerrain(
  vertices: usize,
  kind: i32,
  indices: usize,
  count: i32,
  run: usize,
  x: f32,
  y: f32,
  z: f32,
  isWater: bool,
): void {
  store<f32>(ROWS, x, 12);
  store<f32>(ROWS, y, 28);
  store<f32>(ROWS, z, 44);
  setMatrix(0, ROWS);
  const isTile = kind === TILE && !isWater;
  // A tile's vertices may slide out of its box.
  if (!isTile && !mayShow(run)) return;
  const low = load<i32>(run, 24),
    high = load<i32>(run, 28);
  makeRoom(low, high);
  setGround(vertices);
  if (isTile) placeTile(low, high, x, y);
  else placeRigid(vertices, GROUND_BYTES, low, high);
  setPainted(kind === PAINTED_LAND);
  drawTriangles(
    indices,
    count,
    isWater,
    isWater ? paintWater : isTile ? paintTile : kind === PAINTED_SQUARES ? paintSquare : paintLand,
  );
}
