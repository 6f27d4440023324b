// Runs each figure's animation tree on what the page knows of its entity.
import {
  type Animator,
  type AnimatorInput,
  compileTree,
  headOf,
  stepAnimator,
  type Tree,
} from '@portalspace/animation';
import type { ClientEntity, Effect } from '@portalspace/client';
import {
  add,
  headingOf,
  headingOfRotation,
  inverseRotation,
  lerp,
  type Point,
  type Position,
  type Quat,
  rotate,
  times,
  turnBetween,
  type Vec3,
} from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import type { MotionFinder } from './motions.ts';

/** Speed is averaged over about this long. */
const SPEED_SECONDS = 0.12;
/** Anything faster is a teleport. */
const SPEED_MAX = 80;
/** Anything slower keeps the direction that it had. */
const DIRECTION_SPEED_MIN = 0.1;
/**
 * A figure is posed on every frame within so many times its own radius, or metres if that is more. Further off it is
 * posed so often a second, down to the least.
 */
const [NEAR_RADII, NEAR_RATE, RATE_MIN] = [10, 45, 12];

/** A sound that one of a tree's events has. */
export interface FigureSound {
  sound: Effect<'sound'>;
  position: Position;
}

/** What is drawn of an entity on this frame. */
export interface Standing {
  entity: ClientEntity;
  model: MeshedModel | undefined;
  position: Position;
  rotation: Quat;
  scale: number;
}

/** What the figures of one frame share. */
export interface Scenery {
  seconds: number;
  elapsedSeconds: number;
  /** Without it, every figure is posed on every frame. */
  eye: Point | undefined;
  standingOf(entityId: number): Standing | undefined;
  /** The sounds of this frame are added to it. */
  sounds: FigureSound[];
}

const trees = new WeakMap<object, Tree | undefined>();

/** A later server's may be one that this page cannot run. Its figures then have the default tree. */
function treeOf({ tree: data }: ClientEntity): Tree | undefined {
  if (data && !trees.has(data)) {
    try {
      trees.set(data, compileTree(data));
    } catch {
      trees.set(data, undefined);
    }
  }
  return data && trees.get(data);
}

function faceOf({ model, position: { x, y, z }, rotation, scale }: Standing): Vec3 {
  return add(
    [x, y, z],
    rotate(rotation, times((model && (headOf(model.rig)?.origin ?? model.center)) ?? [0, 0, 0], scale)),
  );
}

/** What a figure looks at, in its model's space. */
function targetOf({ entity, position, rotation, scale }: Standing, scenery: Scenery): Vec3 | undefined {
  const { entityId, x = 0, y = 0, z = 0 } = entity.look!.lookAt!;
  const other = entityId === undefined || entityId === entity.id ? undefined : scenery.standingOf(entityId);
  if (entityId !== undefined && !other) return undefined;
  const [east, north, up] = other ? faceOf(other) : [x, y, z];
  return times(rotate(inverseRotation(rotation), [east - position.x, north - position.y, up - position.z]), 1 / scale);
}

/** One entity's animation, from frame to frame. */
export class Animating {
  readonly animator: Animator = {};
  /** Metres a second: over the ground, and along each axis. */
  #speed = 0;
  #east = 0;
  #north = 0;
  #up = 0;
  #last: Position | undefined;
  #standing!: Standing;
  /** The motions that have been asked for, soonest first. */
  readonly #requests: { effect: Effect<'animate'>; dueSeconds: number }[] = [];
  readonly #input: AnimatorInput;

