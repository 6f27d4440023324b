import type { Scene } from '@portalspace/frame';
import { CHUNK_METERS, clamp } from '@portalspace/space';
import type { ScenePiece } from '@portalspace/space/scene';
import type { Round } from './streaming.ts';

/** How far a piece may stray from its original for each metre from the viewer: about two pixels. */
const ERROR_PER_METER = 0.0025;
/** For the first picture, it may stray so many times as far, and counts as at least this far away. */
const HURRIED = { times: 4, meters: 4 };

function metersTo({ least, greatest }: ScenePiece, { x, y, z }: Round['viewer']): number {
  return Math.hypot(...[x, y, z].map((along, axis) => along - clamp(along, least[axis], greatest[axis])));
}

/**
 * Asks for each piece in view at the detail for its distance, nearest first. Until that has come, the most similar
 * detail that is at hand shows.
 */
export function streamPieces(
  { store, images, preset, viewer }: Pick<Round, 'store' | 'images' | 'preset' | 'viewer'>,
  pieces: ScenePiece[],
  isHurried: boolean,
): Scene['pieces'] {
  const shown: Scene['pieces'] = new Map();
  const inView = pieces
    .map((piece) => ({ piece, meters: metersTo(piece, viewer) }))
    .filter(({ meters }) => meters <= preset.viewChunks * CHUNK_METERS)
    .toSorted((a, b) => a.meters - b.meters);
  for (const { piece, meters } of inView) {
    const { details } = piece;
    const reckoned = isHurried ? HURRIED.times * Math.max(meters, HURRIED.meters) : meters;
    const wanted = details.findLastIndex(
      ({ errorMeters }) => errorMeters <= reckoned * preset.detailBias * ERROR_PER_METER,
    );
    const finerThenCoarser = [...details.slice(0, wanted).toReversed(), ...details.slice(wanted + 1)];
    const models = [
      store.models.want(details[wanted].modelId),
      ...finerThenCoarser.map(({ modelId }) => store.models.keep(modelId)),
    ];
    const model = models.find((each) => each && images.useModel(each, meters));
    if (model) shown.set(piece, model);
  }
  return shown;
}
