import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Tile } from '@portalspace/adt-tile';
import { Refusal } from '@portalspace/common';
import { type Field, findStart } from '@portalspace/land/host';
import type { Place, Terrain } from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import { boundsOfTiles, createAdtField } from './field.ts';
import { inMetres, loadTile, openAdtGround } from './terrain.ts';
import { findMaps, findTiles } from './tile-files.ts';

/** At 150 kB each. Beyond it the one used longest ago is read again when it is needed. */
const TILES_KEPT = 128;
/** So many around the middle are read at once, so that damage to a small map is named at the start. */
const TILES_CHECKED = 16;

export interface AdtMap {
  field: Field;
  /** For single points, with the reason wherever there is no ground. */
  terrain: Terrain;
  start: Place | undefined;
  /** Follows from the tiles' names, sizes and times. */
  revision: string;
}

async function chooseMap(folder: string, given: string | undefined): Promise<[string, Map<number, string>]> {
  const paths = given === undefined ? undefined : await findTiles(folder, given);
  if (paths?.size) return [given!, paths];
  const maps = await findMaps(folder);
  if (given === undefined && maps.length === 1) return [maps[0], await findTiles(folder, maps[0])];
  const name = given ?? 'NAME';
  const lack = `has no tile named like ${name}_42_29.adt, in itself or in World/Maps/${name}`;
  if (maps.length === 0)
    throw new Refusal(`${resolve(folder)} ${lack}. Name the tiles so, or correct the world's "folder".`);
  const problem = given === undefined ? 'has several maps' : lack;
  throw new Refusal(`${resolve(folder)} ${problem}. Set the world's "map" to one of: ${maps.join(', ')}.`);
}

async function revisionOf(paths: Map<number, string>): Promise<string> {
  const hash = createHash('sha256');
  for (const [tile, path] of paths) {
    const found = await stat(path).catch(() => undefined);
    hash.update(`${tile} ${found?.size} ${found?.mtimeMs}\n`);
  }
  return hash.digest('hex');
}

function nearestToMiddle(tiles: number[]): number[] {
  const middleOf = (some: number[]): number[] => {
    const { minX, minY, maxX, maxY } = boundsOfTiles(some);
    return [(minX + maxX) / 2, (minY + maxY) / 2];
  };
  const [x, y] = middleOf(tiles);
  const distances = new Map(tiles.map((tile) => [tile, Math.hypot(middleOf([tile])[0] - x, middleOf([tile])[1] - y)]));
  return tiles.toSorted((a, b) => distances.get(a)! - distances.get(b)! || a - b);
}

/** Without a `map`, the folder must hold just one. It throws a `Refusal` if no tile can be used. */
export async function openAdtMap(
  { folder, map, sea }: { folder: string; map?: string; sea?: number },
  onProblem?: (message: string) => void,
): Promise<AdtMap> {
  const [name, paths] = await chooseMap(folder, map);
  const problems = new Set<string>();
  let isOpen = false;
  const tell = (problem: string): void => onProblem?.(`${problem} It has no ground until you replace it and restart.`);
  function report(problem: string): void {
    if (isOpen && !problems.has(problem)) tell(problem);
    problems.add(problem);
  }
  const tiles = new LRUCache<number, Promise<Tile | undefined>>({
    max: TILES_KEPT,
    memoMethod: (tile) => loadTile(paths.get(tile)!, report).then((loaded) => (loaded.ok ? loaded.value : undefined)),
  });
  const field = createAdtField(boundsOfTiles([...paths.keys()]), async (tile) =>
    paths.has(tile) ? tiles.memo(tile) : undefined,
  );

  let start: Place | undefined;
  let hasGround = false;
  for (const [order, tile] of nearestToMiddle([...paths.keys()]).entries()) {
    if (start && order >= TILES_CHECKED) break;
    if (!(await tiles.memo(tile))) continue;
    hasGround = true;
    start ??= await findStart(field, boundsOfTiles([tile]), sea);
  }
  if (!hasGround)
    throw new Refusal(`${[...problems][0]} Replace it with a whole tile, since the map has no other that can be used.`);
  problems.forEach(tell);
  isOpen = true;
  return {
    field,
    terrain: inMetres(await openAdtGround(folder, name, report)),
    start,
    revision: await revisionOf(paths),
  };
}
