// The link preview of a game that has no picture of its own.
import { loadCodec } from '@portalspace/images';
import { sweepSphere } from '@portalspace/mover';
import type { GameWorld } from '@portalspace/runtime';
import type { PictureOptions } from '@portalspace/sdk';
import { cosDegrees, type Point, sinDegrees } from '@portalspace/space';
import { PREVIEW, PREVIEW_QUALITY } from './files.ts';

/** The eye is behind and above whoever has just arrived, unless a wall is in the way. Metres. */
const SHOT = { head: 1.6, back: 6, up: 3.5, ahead: 14, clearance: 0.3 };
/** The picture is kept, so it must not happen to be of the night. A game that holds its hour has that. */
const HOUR = 10;

function shotOf({ spawn, runtime: { sim, day } }: GameWorld, heading: number): PictureOptions {
  const at = (ahead: number, up: number): Point => ({
    x: spawn.x + ahead * sinDegrees(heading),
    y: spawn.y + ahead * cosDegrees(heading),
    z: spawn.z + up,
  });
  const head = { ...at(0, SHOT.head), cell: spawn.cell };
  const { position: eye } = sweepSphere(sim.space, head, at(-SHOT.back, SHOT.up), SHOT.clearance);
  return { eye, target: at(SHOT.ahead, SHOT.head), size: PREVIEW, time: day.setting.stopped ? undefined : HOUR };
}

/** A JPEG, since some sites show no preview for a file as large as the PNG. */
export async function drawSpawn(world: GameWorld, heading: number): Promise<Buffer> {
  const png = await world.runtime.pictures.take(shotOf(world, heading));
  return (await loadCodec())(png).jpeg({ quality: PREVIEW_QUALITY }).toBuffer();
}
