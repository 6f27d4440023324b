import type { ClientEntity, Effect, WorldInfo } from '@portalspace/client';
import {
  type Backend,
  type Camera,
  createEffectsPlayer,
  createFrameDescriber,
  type DrawCounts,
  type Preset,
  type Scene,
  type Sketch,
} from '@portalspace/frame';
import { chunkOf, dayAt, type Point, type Position } from '@portalspace/space';
import { daylightAt, type Environment } from '@portalspace/space/scene';
import type { Audible } from './audible.ts';
import { createEntityTracker, type DrawnEntity } from './actors.ts';
import type { ChangeFlag } from './cache.ts';
import { createEntityEffects } from './entity-effects.ts';
import { createImageStream } from './image-stream.ts';
import { createLoader } from './loader.ts';
import { createMotionFinder } from './motions.ts';
import { withWorn } from './outfits.ts';
import type { Store } from './store.ts';

export interface ViewInput {
  /** `cell` is the one that holds the eye. */
  camera: { eye: Point; target: Point; cell: number };
  entities: Iterable<ClientEntity>;
  /** Those that have come since the last frame. The view plays the particles and animations. */
  effects?: Effect[];
  sketches?: readonly Sketch[];
  worldSeconds: number;
  /** Replaces the clock's time of day: 0 is midnight and 0.5 noon. */
  timeOfDay?: number;
  nowMs: number;
  /** Things load and figures move, but nothing is drawn. */
  isRehearsal?: boolean;
}

/** All that lives and dies with one renderer and one preset. */
export interface Stage {
  /** Draws nothing until the place is loaded, which leaves a weak machine free to load it. */
  draw(
    input: ViewInput,
    aspect: number,
  ): {
    progress: number;
    drawn?: DrawCounts & { camera: Camera; entities: Map<number, DrawnEntity>; audible: Audible; scene: Scene };
  };
  /** Forgets the entities and the effects, for another instance of the same world. */
  restart(): void;
  destroy(): void;
}

export interface StageOptions {
  createRenderer: Backend['createRenderer'];
  world: WorldInfo;
  environment: Environment;
  store: Store;
  preset: Preset;
  flat: boolean;
  changes: ChangeFlag;
  /** The first picture waits for all the detail, however long that takes. */
  isPatient?: boolean;
}

/** Flat shading is for comparing colours, so what it shows must not depend on the machine's speed. */
export const EXACT_AT_ANY_DISTANCE = { detailedTerrainMeters: 1e6, roomsMeters: 200, furnitureMeters: 200 };

const SHARPNESS_MS = 2500;
const NOON = 0.5;
/** How much of the land's sound comes into a house. */
const AMBIENCE_INDOORS = 0.35;

function ambienceIn({ interiors }: Scene, viewer: Position): number {
  const room = interiors.get(chunkOf(viewer))?.get(viewer.cell);
  return room ? AMBIENCE_INDOORS * Number(room.seenOutside) : 1;
}

export function createStage(options: StageOptions): Stage {
  const { createRenderer, world, environment, store, preset, flat, changes, isPatient } = options;
  const renderer = createRenderer({ preset, flat, terrainLayers: environment.terrainLayers });
  // Flat shading is for comparing colours, so it gets exact images and waits for them.
  const images = createImageStream(world, renderer.images, { preset, lossless: flat, onChange: changes.raise });
  const sharpnessMs = flat || isPatient ? Infinity : SHARPNESS_MS;
  const describe = createFrameDescriber(preset, flat);
  const findMotion = createMotionFinder(world);
  let load = createLoader({ store, images, preset, environment, sharpnessMs, changes });
  let trackEntities = createEntityTracker(findMotion);
  let effectsOf = createEntityEffects();
  let playEffects = createEffectsPlayer();

  return {
    draw({ camera: { eye, target, cell }, worldSeconds, timeOfDay, nowMs, effects = [], ...input }, aspect) {
      const { day, fraction } = dayAt(environment.calendar, worldSeconds);
      const daylight = daylightAt(environment.sky, day, flat ? NOON : (timeOfDay ?? fraction));
      const entities = [...input.entities];
      const skyModels = daylight.objects.map(({ modelId }) => modelId);
      const viewer = { x: eye.x, y: eye.y, z: eye.z, cell };
      const { scene, figures, progress, ready } = load({ viewer, target, entities, skyModels, nowMs });
      if (!ready) return { progress };
      const seconds = nowMs / 1000;
      const animations = effects.filter((effect) => effect.type === 'animate');
      const bursts = effects.filter((effect) => effect.type === 'particles');
      const figureSounds: Audible['figureSounds'] = [];
      const tracked = trackEntities({ entities, figures, animations, seconds, eye, sounds: figureSounds });
      store.figureKit.peek(0)?.enliven(tracked.values(), eye, seconds);
      const actors = [...tracked.values()].flatMap(({ actor, entity }) => (actor ? withWorn(actor, entity.model) : []));
      const { particleGroups, sounds } = playEffects({ scene, actors, eye: [eye.x, eye.y, eye.z], seconds });
      if (input.isRehearsal) return { progress };
      const audible = { cues: sounds, figureSounds, ambience: environment.hasAmbience ? ambienceIn(scene, viewer) : 0 };
      const frame = describe({
        scene,
        eye: [eye.x, eye.y, eye.z],
        target: [target.x, target.y, target.z],
        cell,
        aspect,
        actors,
        particleGroups,
        ...effectsOf(tracked, bursts, seconds),
        sketches: input.sketches,
        daylight,
        seconds,
      });
      return { progress, drawn: { ...renderer.draw(frame), camera: frame.camera, entities: tracked, audible, scene } };
    },
    restart() {
      load = createLoader({ store, images, preset, environment, sharpnessMs, changes });
      trackEntities = createEntityTracker(findMotion);
      effectsOf = createEntityEffects();
      playEffects = createEffectsPlayer();
    },
    destroy() {
      images.dispose();
      renderer.destroy();
    },
  };
}