  constructor(id: number, findMotion: MotionFinder) {
    const canPlay = (motion: string): boolean => {
      const { entity, model } = this.#standing;
      return model !== undefined && findMotion(entity.model, model, motion);
    };
    this.#input = {
      seed: id,
      rig: undefined,
      tree: undefined,
      canPlay,
      gait: 'idle',
      speed: 0.5,
      direction: 0,
      rise: 0.5,
      lasting: undefined,
      parameters: undefined,
      requested: undefined,
      hasRootMotion: false,
      target: undefined,
      front: 0,
      seconds: NaN,
      elapsedSeconds: 0.5,
    };
  }

  request(effect: Effect<'animate'>, seconds: number): void {
    const dueSeconds = seconds + (effect.delaySeconds ?? 0);
    while (this.#requests.length > 0 && this.#requests.at(-1)!.dueSeconds >= dueSeconds) this.#requests.pop();
    this.#requests.push({ effect, dueSeconds });
  }

  /** `lasting` plays in place of the gait. */
  follow(standing: Standing, lasting: string | undefined, scenery: Scenery): void {
    const { entity, model, scale } = (this.#standing = standing);
    const { seconds } = scenery;
    const input = this.#input;
    this.#measure(entity, scenery.elapsedSeconds);
    const effect =
      this.#requests.length > 0 && this.#requests[0].dueSeconds <= seconds && this.#requests.shift()!.effect;
    const hasChanged = effect || input.rig !== model?.rig || input.gait !== entity.gait || input.lasting !== lasting;
    if (!hasChanged && !this.#isDue(scenery)) return;

    input.rig = model?.rig;
    input.tree = treeOf(entity);
    input.gait = entity.gait;
    input.speed = this.#speed / scale;
    input.rise = this.#up / scale;
    if (input.tree && Math.abs(this.#east) + Math.abs(this.#north) > DIRECTION_SPEED_MIN)
      input.direction = turnBetween(entity.heading, headingOf(this.#east, this.#north));
    input.lasting = lasting;
    input.parameters = entity.parameters;
    input.requested = effect ? effect.animation : undefined;
    input.hasRootMotion = effect && effect.rootTicks !== undefined;
    input.target = entity.look?.lookAt && targetOf(standing, scenery);
    if (input.target) input.front = entity.heading - headingOfRotation(standing.rotation);
    input.elapsedSeconds = Math.max(0, seconds - input.seconds) || 0;
    input.seconds = seconds;
    stepAnimator(this.animator, input);

    const sounds = entity.tree?.sounds;
    for (const { name } of (sounds && this.animator.events) ?? [])
      if (Object.hasOwn(sounds!, name))
        scenery.sounds.push({ sound: sounds![name] as FigureSound['sound'], position: standing.position });
  }

  #measure({ position, gait }: ClientEntity, elapsed: number): void {
    const last = this.#last ?? position;
    this.#last = position;
    if (!(elapsed > 0)) return;
    const east = (position.x - last.x) / elapsed;
    const north = (position.y - last.y) / elapsed;
    const up = (position.z - last.z) / elapsed;
    const speed = Math.sqrt(east * east + north * north + (gait === 'climb' ? up * up : 0));
    if (speed > SPEED_MAX || Math.abs(up) > SPEED_MAX) return;
    const share = Math.min(1, elapsed / SPEED_SECONDS);
    this.#speed = lerp(this.#speed, speed, share);
    this.#east = lerp(this.#east, east, share);
    this.#north = lerp(this.#north, north, share);
    this.#up = lerp(this.#up, up, share);
  }

  /** Figures take turns, so that no frame poses them all. */
  #isDue({ eye, seconds }: Scenery): boolean {
    const { model, position, scale } = this.#standing;
    if (!eye || !model) return true;
    const east = position.x - eye.x;
    const north = position.y - eye.y;
    const up = position.z - eye.z;
    const farness = Math.sqrt(east * east + north * north + up * up) / (NEAR_RADII * Math.max(1, model.radius * scale));
    if (farness <= 1) return true;
    const rate = Math.max(RATE_MIN, Math.round(NEAR_RATE / farness));
    const turn = (this.#input.seed % 61) / 61;
    return Math.floor(seconds * rate + turn) !== Math.floor(this.#input.seconds * rate + turn);
  }
}
