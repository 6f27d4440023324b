import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseTile, type Tile, TileError, type TileFailure } from '@portalspace/adt-tile';
import type { Result } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import type { Terrain } from '@portalspace/space';
import { groundOf, spotAt, YARD_METERS } from './surface.ts';
import { findTiles } from './tile-files.ts';

type Loaded = Result<Tile, TileFailure | 'unreadable'>;

export async function loadTile(path: string, onProblem?: (message: string) => void): Promise<Loaded> {
  try {
    return { ok: true, value: parseTile(await readFile(path)) };
  } catch (error) {
    const isParsed = error instanceof TileError;
    onProblem?.(`${path} ${isParsed ? `${error.message}.` : describeFileError(error)}`);
    return { ok: false, code: isParsed ? error.code : 'unreadable' };
  }
}

/**
 * The ground of a map in the format's own terms: yards, with x north and y west. Each tile is loaded once and kept,
 * failures too: at most 4,096 of 150 kB each.
 */
export async function openAdtGround(
  folder: string,
  map: string,
  onProblem?: (message: string) => void,
): Promise<Required<Terrain>> {
  const paths = await findTiles(folder, map);
  if (paths.size === 0)
    onProblem?.(`${resolve(folder)} has no tile named like ${map}_42_29.adt, in itself or in World/Maps/${map}.`);
  const loads = new Map<number, Promise<unknown>>();
  const tiles = new Map<number, Loaded>();

  return {
    async load(x, y) {
      const tile = spotAt(x, y)?.tile ?? -1;
      const path = paths.get(tile);
      if (path !== undefined && !loads.has(tile))
        loads.set(
          tile,
          loadTile(path, onProblem).then((loaded) => tiles.set(tile, loaded)),
        );
      await loads.get(tile);
    },

    groundAt(x, y) {
      if (!Number.isFinite(x) || !Number.isFinite(y)) return { ok: false, code: 'invalid_position' };
      const spot = spotAt(x, y);
      if (!spot) return { ok: false, code: 'out_of_bounds' };
      const tile = tiles.get(spot.tile) ?? { ok: false, code: paths.has(spot.tile) ? 'not_loaded' : 'missing' };
      return tile.ok ? groundOf(tile.value, spot) : tile;
    },
  };
}

/**
 * The ground of a map of ADT tiles, for `createTestWorld({ terrain })`. It is in the world's metres, with x east and
 * y north: the format's point (X, Y, Z) is at x = −0.9144 Y, y = 0.9144 X, z = 0.9144 Z.
 */
export async function openAdtTerrain(folder: string, map: string): Promise<Required<Terrain>> {
  return inMetres(await openAdtGround(folder, map));
}

export function inMetres(tiles: Required<Terrain>): Required<Terrain> {
  return {
    load: (x, y) => tiles.load(y / YARD_METERS, -x / YARD_METERS),
    groundAt(x, y) {
      const ground = tiles.groundAt(y / YARD_METERS, -x / YARD_METERS);
      if (!ground.ok) return ground;
      const { z, normal } = ground;
      return { ...ground, z: z * YARD_METERS, normal: { x: -normal.y, y: normal.x, z: normal.z } };
    },
  };
}
