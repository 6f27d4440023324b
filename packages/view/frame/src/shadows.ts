import { add, chunkAt, clamp, dot, magnitude, OUTDOORS, subtract, times, type Vec3 } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { gatherActors } from './actors.ts';
import type { Sight } from './batches.ts';
import { axesAlong } from './camera.ts';
import type { Gathering } from './gathering.ts';
import { gatherProps, gatherShells } from './outdoors.ts';
import type { ShadowSetting } from './quality.ts';
import { heightOnTiles } from './tiles.ts';
import type { OutdoorsView } from './visible.ts';

/** What the map of still things was drawn for. */
interface Drawn {
  sun: Vec3;
  center: Vec3;
  /** Changes when something that casts a shadow arrives. */
  contents: string;
}

/** Along the sunlight, either side of the centre. */
const DEPTH_METERS = 400;
/** The still map is drawn again when the sun has turned by this much, or its centre is off by this share of it. */
const SUN_STEP_RADIANS = 0.002;
const DRIFT_SHARE = 0.2;

const moves = ({ rig }: MeshedModel): boolean => rig.motions.idle !== undefined;

/** Ahead of the viewer, and near the ground even if the viewer flies. */
function centerFor({ camera: { eye, forward }, scene }: Gathering, { radiusMeters }: ShadowSetting): Vec3 {
  const [x, y, z] = add(eye, times(forward, radiusMeters * 0.6));
  if (scene.tiling) return [x, y, Math.min(z, 2 + (heightOnTiles(scene.tiling, x, y) ?? z))];
  const ground = scene.ground.get(chunkAt(x, y));
  return [x, y, ground ? clamp(z, ground.lowMeters, ground.highMeters + 2) : z];
}

function viewFromSun(
  gathering: Gathering,
  sun: Vec3,
  center: Vec3,
  setting: ShadowSetting,
): Sight & { matrix: number[] } {
  const { eye } = gathering.camera;
  const { radiusMeters, pixels } = setting;
  const { right, up, forward } = axesAlong(times(sun, -1));
  // Whole texels, so that the edges of shadows do not crawl as the viewer moves.
  const texel = (2 * radiusMeters) / pixels;
  const shiftAlong = (axis: Vec3): number => dot(eye, axis) - texel * Math.round(dot(center, axis) / texel);
  const [x, y, z] = [shiftAlong(right), shiftAlong(up), shiftAlong(forward)];
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / radiusMeters,
    up[i] / radiusMeters,
    forward[i] / DEPTH_METERS,
    0,
  ]);
  return {
    eye,
    detailBias: gathering.preset.detailBias,
    volume: [1, -1].flatMap((sign) => [
      ...times(right, sign),
      radiusMeters + sign * x,
      ...times(up, sign),
      radiusMeters + sign * y,
    ]),
    matrix: [...columns, x / radiusMeters, y / radiusMeters, z / DEPTH_METERS, 1],
  };
}

/** Still things cast into a wide map that is seldom redrawn, and moving ones into a small map each frame. */
export function createShadowPlanner(): (gathering: Gathering, sunDirection: Vec3) => OutdoorsView['shadows'] {
  let drawn: Drawn | undefined;

  return (gathering, sunDirection) => {
    const { preset, scene, batcher, actors } = gathering;
    const center = centerFor(gathering, preset.stillShadows);
    const corners = [...scene.pieces.values()].reduce((sum, { levels }) => sum + levels[0].solid.count, 0);
    const contents = `${scene.props.size} ${scene.models.size} ${scene.shells.size} ${corners}`;
    const before = drawn;
    if (
      drawn?.contents !== contents ||
      magnitude(subtract(drawn.sun, sunDirection)) > SUN_STEP_RADIANS ||
      magnitude(subtract(drawn.center, center)) > DRIFT_SHARE * preset.stillShadows.radiusMeters
    ) {
      drawn = { sun: sunDirection, center, contents };
    }
    const still = viewFromSun(gathering, drawn.sun, drawn.center, preset.stillShadows);
    const live = viewFromSun(gathering, drawn.sun, centerFor(gathering, preset.liveShadows), preset.liveShadows);
    const kinds = ['objects', 'scenery'] as const;
    const stillCasters =
      drawn === before
        ? undefined
        : [
            ...gatherShells(gathering, still, new Set()),
            ...kinds.flatMap((kind) => gatherProps(gathering, still, kind, (model) => !moves(model))),
          ];
    const liveCasters = [
      ...kinds.flatMap((kind) => gatherProps(gathering, live, kind, moves)),
      ...gatherActors(batcher, live, actors, new Set([OUTDOORS])),
    ];
    return {
      still: { matrix: still.matrix, casters: stillCasters },
      live: { matrix: live.matrix, casters: liveCasters },
    };
  };
}
