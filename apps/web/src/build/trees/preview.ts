// Runs a tree on one figure, on a canvas of its own, with the evaluator and the renderer that the world has.
import { type Animator, stepAnimator, type Tree } from '@portalspace/animation';
import type { ClientEntity, WorldInfo } from '@portalspace/client';
import { type Actor, createFrameDescriber, createScene } from '@portalspace/frame';
import type { AnimationValues } from '@portalspace/sdk';
import {
  headingOfRotation,
  inverseRotation,
  NO_ROTATION,
  type Rig,
  rotate,
  times,
  type Vec3,
} from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { createFigures, createImageStream, createMotionFinder, createStore, settleStore } from '@portalspace/stage';
import { paceFrames } from '../../character/pacing.ts';
import { DAYLIGHT, PRESET } from '../../character/studio.ts';
import { fitCanvas, openBackend } from '../../view/device.ts';
import { FLOOR_PERIOD_METERS, FLOOR_REACH_METERS, meshFloor } from './floor.ts';

/** What the builder has set. The preview reads it on each frame. */
export interface Puppet {
  /** As they are fetched. */
  model: string;
  clips: string[];
  gait: string;
  speed: number;
  direction: number;
  rise: number;
  lasting: string | undefined;
  parameters: AnimationValues;
  /** A motion to play once. The preview takes it. */
  requested: string | undefined;
  looksAtCamera: boolean;
  /** Of the camera, clockwise from the figure's front. */
  orbitDegrees: number;
}

/** What the figure is doing. */
export interface Sighting {
  /** Absent while its model loads, and null if that cannot be drawn. */
  rig?: Rig | null;
  /** Of each layer, lowest first. */
  states: string[];
  /** Those of the last moment. */
  events: string[];
}

interface Needs {
  world: WorldInfo;
  puppet: Puppet;
  treeOf(): Tree | undefined;
  /** Is told of each change. */
  onSighting(sighting: Sighting): void;
}

/** Every figure is brought to about this size. */
const HEIGHT = 1.85;
const CAMERA = { meters: 2.7, z: 1.5, targetZ: 0.95 };
const PIXELS_MAX = 400_000;
const STEP_SECONDS_MAX = 0.2;
const EVENT_SECONDS = 0.25;
const ORIGIN = { x: 0, y: 0, z: 0, cell: 1 };
/** The edge of the floor is lost in it. */
const HAZY = { ...DAYLIGHT, fog: { nearMeters: 4, farMeters: FLOOR_REACH_METERS - 5 } };
const RADIANS = Math.PI / 180;

function entityOf({ model, clips }: Puppet): ClientEntity {
  const standing = { position: ORIGIN, heading: 0, rotation: NO_ROTATION, gait: 'idle', scale: 1 } as const;
  return { id: 1, kind: 'spawned', name: '', model, look: clips.length > 0 ? { clips } : undefined, ...standing };
}

/** It runs until `signal` aborts. Returns false if the browser cannot start another renderer. */
export function openPreview(canvas: HTMLCanvasElement, needs: Needs, signal: AbortSignal): boolean {
  const { world, puppet } = needs;
  const backend = openBackend(canvas);
  if (!backend) return false;
  const renderer = backend.createRenderer({ preset: PRESET, flat: false, terrainLayers: 1 });
  const store = createStore(world, () => {});
  const images = createImageStream(world, renderer.images, { preset: PRESET, lossless: false, onChange() {} });
  const [figures, findMotion] = [createFigures(store), createMotionFinder(world)];
  const describe = createFrameDescriber(PRESET, false);
  const still = { rotation: NO_ROTATION, scale: 1, playback: { motion: 'idle', seconds: 0 }, daylight: 1 };
  const floor: Actor = { ...still, model: meshFloor(), position: ORIGIN };
  const animator: Animator = {};
  /** When each event last happened. */
  const heard = new Map<string, number>();
  let seen: Sighting | undefined;
  let lastSeconds = Infinity;

  function pose(model: MeshedModel, eye: Vec3, seconds: number, elapsedSeconds: number): Actor {
    const { rig, center, radius } = model;
    const scale = HEIGHT / Math.max(2 * center[2], 1.4 * radius, 1e-6);
    const facing = rig.humanoid?.facing ?? NO_ROTATION;
    const { gait, speed, direction, rise, lasting, parameters, requested } = puppet;
    puppet.requested = undefined;
    stepAnimator(animator, {
      rig,
      gait,
      speed,
      direction,
      rise,
      lasting,
      parameters,
      requested,
      seconds,
      elapsedSeconds,
      seed: 0,
      tree: needs.treeOf(),
      canPlay: (motion) => findMotion(puppet.model, model, motion),
      target: puppet.looksAtCamera ? times(rotate(facing, eye), 1 / scale) : undefined,
      front: headingOfRotation(facing),
    });
    for (const { name } of animator.events ?? []) heard.set(name, seconds);
    const meters = gait === 'climb' ? 0 : speed * scale * elapsedSeconds;
    const x = (floor.position.x - meters * Math.sin(direction * RADIANS)) % FLOOR_PERIOD_METERS;
    const y = (floor.position.y - meters * Math.cos(direction * RADIANS)) % FLOOR_PERIOD_METERS;
    floor.position = { ...ORIGIN, x, y };
    return {
      ...still,
      model,
      position: ORIGIN,
      rotation: inverseRotation(facing),
      scale,
      playback: animator.playback!,
    };
  }

  function report(rig: Sighting['rig'], seconds: number): void {
    for (const [name, at] of heard) if (seconds - at > EVENT_SECONDS) heard.delete(name);
    const [states, events] = [(rig && animator.run?.states) || [], [...heard.keys()]];
    const isOld =
      seen && seen.rig === rig && String([seen.states, '\n', seen.events]) === String([states, '\n', events]);
    if (!isOld) needs.onSighting((seen = { rig, states, events }));
  }

  function drawFrame(nowMs: number): void {
    const seconds = nowMs / 1000;
    const elapsed = Math.min(STEP_SECONDS_MAX, Math.max(0, seconds - lastSeconds));
    lastSeconds = seconds;
    fitCanvas(canvas, PIXELS_MAX);
    const wanted = figures.want(entityOf(puppet));
    const model = wanted && images.useModel(wanted, 1) ? wanted : undefined;
    const isMissing = !wanted && store.figures.want(puppet.model) === null;
    figures.settle();
    images.settle(settleStore(store).pending);

    const aspect = canvas.width / canvas.height;
    const [meters, turn] = [CAMERA.meters / Math.min(1, aspect * 1.2), puppet.orbitDegrees * RADIANS];
    const eye: Vec3 = [meters * Math.sin(turn), meters * Math.cos(turn), CAMERA.z];
    const figure = model ? [pose(model, eye, seconds, elapsed)] : [];
    const view = { scene: createScene(), eye, target: [0, 0, CAMERA.targetZ] as Vec3, cell: 1, aspect };
    renderer.draw(describe({ ...view, actors: [{ ...floor }, ...figure], daylight: HAZY, seconds }));
    report(isMissing ? null : model?.rig, seconds);
  }

  paceFrames(canvas, (nowMs) => backend.isLost() || drawFrame(nowMs), signal);
  signal.addEventListener('abort', () => {
    images.dispose();
    renderer.destroy();
    backend.release();
  });
  return true;
}
