import { CHUNK_METERS, clamp, OUTDOORS, subtract, type Vec3 } from '@portalspace/space';
import type { Daylight } from '@portalspace/space/scene';
import { gatherActors, placeActor } from './actors.ts';
import { createBatcher } from './batches.ts';
import { createCamera, type Rect, WHOLE_PICTURE } from './camera.ts';
import { placeParticles } from './effects/placing.ts';
import type { ParticleGroup } from './effects/player.ts';
import type { Gathering } from './gathering.ts';
import { createPropKeeper } from './kept-props.ts';
import { type Lighting, lightingOf } from './lighting.ts';
import { gatherLamps, gatherProps, gatherShells, gatherSky, gatherTerrain, gatherUndergrowth } from './outdoors.ts';
import { createParticles, type Spray, zoneOf } from './particles.ts';
import { listPasses } from './passes.ts';
import { createPortalOutliner } from './portal-outlines.ts';
import { settleEye, unite, walkFrom } from './portal-walk.ts';
import type { Preset } from './quality.ts';
import type { Frame } from './renderer.ts';
import { gatherRooms, type OpenBuilding, openBuildingsNear, sightThrough, visitBuilding } from './rooms.ts';
import { type Actor, interiorAround, type Scene } from './scene.ts';
import { createShadowPlanner } from './shadows.ts';
import { createSheetJoiner } from './sheets.ts';
import { listSketchPasses, type Sketch } from './sketches.ts';
import { gatherSprites, type Glow, shadeUnder, spritesOfGlow } from './sprites.ts';
import { horizonFrom, vantageOver } from './tiles.ts';
import type { OutdoorsView, Visible } from './visible.ts';
import { gatherWater, lightingUnderWater, settleInWater } from './water.ts';

export interface FrameInput {
  scene: Scene;
  /** World metres. */
  eye: Vec3;
  target: Vec3;
  /** The camera's own cell, not the avatar's. One that the scene lacks counts as outdoors. */
  cell: number;
  /** Width over height. */
  aspect: number;
  actors: Actor[];
  glows?: Glow[];
  sprays?: Spray[];
  particleGroups?: ParticleGroup[];
  sketches?: readonly Sketch[];
  daylight: Daylight;
  /** Any steady clock. */
  seconds: number;
}

/** Going from daylight into a sealed room, the light changes over this long. */
const ADAPTING_SECONDS = 0.6;

