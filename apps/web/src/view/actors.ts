import type { ClientEntity, Effect } from '@portalspace/client';
import { type Actor, advancePlayback, type MeshedModel, paceOf, partFrameOf, playingSeconds } from '@portalspace/frame';
import {
  add,
  clamp,
  combineRotations,
  isIndoors,
  lerp,
  NO_ROTATION,
  type Position,
  type Quat,
  rotate,
  rotationOfHeading,
  times,
} from '@portalspace/space';
import type { MotionFinder } from './motions.ts';

/** Someone who crosses a threshold changes from the one light to the other over this long. */
const RELIGHT_SECONDS = 0.35;
/** A motion that plays once is dropped if it takes longer than this to load. */
const GESTURE_PATIENCE_SECONDS = 1;
/** A lasting motion that began before we saw it is this far along: the door is open already. */
const LONG_AGO_SECONDS = 60;
/** Speed is averaged over about this long. */
const SPEED_SECONDS = 0.12;
/** Anything faster is a teleport. */
const SPEED_MAX = 80;

/** An entity as it is drawn. */
export interface Role {
  entity: ClientEntity;
  position: Position;
  rotation: Quat;
  /** Metres a second over the ground. */
  speed: number;
  /** Absent while its model is not there. */
  actor?: Actor;
  /** Its look's `animation` in that frame. */
  lasting?: string;
  /** A motion that plays once, or is waiting to. */
  gesture?: { motion: string; untilSeconds: number; started: boolean };
}

export interface CastInput {
  entities: ClientEntity[];
  figures: Map<string, MeshedModel>;
  /** Those that have come since the last frame. */
  gestures: Effect<'animate'>[];
  seconds: number;
}

/** Where something carried is, given how its carrier is drawn. The server's word lags behind a predicted carrier. */
function carry(entity: ClientEntity, carrier: Role): Pick<Role, 'position' | 'rotation'> {
  const { x, y, z, node, part: numbered } = entity.look!.attachment!;
  const { actor, position } = carrier;
  const part = numbered ?? actor?.model.nodes?.findIndex(({ name }) => name === node) ?? -1;
  const frame = actor && part >= 0 ? partFrameOf(actor.model.rig, actor.playback, part) : undefined;
  const turn = frame ? carrier.rotation : rotationOfHeading(carrier.entity.heading);
  const rotation = combineRotations(turn, frame?.rotation ?? NO_ROTATION);
  const [east, north, up] = add(
    rotate(turn, times(frame?.origin ?? [0, 0, 0], carrier.entity.scale)),
    rotate(rotation, [x, y, z]),
  );
  const rest = combineRotations(rotationOfHeading(-entity.heading), entity.rotation);
  return {
    position: { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell },
    rotation: combineRotations(rotation, rest),
  };
}

function speedAfter(before: Role | undefined, { x, y }: Position, elapsed: number): number {
  if (!before || !(elapsed > 0)) return before?.speed ?? 0;
  const speed = Math.hypot(x - before.position.x, y - before.position.y) / elapsed;
  return speed > SPEED_MAX ? before.speed : lerp(before.speed, speed, Math.min(1, elapsed / SPEED_SECONDS));
}

/** Follows each entity's animation and light from frame to frame. */
export function createCast(canPlay: MotionFinder): (input: CastInput) => Map<number, Role> {
  let roles = new Map<number, Role>();
  let lastSeconds = Infinity;

  function animate(role: Role, model: MeshedModel, before: Actor | undefined, seconds: number): Actor {
    const { entity, position, rotation, gesture } = role;
    const { id, scale, gait, look } = entity;
    const elapsed = Math.max(0, seconds - lastSeconds);
    const lasting = look?.animation !== undefined && canPlay(entity.model, model, look.animation) && look.animation;
    const outdoors = !isIndoors(position.cell);
    // Each starts at a moment of its own, so that a crowd does not breathe in step.
    const {
      playback = { motion: lasting || gait, seconds: LONG_AGO_SECONDS + (id % 97) / 7 },
      daylight = Number(outdoors),
    } = before ?? {};
    if (gesture && !gesture.started && canPlay(entity.model, model, gesture.motion)) {
      const untilSeconds = seconds + playingSeconds(model.rig, gesture.motion);
      role.gesture = { ...gesture, started: true, untilSeconds };
      // From its start, even if it was playing already.
      const interrupted = { motion: playback.motion, seconds: playback.seconds };
      Object.assign(playback, { motion: gesture.motion, seconds: 0, before: interrupted });
    } else {
      const resumes = lasting && !gesture?.started && playback.motion !== lasting && wasPlayingOnce(id, lasting);
      const motion = gesture?.started ? gesture.motion : lasting || gait;
      advancePlayback(playback, motion, elapsed * (motion === gait ? paceOf(model.rig, gait, role.speed / scale) : 1));
      if (resumes) playback.seconds = LONG_AGO_SECONDS;
    }
    const step = (outdoors ? elapsed : -elapsed) / RELIGHT_SECONDS;
    return { model, position, rotation, scale, playback, tint: look?.tint, daylight: clamp(daylight + step, 0, 1) };
  }

  /** A lasting motion that a gesture interrupted goes on, and does not begin again: the door stays open. */
  function wasPlayingOnce(id: number, lasting: string): boolean {
    const before = roles.get(id);
    return before?.gesture?.started === true && before.lasting === lasting;
  }

  return ({ entities, figures, gestures, seconds }) => {
    const waiting = new Map(entities.map((entity) => [entity.id, entity]));
    const asked = new Map(gestures.map(({ entityId, animation }) => [entityId, animation]));
    const cast = new Map<number, Role>();

    function place(entity: ClientEntity): void {
      const { id, position, rotation, look } = entity;
      waiting.delete(id);
      const carrierId = look?.attachment?.entityId ?? NaN;
      if (waiting.has(carrierId)) place(waiting.get(carrierId)!);
      const carrier = cast.get(carrierId);
      const before = roles.get(id);
      const role: Role = {
        entity,
        speed: speedAfter(before, position, seconds - lastSeconds),
        lasting: look?.animation,
        ...(carrier ? carry(entity, carrier) : { position, rotation }),
      };
      const motion = asked.get(id);
      if (motion !== undefined)
        role.gesture = { motion, untilSeconds: seconds + GESTURE_PATIENCE_SECONDS, started: false };
      else if (before?.gesture && seconds < before.gesture.untilSeconds) role.gesture = before.gesture;
      const model = figures.get(entity.model);
      if (model) role.actor = animate(role, model, before?.actor, seconds);
      cast.set(id, role);
    }

    for (const entity of waiting.values()) place(entity);
    lastSeconds = seconds;
    return (roles = cast);
  };
}
