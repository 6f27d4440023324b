// Objects and scenery are gathered for a slightly wider view than the camera's, and those that stand still are kept
// until the view leaves that. Each frame then only moves them by as much as the eye has moved.
import { magnitude, subtract, type Vec3 } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import type { Batcher, KeptSet, Sight } from './batches.ts';
import { type Camera, pictureToWorldOf, type Rect, touches, type Volume, volumeOf } from './camera.ts';
import type { Gathering } from './gathering.ts';
import { gatherProps } from './outdoors.ts';
import type { Scene } from './scene.ts';
import type { Batch } from './visible.ts';

/** Sizes and detail levels are out of date by up to this distance. */
const SLACK_METERS = 0.75;
/** Added to each side of the picture, which is 2 wide. It is about two degrees. */
const SLACK_WIDTH = 0.07;

interface Kept {
  scene: Scene;
  eye: Vec3;
  /** Without the slack for the eye's place. */
  volume: Volume;
  still: KeptSet;
  moving: Parameters<Batcher['add']>[];
}

const isPosed = ({ levels }: MeshedModel): boolean =>
  levels.some(({ joints, mesh }) => joints.length > 0 || mesh.morphs);

function holds(volume: Volume, camera: Camera, { left, right, bottom, top }: Rect): boolean {
  const m = pictureToWorldOf(camera);
  const holdsRay = (x: number, y: number): boolean =>
    touches(volume, m[0] * x + m[3] * y + m[6], m[1] * x + m[4] * y + m[7], m[2] * x + m[5] * y + m[8], 0);
  return holdsRay(left, bottom) && holdsRay(left, top) && holdsRay(right, bottom) && holdsRay(right, top);
}

function gatherWider(gathering: Gathering, sight: Sight, rect: Rect, kind: 'objects' | 'scenery'): [Kept, Batch[]] {
  const { scene, camera, batcher } = gathering;
  const volume = volumeOf(camera, {
    left: rect.left - SLACK_WIDTH,
    right: rect.right + SLACK_WIDTH,
    bottom: rect.bottom - SLACK_WIDTH,
    top: rect.top + SLACK_WIDTH,
  });
  const wider = { ...sight, volume: volume.map((value, i) => (i % 4 === 3 ? value + SLACK_METERS : value)) };
  const moving: Kept['moving'] = [];
  const add: Batcher['add'] = (_, model, instances, reach) =>
    isPosed(model) ? void moving.push([wider, model, instances, reach]) : batcher.add(wider, model, instances, reach);
  const batches = gatherProps({ ...gathering, batcher: { ...batcher, add } }, wider, kind);
  return [{ scene, eye: sight.eye, volume, still: batcher.keep(batches), moving }, batches];
}

/** As `gatherProps`, for a sight through `rect`. It counts on a scene that has changed being a new object. */
export function createPropKeeper(
  kind: 'objects' | 'scenery',
): (gathering: Gathering, sight: Sight, rect: Rect) => Batch[] {
  let kept: Kept | undefined;
  return (gathering, sight, rect) => {
    const { scene, camera, batcher, playback } = gathering;
    let still: Batch[];
    if (
      kept?.scene === scene &&
      magnitude(subtract(kept.eye, sight.eye)) < SLACK_METERS &&
      holds(kept.volume, camera, rect)
    )
      still = batcher.repeat(kept.still, subtract(kept.eye, sight.eye));
    else [kept, still] = gatherWider(gathering, sight, rect, kind);
    const moved = subtract(sight.eye, kept.eye);
    for (const [, model, instances, reach] of kept.moving)
      batcher.add(sight, model, { ...instances, offset: subtract(instances.offset, moved), playback }, reach);
    return still.concat(batcher.flush());
  };
}