/** Decides what each picture shows, and the passes that draw it. With `flat` there are no shadows or lamps to gather. */
export function createFrameDescriber(preset: Preset, flat: boolean): (input: FrameInput) => Frame & Visible {
  const batcher = createBatcher();
  const planShadows = createShadowPlanner();
  const flyParticles = createParticles();
  const outlinePortals = createPortalOutliner();
  const joinSheets = createSheetJoiner();
  const [gatherObjects, gatherScenery] = (['objects', 'scenery'] as const).map(
    (kind): ReturnType<typeof createPropKeeper> =>
      preset.keepsProps && !flat ? createPropKeeper(kind) : (gathering, sight) => gatherProps(gathering, sight, kind),
  );
  let last = { seconds: -Infinity, sealedShare: 0 };

  function adaptTo(sealed: boolean, seconds: number): number {
    const step = Math.abs(seconds - last.seconds) / ADAPTING_SECONDS;
    last = { seconds, sealedShare: clamp(last.sealedShare + (sealed ? step : -step), 0, 1) };
    return last.sealedShare;
  }

  function gatherOutdoors(
    gathering: Gathering,
    views: Rect[],
    open: OpenBuilding[],
    daylight: Daylight,
    air: Lighting,
    depthMeters: number,
  ): OutdoorsView {
    const rect = views.reduce(unite);
    const sight = sightThrough(gathering, rect);
    const ground = gatherTerrain(gathering, sight);
    const sheets = joinSheets(gathering, ground);
    const shown =
      depthMeters > 0 ? ground : ground.filter(({ mesh, meters }) => !mesh.isSunken || meters < preset.water.bedMeters);
    const skyObjects = daylight.objects;
    return {
      rect,
      sky: gatherSky(gathering, skyObjects),
      terrain: flat && !gathering.scene.tiling ? [...sheets, ...shown] : shown,
      water: flat ? undefined : gatherWater(gathering, { rect, sight, ground, sheets, depthMeters, air, skyObjects }),
      entities: gatherActors(batcher, sight, gathering.actors, new Set([OUTDOORS])),
      sprites: gatherSprites(batcher, sight, gathering.sprites, new Set([OUTDOORS])),
      shells: gatherShells(gathering, sight, new Set(open.map(({ shell }) => shell))),
      visits: open.toReversed().flatMap((building) => visitBuilding(gathering, building, views, sight.volume) ?? []),
      objects: gatherObjects(gathering, sight, rect),
      scenery: [...gatherScenery(gathering, sight, rect), ...gatherUndergrowth(gathering, sight)],
      lamps: flat ? [] : gatherLamps(gathering, sight, air.night),
      shadows: flat ? undefined : planShadows(gathering, daylight.sunDirection),
    };
  }

  return (input) => {
    const { scene, daylight, seconds } = input;
    const open = openBuildingsNear(scene, input.eye, preset.roomsMeters);
    const entrances = open.flatMap((building) => building.entrances);
    const given = interiorAround(scene, input.cell, input.eye);
    const { eye: settled, room } = settleEye(input.eye, given?.get(input.cell), { interior: given, entrances });
    const { eye, depthMeters } =
      room || flat ? { eye: settled, depthMeters: -Infinity } : settleInWater(scene, settled);
    const camera = createCamera(eye, subtract(input.target, input.eye), input.aspect);
    const actors = input.actors.map((actor) => placeActor(scene, entrances, actor));
    for (const group of input.particleGroups ?? []) actors.push(...placeParticles(scene, entrances, group));
    const sprites = [
      ...(flat ? [] : input.actors.flatMap((actor) => shadeUnder(actor, eye))),
      ...(input.glows ?? []).flatMap((glow) => spritesOfGlow(glow, zoneOf(glow.position.cell), eye)),
      ...flyParticles(scene, entrances, input.sprays ?? [], seconds),
    ];
    const gathering: Gathering = {
      scene,
      camera,
      preset,
      batcher,
      actors,
      sprites,
      playback: { motion: 'idle', seconds },
    };
    const sealedShare = adaptTo(room?.seenOutside === false, seconds);
    const viewMeters = scene.tiling ? horizonFrom(vantageOver(scene.tiling, eye)) : preset.viewChunks * CHUNK_METERS;
    const air = lightingOf(daylight, viewMeters, sealedShare);
    const lighting = depthMeters > 0 ? lightingUnderWater(air, depthMeters) : air;

    batcher.reset();
    const interior = room && interiorAround(scene, room.id, eye);
    const walk = room && interior && walkFrom(camera, interior, room, WHOLE_PICTURE);
    const indoors = walk && gatherRooms(gathering, walk, WHOLE_PICTURE);
    const views = walk ? [...walk.exits.values()] : [WHOLE_PICTURE];
    const outdoors = views.length > 0 ? gatherOutdoors(gathering, views, open, daylight, air, depthMeters) : undefined;
    const portals = outlinePortals(eye, { indoors, outdoors });
    const shadows = outdoors?.shadows;
    return {
      indoors,
      outdoors,
      camera,
      seconds,
      lighting,
      lamps: outdoors?.lamps ?? [],
      shadowMatrices: shadows && { still: shadows.still.matrix, live: shadows.live.matrix },
      passes: [...listPasses({ indoors, outdoors }, portals), ...listSketchPasses(input.sketches ?? [], eye)],
      instances: batcher.floats,
      instanceFloats: batcher.length,
      portalVertices: portals.vertices,
    };
  };
}
